"""The two ways from a cue to an output: one layer of weights, or the nearest stored inputs.

Cues come as their sums over the input groups; outputs have a column for each output group.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, read_only
from hopfield_gui.memory.pairs.groups import large_blocks, signs
from hopfield_gui.memory.pairs.pair_set import PairSet
from hopfield_gui.memory.pairs.terms import Terms

ROUNDING = 1e-9
"""An output nearer to zero than this is undecided."""


def settled(outputs: Floats) -> Floats:
    return np.where(np.abs(outputs) > ROUNDING, outputs, 0.0)


@dataclass(frozen=True, eq=False)
class Layer:
    """y = Ws + b, with W kept as errorsᵀ·inputs plus a count of each fixed term.

    Values are in units of `unit`. With η as that unit the thresholded rule works in whole
    numbers, so a tie is an exact zero however large the pictures are.
    """

    pairs: PairSet
    errors: Floats
    """(pairs, output groups): the sum of the errors that each pair has had."""
    terms: Terms | None = None
    presented: Integers | None = None
    """How often each pair has been presented; needed with terms."""
    unit: float = 1.0

    def __post_init__(self) -> None:
        read_only(self.errors)

    @cached_property
    def bias(self) -> Floats:
        bias: Floats = self.errors.sum(axis=0)
        return read_only(bias)

    @cached_property
    def strengths(self) -> Floats:
        """For each input group, how many times its inputs' targets have been added to it."""
        if self.terms is None or self.presented is None:
            return np.zeros(len(self.pairs.inputs.sizes))
        return self.terms.strengths(self.presented)

    def weight_parts(self, groups: Integers, columns: slice) -> tuple[Floats, Floats]:
        """The delta part and the added terms' part, each (columns, groups)."""
        ink = self.pairs.inputs.members[groups].T
        delta = self.errors[:, columns].T @ signs(ink)
        return delta, self.pairs.wanted[:, columns].T @ (ink * self.strengths[groups])

    def outputs(self, sums: Floats) -> Floats:
        inputs = self.pairs.inputs
        pull = np.zeros((len(sums), len(self.pairs)))
        active = np.flatnonzero(self.strengths)
        for block in large_blocks(len(active), len(self.pairs)):
            groups = active[block]
            pull += (sums[:, groups] * self.strengths[groups]) @ inputs.members[groups]
        return settled((inputs.overlaps(sums) + 1.0) @ self.errors + pull @ self.pairs.wanted)

    def stored_outputs(self) -> Floats:
        outputs = self.pairs.gram @ self.errors
        if self.terms is not None and self.presented is not None:
            outputs += self.terms.pull(self.presented) @ self.pairs.wanted
        return settled(outputs)


@dataclass(frozen=True, eq=False)
class Nearest:
    """Σ softmax(s_p·cue)·t_p at its sharp limit: the mean target of the closest inputs."""

    pairs: PairSet
    unit: float = 1.0

    def outputs(self, sums: Floats) -> Floats:
        return self._mean_target(self.pairs.inputs.overlaps(sums))

    def stored_outputs(self) -> Floats:
        return self._mean_target(self.pairs.gram)

    def _mean_target(self, overlaps: Floats) -> Floats:
        closest = overlaps == overlaps.max(axis=1, keepdims=True)
        mean: Floats = closest @ self.pairs.wanted / closest.sum(axis=1, keepdims=True)
        return mean


Readout: TypeAlias = Layer | Nearest


def wrong_pairs(readout: Readout) -> tuple[int, ...]:
    """The pairs whose whole input does not give their target."""
    wrong = (readout.stored_outputs() * readout.pairs.wanted <= 0).any(axis=1)
    return tuple(np.flatnonzero(wrong).tolist())
