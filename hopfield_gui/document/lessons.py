"""Lessons: what one holds, and reading one from its TOML file."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from hopfield_gui.document.lesson_facts import Conditions, FactKind, read_conditions, read_text
from hopfield_gui.document.lesson_setups import RECIPES, Names, PatternFiles, Settings
from hopfield_gui.document.lesson_tables import as_table, known, read_table, within
from hopfield_gui.files.bundled import resource_path
from hopfield_gui.files.disk import read_bytes
from hopfield_gui.files.errors import FileError

MOST_STEPS = 100
MOST_BYTES = 2**18
MOST_CHOICES = 6

_LESSON = {"title": str, "summary": str, "setups": dict, "steps": list}
_STEP = {
    **dict.fromkeys(("title", "text", "setup", "point", "open"), str),
    **dict.fromkeys(("set", "try", "claims"), dict),
    **dict.fromkeys(("show", "free"), Names),
    **dict.fromkeys(("choices", "responses"), list),
    "select": object,
    "run": bool,
}
_CHOICE = {"text": str, "when": dict}
_RESPONSE = {**_CHOICE, "point": str}


class Vocabulary(Protocol):
    """The names that a lesson may use in one workspace."""

    @property
    def fact_kinds(self) -> Mapping[str, FactKind]: ...
    @property
    def places(self) -> Collection[str]: ...
    @property
    def views(self) -> Collection[str]: ...


@dataclass(frozen=True)
class Saying:
    """A choice or a response, and the facts under which it is true."""

    text: str
    when: Conditions = ()
    point: str = ""


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    text: str
    workspace: str
    document: Any
    """As the step begins."""
    claims: Conditions = ()
    """What the text says about that document."""
    point: str = ""
    show: Names = ()
    select: int | None = None
    change: Settings = field(default_factory=dict)
    """What the learner is asked to try."""
    free: frozenset[str] = frozenset()
    """The settings that the learner may vary and still be doing this step."""
    open: str = ""
    run: bool = False
    choices: tuple[Saying, ...] = ()
    responses: tuple[Saying, ...] = ()
    """The first is for the step done just as it is asked."""

    @property
    def has_action(self) -> bool:
        return bool(self.change or self.open or self.run or self.choices)


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]


class Listing(NamedTuple):
    title: str
    summary: str
    path: Path


def bundled_lessons() -> list[Listing]:
    paths = sorted(resource_path("lessons").glob("*.toml"))
    return [Listing((t := _read_tree(path))["title"], t["summary"], path) for path in paths]


def read_lesson(path: Path, vocabularies: Mapping[str, Vocabulary]) -> Lesson:
    """Every step is set up here, so that a mistake shows before the class does.

    It raises a `FileError` that names the file, the step and the cause.
    """
    try:
        tree = _read_tree(path)
        if len(tree["steps"]) > MOST_STEPS:
            raise ValueError(f"it has too many steps; the most is {MOST_STEPS}")
        setups = {name: _read_setup(name, node) for name, node in tree["setups"].items()}
        files, steps, setup = PatternFiles(path.parent), [], next(iter(setups))
        for number, node in enumerate(tree["steps"], 1):
            title = node.get("title") if isinstance(node, dict) else None
            with within(f"step {number}" + f" (“{title!s:.60}”)" * bool(title)):
                table = read_table(node, _STEP, required=("title", "text"))
                setup = known(table.get("setup", setup), "setup", setups)
                workspace, settings = setups[setup]
                steps.append(_read_step(table, workspace, settings, files, vocabularies[workspace]))
    except (ValueError, OSError) as error:
        raise FileError(f"{error!s:.400}", path.name) from error
    return Lesson(tree["title"], tuple(steps))


def _read_tree(path: Path) -> dict[str, Any]:
    data = read_bytes(path)
    if len(data) > MOST_BYTES:
        raise ValueError(f"it is too large for a lesson; the most is {MOST_BYTES // 1024} KB")
    try:
        tree = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise ValueError("it is not text in UTF-8; save it in that encoding") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"it is not valid TOML: {error}") from error
    return read_table(tree, _LESSON, required=("title", "setups", "steps"))


def _read_setup(name: str, node: object) -> tuple[str, Settings]:
    with within(f"setup “{name:.60}”"):
        settings = dict(as_table(node))
        named = str(settings.pop("workspace", "Recall")).capitalize()
        workspace = known(named, "workspace", RECIPES)
        return workspace, _read_settings(settings, workspace)


def _read_settings(node: object, workspace: str) -> Settings:
    recipe = RECIPES[workspace]
    return read_table(node, {**recipe.sources, **recipe.controls}, "setting")


def _read_step(
    table: Mapping[str, Any],
    workspace: str,
    settings: Settings,
    files: PatternFiles,
    words: Vocabulary,
) -> Step:
    recipe = RECIPES[workspace]
    with within("set"):
        settings = {**settings, **_read_settings(table.get("set", {}), workspace)}
    document = recipe.build(settings, files)
    variable = recipe.read(document)
    with within("try"):
        controls = {name: kind for name, kind in recipe.controls.items() if name in variable}
        change = read_table(table.get("try", {}), controls, "control")
        if change and recipe.read(recipe.vary(document, change)) == variable:
            raise ValueError("the step is already set up like this")
    with within("select"):
        select = recipe.selection(document, table["select"]) if "select" in table else None
    with within("claims"):
        claims = read_conditions(table.get("claims", {}), words.fact_kinds)
    if len(table.get("choices", ())) > MOST_CHOICES:
        raise ValueError(f"it has too many choices; the most is {MOST_CHOICES}")
    return Step(
        table["title"],
        read_text(table["text"], words.fact_kinds),
        workspace,
        document,
        claims,
        _read_point(table, words),
        tuple(known(name, "view", words.views) for name in table.get("show", ())),
        select,
        change,
        frozenset(known(name, "control", variable) for name in (*table.get("free", ()), *change)),
        known(table["open"], "view", words.views) if "open" in table else "",
        table.get("run", False),
        _read_sayings(table.get("choices", ()), "choice", words),
        _read_sayings(table.get("responses", ()), "response", words),
    )


def _read_sayings(nodes: Collection[object], what: str, words: Vocabulary) -> tuple[Saying, ...]:
    kinds, required = (_CHOICE, _CHOICE) if what == "choice" else (_RESPONSE, {"text": str})
    sayings = []
    for number, node in enumerate(nodes, 1):
        with within(f"{what} {number}"):
            table = read_table(node, kinds, required=required)
            when = read_conditions(table.get("when", {}), words.fact_kinds)
            text = read_text(table["text"], words.fact_kinds)
            sayings.append(Saying(text, when, _read_point(table, words)))
    return tuple(sayings)


def _read_point(table: Mapping[str, Any], words: Vocabulary) -> str:
    return known(table["point"], "place to point at", words.places) if "point" in table else ""
