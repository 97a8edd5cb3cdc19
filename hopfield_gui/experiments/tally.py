"""Counts of successes. They are whole numbers, so they add up alike in any order."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from hopfield_gui.experiments.plans import Plan
from hopfield_gui.memory.arrays import Integers

KEPT_FAILURES = 5


class Measure(NamedTuple):
    label: str
    tip: str


MEASURES: Mapping[str, Measure] = {
    "global_minimum": Measure(
        "Reached a global minimum",
        "The run ended at the lowest energy, which may be a turned copy or another pattern. "
        "Only the projection rule can tell.",
    ),
    "exact": Measure(
        "Recalled exactly", "The run settled on the very pattern that its cue was made from."
    ),
    "up_to_rotation": Measure(
        "Recalled up to rotation",
        "The run settled on its pattern, or on a copy with every cell turned by the same amount.",
    ),
    "stable": Measure(
        "Stable patterns", "The stored patterns that stay as they are when given without noise."
    ),
}
TRIAL_MEASURES = ("global_minimum", "exact", "up_to_rotation")
"""What can count as a trial's success."""


def measures_of(plan: Plan) -> tuple[str, ...]:
    return (*TRIAL_MEASURES, "stable") if plan.along == "patterns" else TRIAL_MEASURES


@dataclass(frozen=True, eq=False)
class Tally:
    """Each array's first axes are P, K, the noise rate and the set-up; then comes the measure."""

    sets: Integers
    """How many sets are done."""
    successes: Integers
    """By each of the plan's iterations, summed over the sets."""
    squares: Integers
    """Each set's successes squared, then summed."""
    slowest: Integers
    """For the few trials that were last to succeed, if ever: their numbers (-1 for none) and
    when that was. They hold failures for every iteration that has any."""

    @classmethod
    def empty(cls, plan: Plan, grid: tuple[int, ...]) -> Self:
        sets, counts, _, slowest = cls.shapes(plan, grid)
        return cls(
            np.zeros(sets, np.int64),
            np.zeros(counts, np.int64),
            np.zeros(counts, np.int64),
            np.full(slowest, -1, np.int64),
        )

    @staticmethod
    def shapes(plan: Plan, grid: tuple[int, ...]) -> list[tuple[int, ...]]:
        measured = (*grid, len(measures_of(plan)))
        counts = (*measured, len(plan.iterations))
        return [grid, counts, counts, (*measured, KEPT_FAILURES, 2)]

    def add(self, part: "Tally", at: tuple[Any, ...]) -> None:
        self.sets[at] += part.sets
        self.successes[at] += part.successes
        self.squares[at] += part.squares
        self.slowest[at] = slowest_of(self.slowest[at], part.slowest)

    def copy(self) -> "Tally":
        return Tally(*(array.copy() for array in vars(self).values()))


def slowest_of(kept: Integers, more: Integers) -> Integers:
    """Of rows of (number, iteration of success), the latest few; the lower number wins a tie."""
    rows = np.concatenate([kept, more], axis=-2)
    order = np.lexsort((rows[..., 0], -rows[..., 1]))
    return np.take_along_axis(rows, order[..., :KEPT_FAILURES, None], axis=-2)
