"""The Pairs workspace's document: inputs, their targets, the training options and the test pad."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any, Literal, Self, TypeAlias

import numpy as np

from hopfield_gui.document.examples import Example, bundled_patterns, load_examples
from hopfield_gui.document.patterns import Pattern, PatternSet, Picture
from hopfield_gui.memory.arrays import Mask, Shape, States
from hopfield_gui.memory.pairs import PairOptions, check_pair_size

Side: TypeAlias = Literal["inputs", "targets"]

_STEM = "pair"


@dataclass(frozen=True)
class Pad:
    """The test cue. A cell that neither picture marks is unknown."""

    ink: Picture | None = None
    paper: Picture | None = None


@dataclass(frozen=True)
class PairsDocument:
    """The two sets have the same ids, names and order, and each has a grid of its own."""

    inputs: PatternSet = field(default_factory=lambda: PatternSet((9, 7)))
    targets: PatternSet = field(default_factory=lambda: PatternSet((5, 5)))
    options: PairOptions = field(default_factory=PairOptions)
    pad: Pad = field(default_factory=Pad)

    def __post_init__(self) -> None:
        if list(self.inputs.positions) != list(self.targets.positions):
            raise ValueError("each input needs one target, in the same order")
        if (self.inputs.levels, self.targets.levels) != (2, 2):
            raise ValueError("pairs have two levels: ink and paper")
        check_pair_size(len(self.inputs.items), self.inputs.shape, self.targets.shape)

    @classmethod
    def for_drawing(cls) -> Self:
        return cls().with_each(lambda patterns: patterns.adding_blank(_STEM))

    @property
    def work(self) -> object:
        """The pad is left out: it takes a click or two to set again."""
        return self.inputs.items, self.targets.items

    @cached_property
    def stored(self) -> tuple[tuple[Pattern, Pattern], ...]:
        """The pairs that are trained. A target may be all paper, but an input needs ink."""
        return tuple((given, self.targets.by_id(given.id)) for given in self.inputs.stored)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of the stored pairs, in the order of training."""
        return tuple(given.name for given in self.inputs.stored)

    @cached_property
    def cue(self) -> tuple[States, Mask]:
        """The pad's cells, and which of them are known."""
        ink, paper = (
            self.inputs.cells(marks or Picture.blank()) for marks in (self.pad.ink, self.pad.paper)
        )
        return ink, (ink | paper) > 0

    def stacks(self) -> tuple[States, States]:
        """The cells of the stored inputs, and of their targets."""
        inputs, targets = zip(*self.stored, strict=True)
        return self.inputs.stack(inputs), self.targets.stack(targets)

    def side(self, side: Side) -> PatternSet:
        return self.inputs if side == "inputs" else self.targets

    def pair_to_show(self, before: "PairsDocument", current: int | None) -> int | None:
        """The id of a pair that is new or redrawn since `before`, so that no undo goes unseen.

        Failing that it is the `current` one, or its neighbour if it has been deleted.
        """
        old, ids = before._pictures, list(self._pictures)
        changed = [pair_id for pair_id in ids if self._pictures[pair_id] != old.get(pair_id)]
        if changed or current in self._pictures:
            return changed[0] if changed else current
        place = 0 if current is None else before.inputs.positions.get(current, 0)
        return ids[min(place, len(ids) - 1)] if ids else None

    @cached_property
    def _pictures(self) -> dict[int, tuple[Picture, Picture]]:
        pairs = zip(self.inputs.items, self.targets.items, strict=True)
        return {given.id: (given.picture, wanted.picture) for given, wanted in pairs}

    def with_each(self, change: Callable[[PatternSet], PatternSet]) -> Self:
        """Make the same change to the list of inputs and the list of targets."""
        return replace(self, inputs=change(self.inputs), targets=change(self.targets))

    def with_shape(self, side: Side, shape: Shape) -> Self:
        return self._with_side(side, replace(self.side(side), shape=shape))

    def with_options(self, **options: Any) -> Self:
        return replace(self, options=replace(self.options, **options))

    def with_drawing(
        self, side: Side, pair_id: int, cells: States, character: str | None = None
    ) -> Self:
        """A `character` stamped on an input also names a pair that has no name of the user's."""
        drawn = self._with_side(side, self.side(side).drawing(pair_id, cells))
        name = self.inputs.by_id(pair_id).name
        if character and side == "inputs" and (len(name) == 1 or _is_unnamed(name)):
            return drawn.with_each(lambda patterns: patterns.renaming(pair_id, character))
        return drawn

    def with_cue(self, cells: States, known: Mask | None) -> Self:
        """`known` is None when every cell is."""
        ink = cells > 0
        known = np.ones(cells.shape, bool) if known is None else known
        if np.array_equal(known, self.cue[1]) and np.array_equal(ink & known, self.cue[0]):
            return self
        return replace(self, pad=Pad(_marks(known & ink), _marks(known & ~ink)))

    def with_imported(self, side: Side, named: Sequence[tuple[str, Picture]]) -> Self:
        """Fill that side's empty places in order, and then add pairs.

        A side with nothing on it takes the first picture's size, and an unnamed pair its name.
        """
        if not named:
            return self
        own = self.side(side)
        empty = [pattern.id for pattern in own.items if not pattern.picture.has_ink]
        rows, columns = named[0][1].cells.shape if len(empty) == len(own.items) else own.shape
        filling, extra = dict(zip(empty, named, strict=False)), named[len(empty) :]

        def filled(pattern: Pattern, *, drawn: bool) -> Pattern:
            name, picture = filling.get(pattern.id, (pattern.name, pattern.picture))
            return replace(
                pattern,
                name=name if _is_unnamed(pattern.name) else pattern.name,
                picture=picture if drawn else pattern.picture,
            )

        def grown(which: Side) -> PatternSet:
            patterns, drawn = self.side(which), which == side
            items = tuple(filled(pattern, drawn=drawn) for pattern in patterns.items)
            return PatternSet((rows, columns) if drawn else patterns.shape, 2, items).adding(
                (name, picture if drawn else Picture.blank()) for name, picture in extra
            )

        return replace(self, inputs=grown("inputs"), targets=grown("targets"))

    def _with_side(self, side: Side, patterns: PatternSet) -> Self:
        return (
            replace(self, inputs=patterns) if side == "inputs" else replace(self, targets=patterns)
        )


def _is_unnamed(name: str) -> bool:
    return re.fullmatch(rf"{_STEM} \d+", name) is not None


def _marks(marked: Mask) -> Picture | None:
    return Picture(marked.astype(np.uint8), 2) if marked.any() else None


def build_pairs(recipe: dict[str, Any]) -> PairsDocument:
    """A document from a file of `inputs`, a file of `targets` and any training `options`."""
    inputs, targets = (bundled_patterns(recipe[side], levels=2) for side in ("inputs", "targets"))
    return PairsDocument(inputs, targets, PairOptions(**recipe.get("options", {})))


@cache
def pair_examples() -> dict[str, Example[PairsDocument]]:
    return load_examples("pairs.json", build_pairs)
