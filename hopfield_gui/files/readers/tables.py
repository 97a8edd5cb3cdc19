"""Tables of separated cells, with their titles, headers and label columns."""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.header import NAME_PREFIX, from_text_cell
from hopfield_gui.files.readers.blocks import (
    Block,
    Kind,
    as_one_drawing,
    find_blocks,
    is_like_a_picture,
    mend,
    name_in,
    name_lines,
)
from hopfield_gui.files.readers.cells import SPACE, Dialect, spread
from hopfield_gui.files.readers.columns import (
    Columns,
    Row,
    filled,
    find_columns,
    is_sparse,
    numbers_the_columns,
)
from hopfield_gui.files.readers.table_rows import RowParser
from hopfield_gui.files.source import (
    Numbers,
    Progress,
    Source,
    check_cell_count,
    stacked,
)
from hopfield_gui.memory.arrays import Shape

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

    if not sparse:
        blocks = _with_stray_row_joined(blocks)
    rows = [row for block in blocks for row in block.rows]
    sparse_width = max(len(dialect.split(lines[row])) for row in rows) if sparse else None
    if sparse_width and not header:
        blocks = _with_paper_rows(lines, kinds, as_one_drawing(blocks, sparse_width), dialect)
        rows = [row for block in blocks for row in block.rows]
    columns = find_columns(_sample(lines, blocks, dialect), header, dialect, sparse_width)
    check_cell_count(len(rows) * len(columns.values))
    table, labels = RowParser(lines, dialect, columns, sparse).parse(rows, progress)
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
        for at, start in zip(name_lines(lines, blocks, kinds), starts, strict=False)
    ]
    if columns.gaps:
        grids, names = _side_by_side(grids, names, columns, dialect)
        labels = []
    stacks = (grids[0][None],) if len(grids) == 1 else stacked(grids)
    return Source(stacks, names, levels, shape=shape, row_names=labels)


def _with_stray_row_joined(blocks: list[Block]) -> list[Block]:
    """A blank line that cuts one row off a lone grid has not made a second pattern."""
    if len(blocks) != 2 or blocks[1].divided:
        return blocks
    first, second = blocks
    shorter, taller = sorted((len(first.rows), len(second.rows)))
    return [Block(first.rows + second.rows, first.heading)] if shorter == 1 < taller else blocks


def _with_paper_rows(
    lines: Sequence[str], kinds: Sequence[Kind], blocks: list[Block], dialect: Dialect
) -> list[Block]:
    """Rows of empty cells are paper in a lone grid, at its edges too, as its empty columns are."""
    if len(blocks) > 1:
        return blocks
    # Between the grid and a title or a note, they only make room.
    above, below = range(blocks[0].rows[0]), range(blocks[0].rows[-1] + 1, len(lines))
    edges = [e for e in (above, below) if all(kinds[at] is Kind.BLANK for at in e)]
    inside = range(above.stop, below.start)
    written = [at for part in (inside, *edges) for at in part if dialect.separator in lines[at]]
    rows, width = sorted({*blocks[0].rows, *written}), len(dialect.split(lines[blocks[0].rows[0]]))
    is_grid = is_like_a_picture(len(rows), width) and len(blocks[0].rows) > width / 6
    return [Block(rows, blocks[0].heading)] if is_grid else blocks


def _side_by_side(
    bands: Sequence[Numbers], headings: Sequence[str], columns: Columns, dialect: Dialect
) -> tuple[list[Numbers], list[str]]:
    """Cut each band of rows into its grids, with their names if there is one above each."""
    gaps = np.array(columns.gaps) - columns.values.start
    count = 1 + len(gaps) - int((np.diff(gaps) == 1).sum())
    grids, names = [], []
    for band, heading in zip(bands, headings, strict=True):
        grids += np.hsplit(np.delete(band, gaps, axis=1), count)
        titles = heading.split(dialect.separator)
        names += titles if len(titles) == count else [""] * count
    return grids, names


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
