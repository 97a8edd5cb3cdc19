"""What a file holds, before any choice about shape, size or levels is made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.files.convert import Shape

Numbers: TypeAlias = NDArray[Any]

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


def stacked(blocks: Iterable[Numbers]) -> tuple[Numbers, ...]:
    return tuple(np.stack(list(run)) for _, run in groupby(blocks, key=np.shape))
