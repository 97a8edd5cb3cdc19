"""The quick ways through a large batch give what the plain ways do."""

import numpy as np
import pytest

from hopfield_gui.memory.damage import add_noise
from hopfield_gui.memory.network import HopfieldNetwork, recall_together
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.phases import (
    activation,
    heated_activation,
    phasor_table,
    phasors,
    quick_activation,
    rough_activation,
)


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


@pytest.mark.parametrize("levels", [3, 16, 256])
def test_quick_activation_is_exact_on_boundaries_and_at_zero(levels):
    generator = np.random.default_rng(1)
    turns = generator.integers(2 * levels, size=(100, 100)) / (2 * levels)
    inputs = np.exp(2j * np.pi * turns) * generator.choice([0, 1e-6, 0.3, 1], turns.shape)
    keep = generator.integers(levels, size=turns.shape, dtype=np.uint8)
    assert np.array_equal(quick_activation(inputs, levels, keep), activation(inputs, levels, keep))


@pytest.mark.parametrize("levels", [5, 33, 255, 256])
@pytest.mark.parametrize("temperature", [1e-4, 0.01, 3])
def test_drawing_by_groups_picks_what_one_running_total_does(levels, temperature):
    generator = np.random.default_rng(1)
    inputs, chances = generator.normal(size=(700, 2)) @ [1, 1j], generator.random(700)
    exponents = (inputs[:, None] * phasor_table(levels).conj()).real / temperature
    totals = np.exp(exponents - exponents.max(axis=1, keepdims=True)).cumsum(axis=1)
    plain = (totals <= chances[:, None] * totals[:, -1:]).sum(axis=1)
    assert np.array_equal(heated_activation(inputs, levels, temperature, chances), plain)
