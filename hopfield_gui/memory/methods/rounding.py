"""The paper's two methods: each neuron takes the state nearest its input."""

import math
from dataclasses import dataclass

import numpy as np

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States
from hopfield_gui.memory.batch import AT_MINIMUM, Batch
from hopfield_gui.memory.frames import Frame
from hopfield_gui.memory.methods.method import (
    CYCLE,
    GLOBAL_MINIMUM,
    LOCAL_MINIMUM,
    Events,
    Method,
    Step,
)
from hopfield_gui.memory.methods.sweep import sweep
from hopfield_gui.memory.phases import activation, heated_activation, phasors, rough_activation

_WORTH_SINGLE = 2048
"""With fewer cells in a batch, checking single precision costs more than it saves."""


@dataclass
class Rounding(Method):
    label: str
    tip: str
    self_connections: bool

    def step(self, batch: Batch) -> Step:
        if batch.temperature:
            heat = draws.heat(batch.keys, batch.iteration, batch.states.shape[1])
            states = heated_activation(self._inputs(batch), batch.levels, batch.temperature, heat)
            return Step(self._in_turn(batch, states), np.zeros(len(states), np.uint8), {})
        many = len(batch.states) > 1 and batch.states.size >= _WORTH_SINGLE
        single = many and batch.weights.single_error < math.inf
        error = batch.weights.single_error if single else 0.0
        x = phasors(batch.states, batch.levels, batch.known, single=single)
        inputs = batch.weights.inputs(x, self.self_connections)
        if single:
            states, doubtful = rough_activation(inputs, batch.levels, error)
            if doubtful.size:
                self._settle(batch, states, doubtful)
        else:
            states = activation(inputs, batch.levels, batch.states)
        states = self._in_turn(batch, states)
        return Step(states, self._events(batch, states, x, inputs, error), {})

    def view(self, batch: Batch) -> tuple[Phasors, object]:
        return self._inputs(batch)[0], None

    def explain(
        self, frame: Frame, neuron: int, levels: int, from_others: complex, from_itself: complex
    ) -> tuple[int | None, Floats | None]:
        total = from_others + from_itself * self.self_connections
        return int(activation(np.array([total]), levels, frame.state.item(neuron))[0]), None

    def _inputs(self, batch: Batch) -> Phasors:
        x = phasors(batch.states, batch.levels, batch.known)
        return batch.weights.inputs(x, self.self_connections)

    def _settle(self, batch: Batch, states: States, cells: Integers) -> None:
        """Decide again, in double precision, the cells that single precision left in doubt."""
        rows, neurons = np.divmod(cells, states.shape[1])
        few = batch.known is None and len(cells) < len(states)
        matrices = batch.weights.matrices if few else None
        if matrices is None:
            rows = np.bincount(rows).nonzero()[0]
            again = batch.take(rows)
            states[rows] = activation(self._inputs(again), batch.levels, again.states)
            return
        weights = matrices[batch.weights.owners.take(rows), neurons]
        if not self.self_connections:
            weights[np.arange(len(cells)), neurons] = 0
        inputs = (weights * phasors(batch.states.take(rows, 0), batch.levels)).sum(axis=1)
        states[rows, neurons] = activation(inputs, batch.levels, batch.states.take(cells))

    def _in_turn(self, batch: Batch, at_once: States) -> States:
        return sweep(batch, at_once, self.self_connections) if batch.asynchronous else at_once

    def _events(
        self, batch: Batch, states: States, x: Phasors, inputs: Phasors, error: float
    ) -> Events:
        events = np.zeros(len(states), np.uint8)
        # In a new random order each sweep, coming back to a state is no cycle.
        if batch.iteration and not batch.asynchronous:
            events[_equal_rows(states, batch.previous)] = CYCLE
        fixed = _equal_rows(states, batch.states)
        if batch.known is not None:
            fixed &= batch.known.all(axis=1)
        rows = fixed.nonzero()[0]
        if rows.size:
            events[rows] = LOCAL_MINIMUM
            if batch.weights.has_global_minimum:
                events[self._lowest(batch, rows, states, x, inputs, error)] = GLOBAL_MINIMUM
        return events

    def _lowest(
        self,
        batch: Batch,
        rows: Integers,
        states: States,
        x: Phasors,
        inputs: Phasors,
        error: float,
    ) -> Integers:
        """Those of the fixed points that are global minima."""
        # At a fixed point the inputs just used are those of the new state too.
        if self.self_connections and len(rows) > 1:
            # Self-connections make many local minima, and one cell gives nearly all of them away.
            near: Mask = np.abs(inputs[:, 0].take(rows) - x[:, 0].take(rows)) < AT_MINIMUM + error
            rows = rows[near]
            if not rows.size:
                return rows
        weights, x = batch.weights.take(rows), x.take(rows, axis=0)
        if not self.self_connections:
            np.multiply(x, (1 - weights.diagonal).astype(x.dtype), out=x)
        residuals = np.subtract(inputs.take(rows, axis=0), x, out=x)
        lowest: Integers = rows[weights.at_global_minimum(states[rows], residuals, error)]
        return lowest


def _equal_rows(states: States, others: States) -> Mask:
    if len(states) == 1:
        return np.array([states.tobytes() == others.tobytes()])
    # On short rows this is nearly twice as quick as `all(axis=1)`.
    starts = np.arange(0, states.size, states.shape[1])
    equal: Mask = np.logical_and.reduceat((states == others).ravel(), starts)
    return equal


CONVENTIONAL = Rounding(
    label="Conventional (paper)",
    tip="Each neuron takes the state nearest its whole input. Its connection to itself holds it "
    "back, so the network often sticks. The method that the paper sets out to improve.",
    self_connections=True,
)
FAST = Rounding(
    label="Fast (paper)",
    tip="Each neuron takes the state nearest the input from the other neurons, without its "
    "connection to itself. The paper's proposal, and at two levels the textbook network.",
    self_connections=False,
)
