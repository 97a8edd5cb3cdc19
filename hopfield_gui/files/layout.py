"""Find the patterns in a table of numbers: is it a grid, or is each row or column a pattern?"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hopfield_gui.files.errors import ShapeNeededError
from hopfield_gui.files.source import Numbers, Source
from hopfield_gui.memory.arrays import Shape
from hopfield_gui.memory.limits import MAX_SIDE

_SAMPLE_CELLS = 2**16
_LONG = 3
"""A table this many times longer than it is wide, or the reverse, is no longer like a picture."""
_SHORTEST_ROW = 9


def settle(source: Source, shape: Shape | None = None) -> Source:
    """The same source with one block for each pattern, of `shape` if its numbers fold that way."""
    table = _as_table(source)
    if table is None:
        return source
    shapes = [given for given in (source.shape, shape) if given]
    for given in shapes:
        if folded := _fold(source, table, given):
            return folded
    if _is_grid(source, table):
        return source
    if (square := _square(table)) and (folded := _fold(source, table, square)):
        return folded
    rows, columns = table.shape
    held = (
        f"{table.size:,} numbers" if 1 in table.shape else f"{rows:,} rows of {columns:,} numbers"
    )
    problem = f"do not fold into {shapes[-1][0]}x{shapes[-1][1]}" if shapes else "make no square"
    candidates = candidate_shapes(source)
    examples = " or ".join(f"{height}x{width}" for height, width in candidates[:3])
    advice = "give the shape as rows x columns" + (f", such as {examples}" if examples else "")
    raise ShapeNeededError(f"its {held} {problem}; {advice}", candidates)


def candidate_shapes(source: Source) -> tuple[Shape, ...]:
    """The shapes that its patterns might have, likeliest first; none if there is no doubt."""
    table = _as_table(source)
    if table is None:
        return ()
    rows, columns = table.shape
    if 1 in table.shape:
        return _shapes_in_run(table.reshape(1, -1))
    if columns < _SHORTEST_ROW and rows >= _LONG * columns:
        cells = table.T
    else:
        cells = _split_labels(table)[0] if _has_labels(table) else table
    shapes = _folds(cells)
    if rows >= _LONG * columns:
        # It may be grids one under another, with nothing between them.
        shapes[1:1] = [s for s in _shapes_in_run(table.reshape(1, -1)) if s[1] == columns][:2]
    if max(rows, columns) <= MAX_SIDE:
        shapes.insert(0 if _is_grid(source, table) else len(shapes), (rows, columns))
    return tuple(dict.fromkeys(shapes))


def _shapes_in_run(run: Numbers) -> tuple[Shape, ...]:
    """One unbroken run of numbers may be several patterns, end to end."""
    sides = [side for side in range(2, MAX_SIDE + 1) if run.size % side == 0]
    roughness = {width: _roughness(run, width) for width in sides if width < run.size}
    shapes = [
        (height, width)
        for width in roughness
        for height in sides
        if run.size % (height * width) == 0 and max(height, width) <= _LONG * min(height, width)
    ]
    # A little taller than wide, as letters are, breaks the ties.
    shapes.sort(key=lambda shape: (roughness[shape[1]], abs(shape[0] / shape[1] - 1.1)))
    return tuple(shapes[:12])


def _as_table(source: Source) -> Numbers | None:
    """All the rows together, unless the blocks are plainly the patterns."""
    widths = {stack.shape[2] for stack in source.stacks}
    if source.settled or len(widths) > 1:
        return None
    width, height = widths.pop(), max(stack.shape[1] for stack in source.stacks)
    # Stray blank lines cut a table unevenly; blocks of one height are more likely banners.
    slimmest = 12 if len(source.stacks) == 1 else 5
    is_wide = (
        width >= max(25, slimmest * height) or width > MAX_SIDE or all(source.row_names or [""])
    )
    if source.count > 1 and height > 1 and not is_wide:
        return None
    parts = [stack.reshape(-1, width) for stack in source.stacks]
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def _fold(source: Source, table: Numbers, shape: Shape) -> Source | None:
    rows, columns = table.shape
    cells = shape[0] * shape[1]
    names: Sequence[str] = source.row_names or (source.names if source.count == rows else ())
    if all(stack.shape[1:] == shape for stack in source.stacks):
        return source
    if columns == shape[1] and rows % shape[0] == 0:
        names = names[:: shape[0]]
    elif source.drawn and rows > 1 and columns < _LONG * rows:
        return None
    elif columns == cells:
        pass
    elif rows == cells and not source.row_names and (columns < rows or not _square(table)):
        table, names = table.T, ()
    elif columns == cells + 1 and not source.drawn:
        table, labels = _split_labels(table)
        names = source.row_names or [f"{label:.10g}" for label in labels.tolist()]
    elif 1 in table.shape and table.size % cells == 0:
        names = ()
    else:
        return None
    patterns = table.reshape(-1, *shape)
    return replace(source, stacks=(patterns,), names=names, row_names=(), settled=True)


def _square(table: Numbers) -> Shape | None:
    rows, columns = table.shape
    lengths = [columns] if columns >= _SHORTEST_ROW or rows == 1 else []
    if _has_labels(table):
        lengths.append(columns - 1)
    if columns < _SHORTEST_ROW:
        lengths.append(rows)
    sides = (math.isqrt(length) for length in lengths if math.isqrt(length) ** 2 == length > 1)
    return next(((side, side) for side in sides), None)


def _is_grid(source: Source, table: Numbers) -> bool:
    rows, columns = table.shape
    if rows == 1 or columns > MAX_SIDE:
        return False
    if source.drawn:
        return True
    if source.count > 1 or columns == 1 or rows > MAX_SIDE:
        return False
    if columns >= _SHORTEST_ROW and (all(source.row_names or [""]) or _has_labels(table)):
        return False
    if max(rows, columns) >= max(_SHORTEST_ROW, _LONG * min(rows, columns)):
        return False
    folds = _folds(table)
    if columns < 25 or rows == columns or not folds:
        return True
    as_grid, as_rows = _roughness(table.reshape(1, -1), columns), _roughness(table, folds[0][1])
    if as_grid < 0.5 * as_rows:
        return True
    # Along a picture's row, cells grow less alike with distance. In a flattened pattern they
    # are alike again one width on, where the cell below lies.
    if any(_roughness(table, w) < 0.85 * _roughness(table, (w + 1) // 2) for _, w in folds):
        return False
    return as_grid < 0.9 * as_rows or _square(table) is None


def _folds(table: Numbers) -> list[Shape]:
    """The grids that a row could fill, the one that gives the smoothest pictures first."""
    length = table.shape[1]
    shapes = [(length // width, width) for width in range(2, MAX_SIDE + 1) if length % width == 0]
    shapes = [shape for shape in shapes if 1 < shape[0] <= MAX_SIDE]
    shapes = [shape for shape in shapes if max(shape) <= _LONG * min(shape)]
    return sorted(shapes, key=lambda shape: _roughness(table, shape[1]))


def _roughness(table: Numbers, step: int) -> float:
    sample = table[: max(3, _SAMPLE_CELLS // table.shape[1]), : _SAMPLE_CELLS + step].astype(
        np.float64
    )
    return float(np.abs(sample[:, step:] - sample[:, :-step]).mean())


def _label_evidence(table: Numbers) -> tuple[float, float]:
    """For the first and the last column, how much it stands apart; above 1 it is no picture's."""
    sample = table[: max(3, _SAMPLE_CELLS // table.shape[1])].astype(np.float64)

    def evidence(column: Numbers, rest: Numbers, neighbour: Numbers) -> float:
        if (column % 1).any():
            return 0.0
        two_tone = len(np.unique(rest)) <= 2
        if two_tone and not np.isin(column, rest).all():
            return math.inf
        if two_tone:
            return 0.0
        # Greys come a few at a time, while labels ignore the blank margin beside them.
        return float((column != neighbour).mean() / (2 * (rest[:, 0] != rest[:, -1]).mean() + 0.2))

    first = evidence(sample[:, 0], sample[:, 1:], sample[:, 1]) if sample[:, 0].any() else 0.0
    last = evidence(sample[:, -1], sample[:, :-1], sample[:, -2]) if sample[:, -1].any() else 0.0
    return first, last


def _has_labels(table: Numbers) -> bool:
    rows, columns = table.shape
    if columns <= _SHORTEST_ROW or rows == columns:
        return False
    evidence = max(_label_evidence(table))
    beside_square = math.isqrt(columns - 1) ** 2 == columns - 1
    return evidence == math.inf or (beside_square and (evidence > 1 or columns > MAX_SIDE))


def _split_labels(table: Numbers) -> tuple[Numbers, Numbers]:
    first, last = _label_evidence(table)
    return (table[:, :-1], table[:, -1]) if last > max(first, 1) else (table[:, 1:], table[:, 0])
