import numpy as np
import pytest

from hopfield_gui.document.examples import recall_examples
from hopfield_gui.document.patterns import PatternSet, Picture
from hopfield_gui.document.recall import RecallDocument


def test_changing_levels_and_size_and_back_gives_the_photograph_back():
    document = recall_examples()["photographs"].load().with_settings(levels=256)
    photograph = document.plain_cue[0]
    coarse = document.with_settings(levels=2, shape=(9, 20))
    assert coarse.plain_cue[0].shape == (9, 20) and coarse.plain_cue[0].max() == 1
    back = coarse.with_settings(levels=256, shape=(128, 128))
    assert np.array_equal(back.plain_cue[0], photograph)
    assert len(np.unique(photograph)) > 100


def test_a_picture_neither_shares_nor_lends_its_cells():
    cells = np.ones((2, 2), np.uint8)
    picture = Picture(cells, 2)
    cells[0, 0] = 0
    assert picture.cells.all()
    with pytest.raises(ValueError, match="read-only"):
        picture.at((4, 4), 8)[0, 0] = 0


def test_random_patterns_repeat_by_seed_and_differ_between_helpings():
    once = PatternSet((8, 8), 16).adding_random(2, seed=1)
    assert np.array_equal(
        once.stack(once.items), once.stack(PatternSet((8, 8), 16).adding_random(2, 1).items)
    )
    twice = once.adding_random(2, seed=1)
    assert len(np.unique(twice.stack(twice.items), axis=0)) == 4


def test_too_many_random_patterns_are_refused_before_they_are_drawn():
    with pytest.raises(ValueError, match="at most 256"):
        PatternSet((512, 512)).adding_random(10**7, seed=1)


def test_deleting_the_last_pattern_leaves_a_blank_cue():
    document = RecallDocument.for_drawing()
    emptied = document.with_patterns(document.patterns.without({document.cue.source}))
    assert emptied.source is None and not emptied.damaged_cue[0].any()


def test_a_drawn_cue_survives_changes_to_the_set():
    document = recall_examples()["digits"].load()
    drawn = document.with_drawn_cue(np.eye(16, dtype=np.uint8), None)
    changed = drawn.with_patterns(drawn.patterns.adding_random(1, 1).without({drawn.cue.source}))
    assert np.array_equal(changed.plain_cue[0], np.eye(16))
    assert changed.source is None


def test_marking_cells_unknown_keeps_the_cue_following_its_source():
    document = recall_examples()["digits"].load()
    known = np.tri(16, dtype=bool)
    marked = document.with_drawn_cue(document.plain_cue[0], known)
    assert marked.cue.drawn is None and marked.source == document.source
    assert np.array_equal(marked.plain_cue[1], known)
