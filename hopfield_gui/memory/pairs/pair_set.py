"""The pairs to be learnt, checked once and shared by every memory made from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hopfield_gui.memory.arrays import Floats, Integers, Mask, read_only
from hopfield_gui.memory.checks import as_numbers
from hopfield_gui.memory.limits import check_size, most_patterns
from hopfield_gui.memory.pairs.groups import InkGroups, group_cells, signs

MAX_PAIRS = 1024
"""Training works on tables of pairs × pairs."""
MAX_TARGET_CELLS = 2**23
"""A moment of training may hold a number for every cell of every target."""


def check_pair_size(count: int, inputs: tuple[int, ...], targets: tuple[int, ...]) -> None:
    """Refuse too many pairs of these shapes, and say what would fit."""
    check_size(1, inputs)
    check_size(1, targets)
    most = min(MAX_PAIRS, most_patterns(math.prod(inputs)), MAX_TARGET_CELLS // math.prod(targets))
    if count > most:
        raise ValueError(
            f"{count:,} pairs are too many; at most {most:,} fit with pictures of these sizes"
        )


def as_ink(values: NDArray[np.generic], name: str) -> Mask:
    if values.dtype == bool:
        return values.view(bool)
    ink: Mask = values == 1
    if not (ink | (values == 0)).all():
        raise ValueError(
            f"{name} must hold only 0 (paper) and 1 (ink); for ±1 or grey data pass `{name} > 0`"
        )
    return ink


@dataclass(frozen=True, eq=False)
class PairSet:
    inputs: InkGroups
    targets: InkGroups
    """Output cells that the same targets ink learn alike too, so outputs are per group."""

    @classmethod
    def of(cls, inputs: ArrayLike, targets: ArrayLike) -> "PairSet":
        """From 0/1 arrays of shape (P, ...), which are neither kept nor changed."""
        given, wanted = as_numbers(inputs, "inputs"), as_numbers(targets, "targets")
        for name, pictures in (("inputs", given), ("targets", wanted)):
            if pictures.ndim < 2 or pictures.size == 0:
                raise ValueError(
                    f"{name} must hold at least one picture, in shape (pairs, ...), "
                    f"not {pictures.shape}; give pictures of one cell as [[0], [1]]"
                )
        if len(given) != len(wanted):
            raise ValueError(
                f"each input needs one target, but there are {len(given):,} inputs "
                f"and {len(wanted):,} targets"
            )
        check_pair_size(len(given), given.shape[1:], wanted.shape[1:])
        return cls(group_cells(as_ink(given, "inputs")), group_cells(as_ink(wanted, "targets")))

    def __len__(self) -> int:
        return int(self.inputs.members.shape[1])

    @cached_property
    def gram(self) -> Floats:
        """s_p·s_q + 1: the bias acts as one more input cell, always ink."""
        return read_only(self.inputs.gram() + 1.0)

    @cached_property
    def wanted(self) -> Floats:
        """The ±1 targets, (pairs, output groups)."""
        return read_only(np.ascontiguousarray(signs(self.targets.members.T)))

    @cached_property
    def same_target(self) -> Integers:
        """For each pair, the first pair with the same target."""
        return read_only(first_equal(self.targets))

    @cached_property
    def contradictions(self) -> tuple[tuple[int, ...], ...]:
        """Each set of equal inputs whose targets are not all equal."""
        same_input = first_equal(self.inputs)
        clashing = np.unique(same_input[self.same_target != self.same_target[same_input]])
        return tuple(tuple(np.flatnonzero(same_input == first).tolist()) for first in clashing)


def pair_names(names: Sequence[str] | None, count: int) -> Sequence[str]:
    """The caller's names, or else each pair's index."""
    if names is None:
        return [f"pair {index}" for index in range(count)]
    if len(names) < count:
        raise ValueError(f"names must have one name for each of the {count:,} pairs")
    return names


def first_equal(groups: InkGroups) -> Integers:
    """For each picture, the index of the first picture that equals it."""
    seen: dict[bytes, int] = {}
    rows = np.packbits(np.ascontiguousarray(groups.members.T), axis=1)
    return np.array([seen.setdefault(row.tobytes(), index) for index, row in enumerate(rows)])
