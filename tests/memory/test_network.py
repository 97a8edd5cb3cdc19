import json
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import hopfield_gui as hg
from hopfield_gui import HopfieldNetwork, RecallOptions, add_noise, weight_matrix
from hopfield_gui.memory.options import METHODS, RULES, UPDATES, unsuitable
from tests.memory import plain
from tests.memory.letters import LETTERS
from tests.memory.plain import circle, random_patterns

PAPERS = ["fast", "conventional"]


def awkward_sets():
    a, b = random_patterns(2, 24, 4)
    near = a.copy()
    near[3] = (near[3] + 1) % 4
    return {
        "duplicates": ([a, b, a, a], 4, 2),
        "an inverse": ([a % 2, 1 - a % 2], 2, 1),
        "a turned copy": ([a, (a + 1) % 4, b], 4, 2),
        "blanks": ([a * 0, a * 0, b], 4, 2),
        "one cell apart": ([a, near, b], 4, 3),
        "one pattern": ([a], 4, 1),
        "one cell": ([[1]], 2, 1),
        "more patterns than cells": (random_patterns(70, 24, 3), 3, 24),
        "odd levels": (random_patterns(4, 24, 7), 7, 4),
        "256 levels": (random_patterns(4, 24, 256), 256, 4),
        "duplicates in later blocks": (np.tile(random_patterns(40, 60, 5), (3, 1)), 5, 40),
    }


@pytest.mark.parametrize("name", awkward_sets())
def test_awkward_sets_are_stored(name):
    patterns, levels, rank = awkward_sets()[name]
    network = HopfieldNetwork(patterns, levels)
    assert network.rank == rank
    assert np.allclose(weight_matrix(network), plain.matrix(patterns, levels, "projection"))
    for method in PAPERS:
        found = network.recall_many(patterns, method=method, prefer=range(len(patterns)))
        assert set(zip(found.stop, found.verdict, found.iterations, strict=True)) == {
            ("global_minimum", "stored", 1)
        }
        assert found.match.tolist() == list(range(len(patterns)))
    x = circle(patterns, levels)
    assert np.allclose(network.products(patterns[-1]), x.conj() @ x[-1] / network.cells)
    assert network.energy(patterns[0]) == pytest.approx(-network.cells / 2)
    assert set(HopfieldNetwork(patterns, levels, "dense").recall_many(patterns).iterations) == {1}


def test_the_basis_stays_orthonormal_for_nearly_equal_patterns():
    patterns = np.tile(random_patterns(1, 2000, 256), (100, 1))
    patterns[np.arange(100), np.arange(100) % 70] += 1
    network = HopfieldNetwork(patterns % 256, 256)
    basis = network.weights.factors
    assert network.rank == 70
    assert np.abs(basis @ basis.conj().T - np.eye(70)).max() < 1e-11


def test_one_wrong_cell_in_the_largest_grid_is_noticed():
    pattern = random_patterns(1, (512, 512), 256).astype(np.uint8)
    network = HopfieldNetwork(pattern, 256)
    cue = pattern[0].copy()
    cue[7, 7] ^= 1
    dynamics, batch = network.start(cue, None, RecallOptions("fast"))
    assert not batch.weights.at_global_minimum(batch.states)[0]
    assert network.judge(cue) == ("spurious", 0, 0, 1)
    assert [step.events[0] > 0 for step in dynamics.follow(batch)] == [False, True]
    assert HopfieldNetwork([pattern[0], cue], 256).rank == 2


def test_at_full_rank_the_result_says_that_nothing_is_recalled():
    network = HopfieldNetwork(random_patterns(9, 6, 4), 4)
    result = network.recall([0, 1, 2, 3, 3, 3], method="fast")
    assert network.saturated
    assert result.state.tolist() == [0, 1, 2, 3, 3, 3]
    assert "Nothing is recalled" in result.warning
    assert HopfieldNetwork(LETTERS).recall(LETTERS[0]).warning is None


@pytest.mark.parametrize("rule", RULES)
def test_the_textbook_example(rule):
    patterns = [list(map(int, bits)) for bits in ("0101010101", "1111100000")]
    result = HopfieldNetwork(patterns, 2, rule).recall(list(map(int, "0101010111")))
    assert (result.verdict, result.match) == ("stored", 0)
    assert len(result.energies) == result.iterations + 1
    assert result.energies[-1] < result.energies[0]


def test_a_synchronous_cycle_settles_asynchronously():
    network = HopfieldNetwork([[1, 0]], 2, "hebbian")
    assert network.recall([1, 1]).stop == "cycle"
    settled = network.recall([1, 1], update="async")
    assert (settled.stop, settled.distance) == ("local_minimum", 0)


@pytest.mark.parametrize("rule", ["hebbian", "projection"])
@pytest.mark.parametrize("update", UPDATES)
def test_without_any_input_the_state_stays(rule, update):
    network = HopfieldNetwork([[1, 1], [1, 0]], 2, rule)
    cues = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert network.recall_many(cues, method="fast", update=update).state.tolist() == cues
    unknown = network.recall([1, 1], [True, False], "fast", update)
    assert (unknown.state.tolist(), unknown.iterations) == ([1, 0], 2)


