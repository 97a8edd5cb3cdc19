from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from hopfield_gui.document.pair_verdicts import describe_presentation, describe_training
from hopfield_gui.document.pairs import PairsDocument, pair_examples
from hopfield_gui.document.patterns import Picture
from hopfield_gui.memory.pairs import PairMemory


@pytest.fixture
def abc():
    return pair_examples()["abc"].load()


def named(*names, shape=(4, 6)):
    return [(name, Picture(np.ones(shape), 2)) for name in names]


def inked(patterns):
    return [(pattern.name, pattern.picture.has_ink) for pattern in patterns.items]


def memory_of(document, **options):
    inputs, targets = zip(*document.stored, strict=True)
    return PairMemory(document.inputs.stack(inputs), document.targets.stack(targets), **options)


def test_the_examples_can_be_learnt_and_one_takes_ten_epochs():
    documents = [example.load() for example in pair_examples().values()]
    memories = [memory_of(document) for document in documents]
    assert documents[0].names == ("A", "B", "C")
    assert all(d.names == tuple(p.name for p in d.targets.items) for d in documents)
    assert all(memory.converged for memory in memories)
    assert max(memory.epochs for memory in memories) >= 10


def test_the_two_sides_must_match(abc):
    with pytest.raises(ValueError, match="each input needs one target"):
        replace(abc, targets=abc.targets.moving(1, 2))
    with pytest.raises(ValueError, match="two levels"):
        replace(abc, targets=replace(abc.targets, levels=3))


def test_too_many_pairs_are_refused_with_what_would_fit(abc):
    with pytest.raises(ValueError, match="at most 1,024"):
        abc.with_imported("inputs", named("x") * 1022)


def test_a_pair_needs_ink_in_its_input_and_a_tick(abc):
    document = abc.with_each(lambda s: s.including(2, False).adding_blank("pair"))
    assert document.names == ("A", "C")
    document = document.with_drawing("targets", 4, np.ones((5, 3), np.uint8))
    assert document.names == ("A", "C")
    document = document.with_drawing("inputs", 4, np.ones((9, 7), np.uint8))
    assert document.names == ("A", "C", document.inputs.by_id(4).name)


def test_importing_fills_empty_places_and_then_adds_pairs():
    document = PairsDocument.for_drawing().with_imported("inputs", named("a", "b"))
    assert inked(document.inputs) == [("a", True), ("b", True)]
    assert inked(document.targets) == [("a", False), ("b", False)]
    document = document.with_imported("targets", named("x", "y", "z", shape=(2, 3)))
    assert inked(document.inputs) == [("a", True), ("b", True), ("z", False)]
    assert inked(document.targets) == [("a", True), ("b", True), ("z", True)]
    assert (document.inputs.shape, document.targets.shape) == ((4, 6), (2, 3))


def test_importing_keeps_a_grid_that_is_drawn_on(abc):
    document = abc.with_imported("inputs", named("D"))
    assert document.inputs.shape == abc.inputs.shape
    assert document.inputs.items[:3] == abc.inputs.items
    assert abc.with_imported("inputs", []) is abc


def test_a_stamp_names_only_a_pair_without_a_name_of_its_own():
    ink = np.ones((9, 7), np.uint8)
    document = PairsDocument.for_drawing().with_drawing("inputs", 1, ink, "Q")
    assert document.with_drawing("targets", 1, ink, "7").names == ("Q",)
    assert document.targets.items[0].name == "Q"
    document = document.with_each(lambda s: s.renaming(1, "queen"))
    assert document.with_drawing("inputs", 1, ink, "R").names == ("queen",)


@given(arrays(np.uint8, (9, 7), elements=st.integers(0, 1)), arrays(bool, (9, 7)))
def test_the_pad_gives_back_what_was_put_on_it(cells, known):
    document = PairsDocument().with_cue(cells, known)
    assert np.array_equal(document.cue[0], cells * known)
    assert np.array_equal(document.cue[1], known)
    assert document.with_cue(cells, known) is document
    there_and_back = document.with_shape("inputs", (3, 3)).with_shape("inputs", (9, 7))
    assert np.array_equal(there_and_back.cue[1], known)


def test_drawings_are_work_but_settings_and_the_pad_are_not(abc):
    ink = np.ones((9, 7), np.uint8)
    assert abc.with_options(order=0).with_cue(ink, None).work == abc.work
    assert abc.with_drawing("targets", 1, ink).work != abc.work


def test_the_pair_on_view_follows_what_changed(abc):
    drawn = abc.with_drawing("targets", 3, np.ones((5, 3), np.uint8))
    assert drawn.pair_to_show(abc, 1) == abc.pair_to_show(drawn, 1) == 3
    assert abc.with_options(order=1).pair_to_show(abc, 2) == 2
    assert abc.with_each(lambda s: s.without({2})).pair_to_show(abc, 2) == 3
    assert abc.with_each(lambda s: s.without({1, 2, 3})).pair_to_show(abc, 2) is None


def test_each_frame_has_its_sentences(abc):
    frames = list(memory_of(abc).steps())
    assert [describe_training(frames[index], abc.names) for index in (0, 1, 3)] == [
        "Before training: every weight is zero.",
        "In epoch 1, C is wrong.",
        "After 1 epoch, every pair is right.",
    ]
    # From zero weights every output is undecided; A has 11 cells of its own and shares 6 with B.
    expected = "Error at 15 cells; terms added at 17 cells."
    assert describe_presentation(frames[1]) == expected
