"""The one loop behind every recall: escape, step, stop."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import Integers, Mask, States, read_only
from hopfield_gui.memory.batch import Batch, BatchWeights
from hopfield_gui.memory.frames import Frame
from hopfield_gui.memory.methods.method import (
    EVENT_NAMES,
    GLOBAL_MINIMUM,
    LIMIT,
    NOTHING,
    Events,
    Step,
)
from hopfield_gui.memory.options import DEFAULT_ITERATIONS, METHODS, RecallOptions
from hopfield_gui.memory.phases import BLOCK_CELLS, blocks

_BATCH_CELLS = 2**21
"""More cues than fill this run as several batches, so that memory stays flat."""
_LEAST_ROWS = 32
"""However large the grid, this many rows share each pass over the weights."""
_BEYOND_ESCAPE = np.array([event in (GLOBAL_MINIMUM, LIMIT) for event in range(len(EVENT_NAMES))])


class Iteration(NamedTuple):
    """A batch after an update, with what the update found."""

    batch: Batch
    events: Events
    finished: Integers
    """The rows whose runs ended here."""


class Dynamics:
    """Moves batches on under one set of resolved options."""

    def __init__(self, options: RecallOptions) -> None:
        self.options = options
        self.method = METHODS[str(options.method)]
        self.escape = options.escape or 0.0
        self.limit = options.max_iterations or DEFAULT_ITERATIONS

    def start(
        self, weights: BatchWeights, cues: States, known: Mask | None, trials: Integers
    ) -> Batch:
        _keep_freed_memory()
        options = self.options
        keys = draws.run_keys(options.seed, trials)
        asynchronous = options.update == "async"
        return Batch(
            weights, asynchronous, options.temperature, keys, cues, known, 0, cues, cues, {}
        )

    def shaken(self, batch: Batch) -> Batch:
        """The batch with noise in its stuck rows, which forget their earlier states."""
        rows = batch.escaping
        if rows is None:
            return batch
        noise = (self.escape, batch.levels)
        if len(rows) == len(batch.states):
            states = previous = draws.shaken(batch.states, *noise, batch.keys, batch.iteration)
        else:
            states, previous = batch.states.copy(), batch.previous.copy()
            for block in blocks(len(rows), states.shape[1]):
                some = rows[block]
                noisy = draws.shaken(
                    states.take(some, 0), *noise, batch.keys[some], batch.iteration
                )
                states[some] = previous[some] = noisy
        return batch.moved(batch.iteration, states, previous, batch.carry)

    def advance(self, batch: Batch) -> Iteration:
        """One iteration of every row."""
        batch = self.shaken(batch)
        states, events, carry = self._step(batch)
        previous = batch.states
        if batch.known is not None:
            previous = np.where(batch.known.all(axis=1, keepdims=True), previous, states)
        iteration = batch.iteration + 1
        finished, escaping = events.nonzero()[0], None
        if iteration >= self.limit:
            ended = events == GLOBAL_MINIMUM if self.escape else events != NOTHING
            events = np.where(ended, events, np.uint8(LIMIT))
            finished = np.arange(len(events))
        elif finished.size and self.escape:
            final = _BEYOND_ESCAPE.take(events.take(finished))
            stuck, finished = finished[~final], finished[final]
            escaping = stuck if stuck.size else None
        return Iteration(
            batch.moved(iteration, states, previous, carry, escaping), events, finished
        )

    def follow(self, batch: Batch) -> Iterator[Iteration]:
        """The iterations of a single run, to its end."""
        while True:
            iteration = self.advance(batch)
            yield iteration
            if iteration.finished.size:
                return
            batch = iteration.batch

    def run(
        self, weights: BatchWeights, cues: States, known: Mask | None, trials: Integers
    ) -> tuple[States, Events, Integers]:
        """Run every cue to its end: its state, why it stopped, and after how many iterations."""
        *_, ends = self.running(weights, cues, known, trials)
        assert ends is not None
        return ends

    def running(
        self, weights: BatchWeights, cues: States, known: Mask | None, trials: Integers
    ) -> Iterator[tuple[States, Events, Integers] | None]:
        """`run` for callers who must stay responsive: None at each iteration, then its result."""
        count = len(cues)
        states = np.empty_like(cues)
        stops, iterations = np.empty(count, np.uint8), np.empty(count, np.int64)
        everything = self.start(weights, cues, known, trials)
        for part in blocks(count, cues.shape[1], _BATCH_CELLS):
            batch, running = everything.take(part), np.arange(part.start, part.stop)
            while running.size:
                batch, events, finished = self.advance(batch)
                if finished.size:
                    done = running[finished]
                    states[done], stops[done] = batch.states.take(finished, 0), events[finished]
                    iterations[done] = batch.iteration
                    going = np.ones(len(running), bool)
                    going[finished] = False
                    rows = going.nonzero()[0]
                    batch, running = self.shaken(batch).take(rows), running[rows]
                yield None
        yield states, stops, iterations

    def frame(
        self, batch: Batch, shape: tuple[int, ...], energy: float, changed: int, event: int
    ) -> Frame:
        """A single run as the views see it."""
        points, evidence = self.method.view(batch)
        return Frame(
            iteration=batch.iteration,
            state=read_only(batch.states.reshape(shape)),
            points=read_only(points.reshape(shape)),
            energy=energy,
            changed=changed,
            known=None if batch.known is None else read_only(batch.known.reshape(shape)),
            event=EVENT_NAMES[event],
            escaped=batch.escaping is not None,
            evidence=evidence,
            stage=self.method.stage(batch),
        )

    def _step(self, batch: Batch) -> Step:
        """The method's step, in pieces that fit the cache."""
        count, cells = batch.states.shape
        piece = max(2 * BLOCK_CELLS, _LEAST_ROWS * cells)
        if count * cells <= piece:
            return self.method.step(batch)
        steps = [self.method.step(batch.take(rows)) for rows in blocks(count, cells, piece)]
        return Step(
            np.concatenate([step.states for step in steps]),
            np.concatenate([step.events for step in steps]),
            {name: np.concatenate([s.carry[name] for s in steps]) for name in steps[0].carry},
        )


@cache
def _keep_freed_memory() -> None:
    """An allocator may give a step's temporary arrays back to the system and fault them in again
    at the next, which can double the time. glibc's stops once it has freed one large block.
    The block is never touched, so elsewhere this costs nothing."""
    np.empty(2**24, np.uint8)


def count_differing(states: States, known: Mask | None, other: States) -> int:
    """How many cells differ from the other's; an unknown cell always does."""
    differing = states != other
    return int(np.count_nonzero(differing if known is None else differing | ~known))
