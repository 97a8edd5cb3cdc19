import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopfield_gui import Damage, History, HopfieldNetwork, RecallOptions, add_noise, diagnose
from hopfield_gui.memory.options import RULES
from tests.memory.letters import LETTERS, NAMES
from tests.memory.plain import random_patterns


def run_of(patterns, levels, rule, cue, target=0, known=None, **settings):
    options = RecallOptions(**{"method": "fast", "max_iterations": 60} | settings)
    history = History(HopfieldNetwork(patterns, levels, rule), cue, known, options, target)
    list(history.extend())
    return history.snapshot()


def diagnosis_of(run):
    return diagnose(run, [*NAMES, *map(str, range(8, 200))][: len(run.network.patterns)])


def assert_cured(run, remedy):
    network = HopfieldNetwork(
        run.network.patterns, run.network.levels, remedy.rule or run.network.rule
    )
    history = History(network, run.cue, run.known, remedy.applied(run.options), run.target)
    list(history.extend())
    assert history.snapshot().wrong[-1] == 0


def test_a_success_needs_no_diagnosis():
    assert diagnosis_of(run_of(LETTERS, 2, "projection", LETTERS[0])) is None


def test_patterns_too_alike_for_the_hebbian_rule_are_named():
    run = run_of(LETTERS, 2, "hebbian", LETTERS[6], target=6)
    found = diagnosis_of(run)
    assert (found.cause, found.patterns[0], found.remedy.rule) == ("too_alike", 2, "projection")
    overlap = 2 * (LETTERS[6] == LETTERS[2]).mean() - 1
    assert found.text.startswith(f"“G” is too like “C” (overlap {overlap:.2f})")
    assert_cured(run, found.remedy)


@pytest.mark.parametrize(
    ("rule", "count", "levels", "cure"),
    [
        ("hebbian", 45, 2, "projection"),
        ("hebbian", 5, 64, "projection"),
        ("projection", 110, 4, "dense"),
    ],
)
def test_too_many_patterns(rule, count, levels, cure):
    patterns = random_patterns(count, 100, levels)
    run = run_of(patterns, levels, rule, add_noise(patterns[0], 0.1, levels, seed=1))
    found = diagnosis_of(run)
    assert (found.cause, found.remedy.rule) == ("too_many", cure)
    assert_cured(run, found.remedy)


def test_too_many_patterns_for_the_damage():
    patterns = random_patterns(70, 100, 16)
    run = run_of(patterns, 16, "projection", add_noise(patterns[0], 0.5, 16, seed=1))
    found = diagnosis_of(run)
    assert found.cause == "too_many"
    assert "70%" in found.text
    assert_cured(run, found.remedy)


def test_too_many_levels_for_black_and_white():
    found = diagnosis_of(
        run_of(LETTERS * 63, 64, "projection", add_noise(LETTERS[0] * 63, 0.4, 64, seed=1))
    )
    assert (found.cause, found.remedy.levels) == ("too_many_levels", 2)


def test_under_soft_recall_the_levels_are_blamed_only_for_jitter():
    drawings, causes = LETTERS * 63, {}
    for kind, amount in (("jitter", 0.1), ("noise", 1.0)):
        cue, _ = Damage(**{kind: amount}).apply(drawings[0], 64, seed=1)
        causes[kind] = diagnosis_of(run_of(drawings, 64, "projection", cue, method="soft")).cause
    assert causes["jitter"] == "too_many_levels" != causes["noise"]


@pytest.mark.parametrize(("flip", "words"), [(0, "nearer to “B”"), (1, "the inverse of “B”")])
def test_a_cue_nearer_to_another_pattern(flip, words):
    patterns = random_patterns(3, 100, 2)
    cue = np.where(np.arange(100) < 25, patterns[0], patterns[1] ^ flip)
    found = diagnosis_of(run_of(patterns, 2, "projection", cue))
    assert (found.cause, found.patterns) == ("nearer", (1,))
    assert words in found.text


def test_a_cue_that_hides_the_difference_cannot_choose():
    known = LETTERS[4] == LETTERS[5]
    runs = [
        run_of(LETTERS[4:6], 2, "hebbian", LETTERS[4], t, known, method="conventional")
        for t in (0, 1)
    ]
    assert "as much as" in next(filter(None, map(diagnosis_of, runs))).text


@pytest.mark.parametrize(("levels", "words"), [(2, "inverse of “A”"), (16, "turned by 1 state.")])
def test_an_inverse_or_a_rotation(levels, words):
    patterns = random_patterns(3, 60, levels)
    found = diagnosis_of(run_of(patterns, levels, "projection", (patterns[0] - 1) % levels))
    assert (found.cause, found.remedy.turn_back) == ("rotation", True)
    assert words in found.text


@pytest.mark.parametrize("rule", ["hebbian", "projection"])
def test_a_mixture_names_its_parts(rule):
    patterns = random_patterns(7, 900, 2)
    cue = patterns[0] + patterns[2] + (1 - patterns[5]) > 1
    found = diagnosis_of(run_of(patterns, 2, rule, cue, escape=0))
    assert (found.cause, sorted(found.patterns)) == ("mixture", [0, 2, 5])
    assert all(f"“{name}”" in found.text for name in "ACF")


def test_a_synchronous_cycle():
    found = diagnosis_of(run_of([[1, 0]], 2, "hebbian", [1, 1]))
    assert (found.cause, found.remedy.update) == ("cycle", "async")


def test_temperature():
    run = run_of(LETTERS, 2, "projection", LETTERS[0], temperature=2, max_iterations=5)
    found = diagnosis_of(run)
    assert found.cause == "temperature"
    assert_cured(run, found.remedy)


@pytest.mark.parametrize(
    ("settings", "cause"), [({"escape": 0}, "stuck"), ({"max_iterations": 1}, "unfinished")]
)
def test_without_a_particular_cause_it_says_where_the_run_is(settings, cause):
    patterns = random_patterns(30, 100, 32)
    cue = add_noise(patterns[0], 0.3, 32, seed=1)
    run = run_of(patterns, 32, "projection", cue, method="conventional", **settings)
    found = diagnosis_of(run)
    assert found.cause == cause
    assert f"{run.wrong[-1]} cells from “A”" in found.text


@given(
    rule=st.sampled_from(list(RULES)),
    levels=st.sampled_from([2, 3, 16]),
    count=st.integers(1, 12),
    noise=st.floats(0, 1),
    seed=st.integers(0, 999),
)
def test_every_failure_gets_one_or_two_sentences(rule, levels, count, noise, seed):
    patterns = random_patterns(count, 12, levels, seed)
    cue, known = Damage(noise=noise, hidden=0.2).apply(patterns[0], levels, seed)
    run = run_of(patterns, levels, rule, cue, known=known, max_iterations=8)
    found = diagnosis_of(run)
    if run.wrong[-1]:
        assert found.text.endswith(".")
        assert found.text.count(". ") <= 1
    else:
        assert found is None or run.stop == "cycle"


def test_soft_recall_that_gave_up_is_not_called_still_moving():
    patterns = np.pad(random_patterns(60, 100, 2), [(0, 0), (0, 900)])
    cue = add_noise(patterns[0], 0.7, seed=1)
    run = run_of(patterns, 2, "projection", cue, method="soft", max_iterations=None)
    assert "back to the cue" in diagnosis_of(run).text
