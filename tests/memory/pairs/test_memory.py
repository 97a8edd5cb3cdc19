import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given

from hopfield_gui.memory.pairs import RULES, PairMemory, PairOptions, check_pair_size
from tests.memory.pairs import reference
from tests.memory.pairs.reference import abc, bipolar, example, random_pairs


@given(reference.pair_sets, reference.training_options)
def test_training_equals_the_reference_presentation_for_presentation(pairs, options):
    inputs, targets = pairs
    memory = PairMemory(inputs, targets, **asdict(options))
    start, *frames = memory.steps()
    assert start.pair is None and not start.memory.weights.any() and not start.term_cells.any()
    before, learnt = start.memory.weights, []
    expected = reference.presentations(inputs, targets, options, memory.epochs)
    for frame, (pair, error, weights, bias) in zip(frames, expected, strict=True):
        assert frame.pair == pair
        assert np.allclose(frame.error.ravel(), error)
        assert np.allclose(frame.memory.weights, weights)
        assert np.allclose(frame.memory.bias, bias)
        assert np.allclose(frame.added(4).total.ravel(), (weights - before)[4])
        assert not frame.added(4).terms[~frame.term_cells].any()
        cue = bipolar(inputs)[0] * inputs[-1].ravel()
        answer = frame.memory.recall(inputs[0], inputs[-1])
        assert np.allclose(answer.output.ravel(), weights @ cue + bias)
        before = weights
        if pair == len(inputs) - 1:
            outputs = reference.sign(bipolar(inputs) @ weights.T + bias)
            learnt.append((outputs == bipolar(targets)).all())
    assert learnt == [False] * (memory.epochs - 1) + [memory.converged]
    assert memory.converged or memory.epochs == options.max_epochs


def test_weights_split_into_the_delta_part_and_each_order():
    inputs, targets = example("digits")
    memory = PairMemory(inputs, targets, order=3, second_rate=2)
    parts, wanted = memory.weight_parts(3), bipolar(targets)[:, 3]
    assert parts.orders == (1, 2, 3)
    for order, rate in ((1, 1), (2, 2), (3, 1), (4, 0)):
        term = np.tensordot(wanted, inputs, 1) * (inputs.sum(axis=0) == order)
        assert (parts.of_order(order) == memory.epochs * rate * term).all()
    assert (parts.total.ravel() == memory.weights[3]).all()
    assert parts.bias == memory.bias[3]


def test_only_the_ratios_of_the_rates_matter():
    small = PairMemory(*example("faces"), rate=0.1, first_rate=0.1, second_rate=0.1)
    assert np.allclose(10 * small.weights, PairMemory(*example("faces")).weights)


@pytest.mark.parametrize("count", [4, 30])
def test_the_solved_rules(count):
    inputs, targets = random_pairs(2, count)
    extended, wanted = np.c_[bipolar(inputs), np.ones(count)], bipolar(targets)
    for rule, expected in (
        ("hebbian", wanted.T @ extended),
        ("least_squares", np.linalg.lstsq(extended, wanted)[0].T),
    ):
        memory = PairMemory(inputs, targets, rule)
        assert np.allclose(np.c_[memory.weights, memory.bias], expected)
        assert memory.converged == (np.sign(extended @ expected.T) == wanted).all()
        assert memory.epochs == 0


@given(reference.pair_sets)
def test_dense_is_a_sharp_softmax(pairs):
    inputs, targets = pairs
    cue, known = random_pairs(3, 2)[0]
    memory = PairMemory(inputs, targets, "dense")
    weights = np.exp(20 * bipolar(inputs) @ (bipolar([cue])[0] * known.ravel()))
    expected = weights @ bipolar(targets) / weights.sum()
    assert np.allclose(memory.recall(cue, known).output.ravel(), expected)
    assert memory.weights is memory.bias is memory.weight_parts(0) is None


