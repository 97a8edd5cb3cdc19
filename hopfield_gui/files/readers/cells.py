"""How a table is spelled: what parts its cells, and what each cell stands for."""

import csv
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from hopfield_gui.files.errors import FileError
from hopfield_gui.files.header import NAME_PREFIX
from hopfield_gui.files.readers.grids import INK, PAPER

Item = TypeVar("Item")

SPACE = " "

_SEPARATORS = ("\t", ";", ",", "|", SPACE)
_NUMBER = re.compile(r"[-+]?(\d++([.,]\d++|\.)?|\.\d++)([eE][-+]?\d++)?")
_RUNS_OF_BITS = re.compile(r"\s*+[01]{4,}+(?:\s++[01]{4,}+)++\s*")
"""Cells that are drawn, as 01110 10001, and not numbers in the thousands."""
_WORDS = {
    **dict.fromkeys(("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar"), 1.0),
    **dict.fromkeys(("false", "falsch", "faux", "falso", "onwaar"), 0.0),
    **dict.fromkeys(("nan", "-nan", "inf", "-inf", "na", "n/a", "#n/a", "null"), math.nan),
}
_SYMBOLS = dict.fromkeys(INK, 1.0) | dict.fromkeys(PAPER | {"o", "O"}, 0.0)


@dataclass(frozen=True)
class Dialect:
    separator: str
    symbols: bool = False
    """Cells hold marks such as x, and not numbers."""

    def split(self, line: str) -> list[str]:
        if self.separator == SPACE:
            line = line.replace("\t", SPACE).strip("[]{}; ")
        if '"' not in line:
            return line.split(None if self.separator == SPACE else self.separator)
        try:
            return next(csv.reader([line], delimiter=self.separator, skipinitialspace=True))
        except csv.Error as error:
            raise FileError("a quotation mark is never closed") from error

    def value(self, cell: str) -> float | None:
        """None for words and for an empty cell."""
        if self.symbols and cell.strip() in _SYMBOLS:
            return _SYMBOLS[cell.strip()]
        return _number(cell) if len(cell) < 100 else None


@lru_cache(maxsize=4096)
def _number(cell: str) -> float | None:
    cell = cell.strip(" \t'[]{}").replace("–", "-")
    # Accountants' ways of writing -1.
    cell = re.sub(r"^\((\d[\d.,]*)\)$|^(\d[\d.,]*)-$", r"-\1\2", cell).strip("()")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else _WORDS.get(cell.lower())


def spread(items: Sequence[Item], count: int) -> Sequence[Item]:
    """About `count` of the items, from all through the file."""
    return items[:: 1 + len(items) // count]


def find_dialect(lines: Sequence[str]) -> Dialect | None:
    """The spelling that makes numbers of most of the text; None if it is not a table."""
    written = [line for line in lines if line.strip() and not line.startswith(NAME_PREFIX)]
    sample = [line[:300] for line in spread(written, 60)]
    if _is_one_column([line.strip().strip('"') for line in sample]):
        return Dialect(";")
    if 2 * sum(bool(_RUNS_OF_BITS.fullmatch(line)) for line in sample) > len(sample):
        raise FileError(
            "its lines hold groups of 0s and 1s, which could be grids side by side or the rows of "
            "one; put each group on a line of its own, with a blank line between patterns"
        )
    dialects = [Dialect(separator) for separator in _SEPARATORS]
    dialects += [Dialect(separator, symbols=True) for separator in _SEPARATORS[:3]]
    scores = [_score(sample, dialect) for dialect in dialects]
    return dialects[scores.index(max(scores))] if max(scores) else None


def _score(sample: Sequence[str], dialect: Dialect) -> int:
    """How many characters it explains, or 0 if that is too few."""
    rows, others = [], 0
    for line in sample:
        cells = [cell.strip() for cell in dialect.split(line)]
        values = [cell for cell in cells if dialect.value(cell) is not None]
        if len(cells) > 1 and values and 2 * len(values) >= sum(map(bool, cells)):
            rows.append(values)
        elif not re.search(r"[^\W\d_xXoO]", line):
            others += any(cells)
    # One digit among spaces is a drawing, unless every row has each of its cells.
    one_digit = len({mark for row in rows for mark in "".join(row)}) == 1
    if dialect.separator == SPACE and one_digit and (others or len(set(map(len, rows))) > 1):
        return 0
    explained = sum(len(cell) for row in rows for cell in row)
    if dialect.symbols and 2 * sum(cell in _SYMBOLS for row in rows for cell in row) <= explained:
        return 0
    # Names such as 3 may be as many as the rows, but are far shorter.
    return explained if len(rows) > others or explained > 8 * others else 0


def _is_one_column(sample: Sequence[str]) -> bool:
    """One number a line, as against rows of digits (0110) or two columns (0,1)."""
    numbers = [line for line in sample if _number(line) is not None]
    if len(numbers) < max(2, 0.8 * len(sample)):
        return False
    if any("," in number for number in numbers):
        fractions = [number.partition(",")[2] for number in numbers]
        return not "".join(fractions).strip("0") or any(re.match(r"0\d", f) for f in fractions)
    if all(number.isdigit() for number in numbers):
        if any(re.match(r"0\d|\d{4}", number) for number in numbers):
            return False
        lengths = {len(number) for number in numbers}
        return lengths == {1} or (len(lengths) > 1 and not set("".join(numbers)) <= {"0", "1"})
    return True
