"""One asynchronous sweep, without a Python loop over the neurons.

Each neuron's choice depends only on the choices before it. So for a stretch of the order we guess
all the choices, find the inputs that they would lead to, and choose again until nothing changes.
Every round makes at least one more choice final, and the result is exactly that of visiting the
neurons one by one; in practice one to three rounds settle hundreds of neurons.
"""

import numpy as np

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import States
from hopfield_gui.memory.batch import Batch
from hopfield_gui.memory.phases import activation, blocks, heated_activation, phasors
from hopfield_gui.memory.rules.weights import Weights

_STRETCH_NUMBERS = 2**14
_LONGEST_STRETCH = 512


def sweep(batch: Batch, guess: States, self_connections: bool) -> States:
    """The states after every neuron's turn. `guess` is what a synchronous update would give."""
    unsettled = guess != batch.states
    if batch.known is not None:
        unsettled |= ~batch.known
    # If no neuron would move first, none moves at all.
    moving = unsettled.any(axis=1).nonzero()[0]
    states = guess.copy()
    if moving.size:
        for weights, group in batch.weights.take(moving).groups():
            rows = moving[group]
            states[rows] = _sweep(weights, batch.take(rows), guess[rows], self_connections)
    return states


def _sweep(weights: Weights, batch: Batch, guess: States, self_connections: bool) -> States:
    count, cells = guess.shape
    order = draws.visiting_order(batch.keys, batch.iteration, cells)
    places = order + np.arange(count)[:, None] * cells
    x = phasors(batch.states, batch.levels, batch.known)
    summary = weights.summary(x)
    # From here on, arrays are in the order of visiting.
    x, old, new = x.take(places), batch.states.take(places), guess.take(places)
    own = None if self_connections else weights.diagonal.take(order) * x
    heat = (
        draws.heat(batch.keys, batch.iteration, cells).take(places) if batch.temperature else None
    )
    numbers = max(count * len(weights.patterns), _STRETCH_NUMBERS // _LONGEST_STRETCH)
    for stretch in blocks(cells, min(numbers, _STRETCH_NUMBERS // 4), _STRETCH_NUMBERS):
        visit = weights.in_turn(summary, order[:, stretch])
        while True:
            inputs, summary_after = visit(phasors(new[:, stretch], batch.levels) - x[:, stretch])
            if own is not None:
                inputs -= own[:, stretch]
            if heat is None:
                chosen = activation(inputs, batch.levels, old[:, stretch])
            else:
                chosen = heated_activation(
                    inputs, batch.levels, batch.temperature, heat[:, stretch]
                )
            if (chosen == new[:, stretch]).all():
                break
            new[:, stretch] = chosen
        summary = summary_after()
    states = np.empty_like(guess)
    states.put(places, new)
    return states
