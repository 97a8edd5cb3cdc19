"""Grids drawn in characters, one for each cell: any ink on any paper, or state digits."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.readers.blocks import (
    Block,
    Kind,
    as_one_drawing,
    find_blocks,
    is_rule,
    mend,
    name_in,
    name_lines,
)
from hopfield_gui.files.source import Numbers, Progress, Source, check_cell_count, stacked
from hopfield_gui.memory.arrays import Shape

PAPER = frozenset(".-_·∙□▢○◦░⬜⚪☐~–")
INK = frozenset("#*Xx@█■▪●•▓▒⬛⚫◼+×%$&")

_HOLLOW = frozenset("0oO")
"""Paper beside any other ink, and ink beside plain paper."""
_DIGITS = frozenset("0123456789")


def read_grids(
    lines: Sequence[str], shape: Shape | None, levels: int | None, progress: Progress
) -> Source:
    marks = _marks(lines)
    alphabet = _alphabet(lines, marks)
    if levels:
        exported = frozenset("#.") if levels == 2 else _DIGITS
        alphabet = alphabet.union(*(found for found in set(marks) if found <= exported))
    progress(0.3)
    kinds = [Kind.BLANK if not m else Kind.ROW if m <= alphabet else Kind.TEXT for m in marks]
    spaced = any(" " in line.strip() for line, m in zip(lines, marks, strict=True) if m <= alphabet)
    values = _values(alphabet, levels, spaced)
    shows_paper = 0 in values.values()
    _find_rules(lines, marks, kinds)
    blocks = find_blocks(lines, kinds)
    # A few rows of dots in pages of prose are no pattern.
    if not blocks or kinds.count(Kind.TEXT) > 20 + 5 * kinds.count(Kind.ROW):
        raise FileError(NO_PATTERN)
    _refuse_strays(lines, kinds, alphabet)
    _find_names(lines, blocks, shows_paper)
    if not shows_paper:
        blocks = _with_blank_rows(lines, kinds, blocks)
    blocks = mend(blocks, shape[0] if shape else None, blanks_are_rows=not shows_paper)
    if not shows_paper and not shape:
        blocks = as_one_drawing(blocks, max(len(lines[r]) for b in blocks for r in b.rows))
    progress(0.6)

    drawings = _tidy([[lines[row] for row in block.rows] for block in blocks], shows_paper)
    widths = [{len(row) for row in drawing} for drawing in drawings]
    widest = max(max(map(max, widths)), shape[1] if shape else 0)
    check_cell_count(widest * sum(map(len, drawings)))
    trimmed = not shows_paper or any(len(found) > 1 for found in widths)
    if trimmed and shows_paper and widest > 24 and all(len(d) * 3 <= widest for d in drawings):
        short = next(row for block in blocks for row in block.rows if len(lines[row]) < widest)
        raise FileError(f"line {short + 1} is shorter than the others, which have {widest:,} cells")
    grids = [
        _cells(drawing, widest if trimmed else len(drawing[0]), values) for drawing in drawings
    ]
    names = ["" if at is None else name_in(lines[at]) for at in name_lines(lines, blocks, kinds)]
    drawn = not alphabet <= _DIGITS or not shows_paper or any(names)
    return Source(stacked(grids), names, levels, drawn=drawn, shape=shape)


def _marks(lines: Sequence[str]) -> list[frozenset[str]]:
    """The visible characters of each line; equal sets are shared, as a long file has few."""
    seen: dict[frozenset[str], frozenset[str]] = {}
    found = (frozenset(line) - {" ", "\t"} for line in lines)
    return [seen.setdefault(marks, marks) for marks in found]


def _alphabet(lines: Sequence[str], marks: Sequence[frozenset[str]]) -> frozenset[str]:
    """The characters that rows are made of: they go on from line to line, as names do not."""

    def is_plain(found: frozenset[str]) -> bool:
        return len(found) <= 2 or found <= _DIGITS | {"."} or found <= INK | PAPER

    plain = {found for found in set(marks) if is_plain(found)}
    alphabet: set[str] = set()
    for above, below in set(pairwise(marks)):
        if above in plain and below in plain:
            alphabet |= above & below
    runs_on = bool(alphabet)
    for line, found in zip(lines, marks, strict=True):
        if found <= alphabet or found not in plain or len(line.strip()) < 2:
            continue
        if found <= _DIGITS | {"."} and (alphabet & _DIGITS or not runs_on):
            belongs = len(line.strip()) > 2 or not runs_on or bool(found & alphabet)
        else:
            is_divider = len(found) == 1 and is_rule(line) and not found <= {"#", "*"}
            beside_others = not runs_on or found & alphabet or found <= {"#", "."}
            belongs = found <= INK | PAPER | alphabet and not is_divider and bool(beside_others)
        if belongs:
            alphabet |= found
    if len(alphabet & _DIGITS) > 2:
        alphabet |= _DIGITS
    return frozenset(alphabet)


def _values(alphabet: frozenset[str], levels: int | None, spaced: bool) -> dict[str, int]:
    digits = {mark: int(mark) for mark in alphabet & _DIGITS}
    if len(digits) > 1 or (digits and levels) or (alphabet == {"0"} and not spaced):
        full = levels - 1 if levels else max(digits.values())
        return {mark: digits.get(mark, 0 if mark in PAPER else full) for mark in alphabet}
    paper = alphabet & PAPER or (alphabet & _HOLLOW if alphabet - _HOLLOW else frozenset())
    return {mark: 0 if mark in paper else (levels or 2) - 1 for mark in alphabet}


def _find_rules(lines: Sequence[str], marks: Sequence[frozenset[str]], kinds: list[Kind]) -> None:
    """A rule drawn in the ink or paper character shows by being longer than any mixed row."""
    rows = [index for index, kind in enumerate(kinds) if kind is Kind.ROW]
    widths = {len(lines[row].rstrip()) for row in rows if len(marks[row]) > 1}
    if len(widths) == 1:
        (width,) = widths
        for row in rows:
            length = len(lines[row].rstrip())
            if is_rule(lines[row]) and (length > width or (length < width and "-" in marks[row])):
                kinds[row] = Kind.TEXT


def _refuse_strays(lines: Sequence[str], kinds: Sequence[Kind], alphabet: frozenset[str]) -> None:
    """A row with a slip in it must not pass for a name, which would cut its pattern in two."""
    around = [Kind.BLANK, *kinds, Kind.BLANK]
    for index, kind in enumerate(kinds):
        if kind is not Kind.TEXT or Kind.ROW not in (around[index], around[index + 2]):
            continue
        visible = "".join(lines[index].split())
        strays = [mark for mark in visible if mark not in alphabet]
        is_comment = lines[index].startswith(("# ", "## ", "-- ", "--- "))
        if strays and len(strays) <= 0.4 * len(visible) and not is_comment:
            raise FileError(f"line {index + 1} has {strays[0]!r}, which is neither ink nor paper")


def _find_names(lines: Sequence[str], blocks: Sequence[Block], shows_paper: bool) -> None:
    """A name such as 0 or X is made of row characters, and shows only by its length or place."""
    widths = {len(lines[row].strip()) for block in blocks for row in block.rows[1:]}
    heights = Counter(len(block.rows) for block in blocks if block.heading is not None)
    for block in blocks:
        first = lines[block.rows[0]].strip()
        if len(block.rows) < 2 or not first.isalnum():
            continue
        too_short = shows_paper and len(widths) == 1 and len(first) not in widths
        one_too_many = heights[len(block.rows) - 1] > heights[len(block.rows)]
        if too_short or (block.heading is None and one_too_many):
            block.heading, block.divided = block.rows.pop(0), True


def _with_blank_rows(
    lines: Sequence[str], kinds: Sequence[Kind], blocks: list[Block]
) -> list[Block]:
    """Where spaces are the paper, take blank lines as rows if that gives all one height."""
    if len({len(block.rows) for block in blocks}) == 1:
        return blocks
    for counts in bool, lambda line: True:
        blank_rows = [
            Kind.ROW if kind is Kind.BLANK and counts(line) else kind
            for line, kind in zip(lines, kinds, strict=True)
        ]
        found = find_blocks(lines, blank_rows)
        if len(found) > 1 and len({len(block.rows) for block in found}) == 1:
            return found
    return blocks


def _tidy(drawings: list[list[str]], shows_paper: bool) -> list[list[str]]:
    """Where paper has a character of its own, spaces at the edges or between all cells are not."""
    if not shows_paper:
        drawings = [[row.expandtabs() for row in drawing] for drawing in drawings]
        inked = [row for drawing in drawings for row in drawing if row.strip()]
        # Spaces past the last ink are cells only as a margin that the left side has too.
        is_squared_off = len(set(map(len, inked))) == 1
        margin = min(len(row) - len(row.lstrip()) for row in inked) if is_squared_off else 0
        width = max(len(row.rstrip()) for row in inked) + margin
        # Stripes look like cells with a space between, but their rows are all alike.
        is_spaced = not any(row[1::2].strip() for row in inked) and len(set(inked)) > 1
        step = 2 if is_spaced else 1
        return [[row[:width:step] for row in drawing] for drawing in drawings]
    drawings = [[row.strip() for row in drawing] for drawing in drawings]
    if any(row[1::2].strip() for drawing in drawings for row in drawing):
        return drawings
    return [[row[::2] for row in drawing] for drawing in drawings]


def _cells(drawing: Sequence[str], width: int, values: dict[str, int]) -> Numbers:
    table = {ord(mark): value for mark, value in values.items()} | {ord(" "): 0, ord("\t"): 0}
    text = "".join(row.ljust(width) for row in drawing).translate(table)
    return np.frombuffer(text.encode("latin-1"), np.uint8).reshape(len(drawing), width)
