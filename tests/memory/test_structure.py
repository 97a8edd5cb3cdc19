import numpy as np
import pytest

from hopfield_gui import HopfieldNetwork, RecallOptions, take_census
from hopfield_gui.memory import structure
from tests.memory import plain
from tests.memory.letters import LETTERS
from tests.memory.plain import circle, random_patterns


def test_similar_letters_stop_being_stable_under_the_hebbian_rule_alone():
    def flagged(count, rule):
        cells = structure.unstable_cells(HopfieldNetwork(LETTERS[:count], 2, rule))
        return int(cells.any(axis=(1, 2)).sum())

    assert flagged(2, "hebbian") == 0 < flagged(4, "hebbian") < flagged(8, "hebbian")
    assert flagged(8, "projection") == flagged(8, "dense") == 0


@pytest.mark.parametrize("rule", ["projection", "hebbian", "storkey"])
@pytest.mark.parametrize("method", ["fast", "conventional"])
def test_unstable_cells_are_those_that_the_plain_model_changes(rule, method):
    patterns = random_patterns(12, 30, 6)
    model = plain.PlainNetwork(patterns, 6, rule)
    options = RecallOptions(method, max_iterations=1).resolved(rule)
    expected = [model.run(pattern, None, options)[1][0] != pattern for pattern in patterns]
    found = structure.unstable_cells(HopfieldNetwork(patterns, 6, rule), method)
    assert np.array_equal(found, expected)


@pytest.mark.parametrize("rule", ["projection", "hebbian", "storkey"])
@pytest.mark.parametrize("levels", [2, 5])
def test_weights_are_those_of_the_plain_matrix(rule, levels):
    patterns = random_patterns(4, (8, 8), levels)
    network, expected = (
        HopfieldNetwork(patterns, levels, rule),
        plain.matrix(patterns, levels, rule),
    )
    assert np.allclose(structure.weight_matrix(network), expected)
    assert np.allclose(structure.neuron_weights(network, 9), expected[9].reshape(8, 8))
    sample = structure.weight_sample(network, most=8)
    part = expected[np.ix_(sample.indices, sample.indices)]
    assert np.allclose(sample.values, part)
    assert not sample.complete
    assert len(set(sample.indices // 8)) == 8
    assert len(set(sample.indices % 8)) > 4
    pairs = [part[i, j] for i in range(8) for j in range(i + 1, 8)]
    assert np.allclose(structure.weight_values(sample), pairs if levels == 2 else np.abs(pairs))


def test_overlaps_between_patterns():
    patterns = random_patterns(5, 60_000, 8)
    x = circle(patterns, 8)
    found = structure.pattern_overlaps(HopfieldNetwork(patterns, 8, "hebbian"))
    assert found.complete
    assert np.allclose(found.values, np.abs(x.conj() @ x.T) / 60_000)


def test_a_matrix_that_cannot_be_had_is_refused():
    with pytest.raises(ValueError, match="no weight matrix"):
        structure.weight_sample(HopfieldNetwork(LETTERS, 2, "dense"))
    with pytest.raises(ValueError, match="64×64"):
        structure.weight_matrix(HopfieldNetwork(random_patterns(1, 4097, 2)))


def test_the_census_finds_the_patterns_and_their_mixtures():
    patterns = random_patterns(3, (15, 15), 2)
    network = HopfieldNetwork(patterns, 2, "hebbian")
    partial = list(take_census(network, RecallOptions(update="async"), cues=300))
    census = partial[-1]
    assert partial[0].done < census.done == sum(found.runs for found in census.attractors) == 300
    for found in census.attractors[:3]:
        assert np.array_equal(found.state, patterns[found.match])
        assert 0.25 < found.turned / found.runs < 0.75
    # Three patterns have four mixtures, up to inversion.
    assert [found.distance > 0 for found in census.attractors] == [False] * 3 + [True] * 4


def test_the_census_counts_a_cycle_once():
    network = HopfieldNetwork(random_patterns(6, 12, 2), 2, "hebbian")
    *_, census = take_census(network, cues=400)
    cycles = [found.state for found in census.attractors if found.cycle]
    partners = network.recall_many(cycles, max_iterations=1).state
    assert len(cycles) > 3
    for index, partner in enumerate(partners):
        same = [at for at, state in enumerate(cycles) if len(set(state ^ partner)) == 1]
        assert same in ([], [index])


def test_the_census_accounts_for_runs_that_it_cannot_list(monkeypatch):
    monkeypatch.setattr("hopfield_gui.memory.census._KEPT_BYTES", 300)
    network = HopfieldNetwork(random_patterns(10, 60, 16), 16)
    *_, census = take_census(network, RecallOptions(max_iterations=12), cues=100)
    assert min(census.unsettled, census.unlisted) > 0
    assert sum(a.runs for a in census.attractors) + census.unsettled + census.unlisted == 100


def test_the_census_speaks_up_within_a_slow_batch(monkeypatch):
    network = HopfieldNetwork(random_patterns(6, 40, 8), 8)
    *_, quiet = take_census(network, cues=20)
    monkeypatch.setattr("hopfield_gui.memory.census._LONGEST_SILENCE", -1)
    *waiting, last = take_census(network, cues=20)
    assert {census.done for census in waiting} == {0}
    assert [a.runs for a in last.attractors] == [a.runs for a in quiet.attractors]
