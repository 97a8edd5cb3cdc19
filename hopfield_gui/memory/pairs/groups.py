"""Cells grouped by which pictures ink them: the differentiation patterns of every order at once.

Cells of one group get the same weights under every rule, so the engine works on groups.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory.arrays import Floats, Integers, Mask, read_only
from hopfield_gui.memory.phases import blocks
from hopfield_gui.memory.wording import listed

BLOCK_SIZE = 2**20
"""How many numbers a temporary array may hold."""


def large_blocks(count: int, width: int) -> list[slice]:
    """Runs of rows large enough for a matrix product to be efficient."""
    return blocks(count, width, BLOCK_SIZE)


def signs(ink: Mask) -> Floats:
    """+1 for ink and -1 for paper."""
    return 2.0 * ink - 1.0


@dataclass(frozen=True, eq=False)
class InkGroups:
    group_of: Integers
    """Each cell's group, in the pictures' shape."""
    members: Mask
    """(groups, pictures): which pictures ink the group."""
    sizes: Integers
    """How many cells each group has."""
    orders: Integers
    """How many pictures ink each group."""
    first_cells: Integers
    """The flat index of each group's first cell."""

    @property
    def shape(self) -> tuple[int, ...]:
        return self.group_of.shape

    @property
    def accumulation(self) -> Integers:
        """How many pictures have ink in each cell."""
        return self.orders[self.group_of]

    def picture(self, index: int) -> Mask:
        return self.members[:, index][self.group_of]

    def inked_by(self, cell: int) -> tuple[int, ...]:
        """The pictures with ink in the cell of this flat index."""
        return tuple(np.flatnonzero(self.members[self.group_of.flat[cell]]).tolist())

    def pattern(self, *pictures: int) -> Mask:
        """The cells inked by exactly these pictures: d_p for one, d_pq for two, and so on."""
        chosen = sorted(set(pictures))
        exact: Mask = (self.orders == len(chosen)) & self.members[:, chosen].all(axis=1)
        return exact[self.group_of]

    def orders_within(self, index: int) -> Integers:
        """The order of each cell that this picture inks, and 0 on its paper."""
        orders: Integers = self.orders * self.members[:, index]
        return orders[self.group_of]

    def describe(self, cell: int, names: Sequence[str]) -> str:
        inking = [names[index] for index in self.inked_by(cell)]
        if not inking:
            return "no input has ink here"
        if len(inking) == 1:
            return f"only {inking[0]} has ink here"
        if len(inking) == len(names):
            return "every input has ink here"
        return f"{listed(inking)} only"

    def sums(self, values: Floats) -> Floats:
        """Add up each row of cell values within each group: (rows, cells) to (rows, groups)."""
        groups = self.group_of.ravel()
        return np.array([np.bincount(groups, row, len(self.sizes)) for row in values])

    def overlaps(self, sums: Floats) -> Floats:
        """The dot product of each ±1/0 cue, given as its sums, with each picture."""
        # Whole numbers below 2²⁴ are exact in single precision.
        inked = np.zeros((len(sums), self.members.shape[1]), np.float32)
        for block in large_blocks(*self.members.shape):
            inked += sums[:, block].astype(np.float32) @ self.members[block].astype(np.float32)
        overlaps: Floats = 2.0 * inked.astype(float) - sums.sum(axis=1, keepdims=True)
        return overlaps

    def gram(self) -> Floats:
        """The dot product of each ±1 picture with each."""
        count = self.members.shape[1]
        both = np.zeros((count, count), np.float32)
        for block in large_blocks(*self.members.shape):
            ink = self.members[block].astype(np.float32)
            both += (ink * self.sizes[block, None].astype(np.float32)).T @ ink
        inked = both.diagonal().astype(float)
        gram: Floats = self.group_of.size - 2.0 * (inked[:, None] + inked) + 4.0 * both
        return gram


def group_cells(pictures: ArrayLike) -> InkGroups:
    """Group the cells of pictures of shape (P, ...), in which anything but 0 is ink."""
    ink = np.asarray(pictures, dtype=bool)
    columns = ink.reshape(len(ink), -1)
    packed = np.zeros(((len(ink) + 7) // 8, columns.shape[1]), np.uint8)
    for bit in range(8):  # Several times as fast as packbits, which is slow down a column.
        rows = columns[bit::8]
        packed[: len(rows)] |= rows.view(np.uint8) * np.uint8(128 >> bit)
    packed = np.ascontiguousarray(packed.T)
    _, first_cells, group_of, sizes = np.unique(
        packed.view(f"V{packed.shape[1]}").ravel(),
        return_index=True,
        return_inverse=True,
        return_counts=True,
    )
    distinct = packed[first_cells]
    return InkGroups(
        group_of=read_only(group_of.reshape(ink.shape[1:])),
        members=read_only(np.unpackbits(distinct, axis=1, count=len(ink)).view(bool)),
        sizes=read_only(sizes),
        orders=read_only(np.bitwise_count(distinct).sum(axis=1, dtype=np.int64)),
        first_cells=read_only(first_cells),
    )
