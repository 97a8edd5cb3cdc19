import csv
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopfield_gui import Damage, HopfieldNetwork, RecallOptions, add_noise
from hopfield_gui.memory import draws
from hopfield_gui.memory.network import recall_together
from hopfield_gui.memory.options import METHODS, RULES
from hopfield_gui.memory.phases import activation, phasors, rough_activation
from tests.memory.plain import PlainNetwork, circle, random_patterns

REFERENCE = Path(__file__).parents[1] / "data" / "reference"
FIELDS = ("state", "aligned", "stop", "verdict", "match", "rotation", "distance", "iterations")


def assert_follows_plain_run(patterns, levels, rule, cue, known, options):
    network = HopfieldNetwork(patterns, levels, rule)
    options = options.resolved(rule)
    plain = PlainNetwork(patterns, levels, rule, getattr(network.weights, "beta", None))
    states, energies, events = zip(*plain.run(cue, known, options), strict=True)
    frames = list(network.steps(cue, known, **asdict(options)))
    assert [frame.event for frame in frames] == list(events)
    assert np.array_equal([frame.state for frame in frames], states)
    assert np.allclose([frame.energy for frame in frames], energies)
    assert np.allclose(frames[-1].points, plain.inputs(circle(states[-1], levels), options.method))
    result = network.recall(cue, known, **asdict(options))
    assert (result.stop, result.iterations) == (events[-1], len(events) - 1)
    assert np.array_equal(result.state, states[-1])
    assert np.allclose(result.energies, energies)
    return frames


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("update", ["sync", "async"])
@given(
    levels=st.sampled_from([2, 3, 4, 6, 7, 16, 255, 256]),
    count=st.integers(1, 9),
    method=st.sampled_from(["fast", "conventional"]),
    temperature=st.sampled_from([0, 0, 0, 0.3]),
    hidden=st.sampled_from([0, 0.4]),
    seed=st.integers(0, 999),
)
def test_agrees_with_the_plain_model(
    rule, update, levels, count, method, temperature, hidden, seed
):
    patterns = random_patterns(count, 18, levels, seed)
    cue, known = Damage(noise=0.5, hidden=hidden).apply(patterns[0], levels, seed)
    options = RecallOptions(method, update, None, temperature, 3 if temperature else 10, seed, 2)
    assert_follows_plain_run(patterns, levels, rule, cue, known, options)


@pytest.mark.parametrize("method", ["fast", "conventional"])
def test_agrees_with_the_plain_model_through_escapes_in_the_papers_setting(method):
    patterns = random_patterns(30, 100, 32)
    cue = add_noise(patterns[0], 0.8, 32, seed=1)
    options = RecallOptions(method, max_iterations=120)
    frames = assert_follows_plain_run(patterns, 32, "projection", cue, None, options)
    assert any(frame.escaped for frame in frames)


@pytest.mark.parametrize("rule", RULES)
def test_a_sweep_in_several_stretches_agrees_with_the_plain_model(rule):
    patterns = random_patterns(130, 140, 4)
    options = RecallOptions("fast", "async", max_iterations=1)
    assert_follows_plain_run(
        patterns, 4, rule, add_noise(patterns[0], 0.8, 4, seed=1), None, options
    )


@pytest.mark.parametrize("levels", [2, 6, 64, 256])
@pytest.mark.parametrize(
    ("rule", "settings"),
    [
        ("projection", {"method": "fast"}),
        ("projection", {"method": "conventional", "escape": 0}),
        ("projection", {"update": "async", "max_iterations": 4}),
        ("hebbian", {}),
        ("hebbian", {"temperature": 0.2, "max_iterations": 2}),
        ("storkey", {"update": "async", "max_iterations": 4}),
        ("dense", {}),
    ],
)
def test_a_row_of_a_batch_is_the_single_run(levels, rule, settings):
    patterns = random_patterns(12, (8, 8), levels)
    network = HopfieldNetwork(patterns, levels, rule)
    cues = add_noise(patterns[np.arange(36) % 12], 0.5, levels, seed=1)
    known = np.random.default_rng(1).random(cues.shape) > np.arange(36)[:, None, None] % 2 * 0.2
    settings = {"max_iterations": 25, "seed": 7} | settings
    many = network.recall_many(cues, known, **settings)
    for row in range(0, 36, 3):
        one = network.recall(cues[row], known[row], trial=row, **settings)
        for name in FIELDS:
            assert np.array_equal(getattr(one, name), getattr(many, name)[row]), name


