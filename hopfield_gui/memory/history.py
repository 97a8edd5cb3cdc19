"""A run that can be paused, resumed and scrubbed, within a memory budget."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import Floats, Integers, Mask, States, read_only
from hopfield_gui.memory.batch import Batch
from hopfield_gui.memory.checks import whole_number
from hopfield_gui.memory.dynamics import Dynamics, count_differing
from hopfield_gui.memory.frames import Frame, Stop
from hopfield_gui.memory.methods.method import EVENT_NAMES, NOTHING, Events
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.options import DEFAULT_ITERATIONS, RecallOptions
from hopfield_gui.memory.phases import phasors
from hopfield_gui.memory.replay import Replay

BUDGET = 240_000_000
"""Bytes for a history's curves and checkpoints together."""


class Event(NamedTuple):
    iteration: int
    kind: Stop
    escaped: bool


class _Curves(NamedTuple):
    """A row for each iteration. A row is written once, so the rows so far can be shared."""

    energies: Floats
    changed: Integers
    wrong: Integers
    overlaps: Floats
    events: Events
    escaped: Mask
    restarted: Mask

    @classmethod
    def empty(cls, length: int, patterns: int) -> "_Curves":
        return cls(
            np.empty(length),
            np.empty(length, np.int64),
            np.empty(length, np.int64),
            np.empty((length, patterns), np.float32),
            np.empty(length, np.uint8),
            np.empty(length, bool),
            np.zeros(length, bool),
        )


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """A run as far as it had got. It never changes, and any thread may read it.

    Each curve has a value for the cue, then one for each iteration.
    """

    network: HopfieldNetwork
    options: RecallOptions
    """With the defaults filled in."""
    cue: States
    known: Mask | None
    target: int
    """The pattern that the cue came from, or else the one nearest it."""
    iterations: int
    stop: Stop | None
    """None while the run is unfinished."""
    _curves: _Curves = field(kw_only=True)
    _last: Batch = field(kw_only=True)
    _dynamics: Dynamics = field(kw_only=True)
    _replay: Replay = field(kw_only=True)

    @property
    def state(self) -> States:
        return read_only(self._last.states.reshape(self.network.shape))

    @property
    def floor(self) -> float | None:
        """The least possible energy, under a rule that has one."""
        return self.network.weights.floor

    @property
    def energies(self) -> Floats:
        return read_only(self._curves.energies[: self.iterations + 1])

    @property
    def changed(self) -> Integers:
        return read_only(self._curves.changed[: self.iterations + 1])

    @property
    def wrong(self) -> Integers:
        """How many cells differ from the target; an unknown cell does."""
        return read_only(self._curves.wrong[: self.iterations + 1])

    @property
    def overlaps(self) -> Floats:
        """A column for each stored pattern."""
        return read_only(self._curves.overlaps[: self.iterations + 1])

    @property
    def restarts(self) -> Integers:
        """The iterations that begin a new `Frame.stage`, starting again from the cue."""
        return self._curves.restarted[: self.iterations + 1].nonzero()[0]

    @cached_property
    def events(self) -> tuple[Event, ...]:
        codes, escaped = self._curves.events[: self.iterations + 1], self._curves.escaped
        return tuple(
            Event(at, kind, bool(escaped[at]))
            for at in codes.nonzero()[0].tolist()
            if (kind := EVENT_NAMES[codes[at]])
        )

    def frame(self, iteration: int, visited: int | None = None) -> Frame:
        """The network after `iteration` updates and, under asynchronous updating, after `visited`
        neurons of the sweep that follows."""
        if not 0 <= iteration <= self.iterations:
            raise ValueError(f"the run has iterations 0 to {self.iterations}, not {iteration}")
        batch = self._batch(iteration)
        if visited:
            return self._within_sweep(batch, visited)
        curves = self._curves
        energy, changed = float(curves.energies[iteration]), int(curves.changed[iteration])
        event = int(curves.events[iteration])
        return self._dynamics.frame(batch, self.network.shape, energy, changed, event)

    def _batch(self, iteration: int) -> Batch:
        if iteration == self.iterations:
            return self._last
        return self._replay.batch(iteration, self._curves.escaped)

    def _within_sweep(self, batch: Batch, visited: int) -> Frame:
        """A sweep visits each neuron once, so part-way is a patchwork of before and after."""
        network, at = self.network, batch.iteration
        if not batch.asynchronous:
            raise ValueError("only asynchronous updating visits the neurons one at a time")
        if not 0 < visited <= network.cells:
            raise ValueError(f"a sweep visits 0 to {network.cells} neurons, not {visited}")
        after = self._batch(at + 1) if at < self.iterations else self._dynamics.advance(batch).batch
        seen = draws.visiting_order(batch.keys, at, network.cells)[0, :visited]
        states = self._dynamics.shaken(batch).states.copy()
        states[0, seen] = after.states[0, seen]
        known = None
        changed = count_differing(batch.states, None, states)
        if batch.known is not None:
            known = batch.known.copy()
            known[0, seen] = True
            changed = count_differing(batch.states, batch.known == known, states)
        partial = batch._replace(
            states=states, cue_known=None if known is None or known.all() else known, escaping=None
        )
        energy = float(network.energies(states, known)[0])
        frame = self._dynamics.frame(partial, network.shape, energy, changed, NOTHING)
        return replace(frame, neuron=int(seen[-1]))


