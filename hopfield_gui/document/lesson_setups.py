"""How a lesson's settings become the document of a workspace, and are read back from one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any, ClassVar, Generic, TypeAlias, get_type_hints

import numpy as np

from hopfield_gui.document.examples import bundled_patterns
from hopfield_gui.document.experiments import ExperimentsDocument
from hopfield_gui.document.lesson_tables import known, read_table, within
from hopfield_gui.document.pairs import PairsDocument
from hopfield_gui.document.patterns import PatternSet, Picture
from hopfield_gui.document.recall import MOST_RUNNERS, RecallDocument, Setup
from hopfield_gui.document.soundness import check_record
from hopfield_gui.document.store import DocumentT
from hopfield_gui.experiments.plans import Plan
from hopfield_gui.files.bundled import resource_path
from hopfield_gui.memory.damage import Damage
from hopfield_gui.memory.options import RecallOptions, unsuitable
from hopfield_gui.memory.pairs import PairOptions
from hopfield_gui.memory.phases import activation, phasors, turned

Settings: TypeAlias = Mapping[str, Any]
Names = tuple[str, ...]
Cell = tuple[int, int]

_DAMAGES = get_type_hints(Damage)
_RUNNER = dict.fromkeys(("rule", "method", "update"), str)
_TRIALS_WORTH_ASKING = 50_000


class PatternFiles:
    """Those beside a lesson, or else the program's own examples. Each is read once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._read: dict[tuple[Names, int | None], PatternSet] = {}

    def read(self, names: Names, levels: int | None = None) -> PatternSet:
        if (names, levels) not in self._read:
            paths = [str(self._find(name)) for name in names]
            self._read[names, levels] = bundled_patterns(*paths, levels=levels)
        return self._read[names, levels]

    def _find(self, name: str) -> Path:
        path = PurePath(name.replace("\\", "/"))
        if path.anchor or ".." in path.parts or not path.parts:
            raise ValueError(f"“{name:.60}” must lie in the lesson's folder, or in one inside it")
        for folder in (self._folder.resolve(), resource_path("examples")):
            if (folder / path).exists():
                return folder / path
        raise ValueError(f"there is no file “{name:.60}” beside the lesson")


class Recipe(Generic[DocumentT]):
    """One for each workspace."""

    sources: ClassVar[Mapping[str, Any]]
    """The kinds of the settings that only `build` takes."""
    controls: ClassVar[Mapping[str, Any]]
    """The kinds of those that a learner can change, and `vary` takes."""

    def build(self, settings: Settings, files: PatternFiles) -> DocumentT:
        raise NotImplementedError

    def vary(self, document: DocumentT, settings: Settings) -> DocumentT:
        raise NotImplementedError

    def read(self, document: DocumentT) -> dict[str, Any]:
        """All that decides an outcome, by name."""
        raise NotImplementedError

    def holds_work(self, document: DocumentT, opened: DocumentT, free: Collection[str]) -> bool:
        """Whether the learner has made more here than a step asked for, and would miss it."""
        raise NotImplementedError

    def selection(self, document: DocumentT, node: object) -> int:
        """What a step's `select` means."""
        raise ValueError("this workspace has nothing to select")


