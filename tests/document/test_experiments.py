from dataclasses import replace

import numpy as np
import pytest

from hopfield_gui.document.experiments import ExperimentsDocument, OwnSet, replay_document
from hopfield_gui.document.records import from_tree, to_tree
from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.results import Point
from hopfield_gui.experiments.running import run_experiment, run_remaining
from hopfield_gui.files.project import read_project, write_project

OWN = OwnSet(np.eye(6, dtype=np.uint8).reshape(6, 2, 3), 2, tuple("abcdef"))


def run(document):
    return document.with_results(run_remaining(document.shown))


def test_results_save_with_the_plan_and_patterns_that_they_came_from(tmp_path):
    random = run(ExperimentsDocument().with_settings(sets=2, trials=3))
    document = run(random.with_own(OWN).with_settings(patterns=3)).with_preset("capacity")
    write_project(tmp_path / "p.hopfield", to_tree(document))
    opened = from_tree(ExperimentsDocument, read_project(tmp_path / "p.hopfield"))
    assert opened.plan == document.plan and len(opened.results) == 2
    for saved, results in zip(document.results, opened.results, strict=True):
        again = opened.showing(results).shown
        assert list(again.rows()[1]) == list(saved.rows()[1]) and again.names == saved.names


def test_results_give_way_only_to_those_that_hold_them():
    few = run(ExperimentsDocument().with_settings(sets=2, trials=3, levels=16))
    more = run(few.with_settings(sets=3))
    assert [results.plan.sets for results in more.results] == [3]
    assert [results.plan.sets for results in run(more.with_settings(sets=1)).results] == [3, 1]


def test_own_patterns_set_the_sizes_and_random_ones_bring_the_papers_back():
    photographs = OwnSet(np.ones((7, 128, 128), np.uint8), 32, tuple("abcdefg"))
    document = ExperimentsDocument().with_own(photographs).with_experiment("capacity")
    assert document.plan.rules == ("projection", "hebbian") and document.preset is None
    with pytest.raises(ValueError, match="at most 7"):
        document.with_settings(patterns=8)
    assert document.with_experiment("recall-speed").with_own(None).preset == "recall-speed"


def test_a_replay_stores_every_pattern_even_where_a_random_one_would_be_blank():
    results = run_experiment(Plan("capacity", 12, 2, 0.5, "fast", neurons=2, sets=3, trials=1))
    for number in range(3):
        trial = results.trial(Point(0, 0, 0, 0, 0), number)
        document = replay_document(trial)
        assert np.array_equal(document.patterns.stack(document.patterns.stored), trial.patterns)
        assert np.array_equal(document.damaged_cue[0], trial.cue)
        assert document.target == trial.target
        assert document.setups[0].options(document.options) == replace(trial.options, trial=number)
