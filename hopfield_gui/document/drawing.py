"""Drawing on a grid of states. A shape is a mask of the cells that it covers.

The ends and corners of a shape may lie outside the grid, as a pointer may.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import Floats, Integers, Mask, Shape, States

Cell: TypeAlias = tuple[int, int]
"""Row, then column."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """A picture and which of its cells are known. Every edit gives a new one."""

    cells: States
    levels: int
    known: Mask

    @classmethod
    def of(cls, cells: States, levels: int, known: Mask | None = None) -> "Drawing":
        return cls(cells, levels, np.ones(cells.shape, bool) if known is None else known)

    @property
    def shape(self) -> Shape:
        return self.cells.shape[0], self.cells.shape[1]

    @property
    def known_or_none(self) -> Mask | None:
        return None if self.known.all() else self.known

    def same_as(self, other: "Drawing") -> bool:
        return (
            self.levels == other.levels
            and np.array_equal(self.cells, other.cells)
            and np.array_equal(self.known, other.known)
        )

    def painted(self, area: Mask, ink: int | None) -> "Drawing":
        """Ink makes its cells known; None marks them unknown, and keeps what lay there."""
        if ink is None:
            return Drawing(self.cells, self.levels, self.known & ~area)
        return Drawing(np.where(area, np.uint8(ink), self.cells), self.levels, self.known | area)

    def stamped(self, coverage: Floats, ink: int) -> "Drawing":
        """Move each cell towards the ink by the share of it that is covered."""
        under = np.where(self.known, self.cells, 0).astype(float)
        blend = np.rint(under + coverage * (ink - under)).astype(np.uint8)
        touched = coverage * (self.levels - 1) > 0.5
        return Drawing(np.where(touched, blend, self.cells), self.levels, self.known | touched)

    def inverted(self) -> "Drawing":
        return Drawing(np.uint8(self.levels - 1) - self.cells, self.levels, self.known)

    def cleared(self) -> "Drawing":
        return Drawing.of(np.zeros_like(self.cells), self.levels)

    def shifted(self, down: int, right: int) -> "Drawing":
        """What leaves at one edge comes in at the other, so that nothing is lost."""
        return self._moved(lambda grid: np.roll(grid, (down, right), axis=(0, 1)))

    def flipped(self, axis: int) -> "Drawing":
        return self._moved(lambda grid: np.flip(grid, axis).copy())

    def patch(self, seed: Cell) -> Mask:
        """The cells that a fill reaches: like the seed, and joined to it side by side."""
        if not self.known[seed]:
            return _joined(~self.known, seed)
        return _joined(self.known & (self.cells == self.cells[seed]), seed)

    def _moved(self, move: Callable[[NDArray[Any]], NDArray[Any]]) -> "Drawing":
        return Drawing(move(self.cells), self.levels, move(self.known))


def brush_tip(size: int) -> Mask:
    """A disc, `size` cells across. Its cell (size // 2, size // 2) lies under the pointer."""
    return _oval(np.arange(size), np.arange(size), (0, 0), (size - 1, size - 1))


def line(shape: Shape, start: Cell, end: Cell, size: int = 1) -> Mask:
    """The track of a brush. A stroke is a chain of these, and so has no gaps at any speed."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    track = (np.outer(np.arange(steps + 1), np.subtract(end, start)) + steps // 2) // steps + start
    # A margin lets the tip overhang the grid.
    padded = np.zeros((shape[0] + 2 * size, shape[1] + 2 * size), bool)
    corners = track + size - size // 2
    reaching = ((corners >= 0) & (corners <= np.add(shape, size))).all(axis=1)
    tip = brush_tip(size)
    for top, left in corners[reaching].tolist():
        padded[top : top + size, left : left + size] |= tip
    return padded[size:-size, size:-size]


def rectangle(shape: Shape, start: Cell, end: Cell, size: int = 1) -> Mask:
    """An outline with these opposite corners; it thickens inwards."""
    rows, columns = (
        np.minimum(np.arange(count) - min(ends), max(ends) - np.arange(count))
        for count, *ends in zip(shape, start, end, strict=True)
    )
    inside = np.outer(rows >= 0, columns >= 0)
    return inside & ~np.outer(rows >= size, columns >= size)


def ellipse(shape: Shape, start: Cell, end: Cell, size: int = 1) -> Mask:
    """An outline that touches each side of the box with these corners; it thickens inwards."""
    # One cell more all round, so that the grid's edge is not taken for the ellipse's.
    rows, columns = np.arange(-1, shape[0] + 1), np.arange(-1, shape[1] + 1)
    whole = _oval(rows, columns, start, end)
    hollow = _oval(rows, columns, start, end, inset=size - 1)
    hollow = hollow[:-2, 1:-1] & hollow[2:, 1:-1] & hollow[1:-1, :-2] & hollow[1:-1, 2:]
    return whole[1:-1, 1:-1] & ~hollow


def _oval(rows: Integers, columns: Integers, start: Cell, end: Cell, inset: int = 0) -> Mask:
    reaches = []
    for places, first, last in zip((rows, columns), start, end, strict=True):
        # A little under half the box, or a circle three cells across would be a square.
        radius = abs(last - first) / 2 + 0.4 - inset
        if radius <= 0:
            return np.zeros((len(rows), len(columns)), bool)
        distance = np.abs(places - (first + last) / 2)
        # Both middle rows count as the axis, so that a thin oval still reaches its ends.
        reaches.append(np.where(distance < 1, 0, distance / radius) ** 2)
        reaches[-1][distance > radius + 0.1] = np.inf
    return np.asarray(reaches[0][:, None] <= 1 - reaches[1])


def _joined(region: Mask, seed: Cell) -> Mask:
    """Union-find over the rows' runs, every link at once, so that a maze is as quick as a blank."""
    starts = region.copy()
    starts[:, 1:] &= ~region[:, :-1]
    runs = np.cumsum(starts, dtype=np.int32).reshape(region.shape)
    links = region[1:] & region[:-1] & (starts[1:] | starts[:-1])
    upper, lower = runs[:-1][links], runs[1:][links]
    roots = np.arange(runs[-1, -1] + 1, dtype=np.int32)
    while len(upper):
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(further := roots.take(roots), roots):
            roots = further
        upper, lower = roots.take(upper), roots.take(lower)
        apart = upper != lower
        upper, lower = upper[apart], lower[apart]
    return np.asarray(region & (roots == roots[runs[seed]]).take(runs))
