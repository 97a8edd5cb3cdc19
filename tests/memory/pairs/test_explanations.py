import pytest

from hopfield_gui.memory.pairs import PairMemory, PairSet, explain_pairs, explain_training
from tests.memory.pairs.reference import abc, example

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [[0], [1], [1], [0]]


def test_a_sound_set_needs_no_explanation():
    assert explain_pairs(PairSet.of(*abc()), "ABC") == ()
    assert explain_training(PairMemory(*abc()), "ABC") is None


def test_equal_inputs_with_different_targets_are_named_before_training():
    inputs, targets = abc()
    clash, lack = explain_pairs(PairSet.of(inputs[[0, 1, 0]], targets), "ABC")
    assert (clash.kind, clash.pairs) == ("contradiction", (0, 2))
    assert clash.message.startswith("A and C have the same input but different targets")
    assert lack.message.startswith("A and C have no cell of their own")


def test_a_repeated_pair_is_no_contradiction():
    (problem,) = explain_pairs(PairSet.of(*(side[[0, 1, 0]] for side in abc())), "ABC")
    assert problem.kind == "no_own_cell"


def test_an_input_inside_another_has_no_cell_of_its_own():
    (problem,) = explain_pairs(PairSet.of([[1, 1], [1, 0]], [[1], [0]]), "EF")
    assert problem.pairs == (1,) and problem.message.startswith("F has no cell of its own")


@pytest.mark.parametrize(
    ("pairs", "options", "kind", "cause"),
    [
        (lambda: XOR, {"max_epochs": 20}, "not_converged", "sums and differences"),
        (lambda: ([[1], [1]], [[0], [1]]), {"max_epochs": 5}, "not_converged", "same input"),
        (lambda: example("faces"), {"max_epochs": 2}, "not_converged", "more epochs"),
        (lambda: example("faces"), {"rule": "hebbian"}, "not_converged", "Least squares learns"),
        (abc, {"rate": 0.001}, "not_converged", "these pairs: lower the rates"),
        (abc, {"error": "linear", "rate": 5}, "diverged", "rate below 2"),
        (abc, {"error": "linear", "rate": 1000}, "diverged", "rate below 2"),
    ],
)
def test_failed_training_is_explained(pairs, options, kind, cause):
    memory = PairMemory(*pairs(), **options)
    problem = explain_training(memory, "ABCDEF")
    assert not memory.converged and problem.pairs
    assert problem.kind == kind and cause in problem.message


def test_pairs_without_names_go_by_their_index():
    memory = PairMemory([[1], [1]], [[0], [1]], max_epochs=5)
    assert explain_pairs(memory.pairs)[0].message.startswith("pair 0 and pair 1 have the same")
    assert "pair 0 does not give its target" in explain_training(memory).message
    assert memory.recall([1]).describe().startswith("The cue fits pair 0 and pair 1")
    assert repr(memory) == "<PairMemory of 2 pairs: rule='differentiation', epochs=5, stop='limit'>"