class RecallRecipe(Recipe[RecallDocument]):
    sources: ClassVar = {"files": Names, "take": Names, "random": int, "mix": Names, "turn": int}
    controls: ClassVar = {
        "levels": int,
        "shape": Cell,
        **_RUNNER,
        "escape": bool,
        "temperature": float,
        "seed": int,
        "colour_map": str,
        "stored": Names,
        "cue": str,
        "rivals": list,
        **_DAMAGES,
    }

    def build(self, settings: Settings, files: PatternFiles) -> RecallDocument:
        _check_shape(settings)
        patterns = files.read(settings["files"]) if settings.get("files") else PatternSet()
        if "take" in settings:
            patterns = _taking(patterns, _ids(patterns, settings["take"]))
        patterns = replace(patterns, **_among(settings, ("levels", "shape")))
        if settings.get("random", 0) > 0:
            seed = RecallOptions(**_among(settings, ("seed",))).seed
            patterns = patterns.adding_random(settings["random"], seed)
        if not patterns.items:
            raise ValueError("there are no patterns; give files, or a number of random ones")
        document = self.vary(RecallDocument().with_patterns(patterns), settings)
        levels = patterns.levels
        if settings.get("mix"):
            parts = patterns.stack(map(patterns.by_id, _ids(patterns, settings["mix"])))
            mixture = activation(phasors(parts, levels).sum(axis=0), levels)
            document = document.with_source(None).with_drawn_cue(mixture, None)
        cells = turned(document.plain_cue[0], settings.get("turn", 0) % levels, levels)
        return document.with_drawn_cue(cells, None)

    def vary(self, document: RecallDocument, settings: Settings) -> RecallDocument:
        _check_shape(settings)
        plain = _among(settings, ("levels", "shape", *_RUNNER, "temperature", "seed", "colour_map"))
        if "escape" in settings:
            plain["escape"] = None if settings["escape"] else 0.0
        document = document.with_settings(**plain).with_damage(**_among(settings, _DAMAGES))
        patterns = document.patterns
        if "stored" in settings:
            ticked = _ids(patterns, settings["stored"])
            items = tuple(replace(p, included=p.id in ticked) for p in patterns.items)
            document = replace(document, patterns=replace(patterns, items=items))
        if "cue" in settings:
            document = document.with_source(*_ids(patterns, [settings["cue"]]))
        if "rivals" in settings:
            with within("rivals"):
                if len(settings["rivals"]) >= MOST_RUNNERS:
                    raise ValueError(f"a race has room for {MOST_RUNNERS - 1}")
                changes = [read_table(rival, _RUNNER) for rival in settings["rivals"]]
            rivals = tuple(replace(document.setups[0], **change) for change in changes)
            document = replace(document, rivals=rivals)
        for setup in document.setups:
            _check_runner(setup, document.options.temperature)
        check_record(document)
        return document

    def read(self, document: RecallDocument) -> dict[str, Any]:
        patterns, options = document.patterns, document.options_of(0)
        return {
            "pictures": [pattern.picture for pattern in patterns.items],
            "stored": [pattern.id for pattern in patterns.items if pattern.included],
            "cue": document.source.name if document.source else "",
            "drawing": (document.cue.drawn, document.cue.unknown),
            "levels": patterns.levels,
            "shape": patterns.shape,
            "rule": document.rule,
            "escape": document.options.escape != 0,
            "rivals": document.rivals,
            **_among(vars(options), ("method", "update", "temperature", "seed")),
            **vars(document.cue.damage),
        }

    def holds_work(
        self, document: RecallDocument, opened: RecallDocument, free: Collection[str]
    ) -> bool:
        return _new_pictures(document.patterns, opened.patterns) > ("pictures" in free)

    def selection(self, document: RecallDocument, node: object) -> int:
        return _flat(read_table({"cell": node}, {"cell": Cell})["cell"], document.patterns.shape)


class PairsRecipe(Recipe[PairsDocument]):
    sources: ClassVar = {"inputs": Names, "targets": Names, "take": Names}
    controls: ClassVar = {**get_type_hints(PairOptions), "pad": tuple[Cell, ...]}

    def build(self, settings: Settings, files: PatternFiles) -> PairsDocument:
        if not (settings.get("inputs") and settings.get("targets")):
            raise ValueError("pairs need a file of inputs and a file of targets")
        inputs, targets = (files.read(settings[side], 2) for side in ("inputs", "targets"))
        document = PairsDocument(inputs, targets)
        if "take" in settings:
            taken = _ids(document.inputs, settings["take"])
            document = document.with_each(lambda patterns: _taking(patterns, taken))
        return self.vary(document, settings)

    def vary(self, document: PairsDocument, settings: Settings) -> PairsDocument:
        document = document.with_options(**_among(settings, vars(document.options)))
        if "pad" in settings:
            ink = np.zeros(document.inputs.shape, np.uint8)
            with within("pad"):
                ink.flat[[_flat(cell, document.inputs.shape) for cell in settings["pad"]]] = 1
            document = document.with_cue(ink, ink > 0)
        return document

    def read(self, document: PairsDocument) -> dict[str, Any]:
        return {
            "pictures": [p.picture for p in (*document.inputs.items, *document.targets.items)],
            "stored": [pattern.id for pattern in document.inputs.items if pattern.included],
            "shape": (document.inputs.shape, document.targets.shape),
            "pad": [part.tobytes() for part in document.cue],
            **vars(document.options),
        }

    def holds_work(
        self, document: PairsDocument, opened: PairsDocument, free: Collection[str]
    ) -> bool:
        sides = ((document.inputs, opened.inputs), (document.targets, opened.targets))
        return any(_new_pictures(*side) > ("pictures" in free) for side in sides)

    def selection(self, document: PairsDocument, node: object) -> int:
        return _ids(document.inputs, [str(node)])[0]


