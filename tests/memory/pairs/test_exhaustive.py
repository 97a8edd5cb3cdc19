from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopfield_gui.memory.pairs import RULES, PairMemory, PairSet, SparseCue, compare, score_cues
from tests.memory.pairs.reference import abc, differentiating_cues, pair_sets, random_pairs


@pytest.fixture(scope="module")
def table():
    return compare(PairSet.of(*abc()))


def test_the_abc_table(table):
    assert [[row.recalled for row in entry.scores.rows] for entry in table] == [
        [11, 0, 0, 60],
        [11, 9, 4, 0],
        [11, 9, 4, 60],
        [11, 9, 4, 60],
    ]
    assert [entry.memory.epochs for entry in table] == [2, 1, 1, 0]
    assert [(row.label("ABC"), row.total) for row in table[0].scores.rows] == [
        ("One cell that only A inks", 11),
        ("One cell that only B inks", 9),
        ("One cell that only C inks", 4),
        ("Two cells that B shares: one with A and one with C", 60),
    ]


def test_a_total_offers_a_failing_cue(table):
    cue = table[0].scores.one_cell.example
    answer = table[0].memory.recall(cue.state, cue.known)
    assert answer.fits == (1,) and answer.match != 1


def test_cues_that_fit_two_inputs_are_ambiguous_and_not_scored(table):
    sizes = [table[0].memory.pairs.inputs.pattern(*both).sum() for both in ((0, 1), (1, 2))]
    assert table[3].scores.ambiguous == sum(n + n * (n - 1) // 2 for n in sizes)
    assert table[3].scores.two_cell.share == 1


def recalls(memory, targets, pair, cue):
    answer = memory.recall(cue.state, cue.known)
    assert answer.fits == (pair,)
    return not answer.undecided.any() and (answer.state == targets[pair]).all()


def check_against_every_cue(inputs, targets, rule, by_kind):
    memory = PairMemory(inputs, targets, rule, max_epochs=5)
    total, recalled = Counter(), Counter()
    for pair, partners, cells in differentiating_cues(inputs):
        key = pair, partners if by_kind else (), len(cells)
        total[key] += 1
        recalled[key] += recalls(memory, targets, pair, SparseCue(inputs.shape[1:], cells))
    rows = score_cues(memory).rows
    found = {(r.pair, r.partners, len(r.example.cells)): (r.recalled, r.total) for r in rows}
    assert found == {key: (recalled[key], total[key]) for key in total} and len(found) == len(rows)
    for row in rows:
        assert recalls(memory, targets, row.pair, row.example) == (row.recalled == row.total)


@given(pair_sets, st.sampled_from(list(RULES)))
def test_counts_equal_trying_every_cue(pairs, rule):
    check_against_every_cue(*pairs, rule, by_kind=True)


@pytest.mark.parametrize("rule", RULES)
def test_many_kinds_come_in_batches_and_get_a_row_for_each_pair(rule, monkeypatch):
    monkeypatch.setattr("hopfield_gui.memory.pairs.cues.KINDS_PER_BATCH", 30)
    inputs, targets = random_pairs(6, 14, (15, 15), (8, 8), ink=0.17)
    targets &= np.roll(targets, 1, axis=1) & np.roll(targets, 1, axis=2)
    check_against_every_cue(inputs, targets, rule, by_kind=False)
