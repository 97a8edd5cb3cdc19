from itertools import combinations

import numpy as np
import pytest

from hopfield_gui.memory.pairs import PairMemory, sample_recall
from tests.memory.pairs.reference import abc, example, random_pairs


@pytest.mark.parametrize(("damage", "count"), [("unknown", 5), ("flipped", 2)])
def test_samples_agree_with_trying_every_cue(damage, count):
    inputs, targets = random_pairs(8, 3, (8,), (4,))
    memory, outcomes = PairMemory(inputs, targets), []
    for pair, picture in enumerate(inputs):
        for cells in combinations(range(8), count):
            hit = np.isin(np.arange(8), cells)
            cue = (picture, ~hit) if damage == "unknown" else (picture ^ hit,)
            answer = memory.recall(*cue)
            unclear = len({targets[fit].tobytes() for fit in answer.fits}) > 1
            right = (answer.state == targets[pair]).all() and not answer.undecided.any()
            outcomes.append((right and not unclear, unclear))
    found = sample_recall(memory, damage, [count / 8], trials=3000)
    expected = np.mean(outcomes, axis=0)
    assert 0.1 < expected[0] < 0.95
    assert np.allclose(np.r_[found.recalled, found.ambiguous] / 3000, expected, atol=0.03)


def test_ambiguous_cues_are_no_failures():
    found = sample_recall(PairMemory(*abc(), "dense"), "unknown", [0, 0.97, 1], trials=60)
    assert found.ambiguous[0] == 0 < found.ambiguous[1] < found.ambiguous[2] == 60
    assert np.array_equal(found.recall, [1, 1, np.nan], equal_nan=True)


@pytest.mark.parametrize("damage", ["unknown", "flipped"])
def test_an_input_with_two_targets_is_ambiguous_however_it_is_damaged(damage):
    inputs, targets = abc()
    memory = PairMemory(inputs[[0, 0, 2]], targets, "dense")
    found = sample_recall(memory, damage, [0, 0.05], trials=60)
    assert found.ambiguous.tolist() == [40, 40] and found.recall.tolist() == [1, 1]


def test_the_seed_alone_decides(monkeypatch):
    memory = PairMemory(*example("digits"))
    first, other = (sample_recall(memory, "flipped", trials=30, seed=seed) for seed in (1, 2))
    monkeypatch.setattr("hopfield_gui.memory.pairs.sampled.BLOCK_SIZE", 1)
    assert (sample_recall(memory, "flipped", trials=30).recalled == first.recalled).all()
    assert (other.recalled != first.recalled).any()


@pytest.mark.parametrize("bad", [{"damage": "torn"}, {"shares": [30]}, {"trials": 0}])
def test_bad_settings_are_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        sample_recall(PairMemory(*abc()), **{"damage": "unknown", **bad})
