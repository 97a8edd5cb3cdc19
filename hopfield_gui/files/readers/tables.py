"""Tables of separated cells, with their titles, headers and label columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.header import NAME_PREFIX, from_text_cell
from hopfield_gui.files.readers.blocks import Block, Kind, find_blocks, mend, name_in, name_lines
from hopfield_gui.files.readers.cells import SPACE, Dialect, spread
from hopfield_gui.files.readers.columns import (
    Columns,
    Row,
    filled,
    find_columns,
    is_sparse,
    numbers_the_columns,
)
from hopfield_gui.files.source import (
    LARGEST,
    Numbers,
    Progress,
    Source,
    check_cell_count,
    compact,
    stacked,
)
from hopfield_gui.memory.arrays import Shape

_CHUNK_CELLS = 2**18
_SAMPLE_CHARACTERS = 40_000
_MOST_TITLES = 20
_PLAIN = re.compile(r"[-+.,;\s]*+[0-9][-+.,;\s0-9eE]*+")


def read_table(
    lines: Sequence[str],
    dialect: Dialect,
    shape: Shape | None,
    levels: int | None,
    progress: Progress,
) -> Source:
    lines = _with_quoted_breaks_joined(lines)
    kinds = []
    for index, line in enumerate(lines):
        if index % 2**14 == 0:
            progress(0.1 * index / len(lines))
        kinds.append(_kind(line, dialect))
    blocks = find_blocks(lines, kinds)
    sample = _sample(lines, blocks, dialect)
    sparse = not levels and is_sparse(sample, dialect)
    if not sparse:
        blocks = _without_titles(lines, blocks, dialect, sample)
    header = _take_header(lines, blocks, dialect, trust_rows=bool(levels))
    blocks = mend([block for block in blocks if block.rows], None, blanks_are_rows=sparse)

    rows = [row for block in blocks for row in block.rows]
    sparse_width = max(len(dialect.split(lines[row])) for row in rows) if sparse else None
    columns = find_columns(_sample(lines, blocks, dialect), header, dialect, sparse_width)
    check_cell_count(len(rows) * len(columns.values))
    table, labels = _Parser(lines, dialect, columns, sparse).parse(rows, progress)
    if columns.order:
        table = table[:, columns.order]
    labels = [from_text_cell(label) if levels else label.strip() for label in labels]

    if not levels and _ends_in_total(table, labels):
        table, labels = table[:-1], labels[:-1]
        blocks[-1].rows.pop()
        blocks = [block for block in blocks if block.rows]

    starts = list(accumulate((len(block.rows) for block in blocks), initial=0))
    grids = np.split(table, starts[1:-1])
    if table.shape[1] == 1 and not shape:
        grids = [grid.T for grid in grids] if len(set(np.diff(starts))) == 1 else [table]
    names = [
        (labels[start] if labels else "") if at is None else _name(lines[at], dialect)
        for at, start in zip(name_lines(blocks), starts, strict=False)
    ]
    stacks = (grids[0][None],) if len(grids) == 1 else stacked(grids)
    return Source(stacks, names, levels, shape=shape, row_names=labels)


def _with_quoted_breaks_joined(lines: Sequence[str]) -> list[str]:
    """A spreadsheet cell may hold a line break. Later lines keep their numbers."""
    joined = list(lines)
    unclosed = [index for index, line in enumerate(lines) if '"' in line and line.count('"') % 2]
    for start, end in zip(unclosed[::2], unclosed[1::2], strict=False):
        if end - start <= 3:
            joined[start : end + 1] = [" ".join(lines[start : end + 1])] + [""] * (end - start)
    return joined


def _ends_in_total(table: Numbers, labels: Sequence[str]) -> bool:
    if len(labels) < 3 or not re.search(r"total|sum|mean|average", labels[-1], re.I):
        return False
    total = table[:-1].sum(axis=0, dtype=np.float64)
    return any(np.allclose(table[-1], total / n, atol=0.01) for n in (1, len(table) - 1))


def _kind(line: str, dialect: Dialect) -> Kind:
    if _PLAIN.fullmatch(line) if len(line) < 400 else _PLAIN.fullmatch(line, 300, 400):
        return Kind.ROW
    cells = filled(dialect.split(line))
    if not cells or not line.strip("[]{},; \t"):
        return Kind.BLANK
    values = sum(dialect.value(cell) is not None for cell in cells)
    if dialect.separator == SPACE and line.lstrip().startswith(("#", "%", "/", "-- ", NAME_PREFIX)):
        return Kind.TEXT
    is_row = values >= len(cells) / 2 and not (dialect.separator == SPACE and values < 2)
    return Kind.ROW if is_row else Kind.TEXT


def _sample(lines: Sequence[str], blocks: Sequence[Block], dialect: Dialect) -> list[Row]:
    rows = [row for block in blocks for row in block.rows]
    if not rows:
        raise FileError(NO_PATTERN)
    count = min(200, max(3, _SAMPLE_CHARACTERS // max(1, len(lines[rows[len(rows) // 2]]))))
    return [dialect.split(lines[row]) for row in spread(rows, count)]


def _without_titles(
    lines: Sequence[str], blocks: Sequence[Block], dialect: Dialect, sample: Sequence[Row]
) -> list[Block]:
    """A short line such as "3" or "Version,2" at the top of a block is not one of its rows."""
    width = sorted(len(filled(row)) for row in sample)[len(sample) * 3 // 4]
    for block in blocks:
        for row in block.rows[:_MOST_TITLES]:
            cells = filled(dialect.split(lines[row][:200]))
            has_words = any(dialect.value(cell) is None for cell in cells)
            is_short = len(cells) == 1 < width or (has_words and len(cells) < width - 1)
            if not is_short or lines[row][200:].strip(' \t,;"'):
                break
            block.heading, block.divided = block.rows.pop(0), True
    return [block for block in blocks if block.rows]


def _take_header(
    lines: Sequence[str], blocks: Sequence[Block], dialect: Dialect, trust_rows: bool
) -> Row:
    """The columns' titles, which are then neither a name nor a row."""
    sample = _sample(lines, blocks, dialect)
    width = len(filled(sample[-1]))
    header: Row = ()
    for block in blocks:
        if block.heading is not None:
            titles = dialect.split(lines[block.heading].removeprefix("#"))
            fits = (
                not lines[block.heading].startswith(NAME_PREFIX)
                and width - 1 <= len(filled(titles)) <= width + 1
                and len(filled(titles)) > 1
            )
            if fits and (dialect.separator != SPACE or any(map(str.isdigit, titles[-1]))):
                header, block.heading = header or titles, None
    top = dialect.split(lines[blocks[0].rows[0]])
    if not header and not trust_rows and numbers_the_columns(top, sample[1:], dialect):
        repeated = lines[blocks[0].rows[0]]
        for block in blocks:
            if lines[block.rows[0]] == repeated:
                block.rows.pop(0)
        return top
    return header


