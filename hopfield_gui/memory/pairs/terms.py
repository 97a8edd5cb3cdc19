"""The terms that the differentiation rule adds to the delta rule. They never change."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, read_only
from hopfield_gui.memory.pairs.groups import large_blocks, signs
from hopfield_gui.memory.pairs.pair_set import PairSet


@dataclass(frozen=True, eq=False)
class Terms:
    """A group's term is its rate times the sum of the targets of the inputs that ink it."""

    pairs: PairSet
    rates: Floats
    """For each input group, β/η; 0 where it has no term."""

    @cached_property
    def groups(self) -> Integers:
        """The input groups that have a term."""
        return read_only(np.flatnonzero(self.rates))

    @cached_property
    def added_with(self) -> Integers:
        """For each input group, the pair whose presentation adds its term."""
        first_members: Integers = self.pairs.inputs.members.argmax(axis=1)
        return read_only(first_members)

    def strengths(self, presented: Integers) -> Floats:
        """Each group's rate, times how often it has been added."""
        return self.rates * presented[self.added_with]

    def pull(self, presented: Integers) -> Floats:
        """How much of each target (columns) the terms add to each stored input's output (rows)."""
        epochs = presented.min()
        pull: Floats = epochs * self._whole_epoch + self._pull(self.strengths(presented - epochs))
        return pull

    def pull_when_presented(self, pair: int, epochs: int) -> Floats:
        """One row of `pull`, as that pair's turn comes after this many whole epochs."""
        row: Floats = epochs * self._whole_epoch[pair] + self._earlier_in_epoch[pair]
        return row

    @cached_property
    def _whole_epoch(self) -> Floats:
        return self._pull(self.rates)

    @cached_property
    def _earlier_in_epoch(self) -> Floats:
        return self._pull(self.rates, only_earlier=True)

    def _pull(self, strengths: Floats, *, only_earlier: bool = False) -> Floats:
        inputs, count = self.pairs.inputs, len(self.pairs)
        active = np.flatnonzero(strengths)
        pull = np.zeros((count, count))
        for block in large_blocks(len(active), count):
            groups = active[block]
            ink = inputs.members[groups]
            felt = signs(ink) * (strengths[groups] * inputs.sizes[groups])[:, None]
            if only_earlier:
                felt *= self.added_with[groups, None] < np.arange(count)
            pull += felt.T @ ink.astype(float)
        return pull
