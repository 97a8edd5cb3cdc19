import csv
import multiprocessing
import threading
import tracemalloc
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from hopfield_gui.experiments import tasks
from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.results import Point, Results
from hopfield_gui.experiments.running import run_experiment, run_remaining
from hopfield_gui.experiments.workers import Workers

REFERENCE = Path(__file__).parents[1] / "data" / "reference"
SMALL = Plan(
    "recall-speed", 8, (2, 16), (0.2, 0.6), neurons=24, sets=3, trials=4, max_iterations=12
)
OWN = np.random.default_rng(5).integers(8, size=(9, 4, 6))


def assert_same(results, other):
    for name, array in vars(results.tally).items():
        assert np.array_equal(array, getattr(other.tally, name)), name


def succeeded(trial, measure, by):
    """The plain reading of one replayed run."""
    run, pattern = trial.run(), trial.patterns[trial.target]
    turns = set(((run.state.astype(int) - pattern) % trial.levels).flat)
    settled = run.stop in ("global_minimum", "local_minimum") and run.iterations <= by
    return {
        "global_minimum": settled and run.stop == "global_minimum",
        "exact": settled and turns == {0},
        "up_to_rotation": settled and len(turns) == 1,
        "stable": run.iterations == 1 and turns == {0},
    }[measure]


@pytest.fixture(scope="module")
def small():
    return run_experiment(SMALL)


