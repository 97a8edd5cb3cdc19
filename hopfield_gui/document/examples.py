"""The examples in resources/examples, as documents."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Generic, TypeVar

from hopfield_gui.document.patterns import PatternSet, Picture
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.files.bundled import resource_path
from hopfield_gui.files.patterns import read_patterns

DocumentT = TypeVar("DocumentT")


@dataclass(frozen=True)
class Example(Generic[DocumentT]):
    title: str
    tip: str
    load: Callable[[], DocumentT]


def load_examples(
    catalogue: str, build: Callable[[dict[str, Any]], DocumentT]
) -> dict[str, Example[DocumentT]]:
    """A catalogue's examples by key; a workspace opens on the first."""
    entries = json.loads(resource_path("examples", catalogue).read_bytes())
    return {
        key: Example(entry["title"], entry["tip"], partial(build, entry))
        for key, entry in entries.items()
    }


def bundled_patterns(*files: str, levels: int | None = None) -> PatternSet:
    """The patterns of some example files, on the grid of the first."""
    found = [read_patterns(resource_path("examples", file), levels=levels) for file in files]
    _, rows, columns = found[0].states.shape
    return PatternSet((rows, columns), found[0].levels).adding(
        (name, Picture(cells, part.levels))
        for part in found
        for name, cells in zip(part.names, part.states, strict=True)
    )


def build_recall(recipe: dict[str, Any]) -> RecallDocument:
    """A document from `settings`, `files` or a number of `random` patterns, `cue` and `damage`."""
    read = bundled_patterns(*recipe["files"]) if "files" in recipe else PatternSet()
    if "take" in recipe:
        read = replace(read, items=tuple(p for p in read.items if p.name in recipe["take"]))
    document = RecallDocument(read).with_settings(**recipe.get("settings", {}))
    patterns = document.patterns
    if "random" in recipe:
        patterns = patterns.adding_random(recipe["random"], document.options.seed)
    source = next((p for p in patterns.items if p.name == recipe.get("cue")), patterns.items[0])
    document = replace(document, patterns=patterns).with_source(source.id)
    return document.with_damage(**recipe.get("damage", {}))


@cache
def recall_examples() -> dict[str, Example[RecallDocument]]:
    return load_examples("recall.json", build_recall)
