"""The patterns and the cue of any trial, which follow from the plan and its number alone."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.experiments.plans import Plan
from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import Integers, States, read_only
from hopfield_gui.memory.checks import as_numbers, as_states
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.results import RecallResult

OwnPatterns: TypeAlias = ArrayLike | Mapping[int, ArrayLike]
"""A stack of patterns, or a stack for each number of levels."""

_PATTERNS, _CUES = range(2)


@dataclass(frozen=True, eq=False)
class Trial:
    """All that it takes to run one trial again."""

    patterns: States
    names: tuple[str, ...]
    levels: int
    rule: str
    target: int
    """Which of the patterns the cue was made from."""
    cue: States
    options: RecallOptions

    def run(self) -> RecallResult:
        network = HopfieldNetwork(self.patterns, self.levels, self.rule)
        return network.recall(self.cue, **vars(self.options))


@dataclass(frozen=True, eq=False)
class Material:
    """The sets and cues at one P and K. Every set-up and noise rate is given the same."""

    plan: Plan
    count: int
    levels: int
    own: States | None
    """The patterns that the sets are picked from; without them the sets are random."""

    @property
    def one_set(self) -> bool:
        """Whether every set is the same."""
        return self.own is not None and len(self.own) == self.count

    def picks(self, set_number: int) -> Integers:
        """Which of one's own patterns are in a set, in their own order."""
        if self.own is None:
            return np.arange(self.count)
        return np.sort(self._generator(set_number).choice(len(self.own), self.count, replace=False))

    def patterns(self, set_number: int) -> States:
        if self.own is not None:
            return self.own[self.picks(set_number)]
        shape = (self.count, self.plan.neurons)
        drawn = self._generator(set_number).integers(self.levels, size=shape, dtype=np.uint8)
        # The window stores no blank page; turned by one state it is the same memory.
        drawn[~drawn.any(axis=1)] = 1
        return drawn.reshape(self.count, *_squarest(self.plan.neurons))

    def targets(self, numbers: Integers) -> Integers:
        """The pattern that each of these trials starts from."""
        return (self._keys(numbers) % np.uint64(self.count)).astype(np.intp)

    def cues(self, clean: States, numbers: Integers, noise: float) -> States:
        """These trials' patterns, as flat rows, with their noise."""
        return draws.shaken(clean, noise, self.levels, self._keys(numbers), 0) if noise else clean

    def _keys(self, numbers: Integers) -> draws.Keys:
        return draws.run_keys(int(self._seeds(_CUES).generate_state(1, np.uint64)[0]), numbers)

    def _generator(self, set_number: int) -> "np.random.Generator":
        return np.random.default_rng(self._seeds(_PATTERNS, set_number))

    def _seeds(self, *purpose: int) -> "np.random.SeedSequence":
        return np.random.SeedSequence(self.plan.seed, spawn_key=(self.count, self.levels, *purpose))


def with_own(plan: Plan, patterns: OwnPatterns) -> tuple[Plan, tuple[States, ...]]:
    """The plan at the patterns' size, and their stack for each of its levels."""
    if not isinstance(patterns, Mapping):
        if len(plan.levels) > 1:
            raise ValueError(
                "patterns have one number of levels, and the plan has several; "
                "use `plan.for_patterns(count, levels)`, or pass {levels: patterns, ...}"
            )
        patterns = {plan.levels[0]: patterns}
    if missing := [levels for levels in plan.levels if levels not in patterns]:
        raise ValueError(f"the plan needs patterns at {missing[0]} levels, and none were given")
    arrays = [as_numbers(patterns[levels], "patterns") for levels in plan.levels]
    if arrays[0].ndim < 2 or len({array.shape for array in arrays}) > 1:
        raise ValueError("patterns must have shape (P, ...), the same at every number of levels")
    if plan.patterns[-1] > len(arrays[0]):
        raise ValueError(
            f"a set of {plan.patterns[-1]:,} patterns cannot be picked from {len(arrays[0]):,}; "
            f"ask for at most {len(arrays[0]):,}"
        )
    stacks = tuple(
        read_only(as_states(array, levels, "patterns"))
        for array, levels in zip(arrays, plan.levels, strict=True)
    )
    return replace(plan, neurons=stacks[0][0].size), stacks


def _squarest(cells: int) -> tuple[int, int]:
    rows = next(side for side in range(math.isqrt(cells), 0, -1) if cells % side == 0)
    return rows, cells // rows
