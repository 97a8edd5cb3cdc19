from itertools import combinations

import numpy as np
from hypothesis import given

from hopfield_gui.memory.pairs import group_cells
from tests.memory.pairs.reference import abc, bipolar, pair_sets, pattern, random_pairs


@given(pair_sets)
def test_patterns_of_every_order_follow_their_definition(pairs):
    inputs, _ = pairs
    groups = group_cells(inputs)
    assert (groups.accumulation == inputs.sum(axis=0)).all()
    for order in range(len(inputs) + 1):
        for subset in combinations(range(len(inputs)), order):
            assert (groups.pattern(*subset).ravel() == pattern(inputs, subset)).all()
    assert (groups.orders_within(0) == inputs[0] * inputs.sum(axis=0)).all()


def test_more_pictures_than_fit_a_word_and_more_groups_than_fit_a_block(monkeypatch):
    monkeypatch.setattr("hopfield_gui.memory.pairs.groups.BLOCK_SIZE", 300)
    inputs, _ = random_pairs(1, 70)
    groups, flat = group_cells(inputs), bipolar(inputs)
    assert all((groups.picture(index) == inputs[index]).all() for index in range(70))
    assert groups.inked_by(7) == tuple(np.flatnonzero(inputs[:, 1, 2]))
    assert (groups.gram() == flat @ flat.T).all()
    assert (groups.overlaps(groups.sums(flat)) == flat @ flat.T).all()


def test_a_cell_says_who_inks_it():
    groups = group_cells(abc()[0])
    assert {groups.describe(cell, "ABC") for cell in range(63)} == {
        "no input has ink here",
        "only A has ink here",
        "only B has ink here",
        "only C has ink here",
        "A and B only",
        "B and C only",
        "every input has ink here",
    }
    assert groups.describe(0, "ABC") == "only B has ink here"
