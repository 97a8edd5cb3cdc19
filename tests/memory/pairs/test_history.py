import tracemalloc
from itertools import islice

import numpy as np
import pytest
from hypothesis import given, settings

from hopfield_gui.memory.pairs import PairMemory, PairOptions, PairSet, TrainingHistory
from tests.memory.pairs import reference
from tests.memory.pairs.reference import abc, bipolar, example, random_pairs


@settings(max_examples=15)
@given(reference.pair_sets, reference.training_options)
def test_curves_equal_the_reference(pairs, options):
    inputs, targets = pairs
    *_, run = TrainingHistory(PairSet.of(*pairs), options).extend(2)
    curves = run.curves
    assert list(curves.presentations) == list(range(2 * len(inputs) + 1))
    assert curves.squared_error[0] == targets.size
    for index, (*_, weights, bias) in enumerate(reference.presentations(*pairs, options, 2), 1):
        outputs = bipolar(inputs) @ weights.T + bias
        errors = bipolar(targets) - (
            outputs if options.error == "linear" else reference.sign(outputs)
        )
        assert np.allclose(
            [curves.squared_error[index], curves.one_cell[index], curves.two_cell[index]],
            [(errors**2).sum(), *reference.shares_recalled(*pairs, weights, bias)],
            equal_nan=True,
        )


def test_a_run_dropped_at_every_yield_ends_the_same_and_old_snapshots_stay():
    history = TrainingHistory(PairSet.of(*example("faces")), budget=4096)
    *_, early = islice(history.extend(), 8)
    early_errors = early.curves.squared_error.copy()
    while next(history.extend(), None):
        pass
    run, whole = history.snapshot(), PairMemory(*example("faces"))
    assert run.converged_at == whole.epochs
    for index, frame in enumerate(whole.steps()):
        if index % 7 == 0:
            assert (run.frame(index).memory.weights == frame.memory.weights).all()
            assert (run.frame(index).pair, run.frame(index).epoch) == (frame.pair, frame.epoch)
    assert (run.frame(-1).memory.weights == whole.weights).all()
    assert len(early) == 9 and early.memory.stop is None
    assert (early.curves.squared_error == early_errors).all()
    assert len(set(np.diff(run.curves.presentations))) == 1
    with pytest.raises(IndexError):
        early.frame(9)


def test_training_goes_on_past_convergence():
    history = TrainingHistory(PairSet.of(*abc()))
    assert len(list(history.extend())) == 3
    assert not list(history.extend())
    *_, run = history.extend(4)
    *_, (_, _, weights, _) = reference.presentations(*abc(), PairOptions(), 5)
    assert (run.converged_at, run.memory.epochs, len(run)) == (1, 5, 16)
    assert (run.memory.weights == weights).all()


def test_a_superseded_call_does_not_wind_the_run_back():
    history = TrainingHistory(PairSet.of(*abc()))
    old = history.extend(5)
    next(old)
    *_, run = history.extend(2)
    assert not list(old) and history.snapshot() is run


def test_a_solved_rule_has_one_step():
    history = TrainingHistory(PairSet.of(*abc()), PairOptions("dense"))
    (run,) = history.extend(3)
    assert list(run.curves.two_cell) == [0, 1] and run.frame(1).added(0) is None
    assert not list(history.extend(3))


def test_large_sets_are_measured_once_an_epoch(monkeypatch):
    pairs = PairSet.of(*example("digits"))
    *_, fine = TrainingHistory(pairs).extend()
    monkeypatch.setattr("hopfield_gui.memory.pairs.history.MAX_WORK_PER_POINT", 0)
    *_, coarse = TrainingHistory(pairs).extend()
    assert (coarse.curves.two_cell == fine.curves.two_cell[::6]).all()


def test_memory_stays_within_the_budget():
    pairs = PairSet.of(*random_pairs(5, 8, target_shape=(16, 16)))
    history = TrainingHistory(pairs, PairOptions(error="linear"), budget=200_000)
    next(history.extend())
    tracemalloc.start()
    try:
        held = max(tracemalloc.get_traced_memory()[0] for _ in history.extend(30))
    finally:
        tracemalloc.stop()
    assert held < 250_000 < 240 * pairs.wanted.nbytes / 5