@pytest.mark.parametrize("method", METHODS)
def test_results_do_not_depend_on_how_a_batch_is_cut(method, monkeypatch):
    patterns = random_patterns(10, 50, 16)
    network, cues = (
        HopfieldNetwork(patterns, 16),
        add_noise(np.tile(patterns, (15, 1)), 0.6, 16, seed=1),
    )
    whole = network.recall_many(cues, method=method, max_iterations=15)
    monkeypatch.setattr("hopfield_gui.memory.dynamics._BATCH_CELLS", 4000)
    monkeypatch.setattr("hopfield_gui.memory.dynamics.BLOCK_CELLS", 1)
    pieces = network.recall_many(cues, method=method, max_iterations=15)
    for name in FIELDS:
        assert np.array_equal(getattr(whole, name), getattr(pieces, name)), name


@pytest.mark.parametrize("update", ["sync", "async"])
def test_networks_recall_together_as_they_do_alone(update):
    sets = [random_patterns(8, 40, 16, seed) for seed in range(4)]
    sets[1][1:4] = sets[1][0]
    networks = [HopfieldNetwork(patterns, 16) for patterns in sets]
    counts = (30, 50, 0, 9)
    cues = [
        add_noise(p[np.arange(n) % 8], 0.6, 16, seed=1) for p, n in zip(sets, counts, strict=True)
    ]
    trials = [100 * index + np.arange(count) for index, count in enumerate(counts)]
    options = RecallOptions("fast", update, max_iterations=20)
    together = recall_together(networks, cues, options, trials=trials)
    for network, some, numbers, found in zip(networks, cues, trials, together, strict=True):
        alone = network.recall_many(some, None, "fast", update, max_iterations=20, trials=numbers)
        for name in FIELDS:
            assert np.array_equal(getattr(alone, name), getattr(found, name)), name


@pytest.mark.parametrize("levels", [2, 3, 6, 129, 255, 256])
def test_single_precision_is_right_or_says_that_it_is_in_doubt(levels):
    boundaries = circle(np.arange(levels) + 0.5, levels) if levels > 2 else np.zeros(1)
    centres = phasors(np.arange(levels), levels)
    inputs = np.concatenate([boundaries, centres * 1e-7, centres])[:, None]
    single = inputs.astype(np.complex64 if levels > 2 else np.float32)
    states, doubtful = rough_activation(single, levels, 2e-6)
    assert doubtful.tolist() == list(range(len(inputs) - levels))
    assert states[-levels:, 0].tolist() == list(range(levels))


