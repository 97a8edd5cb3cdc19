import json
from dataclasses import asdict

import numpy as np
import pytest

from hopfield_gui.experiments.plans import PRESETS, Plan


@pytest.mark.parametrize("name", PRESETS)
def test_a_plan_comes_back_from_json(name):
    plan = Plan.preset(name)
    assert Plan(**json.loads(json.dumps(asdict(plan)))) == plan


def test_the_figures_have_the_papers_protocol():
    plans = [Plan.preset(f"figure-{number}") for number in range(3, 8)]
    assert {(plan.neurons, plan.sets, plan.trials) for plan in plans} == {(100, 100, 100)}
    assert [plan.patterns for plan in plans] == [(10,), (20,), (30,), (30,), (30,)]
    assert [plan.max_iterations for plan in plans] == [40, 100, 200, 10_000, 10_000]
    assert [plan.levels for plan in plans] == [(16, 32, 64)] * 3 + [(16,), (32,)]
    assert {setup.options.escape for plan in plans for setup in plan.setups} == {0.05}


def test_lists_arrays_and_single_values_become_plain_rising_tuples():
    plan = Plan("capacity", np.array([9, 3, 3]), 4.0, np.linspace(0, 1, 2), "fast", sets=np.int8(3))
    assert json.dumps([plan.patterns, plan.levels, plan.noise, plan.methods, plan.sets]) == (
        '[[3, 9], [4], [0.0, 1.0], ["fast"], 3]'
    )


def test_each_rule_runs_the_methods_that_suit_it_or_else_its_own():
    plan = Plan.preset("capacity", rules=["hebbian", "projection"], methods="soft", escape=0.1)
    assert [(s.rule, s.method, s.options.escape) for s in plan.setups] == [
        ("hebbian", "fast", 0.0),
        ("projection", "soft", 0.1),
    ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"patterns": []}, "patterns is empty"),
        ({"patterns": 2.5}, "whole number"),
        ({"levels": 257}, "from 2 to 256"),
        ({"noise": 30}, "from 0 to 1"),
        ({"methods": "quick"}, "method must be one of"),
        ({"sets": 0}, "at least 1"),
        ({"trials": 10**9}, "at most 1,000,000"),
        ({"seed": -1}, "seed"),
        ({"max_iterations": None}, "max_iterations"),
        ({"max_iterations": 10**30}, "lower the iteration limit"),
    ],
)
def test_a_bad_setting_is_named(changes, cause):
    with pytest.raises(ValueError, match=cause):
        Plan.preset("figure-3", **changes)


def test_a_plan_for_own_patterns_stores_them_all_or_ever_more():
    assert Plan.preset("figure-7").for_patterns(26, 2).patterns == (26,)
    assert Plan.preset("capacity").for_patterns(5, 8).patterns == (1, 2, 3, 4, 5)
    assert Plan.preset("capacity").for_patterns(24, 8).patterns == tuple(range(2, 25, 2))
