"""The whole state of some runs between two iterations. A single run is a batch of one row."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import ArrayT, Floats, Integers, Mask, Phasors, States
from hopfield_gui.memory.draws import Keys, heat
from hopfield_gui.memory.phases import phasor_table, phasors
from hopfield_gui.memory.rules.weights import Weights

Rows: TypeAlias = slice | Integers
Carry: TypeAlias = Mapping[str, NDArray[Any]]
"""A method's own state: arrays whose first axis is the batch's rows."""

AT_MINIMUM = 1e-4
_SMALL_NETWORK = 128
_MOST_ENTRIES = 2**20


class _Members:
    """What is worked out once for a batch's networks, and shared by all its pieces."""

    def __init__(self, weights: Sequence[Weights]) -> None:
        self.weights = weights

    @cached_property
    def loads(self) -> Floats:
        return np.array([[member.rank / member.cells] for member in self.weights])

    @cached_property
    def diagonals(self) -> Floats:
        return np.stack([member.diagonal for member in self.weights])

    @cached_property
    def probes(self) -> Phasors:
        """For each network, a vector whose product with x is a mean of Wx - x, with mixed signs."""
        first = self.weights[0]
        signs = np.where(heat(np.ones(1, np.uint64), 0, first.cells) < 0.5, 1, -1) / first.cells
        mixed = signs.astype(phasor_table(first.levels).dtype)
        return np.concatenate([member.inputs(mixed) - mixed for member in self.weights])

    @cached_property
    def matrices(self) -> Phasors | None:
        """Every W in full, where they are so small that a row is the cheapest way to one input."""
        first = self.weights[0]
        small = (
            first.cells <= _SMALL_NETWORK and len(self.weights) * first.cells**2 <= _MOST_ENTRIES
        )
        if not (small and first.has_matrix):
            return None
        neurons = np.arange(first.cells)
        return np.stack([member.entries(neurons, neurons) for member in self.weights])

    @cached_property
    def single_error(self) -> float:
        return max(member.single_error for member in self.weights)


class BatchWeights:
    """The weights behind each row of a batch: one network's, or those of many of the same kind."""

    def __init__(self, members: Sequence[Weights] | _Members, owners: Integers) -> None:
        """`owners` gives each row's index into `members`, in rising order."""
        self._shared = members if isinstance(members, _Members) else _Members(members)
        self.members = self._shared.weights
        self.owners = owners
        self.levels = self.members[0].levels
        self.has_global_minimum = self.members[0].has_global_minimum

    def take(self, rows: Rows) -> "BatchWeights":
        return BatchWeights(self._shared, self.owners[rows])

    def groups(self) -> Iterator[tuple[Weights, slice]]:
        """Each network that has rows, with its rows."""
        start = 0
        for member, count in zip(self.members, np.bincount(self.owners).tolist(), strict=False):
            if count:
                yield member, slice(start, start + count)
                start += count

    @property
    def load(self) -> Floats:
        """rank/N for each row, as a column."""
        return self._shared.loads[self.owners]

    @property
    def diagonal(self) -> Floats:
        """w_jj for each row and neuron."""
        return self._shared.diagonals.take(self.owners, axis=0)

    @property
    def single_error(self) -> float:
        return self._shared.single_error

    @property
    def matrices(self) -> Phasors | None:
        """By member, if they are small enough to be kept."""
        return self._shared.matrices

    def inputs(self, x: Phasors, self_connections: bool = True) -> Phasors:
        """Wx for each row, in the precision of x (which is real at K = 2)."""
        if len(self.members) == 1:
            return self.members[0].inputs(x, self_connections)
        if not len(x):
            return x
        return np.concatenate(
            [member.inputs(x[rows], self_connections) for member, rows in self.groups()]
        )

    def at_global_minimum(
        self, states: States, residuals: Phasors | None = None, error: float = 0.0
    ) -> Mask:
        """Which rows satisfy Wx = x. Each cell is tested, as a sum would lose one wrong cell.

        `residuals` is Wx - x if the caller has it, off by `error` at most.
        """
        if residuals is None:
            x = phasors(states, self.levels)
            probes = self._shared.probes
            # No mean exceeds the worst cell, so one product rules out most rows.
            means = np.vecdot(probes if len(probes) == 1 else probes.take(self.owners, axis=0), x)
            possible: Mask = np.abs(means) < 2 * AT_MINIMUM
            if (rows := possible.nonzero()[0]).size:
                some, x = self.take(rows), x.take(rows, axis=0)
                possible[rows] = some.at_global_minimum(states[rows], some.inputs(x) - x)
            return possible
        worst = np.abs(residuals).max(axis=1)
        found: Mask = worst < AT_MINIMUM
        if error and (doubtful := (np.abs(worst - AT_MINIMUM) < error).nonzero()[0]).size:
            found[doubtful] = self.take(doubtful).at_global_minimum(states[doubtful])
        return found


class Batch(NamedTuple):
    """Rows that have all had the same number of iterations. Never change its arrays in place."""

    weights: BatchWeights
    asynchronous: bool
    temperature: float
    keys: Keys
    cues: States
    cue_known: Mask | None
    iteration: int
    """How many updates have been made."""
    states: States
    """(B, N); an unknown cell holds 0."""
    previous: States
    """The states before these, to tell a cycle by; the same states where there are none."""
    carry: Carry
    """Empty at the start."""
    escaping: Integers | None = None
    """The rows that are stuck, and get noise before their next update."""

    @property
    def levels(self) -> int:
        return self.weights.levels

    @property
    def known(self) -> Mask | None:
        """The first update gives every cell a state."""
        return None if self.iteration else self.cue_known

    def take(self, rows: Rows) -> "Batch":
        """Some of the rows, in rising order. None may be waiting to escape."""

        def part(values: ArrayT) -> ArrayT:
            # For whole rows `take` is several times as quick as indexing.
            return cast(ArrayT, values[rows] if isinstance(rows, slice) else values.take(rows, 0))

        return Batch(
            self.weights.take(rows),
            self.asynchronous,
            self.temperature,
            part(self.keys),
            part(self.cues),
            None if self.cue_known is None else part(self.cue_known),
            self.iteration,
            part(self.states),
            part(self.previous),
            {name: part(values) for name, values in self.carry.items()},
        )

    def moved(
        self,
        iteration: int,
        states: States,
        previous: States,
        carry: Carry,
        escaping: Integers | None = None,
    ) -> "Batch":
        """The same runs at another moment."""
        return Batch._make((*self[:6], iteration, states, previous, carry, escaping))
