"""The Recall workspace's document: patterns, a cue and settings."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from hopfield_gui.document.patterns import Pattern, PatternSet, Picture
from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import Colours, Mask, States
from hopfield_gui.memory.damage import Damage
from hopfield_gui.memory.options import METHODS, RULES, RecallOptions, unsuitable
from hopfield_gui.memory.remedies import Remedy

MOST_RUNNERS = 4


@dataclass(frozen=True)
class Cue:
    source: int | None = None
    """The id of the pattern that it came from, and is judged against."""
    drawn: Picture | None = None
    """What the user made of it; until then it follows its source."""
    unknown: Picture | None = None
    """Ink where the user marked cells unknown."""
    damage: Damage = field(default_factory=Damage)
    """A seeded layer over all of the above."""


@dataclass(frozen=True)
class Setup:
    """One runner in a race."""

    rule: str = "projection"
    method: str | None = None
    update: str = "sync"

    def options(self, shared: RecallOptions) -> RecallOptions:
        """The shared settings, with the default in place of each one that does not suit."""
        options = replace(shared, method=self.method, update=self.update)
        if unsuitable(self.rule, self.method, self.update, options.temperature):
            options = replace(options, method=None)
        if unsuitable(self.rule, options.method, self.update, options.temperature, options.escape):
            options = replace(options, escape=None)
        return options.resolved(self.rule)


@dataclass(frozen=True)
class RecallDocument:
    patterns: PatternSet = field(default_factory=PatternSet)
    cue: Cue = field(default_factory=Cue)
    rule: str = "projection"
    options: RecallOptions = field(default_factory=RecallOptions)
    rivals: tuple[Setup, ...] = ()
    colour_map: str = "grey"

    @classmethod
    def for_drawing(cls) -> Self:
        """One empty 16×16 pattern at two levels, where drawings recall best."""
        return cls().with_patterns(PatternSet().adding_blank())

    @property
    def work(self) -> object:
        return self.patterns.items, self.cue.drawn, self.cue.unknown

    @property
    def setups(self) -> tuple[Setup, ...]:
        return (Setup(self.rule, self.options.method, self.options.update), *self.rivals)

    @property
    def asynchronous(self) -> bool:
        return any(setup.update == "async" for setup in self.setups)

    @property
    def source(self) -> Pattern | None:
        return None if self.cue.source is None else self.patterns.by_id(self.cue.source)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of the stored patterns, in the network's order."""
        return tuple(pattern.name for pattern in self.patterns.stored)

    @cached_property
    def target(self) -> int | None:
        """Where the cue's source is among the stored patterns, if it is."""
        ids = [pattern.id for pattern in self.patterns.stored]
        return ids.index(self.cue.source) if self.cue.source in ids else None

    @cached_property
    def plain_cue(self) -> tuple[States, Mask | None]:
        """The cue's cells and which are known, under the damage."""
        picture = self.cue.drawn or (self.source.picture if self.source else Picture.blank())
        unknown = self.cue.unknown
        known = None if unknown is None else unknown.at(self.patterns.shape, 2) == 0
        return self.patterns.cells(picture), known

    @cached_property
    def damaged_cue(self) -> tuple[States, Mask | None]:
        """What the network is given."""
        cells, known = self.plain_cue
        return self.cue.damage.apply(cells, self.patterns.levels, self.options.seed, known)

    @property
    def colours(self) -> Colours:
        return state_colours(self.patterns.levels, self.colour_map)

    def options_of(self, runner: int) -> RecallOptions:
        """As that runner will run, with nothing left open."""
        return self.setups[runner].options(self.options)

    def is_two_tone(self) -> bool:
        """Whether every stored pattern is paper and full ink alone."""
        pictures = [pattern.picture for pattern in self.patterns.stored]
        return bool(pictures) and all(
            p.levels == 2 or ((p.cells == 0) | (p.cells == p.levels - 1)).all() for p in pictures
        )

    def with_patterns(self, patterns: PatternSet) -> Self:
        """A new pattern becomes the cue's source, and a neighbour stands in for a deleted one."""
        changed = replace(self, patterns=patterns)
        added = [p.id for p in patterns.items if p.id not in self.patterns.positions]
        if self.cue.source is not None and self.cue.source not in patterns.positions:
            changed = replace(changed, cue=replace(self.cue, source=None))
            place = min(self.patterns.positions[self.cue.source], len(patterns.items) - 1)
            added = added or [p.id for p in patterns.items[place : place + 1]]
        keeps_drawing = self.cue.drawn or self.cue.unknown
        return changed.with_source(added[0]) if added and not keeps_drawing else changed

    def with_source(self, pattern_id: int | None) -> Self:
        """A fresh cue from this pattern, or from a blank page, under the same damage."""
        return replace(self, cue=Cue(pattern_id, damage=self.cue.damage))

    def with_drawn_source(self, cells: States, character: str | None = None) -> Self:
        """A stamped `character` also names a pattern that has no name of the user's yet."""
        assert self.source
        patterns = self.patterns.drawing(self.source.id, cells)
        if character and re.fullmatch(r".|pattern \d+", self.source.name):
            patterns = patterns.renaming(self.source.id, character)
        return replace(self, patterns=patterns)

    def with_drawn_cue(self, cells: States, known: Mask | None) -> Self:
        same_cells = np.array_equal(cells, self.plain_cue[0])
        all_known = known is None or known.all()
        cue = replace(
            self.cue,
            # A cleared page has nothing left of its source.
            source=self.cue.source if same_cells or cells.any() else None,
            drawn=self.cue.drawn if same_cells else Picture(cells, self.patterns.levels),
            unknown=None if known is None or all_known else Picture((~known).astype(np.uint8), 2),
        )
        return replace(self, cue=cue)

    def with_bare_cue(self, cells: States) -> Self:
        """These cells and no damage, judged against the nearest pattern."""
        return replace(self, cue=Cue(drawn=Picture(cells, self.patterns.levels)))

    def with_remedy(self, remedy: Remedy, runner: int) -> Self:
        setups = list(self.setups)
        setup = setups[runner]
        options = remedy.applied(replace(self.options, method=setup.method, update=setup.update))
        setups[runner] = Setup(remedy.rule or setup.rule, options.method, options.update)
        changed = replace(self, options=options).with_setups(tuple(setups))
        return changed.with_settings(levels=remedy.levels or self.patterns.levels)

    def with_damage(self, **amounts: float) -> Self:
        return replace(self, cue=replace(self.cue, damage=replace(self.cue.damage, **amounts)))

    def with_setups(self, setups: tuple[Setup, ...]) -> Self:
        first, *rivals = setups
        options = replace(self.options, method=first.method, update=first.update)
        return replace(self, rule=first.rule, options=options, rivals=tuple(rivals))

    def with_rival(self) -> Self:
        """One more runner: the best set-up that is not yet in the race."""
        first = self.setups[0]
        cells = self.patterns.shape[0] * self.patterns.shape[1]
        taken = [(setup.rule, setup.options(self.options).method) for setup in self.setups]
        untried = (
            replace(first, rule=rule, method=method)
            for rule in RULES
            for method in METHODS
            if (rule, method) not in taken
            and not RULES[rule].too_large(len(self.patterns.stored), cells)
            and not unsuitable(rule, method, first.update, self.options.temperature)
        )
        return replace(self, rivals=(*self.rivals, next(untried, first))[: MOST_RUNNERS - 1])

    def with_settings(self, **settings: Any) -> Self:
        """Change `levels`, `shape`, `rule`, `colour_map` or any of the recall options."""
        grid = {key: settings.pop(key) for key in ("levels", "shape") if key in settings}
        if "shape" in grid:
            grid["shape"] = tuple(grid["shape"])
        own = {key: settings.pop(key) for key in ("rule", "colour_map") if key in settings}
        patterns = replace(self.patterns, **grid) if grid else self.patterns
        return replace(self, patterns=patterns, options=replace(self.options, **settings), **own)
