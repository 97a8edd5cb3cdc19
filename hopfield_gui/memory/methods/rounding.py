"""The paper's two methods: each neuron takes the state nearest its input."""

import math
from dataclasses import dataclass

import numpy as np

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import Floats, Phasors, States
from hopfield_gui.memory.batch import Batch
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
        states = self._heated(batch) if batch.temperature else self._nearest(batch)
        if batch.asynchronous:
            states = sweep(batch, states, self.self_connections)
        if batch.temperature:
            return Step(states, np.zeros(len(states), np.uint8), {})
        return Step(states, _events(batch, states), {})

    def view(self, batch: Batch) -> tuple[Phasors, object]:
        return self._inputs(batch)[0], None

    def explain(
        self, frame: Frame, neuron: int, levels: int, from_others: complex, from_itself: complex
    ) -> tuple[int | None, Floats | None]:
        total = from_others + from_itself * self.self_connections
        return int(activation(np.array([total]), levels, frame.state.item(neuron))[0]), None

    def _inputs(self, batch: Batch, single: bool = False) -> Phasors:
        x = phasors(batch.states, batch.levels, batch.known, single=single)
        return batch.weights.inputs(x, self.self_connections)

    def _nearest(self, batch: Batch) -> States:
        """Single precision where it pays, and double for each row that it leaves in doubt."""
        many = len(batch.states) > 1 and batch.states.size >= _WORTH_SINGLE
        error = batch.weights.single_error if many else math.inf
        if error == math.inf:
            return self._nearest_exactly(batch)
        states, doubtful = rough_activation(self._inputs(batch, single=True), batch.levels, error)
        rows = doubtful.nonzero()[0]
        if rows.size:
            states[rows] = self._nearest_exactly(batch.take(rows))
        return states

    def _nearest_exactly(self, batch: Batch) -> States:
        return activation(self._inputs(batch), batch.levels, batch.states)

    def _heated(self, batch: Batch) -> States:
        heat = draws.heat(batch.keys, batch.iteration, batch.states.shape[1])
        return heated_activation(self._inputs(batch), batch.levels, batch.temperature, heat)


def _events(batch: Batch, states: States) -> Events:
    fixed = (states == batch.states).all(axis=1)
    if batch.known is not None:
        fixed &= batch.known.all(axis=1)
    # In a new random order each sweep, coming back to a state is no cycle.
    events = np.zeros(len(states), np.uint8)
    if batch.iteration and not batch.asynchronous:
        events[(states == batch.previous).all(axis=1)] = CYCLE
    rows = fixed.nonzero()[0]
    if rows.size:
        events[rows] = LOCAL_MINIMUM
        if batch.weights.has_global_minimum:
            events[rows[batch.weights.take(rows).at_global_minimum(states[rows])]] = GLOBAL_MINIMUM
    return events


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
