"""What a recall returns."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import Floats, Integers, States
from hopfield_gui.memory.frames import Stop
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.phases import turned
from hopfield_gui.memory.verdicts import Kind


@dataclass(frozen=True, eq=False, kw_only=True)
class _Result:
    state: States = field(repr=False)
    """As the dynamics left it."""
    levels: int = field(repr=False)
    options: RecallOptions
    """The settings that were used, with the defaults filled in."""
    warning: str | None
    """Set when the network cannot recall anything, whatever the cue."""

    @property
    def method(self) -> str | None:
        return self.options.method

    @property
    def escape(self) -> float | None:
        return self.options.escape

    @property
    def max_iterations(self) -> int | None:
        return self.options.max_iterations


@dataclass(frozen=True, eq=False, kw_only=True)
class RecallResult(_Result):
    """One run. `stop` says why it ended and `verdict` what it found."""

    stop: Stop
    verdict: Kind
    match: int
    rotation: int
    """state == (patterns[match] + rotation) % K, unless the verdict is spurious."""
    distance: int
    """In how many cells that equation fails."""
    iterations: int
    energies: Floats = field(repr=False)
    """The cue's energy, then one for each iteration."""

    @property
    def aligned(self) -> States:
        """The state turned back by `rotation`."""
        return turned(self.state, -self.rotation, self.levels)


@dataclass(frozen=True, eq=False, kw_only=True)
class RecallResults(_Result):
    """Many runs: the fields of `RecallResult` as arrays, with a row for each cue."""

    stop: NDArray[np.str_]
    verdict: NDArray[np.str_]
    match: Integers
    rotation: Integers
    distance: Integers
    iterations: Integers

    def __len__(self) -> int:
        return len(self.state)

    @property
    def aligned(self) -> States:
        """Each state turned back by its rotation."""
        turns = self.rotation.reshape(-1, *[1] * (self.state.ndim - 1))
        return turned(self.state, -turns, self.levels)
