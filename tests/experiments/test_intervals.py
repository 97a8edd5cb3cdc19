import numpy as np
import pytest

from hopfield_gui.experiments.intervals import grouped_interval, student_quantile, wilson_interval


def test_student_quantiles_match_the_printed_table():
    table = {1: 12.706, 2: 4.303, 4: 2.776, 5: 2.571, 9: 2.262, 30: 2.042, 99: 1.984}
    assert student_quantile(list(table)) == pytest.approx(list(table.values()), abs=0.002)


def test_the_ends_of_wilsons_interval_solve_its_equation():
    for end in wilson_interval(0.3, 50):
        assert abs(end - 0.3) / np.sqrt(end * (1 - end) / 50) == pytest.approx(1.959964)


@pytest.mark.parametrize(("sets", "alike"), [(5, 10), (20, 3), (100, 3), (100, 1e6)])
def test_the_grouped_interval_covers_the_truth_where_a_plain_one_would_not(sets, alike):
    generator = np.random.default_rng(1)
    successes = generator.binomial(100, generator.beta(0.7 * alike, 0.3 * alike, (4000, sets)))
    low, high = grouped_interval(successes.sum(1), (successes**2).sum(1), sets, 100)
    assert 0.93 < np.mean((low <= 0.7) & (high >= 0.7)) < 0.975
    low, high = wilson_interval(successes.mean(1) / 100, sets * 100)
    assert (np.mean((low <= 0.7) & (high >= 0.7)) < 0.6) == (alike < 100)


def test_no_failure_is_still_not_certainty_and_one_set_says_nothing():
    low, high = grouped_interval(1000, 100_000, 10, 100)
    assert 0.99 < low < high == 1
    assert grouped_interval(60, 3600, 1, 100) == (0, 1)