def test_dense_tells_a_bright_picture_from_a_dark_one():
    pictures = random_patterns(2, (12, 12), 40) + np.array([0, 200])[:, None, None]
    found = HopfieldNetwork(pictures, 256, "dense").recall_many(
        add_noise(pictures, 0.4, 256, seed=1)
    )
    assert np.array_equal(found.state, pictures)


def test_a_small_beta_blurs_the_dense_rule():
    assert HopfieldNetwork(LETTERS, 2, "dense", beta=0.01).recall(LETTERS[0]).verdict == "spurious"


@pytest.mark.parametrize("rule", ["projection", "hebbian"])
def test_the_order_of_storing_does_not_matter(rule):
    forwards, backwards = (HopfieldNetwork(p, 2, rule) for p in (LETTERS, LETTERS[::-1]))
    assert np.allclose(weight_matrix(forwards), weight_matrix(backwards))


def test_hebbian_weights_add_up():
    a, b, both = (HopfieldNetwork(LETTERS[rows], 2, "hebbian") for rows in ([0], [1], [0, 1]))
    assert np.allclose(weight_matrix(a) + weight_matrix(b), weight_matrix(both))


@pytest.mark.parametrize("rule", RULES)
def test_many_copies_of_an_int8_pattern_overflow_nothing(rule):
    patterns = np.tile(random_patterns(1, 144, 2).astype(np.int8), (130, 1))
    assert (
        HopfieldNetwork(patterns, 2, rule).recall(add_noise(patterns[0], 0.2, seed=1)).verdict
        == "stored"
    )


def test_storkey_matches_its_formula_term_by_term():
    x = circle(random_patterns(3, 4, 5), 5)
    w = np.zeros((4, 4), complex)
    for p in x:
        h = [
            [sum(w[i, k] * p[k] for k in {0, 1, 2, 3} - {i, j}) for j in range(4)] for i in range(4)
        ]
        for i, j in zip(*np.nonzero(1 - np.eye(4)), strict=True):
            w[i, j] += (p[i] * p[j].conj() - h[i][j] * p[j].conj() - p[i] * np.conj(h[j][i])) / 4
    assert np.allclose(weight_matrix(HopfieldNetwork(random_patterns(3, 4, 5), 5, "storkey")), w)


@given(levels=st.sampled_from([2, 3, 16, 200, 256]), noise=st.floats(0, 1), seed=st.integers(0, 99))
def test_the_verdict_names_the_turned_pattern_with_the_most_equal_cells(levels, noise, seed):
    patterns = random_patterns(3, 13, levels, seed)
    state = add_noise((patterns[1] + seed) % levels, noise, levels, seed)
    found = HopfieldNetwork(patterns, levels).judge(state)
    assert found.distance == 13 - plain.verdict(state, patterns, levels)
    assert found.distance == ((patterns[found.match] + found.rotation) % levels != state).sum()
    kind = "spurious" if found.distance else "rotated" if found.rotation else "stored"
    assert found.verdict == kind


def test_ties_between_patterns():
    a = LETTERS[0]
    network = HopfieldNetwork([a, 1 - a, a])
    assert [network.judge(a, prefer).match for prefer in (None, 1, 2)] == [0, 0, 2]
    assert network.judge(1 - a, prefer=0) == ("stored", 1, 0, 0)
    assert network.nearest(1 - a) == 1
    near = a.copy()
    near[0, 0] ^= 1
    assert network.judge(near, prefer=1) == ("spurious", 1, 1, 1)


def test_a_rotated_result_turns_back():
    patterns = random_patterns(3, (5, 6), 256)
    result = HopfieldNetwork(patterns, 256).recall((patterns[2] + 250) % 256, method="fast")
    assert (result.verdict, result.match, result.rotation) == ("rotated", 2, 250)
    assert np.array_equal(result.aligned, patterns[2])


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("method", PAPERS)
def test_the_inspector_and_overlaps_agree_with_the_run(rule, method):
    patterns = random_patterns(5, (4, 5), 8)
    network = HopfieldNetwork(patterns, 8, rule)
    cue, known = hg.Damage(noise=0.4, hidden=0.2).apply(patterns[0], 8, seed=1)
    first, second = network.steps(cue, known, method, max_iterations=1)
    for neuron in range(20):
        reading = network.inspect(first, neuron)
        assert reading.picks[method] == second.state.flat[neuron]
        assert reading.state == (cue.flat[neuron] if known.flat[neuron] else None)
        point = reading.from_others if method == "fast" else reading.total
        assert point == pytest.approx(first.points.flat[neuron])
    sums = (circle(patterns, 8).conj() * circle(cue, 8) * known).sum(axis=(1, 2))
    assert np.allclose(network.products(cue, known), sums / 20)
    assert np.allclose(network.overlaps(cue, known), np.abs(sums) / 20)


