from dataclasses import dataclass, field

import numpy as np
import pytest

from hopfield_gui.document.records import RecordError, from_tree, to_tree
from hopfield_gui.memory.arrays import Integers, States


@dataclass(frozen=True)
class Leaf:
    name: str
    size: tuple[int, int] = (1, 1)
    rate: float | None = None
    on: bool = True

    def __post_init__(self):
        if self.name == "refused":
            raise ValueError("not that name")


@dataclass(frozen=True)
class Branch:
    leaves: tuple[Leaf, ...] = field(default_factory=tuple)
    cells: States | None = None
    counts: Integers | None = None


def test_a_record_comes_back_equal():
    branch = Branch((Leaf("a", (2, 3), 0.5, False), Leaf("b")))
    assert to_tree(branch)["leaves"][0] == {"name": "a", "size": [2, 3], "rate": 0.5, "on": False}
    assert from_tree(Branch, to_tree(branch)) == branch


def test_missing_keys_take_defaults_and_unknown_keys_are_ignored():
    assert from_tree(Branch, {"leaves": [{"name": "a", "colour": 3}]}) == Branch((Leaf("a"),))


def test_a_whole_number_serves_as_a_fraction():
    assert repr(from_tree(Leaf, {"name": "a", "rate": 1}).rate) == "1.0"


def test_arrays_come_back_locked():
    made = from_tree(Branch, {"cells": np.ones(2, np.uint8), "counts": np.arange(3)})
    assert made.counts.tolist() == [0, 1, 2]
    assert not made.cells.flags.writeable


def test_text_can_always_be_written_again():
    assert from_tree(Leaf, {"name": "a\ud800字"}).name == "a?字"


@pytest.mark.parametrize(
    ("tree", "message"),
    [
        ([], "top: it must be a table"),
        ({"leaves": "ab"}, "top.leaves: it must be a list"),
        ({"leaves": [{}]}, "top.leaves[0]: name is missing"),
        ({"leaves": [{"name": None}]}, "top.leaves[0].name: it must be text"),
        ({"leaves": [{"name": "refused"}]}, "top.leaves[0]: not that name"),
        ({"leaves": [{"name": "a", "size": [1]}]}, "size: it must be a list of 2"),
        ({"leaves": [{"name": "a", "size": [1, True]}]}, "size[1]: it must be a whole number"),
        ({"leaves": [{"name": "a", "rate": float("nan")}]}, "rate: it must be a number"),
        ({"leaves": [{"name": "a", "rate": 10**400}]}, "rate: it must be a number"),
        ({"leaves": [{"name": "a", "on": 1}]}, "on: it must be true or false"),
        ({"cells": np.array([300])}, "cells: it must be an array of uint8"),
        ({"counts": np.ones(1)}, "counts: it must be an array of integer"),
        ({"counts": np.array(1)}, "counts: it must be an array"),
        ({"counts": [1]}, "counts: it must be an array"),
    ],
)
def test_a_fault_is_named_with_its_place(tree, message):
    with pytest.raises(RecordError) as caught:
        from_tree(Branch, tree, "top")
    assert message in str(caught.value)
