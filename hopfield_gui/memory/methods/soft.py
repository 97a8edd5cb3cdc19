"""Soft recall: neurons hold beliefs, not states, and never forget the cue.

It makes attempts, each under another reading of the cue, until one reaches a global minimum.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States
from hopfield_gui.memory.batch import Batch, Carry
from hopfield_gui.memory.frames import Frame
from hopfield_gui.memory.methods.method import CYCLE, GLOBAL_MINIMUM, LIMIT, NOTHING, Method, Step
from hopfield_gui.memory.methods.rounding import FAST
from hopfield_gui.memory.methods.soft_beliefs import Prior, belief
from hopfield_gui.memory.methods.soft_cues import READINGS, read, turned_to_cue
from hopfield_gui.memory.methods.soft_messages import Messages, certain, exchange, unheard
from hopfield_gui.memory.phases import quick_activation
from hopfield_gui.memory.rules.weights import Weights

HAND_OVER = 150
"""After so many iterations without a global minimum, fast recall starts from the cue."""

_MOST_LOAD = 1 / 3
"""Above this fast recall rescues next to nothing, and towards 1/2 it diverges."""

_LONGEST_ATTEMPT = 25
_LONGEST_STALL = 3
_OVERLOOKED = 0.2
"""Once every reading has failed, each new attempt ignores this share of the cue, at random."""


@dataclass(frozen=True, eq=False)
class Evidence:
    """What lies behind a frame of soft recall, worked out when first asked for."""

    batch: Batch

    @cached_property
    def search(self) -> "_Search":
        return _Search.of(self.batch)

    @cached_property
    def next_states(self) -> States:
        return SOFT.step(self.batch).states


class _Progress(NamedTuple):
    attempt: Integers
    age: Integers
    """The iterations of this attempt."""
    stalled: Integers
    """How many of the latest changed no cell."""


class _Search(NamedTuple):
    prior: Prior
    messages: Messages
    progress: _Progress

    @classmethod
    def of(cls, batch: Batch) -> "_Search":
        if not batch.carry:
            return cls.begun(batch, 0)
        prior, messages, progress = (
            [batch.carry[name] for name in part._fields] for part in (Prior, Messages, _Progress)
        )
        return cls(Prior(*prior), Messages(*messages), _Progress(*progress))

    @classmethod
    def begun(cls, batch: Batch, attempt: int) -> "_Search":
        count, cells = batch.cues.shape
        prior = read(batch.weights, batch.cues, batch.cue_known, READINGS[attempt % len(READINGS)])
        if attempt >= len(READINGS):
            prior.odds[draws.heat(batch.keys, batch.iteration, cells) < _OVERLOOKED] = 0
        progress = _Progress(np.full(count, attempt), np.zeros(count, int), np.zeros(count, int))
        return cls(prior, unheard(prior, batch.levels), progress)

    @property
    def carry(self) -> Carry:
        return {name: values for part in self for name, values in part._asdict().items()}


class Soft(Method):
    label = "Soft"
    tip = (
        "Each neuron weighs all its states and keeps the cue in mind, so the network seldom sticks "
        "or drifts into a rotated copy. It uses only the weights and the cue."
    )

    def unsuitable(self, rule: type[Weights], update: str, temperature: float) -> str | None:
        if not rule.has_global_minimum:
            return "Soft recall needs the projection rule: it measures its error by projecting."
        if update != "sync":
            return "Soft recall updates all the neurons at once, not one at a time."
        if temperature:
            return "Soft recall needs temperature 0: its neurons weigh their states and draw none."
        return None

    def step(self, batch: Batch) -> Step:
        if batch.iteration > HAND_OVER:
            return _fast_step(batch)
        if batch.iteration == HAND_OVER:
            return _last_resort(batch)
        prior, heard, progress = _Search.of(_with_fresh_attempts(batch))
        caution = np.take([reading.caution for reading in READINGS], progress.attempt, mode="wrap")
        messages = exchange(batch.weights, prior, heard, caution[:, None])
        states = quick_activation(messages.means, batch.levels, batch.states)
        solved = batch.weights.at_global_minimum(states)
        if batch.iteration == 0:
            # A cue that is a global minimum already is its own best explanation.
            whole = batch.weights.at_global_minimum(batch.cues)
            states[whole] = batch.cues[whole]
            solved |= whole
        rows = solved.nonzero()[0]
        if rows.size:
            _turn_to_cue(batch, states, rows)
            for values, final in zip(messages, certain(states[rows], batch.levels), strict=True):
                values[rows] = final
        stalled = (progress.stalled + 1) * (states == batch.states).all(axis=1)
        search = _Search(prior, messages, _Progress(progress.attempt, progress.age + 1, stalled))
        return Step(states, solved * np.uint8(GLOBAL_MINIMUM), search.carry)

    def view(self, batch: Batch) -> tuple[Phasors, object]:
        if batch.iteration > HAND_OVER:
            return FAST.view(batch)
        evidence = Evidence(batch)
        return evidence.search.messages.means[0], evidence

    def stage(self, batch: Batch) -> str:
        if batch.iteration <= HAND_OVER:
            number = int(batch.carry["attempt"][0]) + 1 if batch.carry else 1
            return f"attempt {number}, with a new guess about the damage" if number > 1 else ""
        if batch.iteration == HAND_OVER + 1 and _crowded(batch)[0]:
            return "every attempt failed, so it has gone back to the cue"
        return "fast recall has taken over, from the cue"

    def explain(
        self, frame: Frame, neuron: int, levels: int, from_others: complex, from_itself: complex
    ) -> tuple[int | None, Floats | None]:
        evidence = frame.evidence
        if not isinstance(evidence, Evidence):
            return None, None
        prior, messages, _ = evidence.search
        return int(evidence.next_states[0, neuron]), belief(prior, messages.field, neuron, levels)


def _with_fresh_attempts(batch: Batch) -> Batch:
    """Rows whose attempt has failed forget it, and take up the next reading."""
    if not batch.carry:
        return batch
    attempts, ages, stalled = _Search.of(batch).progress
    failed = (ages >= _LONGEST_ATTEMPT) | (stalled >= _LONGEST_STALL)
    if not failed.any():
        return batch
    carry = {name: values.copy() for name, values in batch.carry.items()}
    for attempt in set(attempts[failed].tolist()):
        rows = (failed & (attempts == attempt)).nonzero()[0]
        for name, values in _Search.begun(batch.take(rows), attempt + 1).carry.items():
            carry[name][rows] = values
    return batch._replace(carry=carry)


def _crowded(batch: Batch) -> Mask:
    """The rows that fast recall cannot help. Weighing each self-connection by itself gives the
    load where the patterns differ, which in drawings is far above rank/N."""
    own = batch.weights.diagonal
    crowded: Mask = np.vecdot(own, own) > _MOST_LOAD * own.sum(axis=1)
    return crowded


def _last_resort(batch: Batch) -> Step:
    """Fast recall or, where that cannot help, an end at the cue, since failed attempts stray
    further from the pattern than they began. Unknown cells take the very first guess."""
    step = _fast_step(batch)
    rows = _crowded(batch).nonzero()[0]
    if rows.size:
        some = batch.take(rows)
        step.states[rows] = some.cues
        if some.cue_known is not None:
            guess = SOFT.step(some.moved(0, some.cues, some.cues, {})).states
            step.states[rows] = np.where(some.cue_known, some.cues, guess)
        step.events[rows] = LIMIT
    return step


def _fast_step(batch: Batch) -> Step:
    since = batch.iteration - HAND_OVER
    step = FAST.step(batch if since else batch.moved(0, batch.cues, batch.cues, {}))
    # Going back to the cue breaks the sequence of states that fixed points and cycles are told by.
    if since == 0:
        step.events[:] = NOTHING
    elif since == 1:
        step.events[step.events == CYCLE] = NOTHING
    rows = (step.events == GLOBAL_MINIMUM).nonzero()[0]
    if rows.size:
        _turn_to_cue(batch, step.states, rows)
    return step


def _turn_to_cue(batch: Batch, states: States, rows: Integers) -> None:
    known = None if batch.cue_known is None else batch.cue_known[rows]
    states[rows] = turned_to_cue(states[rows], batch.cues[rows], known, batch.levels)


SOFT = Soft()