class History:
    """A run in the making. One thread at a time extends it; any may take snapshots.

    The curves are kept whole, and the states as checkpoints in what is left of `budget` bytes.
    """

    def __init__(
        self,
        network: HopfieldNetwork,
        cue: ArrayLike,
        known: ArrayLike | None = None,
        options: RecallOptions | None = None,
        target: int | None = None,
        budget: int = BUDGET,
    ) -> None:
        dynamics, batch = network.start(cue, known, options or RecallOptions())
        count = len(network.patterns)
        if target is None:
            target = network.nearest(cue, known)
        self._budget = budget
        self._run = Run(
            network,
            dynamics.options,
            cue=read_only(batch.cues.reshape(network.shape)),
            known=None if batch.known is None else read_only(batch.known.reshape(network.shape)),
            target=whole_number(target, "target", most=count - 1),
            iterations=0,
            stop=None,
            _curves=_Curves.empty(min(dynamics.limit, DEFAULT_ITERATIONS) + 1, count),
            _last=batch,
            _dynamics=dynamics,
            _replay=Replay(dynamics, batch),
        )
        self._measure(self._run._curves, batch, 0, NOTHING)

    @property
    def nbytes(self) -> int:
        return sum(curve.nbytes for curve in self._run._curves) + self._run._replay.nbytes

    def snapshot(self) -> Run:
        return self._run

    def extend(self, until_iteration: int | None = None) -> Iterator[int]:
        """Go on to that iteration or to the run's end, yielding each iteration's number.

        It may be abandoned at any yield, and called again later.
        """
        while (run := self._run).stop is None:
            if until_iteration is not None and run.iterations >= until_iteration:
                return
            before = run._last
            batch, events, finished = run._dynamics.advance(before)
            curves = self._with_room(run._curves, batch.iteration)
            changed = count_differing(before.states, before.known, batch.states)
            self._measure(curves, batch, changed, events[0])
            stage = run._dynamics.method.stage
            curves.restarted[batch.iteration] = stage(batch) != stage(before)
            run._replay.record(batch, self._budget - sum(curve.nbytes for curve in curves))
            stop = EVENT_NAMES[events[0]] if finished.size else None
            # One assignment publishes the iteration, so a reader sees all of it or none.
            self._run = replace(
                run, iterations=batch.iteration, stop=stop, _curves=curves, _last=batch
            )
            yield batch.iteration

    def _with_room(self, curves: _Curves, iteration: int) -> _Curves:
        if iteration < len(curves.energies):
            return curves
        length = min(2 * iteration, self._run._dynamics.limit + 1)
        longer = _Curves.empty(length, curves.overlaps.shape[1])
        for new, old in zip(longer, curves, strict=True):
            new[:iteration] = old
        return longer

    def _measure(self, curves: _Curves, batch: Batch, changed: int, event: int) -> None:
        weights, at = self._run.network.weights, batch.iteration
        x = phasors(batch.states, batch.levels, batch.known)
        target = weights.patterns[self._run.target]
        curves.energies[at] = weights.energy(x)[0]
        curves.changed[at] = changed
        curves.wrong[at] = count_differing(batch.states, batch.known, target)
        curves.overlaps[at] = np.abs(weights.products(x)[0]) / weights.cells
        curves.events[at] = event
        curves.escaped[at] = batch.escaping is not None
