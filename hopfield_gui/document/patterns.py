"""Sets of named patterns. Every record is immutable, and an edit returns a new one."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self

import numpy as np

from hopfield_gui.files.convert import working_copy
from hopfield_gui.memory.arrays import Shape, States, read_only
from hopfield_gui.memory.limits import check_levels, check_size


@dataclass(frozen=True, eq=False)
class Picture:
    """Cells at the size and levels of their import or last edit.

    Working copies are derived from these, so that 256 levels, then 2, then 256 loses nothing.
    """

    cells: States
    levels: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", read_only(np.array(self.cells, dtype=np.uint8)))

    @classmethod
    def blank(cls) -> Self:
        return cls(np.zeros((1, 1), np.uint8), 2)

    @cached_property
    def has_ink(self) -> bool:
        return bool(self.cells.any())

    @cached_property
    def _last_copy(self) -> dict[tuple[Shape, int], States]:
        return {}

    def at(self, shape: Shape, levels: int) -> States:
        copy = self._last_copy.get((shape, levels))
        if copy is None:
            copy = read_only(working_copy(self.cells, self.levels, shape, levels))
            self._last_copy.clear()
            self._last_copy[shape, levels] = copy
        return copy


@dataclass(frozen=True)
class Pattern:
    id: int
    name: str
    picture: Picture
    included: bool = True

    @property
    def stored(self) -> bool:
        """A new pattern waits to be drawn on."""
        return self.included and self.picture.has_ink


@dataclass(frozen=True)
class PatternSet:
    shape: Shape = (16, 16)
    levels: int = 2
    items: tuple[Pattern, ...] = ()

    def __post_init__(self) -> None:
        check_levels(self.levels)
        check_size(len(self.items), self.shape)

    @cached_property
    def positions(self) -> dict[int, int]:
        """Each pattern's place in the set, by id."""
        return {pattern.id: position for position, pattern in enumerate(self.items)}

    @cached_property
    def stored(self) -> tuple[Pattern, ...]:
        return tuple(pattern for pattern in self.items if pattern.stored)

    @cached_property
    def next_id(self) -> int:
        return max(self.positions, default=0) + 1

    def by_id(self, pattern_id: int) -> Pattern:
        return self.items[self.positions[pattern_id]]

    def cells(self, picture: Picture) -> States:
        """The working copy of a picture, on this set's grid."""
        return picture.at(self.shape, self.levels)

    def stack(self, patterns: Iterable[Pattern]) -> States:
        return np.stack([self.cells(pattern.picture) for pattern in patterns])

    def free_names(self, stem: str, first: int = 1) -> Iterator[str]:
        taken = {pattern.name for pattern in self.items}
        return (name for number in count(first) if (name := f"{stem} {number}") not in taken)

    def adding(self, named: Iterable[tuple[str, Picture]], position: int | None = None) -> Self:
        """The new patterns take the ids from `next_id` up, and go last unless told where."""
        new = tuple(
            Pattern(pattern_id, name, picture)
            for pattern_id, (name, picture) in enumerate(named, self.next_id)
        )
        position = len(self.items) if position is None else position
        return replace(self, items=self.items[:position] + new + self.items[position:])

    def adding_blank(self, stem: str = "pattern") -> Self:
        name = next(self.free_names(stem, len(self.items) + 1))
        return self.adding([(name, Picture.blank())])

    def adding_random(self, number: int, seed: int) -> Self:
        check_size(len(self.items) + number, self.shape)
        # The id joins the seed, so that a second helping differs from the first.
        generator = np.random.default_rng([seed, self.next_id])
        drawn = generator.integers(self.levels, size=(number, *self.shape), dtype=np.uint8)
        pictures = (Picture(cells, self.levels) for cells in drawn)
        return self.adding(zip(self.free_names("random"), pictures, strict=False))

    def duplicating(self, pattern_id: int) -> Self:
        original = self.by_id(pattern_id)
        name = next(self.free_names(f"{original.name} copy"))
        return self.adding([(name, original.picture)], self.positions[pattern_id] + 1)

    def without(self, pattern_ids: Collection[int]) -> Self:
        return replace(self, items=tuple(p for p in self.items if p.id not in pattern_ids))

    def moving(self, pattern_id: int, position: int) -> Self:
        items = list(self.without({pattern_id}).items)
        items.insert(max(position, 0), self.by_id(pattern_id))
        return replace(self, items=tuple(items))

    def renaming(self, pattern_id: int, name: str) -> Self:
        return self._replacing(replace(self.by_id(pattern_id), name=name))

    def including(self, pattern_id: int, included: bool) -> Self:
        return self._replacing(replace(self.by_id(pattern_id), included=included))

    def drawing(self, pattern_id: int, cells: States) -> Self:
        return self._replacing(replace(self.by_id(pattern_id), picture=Picture(cells, self.levels)))

    def _replacing(self, new: Pattern) -> Self:
        return replace(self, items=tuple(new if old.id == new.id else old for old in self.items))
