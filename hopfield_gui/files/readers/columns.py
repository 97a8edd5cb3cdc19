"""Which of a table's columns hold cells of a pattern, and which hold labels."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.readers.cells import SPACE, Dialect

Row = Sequence[str]

_LABEL_WORD = re.compile(
    r"(name|label|class|category|target|digit|letter|character|char|pattern|y)s?( \(.*)?", re.I
)
_INDEX_WORD = re.compile(r"|#|id|index|no\.?|nr\.?|row|unnamed: 0", re.I)


@dataclass(frozen=True)
class Columns:
    values: range
    words: tuple[int, ...]
    """The columns of labels and row numbers. Any other must be empty."""
    label: int | None
    order: list[int] | None
    """How to sort the values, if their titles are out of order: pixel1, pixel10, pixel2."""
    gaps: tuple[int, ...]
    """The empty columns between grids that stand side by side."""


def filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def is_sparse(sample: Sequence[Row], dialect: Dialect) -> bool:
    """Only the ink is written, and empty cells are the paper."""
    values = {dialect.value(cell) for row in sample for cell in set(row)} - {None}
    if dialect.separator == SPACE or not all(value and value > 0 for value in values):
        return False
    gaps = sum(_last_filled(row) + 1 - len(filled(row)) for row in sample)
    return len(values) == 1 or gaps > max(1, 0.2 * sum(map(len, sample)))


def numbers_the_columns(row: Row, others: Sequence[Row], dialect: Dialect) -> bool:
    """A header of 0, 1, 2 and so on, as against the top row of a smooth ramp."""
    numbers = _numbers(row, dialect)
    if len(numbers) < 3 or numbers[0] not in (0, 1) or (np.diff(numbers) != 1).any() or not others:
        return False
    rest = [_numbers(other, dialect) for other in others]
    if len(numbers) < len(rest[0]):
        return True
    above_all = all(number < numbers[-1] - 1 for other in rest for number in other)
    return above_all or (len(numbers) >= 25 and 2 * (np.diff(rest[0]) == 1).sum() < len(numbers))


def find_columns(
    sample: Sequence[Row], header: Row, dialect: Dialect, sparse_width: int | None
) -> Columns:
    usual_end = Counter(_last_filled(row) + 1 for row in sample).most_common(1)[0][0]
    start, stop = 0, sparse_width or usual_end
    titles = [title.strip() for title in header]
    if titles and len(titles) == stop - 1:
        # R writes no title over the rows' names.
        titles.insert(0, "")
    numbered = sum(bool(re.search(r"\d$", title)) for title in titles) > 0.7 * len(titles)

    def cells(column: int) -> list[str]:
        return filled([row[column] for row in sample if column < len(row)])

    def is_empty(column: int) -> bool:
        return not any(row[column].strip() for row in sample if column < len(row))

    def holds_words(column: int) -> bool:
        if column < len(titles):
            title = titles[column]
            if _LABEL_WORD.fullmatch(title) or _INDEX_WORD.fullmatch(title):
                return title.lower() != "y" or numbered
            if numbered and not re.search(r"\d", title):
                return True
        words = sum(dialect.value(cell) is None for cell in cells(column))
        return words > 0 and 2 * words >= len(cells(column))

    words = []
    if not titles and not sparse_width and _numbers_the_rows(sample, dialect):
        titles, words, start = [""], [0], 1
    while start < stop:
        if holds_words(start):
            words.append(start)
        elif cells(start) or sparse_width:
            break
        start += 1
    while start < stop and holds_words(stop - 1):
        stop -= 1
        words.append(stop)
    if start == stop:
        raise FileError(NO_PATTERN)
    labels = [c for c in words if c >= len(titles) or not _INDEX_WORD.fullmatch(titles[c])]
    labels += [c for c in words if any(dialect.value(cell) is None for cell in cells(c))]
    return Columns(
        range(start, stop),
        tuple(words),
        labels[0] if labels else None,
        _order(titles[start:stop], stop - start),
        () if sparse_width else _gaps([c for c in range(start, stop) if is_empty(c)], start, stop),
    )


def _numbers_the_rows(sample: Sequence[Row], dialect: Dialect) -> bool:
    """0, 1, 2 down the side of a small two-valued grid. Beside longer rows they are labels."""
    if len(sample) < 4 or not 3 < len(sample[0]) <= 9:
        return False
    side = _numbers([row[0] for row in sample], dialect)
    rest = {number for row in sample for number in _numbers(row[1:], dialect)}
    return len(rest) <= 2 and any(side == list(range(n, n + len(sample))) for n in (0, 1))


def _gaps(empty: Sequence[int], start: int, stop: int) -> tuple[int, ...]:
    """Empty columns part grids only if they leave them all one width; otherwise data is missing."""
    widths = set(np.diff([start - 1, *empty, stop]) - 1) - {0}
    is_even = len(widths) == 1 and min(widths) >= 3 and stop - 1 not in empty
    return tuple(empty) if is_even else ()


def _order(titles: Row, count: int) -> list[int] | None:
    if len(titles) != count or len({re.sub(r"\d{1,9}", "#", title) for title in titles}) != 1:
        return None
    numbers = [tuple(map(int, re.findall(r"\d{1,9}", title))) for title in titles]
    order = sorted(range(count), key=numbers.__getitem__)
    return order if len(set(numbers)) == count and order != list(range(count)) else None


def _numbers(row: Row, dialect: Dialect) -> list[float]:
    return [value for value in map(dialect.value, row) if value is not None]


def _last_filled(row: Row) -> int:
    return next((index for index in reversed(range(len(row))) if row[index].strip()), -1)
