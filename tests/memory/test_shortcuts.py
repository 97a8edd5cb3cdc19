"""The quick ways through a large batch give what the plain ways do."""

import numpy as np
import pytest

from hopfield_gui.memory.damage import add_noise
from hopfield_gui.memory.network import HopfieldNetwork, recall_together
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.phases import activation, phasor_table, phasors, rough_activation


@pytest.mark.parametrize("levels", [2, 7, 256])
@pytest.mark.parametrize("cells", [100, 99])
def test_many_states_give_the_phasors_of_each(levels, cells):
    states = np.random.default_rng(1).integers(levels, size=(200, cells), dtype=np.uint8)
    for some in (states, states[:, ::-1], states.astype(int)):
        assert np.array_equal(phasors(some, levels, single=True), phasor_table(levels, True)[some])


def test_every_cell_that_is_not_in_doubt_is_right():
    inputs = np.random.default_rng(1).normal(size=(40, 33, 2)) @ [1, 1j]
    for some in (inputs, inputs.T, inputs[:1, :1]):
        states, doubtful = rough_activation(some.astype(np.complex64), 64, 1e-3)
        assert set(np.flatnonzero(states != activation(some, 64))) <= set(doubtful)


@pytest.mark.parametrize("method", ["conventional", "fast"])
@pytest.mark.parametrize(("rule", "levels"), [("projection", 256), ("hebbian", 6)])
def test_doubtful_cells_are_settled_as_in_a_single_run(method, rule, levels):
    stacks = np.random.default_rng(1).integers(levels, size=(3, 4, 24))
    networks = [HopfieldNetwork(stack, levels, rule) for stack in stacks]
    cues = add_noise(stacks.repeat(15, axis=1), 0.5, levels, seed=1)
    together = recall_together(networks, cues, RecallOptions(method, max_iterations=8))
    for network, some, found in zip(networks, cues, together, strict=True):
        alone = [
            network.recall(cue, method=method, max_iterations=8, trial=trial)
            for trial, cue in enumerate(some)
        ]
        assert np.array_equal(found.state, [run.state for run in alone])
        assert list(found.stop) == [run.stop for run in alone]
