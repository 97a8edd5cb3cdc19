from dataclasses import replace

import numpy as np
import pytest

from hopfield_gui.experiments.figures import caption, panel_count, panels_of, setup_name
from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.results import Results
from hopfield_gui.experiments.running import run_experiment


@pytest.mark.parametrize("experiment", ["recall-speed", "noise-tolerance", "capacity"])
def test_the_curves_are_the_tables_columns(experiment):
    plan = Plan(
        experiment, (2, 6), (2, 4), (0.2, 0.7), neurons=16, sets=4, trials=3, max_iterations=5
    )
    results = run_experiment(plan)
    table = results.table()
    rows = {results.point(row): row for row in range(len(table["exact"]))}
    panels = [panel for row in panels_of(results, "exact", 12) for panel in row]
    assert len({panel.title + panel.measure for panel in panels}) == panel_count(plan)
    for panel in panels:
        for setup, curve in enumerate(panel.curves):
            at = [rows[panel.point(setup, step)] for step in range(len(panel.x))]
            assert np.array_equal(panel.x, table[plan.along][at])
            assert np.array_equal(curve.share, table[panel.measure][at])
            assert np.array_equal(curve.low, table[f"{panel.measure}_low"][at])


def test_the_hebbian_limit_is_marked_at_two_levels_only():
    results = Results.before_running(Plan.preset("capacity", levels=(2, 4), neurons=1000))
    marks = [[panel.capacity for panel in row] for row in panels_of(results, "exact", 12)]
    assert marks == [[138, 138], [None, None]]
    assert "0.138·N" in caption(results, "exact")


def test_every_curve_has_a_name_of_its_own():
    for changes in ({}, {"rules": "hebbian"}, {"rules": ("projection", "dense")}):
        plan = Plan.preset("figure-3", **changes)
        assert len({setup_name(plan, setup) for setup in plan.setups}) == len(plan.setups)


def test_a_far_hebbian_limit_is_told_and_does_not_squeeze_the_curves():
    results = Results.before_running(Plan.preset("capacity", neurons=256).for_patterns(5, 2))
    assert [panel.capacity for panel in panels_of(results, "exact", 12)[0]] == [None, None]
    assert "0.138·N ≈ 35, beyond the axis" in caption(results, "exact")


@pytest.mark.parametrize(("sets", "own"), [(1, None), (4, None), (1, np.eye(2, 9, dtype=int))])
def test_the_caption_speaks_of_bands_only_where_there_are_some(sets, own):
    plan = Plan("noise-tolerance", 2, 2, 0.1, "fast", neurons=9, sets=sets, trials=1)
    results = run_experiment(plan, own)
    stopped = Results.before_running(replace(plan, sets=99), results.own).taking_over(results)
    for shown in (results, stopped):
        drawn = not np.isnan(panels_of(shown, "exact", 1)[0][0].curves[0].low).all()
        text = caption(shown, "exact")
        assert ("Bands" in text) == drawn == (sets == 4 or own is not None)
        assert "× 1 trial," in text and ("sets" in text) == (sets > 1)
