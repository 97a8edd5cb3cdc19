"""Where random cues end: a census of a network's attractors."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import States, read_only
from hopfield_gui.memory.batch import BatchWeights
from hopfield_gui.memory.checks import whole_number
from hopfield_gui.memory.dynamics import Dynamics
from hopfield_gui.memory.methods.method import CYCLE, LIMIT, Events
from hopfield_gui.memory.network import HopfieldNetwork, recall_together
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.phases import BLOCK_CELLS, turned
from hopfield_gui.memory.verdicts import upright_keys

_LIMIT = 500
_KEPT_BYTES = 2**25
_LONGEST_SILENCE = 0.1
"""In seconds."""


class Attractor(NamedTuple):
    """A state where runs end, counted together with its turned copies (at K = 2, its inverse)."""

    state: States
    runs: int
    turned: int
    """How many of those runs ended in a turned copy."""
    match: int
    """The stored pattern that it is, or is nearest."""
    distance: int
    """In cells from that pattern; 0 if it is the pattern."""
    cycle: bool
    """It is one of two states that alternate."""


class Census(NamedTuple):
    attractors: tuple[Attractor, ...]
    """The commonest first."""
    done: int
    total: int
    unsettled: int
    """Runs that were still moving at the iteration limit."""
    unlisted: int
    """Runs that ended in spurious states for which there was no more room."""


def take_census(
    network: HopfieldNetwork, options: RecallOptions | None = None, cues: int = 1000
) -> Iterator[Census]:
    """Run from evenly random states, yielding the census so far after each batch of them, and
    several times a second within a slow one so that the caller can stop.

    Escape and temperature are switched off, since they exist to leave attractors, and the method
    is fast recall unless the options name one.
    """
    total = whole_number(cues, "cues", least=1)
    given = options or RecallOptions()
    limit = min(given.max_iterations or _LIMIT, _LIMIT)
    options = RecallOptions(given.method or "fast", given.update, 0, 0, limit, given.seed)
    tally, dynamics = _Tally(network, options), Dynamics(options.resolved(network.rule))
    due = time.monotonic() + _LONGEST_SILENCE
    # The first batch is small so that something shows at once.
    size, largest = max(1, 2048 // network.cells), max(1, BLOCK_CELLS // network.cells)
    while tally.done < total:
        trials = np.arange(tally.done, min(tally.done + size, total))
        blank = np.zeros((len(trials), network.cells), np.uint8)
        starts = draws.shaken(blank, 1.0, network.levels, draws.run_keys(options.seed, trials), 0)
        weights = BatchWeights([network.weights], np.zeros(len(trials), np.intp))
        for ends in dynamics.running(weights, starts, None, trials):
            if ends is not None:
                tally.add(ends[0].reshape(-1, *network.shape), ends[1])
            if ends is not None or time.monotonic() > due:
                found = sorted(tally.attractors.values(), key=lambda a: (-a.runs, a.distance))
                yield Census(tuple(found), tally.done, total, tally.unsettled, tally.unlisted)
                due = time.monotonic() + _LONGEST_SILENCE
        size = min(2 * size, largest)


class _Tally:
    def __init__(self, network: HopfieldNetwork, options: RecallOptions) -> None:
        self.network = network
        self.one_step = replace(options, max_iterations=1)
        self.attractors: dict[bytes, Attractor] = {}
        self.done = self.unsettled = self.unlisted = 0

    def add(self, states: States, stops: Events) -> None:
        network = self.network
        self.done += len(states)
        self.unsettled += int((stops == LIMIT).sum())
        cycles = stops == CYCLE
        keys = self._keys(states)
        # A run may stop at either state of a cycle, so both are counted under the lesser.
        partners = recall_together([network], [states[cycles]], self.one_step)[0].state
        for row, partner, key in zip(
            cycles.nonzero()[0], partners, self._keys(partners), strict=True
        ):
            if key < keys[row]:
                keys[row], states[row] = key, partner
        for row in (stops != LIMIT).nonzero()[0]:
            self._count(keys[row], states[row], bool(cycles[row]))

    def _keys(self, states: States) -> list[bytes]:
        return upright_keys(states.reshape(-1, self.network.cells), self.network.levels)

    def _count(self, key: bytes, state: States, cycle: bool) -> None:
        network = self.network
        known = self.attractors.get(key)
        if known is None:
            _, match, rotation, distance = network.judge(state)
            if distance and len(self.attractors) * network.cells >= _KEPT_BYTES:
                self.unlisted += 1
                return
            upright = read_only(turned(state, -rotation, network.levels))
            known = Attractor(upright, 0, 0, match, distance, cycle)
        is_turned = state.item(0) != known.state.item(0)
        self.attractors[key] = known._replace(runs=known.runs + 1, turned=known.turned + is_turned)