@pytest.mark.parametrize(
    ("plan", "own"),
    [
        (replace(SMALL, levels=16), None),
        (replace(SMALL, levels=2, noise=0.5, update="async", rules="storkey"), None),
        (replace(SMALL, experiment="capacity", patterns=(3, 9), levels=8, noise=0.5, sets=2,
                 methods="fast", rules=("hebbian", "dense", "projection")), OWN),
    ],
)  # fmt: skip
def test_every_share_is_what_replaying_its_trials_one_by_one_gives(plan, own):
    results = run_experiment(plan, own)
    steps = {len(plan.iterations) - 1, len(plan.iterations) // 3}
    for *at, step, measure in product(*map(range, plan.grid), steps, results.measures):
        point = Point(*at, step)
        share = results.shares(measure).share[point]
        if measure == "global_minimum" and plan.setups[point.setup].rule != "projection":
            assert np.isnan(share)
            continue
        each = plan.patterns[point.patterns] if measure == "stable" else plan.trials
        trials = [results.trial(point, number, measure) for number in range(plan.sets * each)]
        successes = [succeeded(trial, measure, plan.iterations[step]) for trial in trials]
        assert share == pytest.approx(np.mean(successes))
        failures = results.failures(point, measure)
        assert len(set(failures)) == min(5, successes.count(False))
        assert not any(successes[number] for number in failures)


def test_every_setup_gets_the_same_patterns_and_cue_and_every_trial_its_own(small):
    first, second = (small.trial(Point(0, 1, 1, setup, 0), 5) for setup in (0, 2))
    assert np.array_equal(first.patterns, second.patterns) and np.array_equal(first.cue, second.cue)
    trials = [small.trial(Point(0, 1, 1, 0, 0), number) for number in range(12)]
    assert len({trial.cue.tobytes() for trial in trials}) == 12
    assert len({trial.patterns.tobytes() for trial in trials}) == 3


def test_recall_speed_agrees_with_the_reference():
    plan = Plan.preset("recall-speed", methods=("conventional", "fast"), sets=8, trials=25)
    table = run_experiment(replace(plan, max_iterations=40)).table()
    found = dict(zip(zip(*(table[c] for c in ("patterns", "levels", "method", "iteration")),
                         strict=True), table["global_minimum"], strict=True))  # fmt: skip
    rows = csv.DictReader((REFERENCE / "recall-speed.csv").read_text().splitlines())
    errors = [
        found[int(row["patterns"]), int(row["levels"]), row["method"], by] - float(row[f"by_{by}"])
        for row, by in product(rows, (5, 10, 20, 40))
    ]
    assert np.abs(errors).max() < 0.12 and abs(np.mean(errors)) < 0.015


def test_noise_tolerance_agrees_with_the_reference():
    plan = Plan.preset("figure-7", noise=(0.1, 0.2), methods="fast", sets=20, trials=20)
    table = run_experiment(plan).table()
    rows = csv.DictReader((REFERENCE / "noise-tolerance.csv").read_text().splitlines())
    rows = [row for row in rows if (row["levels"], row["method"]) == ("32", "fast")][:2]
    for measure in ("exact", "up_to_rotation"):
        assert table[measure] == pytest.approx([float(row[measure]) for row in rows], abs=0.05)


class Backwards(Executor):
    """Finishes the latest task first."""

    def __init__(self):
        self.waiting = []

    def submit(self, work, *arguments):
        self.waiting.append((Future(), work, arguments))
        return self.waiting[-1][0]

    def finish_one(self, _):
        if self.waiting:
            future, work, arguments = self.waiting.pop()
            future.set_result(work(*arguments))


def test_any_executor_gives_the_same_results(small):
    for make in (lambda: ThreadPoolExecutor(3), lambda: Workers(2)):
        with make() as executor:
            assert_same(run_experiment(SMALL, executor=executor), small)
    backwards = Backwards()
    assert_same(run_experiment(SMALL, executor=backwards, progress=backwards.finish_one), small)


def test_the_cut_into_tasks_and_batches_changes_nothing(small, monkeypatch):
    monkeypatch.setattr(tasks, "_BATCH_CELLS", 100)
    monkeypatch.setattr(tasks, "_LONG_RUNS", 1)
    assert_same(run_experiment(SMALL), small)


def test_partial_results_grow_and_can_be_continued(small):
    seen = []
    run_experiment(SMALL, progress=seen.append)
    done = [results.trials_done for results in seen]
    assert done == sorted(set(done)) and len(done) > 2 and seen[-1].complete
    assert set(seen[0].table()["levels"]) == {2}
    after = []
    assert_same(run_experiment(SMALL, earlier=seen[2], progress=after.append), small)
    assert len(after) == len(seen) - 3


def test_earlier_results_serve_a_wider_plan_but_not_other_trials(small):
    narrow = run_experiment(replace(SMALL, methods="fast", noise=0.6, sets=2))
    assert_same(run_experiment(SMALL, earlier=narrow), small)
    assert small.covers(narrow) and not narrow.covers(small)
    for other in ({"seed": 2}, {"trials": 3}, {"neurons": 25}, {"escape": 0}, {"sets": 2}):
        plan = replace(SMALL, methods="fast", **other)
        assert_same(run_experiment(plan, earlier=small), run_experiment(plan))
    plan = replace(SMALL, levels=8, methods="fast")
    fresh, others = run_experiment(plan, OWN), run_experiment(plan, OWN[::-1])
    assert_same(run_experiment(plan, OWN, earlier=others), fresh)


def test_a_set_of_all_own_patterns_leaves_only_the_cues_to_chance():
    plan = Plan.preset("capacity", sets=1, rules="hebbian").for_patterns(len(OWN), 8)
    results = run_experiment(plan, OWN, names=list("abcdefghi"))
    table = results.table()
    assert set(table["neurons"]) == {24}
    assert table["stable_low"][-1] == table["stable_high"][-1]
    assert list(table["exact_high"] - table["exact_low"] < 1) == [False] * 8 + [True]
    trial = results.trial(results.point(3), 0)
    assert np.array_equal(trial.patterns, OWN[["abcdefghi".index(n) for n in trial.names]])


@pytest.mark.parametrize(
    ("changes", "own", "cause"),
    [
        ({}, OWN, "for_patterns"),
        ({}, {16: OWN}, "at 2 levels"),
        ({"levels": 4}, OWN, "from 0 to 3"),
        ({"levels": 8}, OWN[:5], "at most 5"),
        ({"levels": 8}, [1, 2], "shape"),
        ({"neurons": 10**7}, None, "too large"),
        ({"rules": "storkey", "patterns": 30}, None, "Storkey"),
    ],
)
def test_what_cannot_run_is_refused_with_the_fix(changes, own, cause):
    with pytest.raises(ValueError, match=cause):
        run_experiment(replace(SMALL, **changes), own)


def test_memory_is_flat_in_the_sets_and_in_the_trials(monkeypatch):
    monkeypatch.setattr(tasks, "_BATCH_CELLS", 2**15)

    def peak(sets, trials):
        tracemalloc.start()
        run_experiment(Plan("capacity", 2, 2, 0.1, "fast", sets=sets, trials=trials))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert max(peak(20, 320), peak(2, 3200)) < 1.3 * peak(2, 320)


def test_leaving_the_workers_drops_a_task_that_would_run_for_days():
    endless = Plan("noise-tolerance", 60, 256, 1.0, "fast", max_iterations=10**9, trials=2)
    calls = iter(range(3))
    before = threading.active_count()
    with pytest.raises(StopIteration), Workers(1) as workers:
        assert workers.submit(abs, -2).result() == 2
        run_experiment(endless, executor=workers, progress=lambda _: next(calls))
    assert not multiprocessing.active_children() and threading.active_count() == before


def test_a_presets_name_in_place_of_a_plan_is_refused_with_the_fix():
    with pytest.raises(ValueError, match=r"Plan\.preset"):
        run_experiment("figure-7")


def test_sketching_brings_curves_sooner_and_changes_no_result():
    plan = Plan.preset("figure-3", levels=16, methods="fast", sets=24, trials=2)
    start, firsts, ends = Results.before_running(plan), [], []
    for sketching in (True, False):
        seen = []
        ends.append(run_remaining(start, None, seen.append, sketching=sketching))
        firsts.append(seen[0].tally.sets.item())
    assert firsts == [1, 12]
    assert_same(*ends)