@pytest.mark.parametrize("rule", ["projection", "hebbian"])
@pytest.mark.parametrize(
    ("count", "cells", "levels"), [(30, 100, 64), (60, 100, 2), (8, 9000, 256)]
)
def test_single_precision_stays_well_within_its_stated_error(rule, count, cells, levels):
    patterns = random_patterns(count, cells, levels)
    patterns[: count // 2, cells // 10 :] = 1
    weights = HopfieldNetwork(patterns, levels, rule).weights
    turned = [(patterns + turn) % levels for turn in (0, 1, 37)]
    states = np.concatenate([*turned, add_noise(patterns, 0.1, levels, seed=1), patterns * 0])
    rough = weights.inputs(phasors(states, levels, single=True), False)
    error = np.abs(rough - weights.inputs(phasors(states, levels), False)).max()
    assert error < weights.single_error / 2


@pytest.mark.parametrize("levels", [2, 3, 6, 7, 256])
def test_a_boundary_goes_to_the_higher_state_and_zero_keeps_the_state(levels):
    states = np.arange(levels)
    for nudge in (-1e-13, 0, 1e-13):
        found = activation(circle(states + 0.5 + nudge, levels), levels)
        assert found.tolist() == ((states + 1) % levels).tolist()
    assert activation(circle(states + 0.4999, levels), levels).tolist() == states.tolist()
    assert activation(circle(states, levels) * 1e-14, levels, keep=1).tolist() == [1] * levels


@pytest.mark.parametrize("rule", RULES)
def test_asynchronous_energy_rises_only_at_an_escape(rule):
    network = HopfieldNetwork(random_patterns(20, 60, 8), 8, rule)
    frames = list(network.steps(random_patterns(1, 60, 8, 5)[0], update="async", max_iterations=30))
    rises = np.diff([frame.energy for frame in frames]) > 1e-9
    assert all(frames[at].escaped for at in rises.nonzero()[0])
    assert frames[1].energy < frames[0].energy


def test_temperature_draws_from_the_boltzmann_distribution():
    network = HopfieldNetwork([[0] * 50], 4, "hebbian")
    found = network.recall_many([[0] * 50] * 400, None, "conventional", "sync", 0, 0.7, 1)
    odds = np.exp(np.array([1, 0, -1, 0]) / 0.7)
    assert np.allclose(np.bincount(found.state.ravel()) / 20000, odds / odds.sum(), atol=0.012)
    assert set(found.stop) == {"limit"}


@pytest.mark.parametrize("temperature", [1e-320, 1e-9, 1e308])
def test_extreme_temperatures_overflow_nothing(temperature):
    patterns = random_patterns(2, 30, 8)
    result = HopfieldNetwork(patterns, 8).recall(patterns[0], temperature=temperature)
    assert (result.stop, result.verdict == "stored") == ("limit", temperature < 1)


def test_escape_noise_is_even_and_new_for_each_seed_trial_and_iteration():
    blank = np.zeros((2, 40000), np.uint8)
    rows = np.concatenate(
        [
            draws.shaken(blank, 0.25, 5, draws.run_keys(seed, np.arange(2)), iteration)
            for seed in (0, 1)
            for iteration in (1, 2)
        ]
        + [add_noise(blank[:1], 0.25, 5, seed=1)]
    )
    assert np.allclose(np.bincount(rows.ravel()) / rows.size, [0.8] + [0.05] * 4, atol=0.003)
    assert np.abs(np.corrcoef(rows > 0) - np.eye(len(rows))).max() < 0.02


def paper_trials(row, noise, sets, max_iterations):
    count, levels = int(row["patterns"]), int(row["levels"])
    stored = [random_patterns(count, 100, levels, seed) for seed in range(sets)]
    cues = [add_noise(patterns[:10], noise, levels, seed) for seed, patterns in enumerate(stored)]
    return recall_together(
        [HopfieldNetwork(patterns, levels) for patterns in stored],
        cues,
        RecallOptions(row["method"], max_iterations=max_iterations),
        trials=np.arange(sets * 10).reshape(sets, 10),
    )


def reference_rows(name):
    return list(csv.DictReader((REFERENCE / name).read_text().splitlines()))


def assert_share(hits, expected, slack):
    spread = np.sqrt(expected * (1 - expected) / len(hits))
    assert abs(hits.mean() - expected) <= 3 * spread + slack


@pytest.mark.parametrize("row", reference_rows("recall-speed.csv"))
def test_recall_speed_matches_the_reference(row):
    results = paper_trials(row, 0.3, sets=15, max_iterations=100)
    needed = np.concatenate(
        [np.where(r.stop == "global_minimum", r.iterations, 999) for r in results]
    )
    for by in (5, 10, 20, 40, 100):
        assert_share(needed <= by, float(row[f"by_{by}"]), slack=0.02)


# The other conditions take thousands of iterations.
@pytest.mark.parametrize(
    "row",
    [
        row
        for row in reference_rows("noise-tolerance.csv")
        if float(row["noise"]) <= 0.2 and (row["levels"], row["method"]) != ("32", "conventional")
    ],
)
def test_noise_tolerance_matches_the_reference(row):
    results = paper_trials(row, float(row["noise"]), sets=15, max_iterations=1000)
    found = np.concatenate([(r.match == np.arange(10)) & (r.distance == 0) for r in results])
    unturned = np.concatenate([r.rotation == 0 for r in results])
    assert_share(found, float(row["up_to_rotation"]), slack=0.04)
    assert_share(found & unturned, float(row["exact"]), slack=0.04)