def _name(heading: str, dialect: Dialect) -> str:
    is_plain = dialect.separator == SPACE
    return name_in(heading if is_plain else dialect.separator.join(filled(dialect.split(heading))))


@dataclass(frozen=True)
class _Parser:
    lines: Sequence[str]
    dialect: Dialect
    columns: Columns
    sparse: bool

    def parse(self, rows: Sequence[int], progress: Progress) -> tuple[Numbers, list[str]]:
        step = max(1, _CHUNK_CELLS // len(self.columns.values))
        parts, labels = [], []
        for start in range(0, len(rows), step):
            progress(0.1 + 0.9 * start / len(rows))
            chunk = rows[start : start + step]
            try:
                numbers, words = self._at_once(chunk)
            except ValueError:
                numbers, words = self._cell_by_cell(chunk)
            parts.append(numbers)
            labels += words
        return np.concatenate(parts), labels

    def _at_once(self, rows: Sequence[int]) -> tuple[Numbers, list[str]]:
        """NumPy's parser, for regular rows. Raises `ValueError` on anything else."""
        chunk, separator = [self.lines[row] for row in rows], self.dialect.separator
        values = self.columns.values
        if separator != "," and self.columns.label is None:
            chunk = [line.replace(",", ".") for line in chunk]
        labels: list[str] = []

        def keep(cell: str) -> int:
            labels.append(cell)
            return 0

        width = len(self.dialect.split(chunk[0]))
        converters: dict[int | str, Callable[[str], int]] = dict.fromkeys(
            (*range(values.start), *range(values.stop, width)), _expect_nothing
        )
        converters |= dict.fromkeys(self.columns.words, len)
        if self.columns.label is not None:
            converters[self.columns.label] = keep
        is_whole = not any("." in line or "e" in line or "E" in line for line in chunk)
        if width < values.stop or self.sparse or any(line.count('"') % 2 for line in chunk):
            raise ValueError("the rows are irregular")
        table = np.loadtxt(
            chunk,
            np.int64 if is_whole else np.float64,
            comments=None,
            delimiter=None if separator == SPACE else separator,
            converters=converters,
            quotechar='"',
            ndmin=2,
        )
        if table.shape != (len(chunk), width):
            raise ValueError("the rows are irregular")
        return compact(table[:, values.start : values.stop]), labels

    def _cell_by_cell(self, rows: Sequence[int]) -> tuple[Numbers, list[str]]:
        values, label = self.columns.values, self.columns.label
        table, labels = np.zeros((len(rows), len(values))), []
        for place, row in enumerate(rows):
            cells = self.dialect.split(self.lines[row])
            beside = (*range(values.start), *range(values.stop, len(cells)))
            spare = [cells[c] for c in beside if c < len(cells) and c not in self.columns.words]
            if filled(spare) or (len(cells) < values.stop and not self.sparse):
                usual = len(values) + len(self.columns.words)
                raise FileError(
                    f"line {row + 1} has {len(filled(cells)):,} cells, "
                    f"where the others have {usual:,}"
                )
            inside = cells[values.start : values.stop]
            known = {cell: self._value(cell, row) for cell in dict.fromkeys(inside)}
            table[place, : len(inside)] = [known[cell] for cell in inside]
            if label is not None:
                labels.append(cells[label] if label < len(cells) else "")
        return compact(table), labels

    def _value(self, cell: str, row: int) -> float:
        value = self.dialect.value(cell)
        if value is not None and abs(value) < LARGEST:
            return value
        if value is not None:
            raise FileError(f"line {row + 1} has {cell.strip()!r}, a NaN or an infinity")
        if cell.strip():
            raise FileError(f"line {row + 1} has {cell.strip()[:30]!r} where a number should be")
        if not self.sparse:
            raise FileError(f"line {row + 1} has an empty cell where a number should be")
        return 0.0


def _expect_nothing(cell: str) -> int:
    if cell.strip():
        raise ValueError("the rows are irregular")
    return 0