def test_a_callers_arrays_are_neither_changed_nor_kept():
    patterns, cue = LETTERS.astype(np.uint8), add_noise(LETTERS[0], 0.2, seed=1)
    before = cue.copy()
    network = HopfieldNetwork(patterns)
    patterns[:] = 0
    network.recall(cue), network.recall_many(cue[None]), list(network.steps(cue))
    assert np.array_equal(network.patterns, LETTERS)
    assert np.array_equal(cue, before)
    assert cue.flags.writeable


def test_any_array_of_whole_numbers_serves():
    network = HopfieldNetwork(np.asfortranarray(LETTERS > 0))
    cue = LETTERS[0].astype(float)
    cue[2] = np.nan
    assert network.recall(cue, ~np.isnan(cue)).match == 0
    assert network.recall_many([cue.tolist()] * 2, ~np.isnan(cue)).match.tolist() == [0, 0]
    assert network.recall_many([]).aligned.shape == (0, 7, 5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1, -1]],), "patterns > 0"),
        (([[0, 0.5]],), "fractions"),
        (([[0, 2]],), "raise `levels`"),
        (([[0, -3]], 4), "shift"),
        (([[0, np.nan]],), "NaN"),
        (([[0, 1], [0]],), "differ in length"),
        (([["0", "1"]],), "whole numbers"),
        (([0, 1],), r"\[pattern\]"),
        (([],), "at least one pattern"),
        (([[0]], 257), "from 2 to 256"),
        (([[0]], 2.5), "whole number"),
        (([[0]], 2, "oja"), "'hebbian'"),
        (([[0]], 2, "hebbian", 1.0), "beta"),
        ((np.broadcast_to(0, (1, 513, 2)),), "512×512"),
        ((np.broadcast_to(0, (300, 512, 512)),), "at most 256"),
        ((np.broadcast_to(0, (1, 65, 64)), 2, "storkey"), "64×64"),
        (([[0], [1]], 2, "storkey"), "more patterns than cells"),
    ],
)
def test_bad_patterns_are_refused_with_the_fix(arguments, message):
    with pytest.raises(ValueError, match=message):
        HopfieldNetwork(*arguments)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cue": [0, 1]}, r"need \(3,\)"),
        ({"cue": [1, -1, 1]}, "cue > 0"),
        ({"known": [False] * 3}, "at least one known"),
        ({"known": [True]}, "the cue's shape"),
        ({"known": [0, 1, 2]}, "mask"),
        ({"method": "quick"}, "'fast'"),
        ({"update": "parallel"}, "'async'"),
        ({"escape": 2}, "from 0 to 1"),
        ({"escape": 0.05}, "projection rule"),
        ({"temperature": -1}, "at least 0"),
        ({"temperature": np.nan}, "at least 0"),
        ({"max_iterations": 0}, "at least 1"),
        ({"seed": 0.5}, "whole number"),
        ({"trial": 2**70}, "trial"),
    ],
)
@pytest.mark.parametrize("call", ["recall", "steps"])
def test_bad_settings_are_refused_at_once(call, settings, message):
    with pytest.raises(ValueError, match=message):
        getattr(HopfieldNetwork([[0, 1, 1]], 2, "hebbian"), call)(**{"cue": [0, 1, 1]} | settings)


def test_defaults_suit_the_other_settings_and_are_recorded():
    assert RecallOptions().resolved("hebbian") == RecallOptions("fast", "sync", 0, 0, 10_000)
    assert RecallOptions(update="async").resolved("projection").escape == 0.05
    assert "temperature 0" in unsuitable("projection", temperature=1, escape=0.05)
    result = HopfieldNetwork(LETTERS).recall(LETTERS[0], temperature=np.float32(1), seed=np.int8(3))
    assert (result.method, result.escape, result.iterations) == ("fast", 0, result.max_iterations)
    assert RecallOptions(**json.loads(json.dumps(asdict(result.options)))) == result.options


def test_every_choice_has_a_short_label_and_a_tip():
    for record in (*RULES.values(), *METHODS.values(), *UPDATES.values()):
        assert 0 < len(record.label) <= 22 < len(record.tip)


def test_the_public_names_load_no_qt():
    script = "import sys; from hopfield_gui import *; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
    assert not hasattr(hg, "nothing")


@pytest.mark.parametrize(("given", "rate"), [(True, 0.05), (np.True_, 0.05), (False, 0), (1, 1)])
def test_escape_can_be_switched_on_or_off(given, rate):
    assert HopfieldNetwork(LETTERS).recall(LETTERS[0], escape=given).escape == rate


@pytest.mark.parametrize(("side", "limit"), [(32, 10_000), (128, 1500), (512, 300)])
def test_the_default_limit_falls_as_the_grid_grows(side, limit):
    network = HopfieldNetwork(np.eye(side, dtype=int)[None])
    cue = network.patterns[0]
    assert network.recall(cue).max_iterations == network.recall_many([cue]).max_iterations == limit
    assert network.recall(cue, max_iterations=20_000).max_iterations == 20_000
