"""What a file holds, before any choice about shape, size or levels is made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.files.errors import FileError
from hopfield_gui.memory.arrays import Shape

Numbers: TypeAlias = NDArray[Any]

MAX_FILE_CELLS = 2**28
MAX_FILE_ROWS = 2_500_000
"""Lines of text, or patterns in an array."""

LARGEST = 1e30
"""Anything larger counts as infinite."""

Progress: TypeAlias = Callable[[float], object]
"""Told the share that is done, from 0 to 1. Whatever it raises cancels the work."""


def no_progress(share: float) -> None:
    """For callers that do not watch."""


@dataclass(frozen=True, eq=False)
class Source:
    stacks: tuple[Numbers, ...]
    """The blocks of numbers in order, each run of one size as a (blocks, rows, columns) array."""
    names: Sequence[str] = ()
    """One for each block, empty where it has none; or none at all."""
    levels: int | None = None
    """Set when the numbers are known to be states."""
    settled: bool = False
    """Each block is known to be one pattern. Otherwise a pattern may be a row or a column."""
    drawn: bool = False
    """The blocks are drawn in characters, so they most likely look like their patterns."""
    shape: Shape | None = None
    """The patterns' shape, where the file states it."""
    row_names: Sequence[str] = ()
    """A table's label column, through all its blocks."""
    origin: str = ""
    """The file, as messages name it."""
    title: str = ""
    """What to call patterns that have no name."""

    @property
    def count(self) -> int:
        return sum(len(stack) for stack in self.stacks)


def check_cell_count(cells: int) -> None:
    """Before short rows are filled out, which lets a small file stand for a vast one."""
    if cells > MAX_FILE_CELLS:
        raise FileError(f"it holds too many cells; the most is {MAX_FILE_CELLS:,}")


def stacked(blocks: Iterable[Numbers]) -> tuple[Numbers, ...]:
    return tuple(np.stack(list(run)) for _, run in groupby(blocks, key=np.shape))


def compact(numbers: Numbers) -> Numbers:
    """The same finite, real numbers in a small type, as a digits file has tens of millions."""
    if numbers.dtype.kind == "c":
        raise FileError("it holds complex numbers; save each cell's state, 0 to K-1, instead")
    if numbers.dtype.kind not in "biuf":
        raise FileError("it holds something other than numbers")
    if numbers.ndim > 1 and len(numbers) > MAX_FILE_ROWS:
        raise FileError(f"it has too many rows; the most is {MAX_FILE_ROWS:,}")
    if not numbers.size:
        return numbers
    low, high = float(numbers.min()), float(numbers.max())
    if not -LARGEST < low <= high < LARGEST:
        raise FileError("it holds a NaN or an infinity")
    if -128 <= low <= high <= (255 if low >= 0 else 127):
        whole = numbers.astype(np.uint8 if low >= 0 else np.int8, copy=False)
        if numbers.dtype.kind != "f" or (whole == numbers).all():
            return whole
    return numbers.astype(np.float32, copy=False)