@pytest.mark.parametrize(
    ("order", "cells", "sentence"),
    [
        (2, [0], "Recalled the target of B, the only input that the cue fits."),
        (0, [], "No cell is known, so only the biases act: the output is the target of B."),
        (0, [13], "The cue fits only C, but the output "),
        (2, [2], "The cue fits B and C, so it is ambiguous."),
        (2, [0, 13], "The cue fits no stored input."),
        (1, [], "the output has 4 undecided cells"),
    ],
)
def test_answers_say_what_happened(order, cells, sentence):
    known = np.isin(np.arange(63), cells).reshape(9, 7)
    answer = PairMemory(*abc(), order=order).recall(np.where(known, 1, -7), known)
    assert sentence in answer.describe("ABC")
    assert (answer.state == (answer.output > 0)).all()
    assert (answer.undecided == (answer.output == 0)).all()


def test_a_few_undecided_cells_are_named():
    memory = PairMemory([[1, 0], [0, 1]], [[[1, 1]], [[1, 0]]], "dense")
    answer = memory.recall([0, 0], [False, False])
    assert answer.match is None and answer.ambiguous
    assert answer.describe("AB").endswith("1 undecided cell, at (1, 2).")


def test_of_pairs_with_one_target_the_match_is_the_one_that_the_cue_fits():
    memory = PairMemory(np.eye(3), [[1, 0], [0, 1], [1, 0]])
    assert [memory.recall(cue).match for cue in np.eye(3)] == [0, 1, 2]


@pytest.mark.parametrize("rule", RULES)
def test_the_callers_arrays_are_neither_changed_nor_kept(rule):
    inputs, targets = random_pairs(4, 2)
    memory, cue, target = PairMemory(inputs, targets, rule), inputs[0].copy(), targets[0].copy()
    inputs[:] = targets[:] = False
    assert (memory.recall(cue).state == target).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: PairMemory([[1, -1]], [[1]]), "inputs > 0"),
        (lambda: PairMemory([[1, 0]], [[0.5]]), "targets > 0"),
        (lambda: PairMemory([["#"]], [[1]]), "whole numbers"),
        (lambda: PairMemory([[1, 0], [1]], [[1], [0]]), "differ in length"),
        (lambda: PairMemory([], []), "at least one picture"),
        (lambda: PairMemory([[1], [0]], [[1]]), "2 inputs and 1 targets"),
        (lambda: PairMemory([[1]], [[1]], "oja"), "least_squares"),
        (lambda: PairMemory([[1]], [[1]], order=1.5), "whole number"),
        (lambda: PairMemory([[1]], [[1]], eta=1), "'first_rate'.* not 'eta'"),
        (lambda: PairMemory([[1], [0]], [1, 0]), "pictures of one cell"),
        (lambda: PairMemory([[1]], [[1]]).weight_parts(1), "at most 0"),
        (lambda: PairMemory([[1]], [[1]]).weight_parts((0, 0)), "flat index"),
        (lambda: PairMemory([[1], [0]], [[1], [0]]).recall([1]).describe(["a"]), "each of the 2"),
        (lambda: PairMemory([[1]], [[1]], rate=0), "rate must be from"),
        (lambda: PairMemory([[1]], [[1]], first_rate=np.nan), "first_rate"),
        (lambda: PairMemory([[1]], [[1]]).recall([1, 0]), r"shape \(1,\)"),
        (lambda: PairMemory([[1]], [[1]]).recall([-1]), "cue > 0"),
        (lambda: PairMemory([[1]], [[1]]).recall([1], [3]), "mask"),
        (lambda: PairMemory(*np.ones((2, 1, 128, 128))).weights, "weight_parts"),
        (lambda: check_pair_size(300, (512, 512), (4, 4)), "at most 256"),
        (lambda: check_pair_size(40, (4, 4), (512, 512)), "at most 32"),
        (lambda: check_pair_size(2000, (4, 4), (4, 4)), "at most 1,024"),
        (lambda: check_pair_size(2000, (512, 512), (4, 4)), "at most 256"),
    ],
)
def test_bad_input_is_refused_with_the_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_options_survive_json():
    options = PairOptions(order=np.int64(3), rate=np.float32(0.5), error="linear")
    assert PairOptions(**json.loads(json.dumps(asdict(options)))) == options


def test_the_examples_converge_and_faces_takes_ten_epochs_or_more():
    assert all((ours == theirs).all() for ours, theirs in zip(example("abc"), abc(), strict=True))
    digits, faces = PairMemory(*example("digits")), PairMemory(*example("faces"))
    assert digits.converged and len(digits.pairs) > 3
    assert faces.converged and faces.epochs >= 10
