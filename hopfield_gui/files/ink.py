"""Turn a file's numbers into amounts of ink."""

from dataclasses import dataclass

import numpy as np

from hopfield_gui.files.source import Numbers, Source
from hopfield_gui.memory.arrays import States
from hopfield_gui.memory.limits import MAX_LEVELS


@dataclass(frozen=True)
class InkScale:
    paper: float
    full: float
    """The number that stands for full ink."""
    levels: int
    may_be_brightness: bool = False
    """Nothing in the file says whether the high numbers are dark or light."""

    def states(self, numbers: Numbers) -> States:
        if self.paper == 0 and self.full == self.levels - 1 and numbers.dtype.kind in "biu":
            return numbers.astype(np.uint8)
        shares = (numbers.astype(np.float64) - self.paper) / (self.full - self.paper)
        return np.asarray(shares * (self.levels - 1) + 0.5).astype(np.uint8)


def ink_scale(source: Source, levels: int | None = None) -> InkScale:
    """Judged on the whole file, so that a pattern does not depend on which others are taken."""
    if source.levels:
        return InkScale(0, source.levels - 1, source.levels)
    low = min(float(stack.min()) for stack in source.stacks)
    high = max(float(stack.max()) for stack in source.stacks)
    like_a_picture = low >= 0 and high >= MAX_LEVELS / 2
    if low == high and high <= 0:
        return InkScale(low, 1, 2)
    if low < high and all(_holds_only(stack, low, high) for stack in source.stacks):
        return InkScale(low, high, 2, like_a_picture)

    whole = all(stack.dtype.kind != "f" or not (stack % 1).any() for stack in source.stacks)
    if whole and high == 1 and low in (-1, 1):
        return InkScale(-1, 1, 2 if low == 1 else 3)
    if whole and low >= 0 and high < MAX_LEVELS:
        if not levels or high >= levels:
            levels = MAX_LEVELS if like_a_picture else int(high) + 1
        return InkScale(0, levels - 1, levels, like_a_picture)
    for paper, full in (0, 1), (-1, 1), (0, 255 if like_a_picture else 0):
        if paper <= low and high <= full:
            return InkScale(paper, full, MAX_LEVELS, True)
    return InkScale(min(low, 0), high, MAX_LEVELS, True)


def _holds_only(stack: Numbers, low: float, high: float) -> bool:
    # The first block nearly always settles it, and a preview asks again at every change.
    return all(((part == low) | (part == high)).all() for part in (stack[0], stack))
