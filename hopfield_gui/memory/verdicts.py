"""What a state is, compared with the stored patterns."""

from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from hopfield_gui.memory.arrays import Integers, States
from hopfield_gui.memory.phases import blocks

Kind: TypeAlias = Literal["stored", "rotated", "spurious"]
KINDS: tuple[Kind, ...] = ("stored", "rotated", "spurious")


class Verdict(NamedTuple):
    verdict: Kind
    match: int
    """The pattern with the most equal cells, once it is turned by `rotation`."""
    rotation: int
    distance: int
    """How many cells differ from that turned pattern; 0 unless spurious."""


def kind_numbers(rotation: Integers, distance: Integers) -> Integers:
    """Indices into KINDS."""
    return np.where(distance, 2, np.sign(rotation))


def difference(states: States, other: States, levels: int) -> States:
    """(states - other) mod K, in bytes throughout."""
    wrapped = states - other
    if levels.bit_count() == 1:
        wrapped &= levels - 1
        return wrapped
    return wrapped + (states < other).view(np.uint8) * np.uint8(levels)


def upright_keys(states: States, levels: int) -> list[bytes]:
    """For each row, a key that it shares with its turned copies alone."""
    upright = difference(states, states[:, :1], levels)
    keys: list[bytes] = upright.view(f"V{states.shape[1]}").ravel().tolist()
    return keys


class Judge:
    """Compares rows of states with one set of patterns."""

    def __init__(self, patterns: States, levels: int) -> None:
        self._patterns = patterns
        self._levels = levels

    def __call__(self, states: States, prefer: Integers | None = None) -> Integers:
        """Match, rotation and distance, as (3, B). A row's preferred pattern wins ties, though a
        state that equals one pattern is never called a turned copy of another."""
        found = np.zeros((3, len(states)), np.int64)
        families = [self._families.get(key) for key in upright_keys(states, self._levels)]
        match = np.array([family[0] if family else -1 for family in families], np.int64)
        for row, family in enumerate(families):
            if family and len(family) > 1:
                equal = [p for p in family if self._patterns[p, 0] == states[row, 0]] or family
                match[row] = (
                    prefer[row] if prefer is not None and prefer[row] in equal else equal[0]
                )
        found[0], found[1] = match, difference(states[:, 0], self._patterns[match, 0], self._levels)
        spurious = (match < 0).nonzero()[0]
        if spurious.size:
            each = len(self._patterns) * max(states.shape[1], self._levels)
            for block in blocks(len(spurious), each):
                rows = spurious[block]
                found[:, rows] = self._nearest(
                    states[rows], None if prefer is None else prefer[rows]
                )
        return found

    @cached_property
    def _families(self) -> dict[bytes, list[int]]:
        families: dict[bytes, list[int]] = {}
        for block in blocks(*self._patterns.shape):
            keys = upright_keys(self._patterns[block], self._levels)
            for index, key in enumerate(keys, block.start):
                families.setdefault(key, []).append(index)
        return families

    def _nearest(self, states: States, prefer: Integers | None) -> Integers:
        parts = blocks(len(self._patterns), states.size)
        equal = np.concatenate(
            [self._equal_cells(states, self._patterns[p]) for p in parts], axis=1
        )
        rows = np.arange(len(states))
        # Ties go to the preferred pattern, then to no rotation, then to the first.
        score = equal * 4
        score[:, :, 0] += 1
        if prefer is not None:
            score[rows, prefer] += 2
        match, rotation = np.divmod(score.reshape(len(states), -1).argmax(axis=1), self._levels)
        return np.stack([match, rotation, states.shape[1] - equal[rows, match, rotation]])

    def _equal_cells(self, states: States, patterns: States) -> Integers:
        """For each state, pattern and rotation."""
        if self._levels == 2:
            unequal = np.packbits(states[:, None] ^ patterns, axis=2)
            differing = np.bitwise_count(unequal).sum(axis=2, dtype=np.int64)
            return np.stack([states.shape[1] - differing, differing], axis=2)
        turns = difference(states[:, None], patterns, self._levels)
        pairs = len(states) * len(patterns)
        bins = turns.reshape(pairs, -1) + np.arange(pairs)[:, None] * self._levels
        counts = np.bincount(bins.ravel(), minlength=pairs * self._levels)
        return counts.reshape(len(states), len(patterns), self._levels)
