"""The whole state of some runs between two iterations. A single run is a batch of one row."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States
from hopfield_gui.memory.draws import Keys
from hopfield_gui.memory.phases import phasors
from hopfield_gui.memory.rules.weights import Weights

Rows: TypeAlias = slice | Integers
Carry: TypeAlias = Mapping[str, NDArray[Any]]
"""A method's own state: arrays whose first axis is the batch's rows."""

_AT_MINIMUM = 1e-4


class BatchWeights:
    """The weights behind each row of a batch: one network's, or those of many of the same kind."""

    def __init__(self, members: Sequence[Weights], owners: Integers) -> None:
        """`owners` gives each row's index into `members`, in rising order."""
        self.members = members
        self.owners = owners
        self.levels = members[0].levels
        self.has_global_minimum = members[0].has_global_minimum

    def take(self, rows: Rows) -> "BatchWeights":
        return BatchWeights(self.members, self.owners[rows])

    def groups(self) -> Iterator[tuple[Weights, slice]]:
        """Each network that has rows, with its rows."""
        starts = [0, *((self.owners[1:] != self.owners[:-1]).nonzero()[0] + 1).tolist()]
        ends = [*starts[1:], len(self.owners)]
        for owner, start, end in zip(self.owners[starts].tolist(), starts, ends, strict=True):
            yield self.members[owner], slice(start, end)

    @property
    def load(self) -> Floats:
        """rank/N for each row, as a column."""
        loads = np.array([member.rank / member.cells for member in self.members])
        return loads[self.owners, None]

    @property
    def diagonal(self) -> Floats:
        """w_jj for each row and neuron."""
        if len(self.members) == 1:
            diagonal = self.members[0].diagonal
            return np.broadcast_to(diagonal, (len(self.owners), len(diagonal)))
        return np.stack([member.diagonal for member in self.members])[self.owners]

    @property
    def single_error(self) -> float:
        return max(member.single_error for member in self.members)

    def inputs(self, x: Phasors, self_connections: bool = True) -> Phasors:
        """Wx for each row, in the precision of x (which is real at K = 2)."""
        if len(self.members) == 1:
            return self.members[0].inputs(x, self_connections)
        inputs = np.empty_like(x)
        for member, rows in self.groups():
            inputs[rows] = member.inputs(x[rows], self_connections)
        return inputs

    def at_global_minimum(self, states: States) -> Mask:
        """Which rows satisfy Wx = x. Each cell is tested, as a sum would lose one wrong cell."""
        x = phasors(states, self.levels)
        found: Mask = np.abs(self.inputs(x) - x).max(axis=1) < _AT_MINIMUM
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
        return Batch(
            self.weights.take(rows),
            self.asynchronous,
            self.temperature,
            self.keys[rows],
            self.cues[rows],
            None if self.cue_known is None else self.cue_known[rows],
            self.iteration,
            self.states[rows],
            self.previous[rows],
            {name: values[rows] for name, values in self.carry.items()},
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