class ExperimentsRecipe(Recipe[ExperimentsDocument]):
    sources: ClassVar = {"preset": str}
    # A plan checks its own values, and takes one value for a list.
    controls: ClassVar = {**dict.fromkeys(get_type_hints(Plan), object), "measure": str}

    def build(self, settings: Settings, files: PatternFiles) -> ExperimentsDocument:
        if "preset" not in settings:
            raise ValueError("preset is missing")
        return self.vary(ExperimentsDocument(Plan.preset(settings["preset"])), settings)

    def vary(self, document: ExperimentsDocument, settings: Settings) -> ExperimentsDocument:
        document = document.with_settings(**_among(settings, get_type_hints(Plan)))
        return replace(document, **_among(settings, ("measure",)))

    def read(self, document: ExperimentsDocument) -> dict[str, Any]:
        plan = _among(vars(document.plan), self.controls)
        ticked = {name: set(plan[name]) for name in ("rules", "methods")}
        return {**plan, **ticked, "pictures": document.own, "measure": document.shown_measure}

    def holds_work(
        self, document: ExperimentsDocument, opened: ExperimentsDocument, free: Collection[str]
    ) -> bool:
        done = sum(results.trials_done for results in document.results)
        return done > opened.plan.total_trials + _TRIALS_WORTH_ASKING


RECIPES: Mapping[str, Recipe[Any]] = {
    "Recall": RecallRecipe(),
    "Pairs": PairsRecipe(),
    "Experiments": ExperimentsRecipe(),
}


def _among(settings: Settings, names: Iterable[str]) -> dict[str, Any]:
    return {name: settings[name] for name in names if name in settings}


def _ids(patterns: PatternSet, names: Iterable[str]) -> list[int]:
    ids = {pattern.name: pattern.id for pattern in reversed(patterns.items)}
    return [ids[known(name, "pattern", ids)] for name in names]


def _taking(patterns: PatternSet, ids: Iterable[int]) -> PatternSet:
    return replace(patterns, items=tuple(map(patterns.by_id, dict.fromkeys(ids))))


def _flat(cell: Cell, shape: Cell) -> int:
    """Rows and columns count from 1, as they do on screen."""
    if not all(1 <= at <= side for at, side in zip(cell, shape, strict=True)):
        raise ValueError(f"{list(cell)} is off the grid of {shape[0]} rows and {shape[1]} columns")
    return (cell[0] - 1) * shape[1] + cell[1] - 1


def _check_shape(settings: Settings) -> None:
    if min(settings.get("shape", (1, 1))) < 1:
        raise ValueError("shape: a grid has at least one row and one column")


def _check_runner(setup: Setup, temperature: float) -> None:
    RecallOptions(setup.method, setup.update)
    if reason := unsuitable(setup.rule, setup.method, setup.update, temperature):
        raise ValueError(reason)


def _new_pictures(patterns: PatternSet, opened: PatternSet) -> int:
    given: set[Picture] = {pattern.picture for pattern in opened.items}
    return sum(p.picture.has_ink and p.picture not in given for p in patterns.items)
