"""A project to and from its file. docs/projects.md describes the tree."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from hopfield_gui.document.project import Snapshot
from hopfield_gui.document.records import RecordError, from_tree, to_tree
from hopfield_gui.document.store import Desk, Sheet
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.project import DAMAGED, read_project, write_project

# Named, not imported: the window must not pause for them when it first keeps unsaved work.
_DOCUMENTS = {
    "recall": "hopfield_gui.document.recall:RecallDocument",
    "pairs": "hopfield_gui.document.pairs:PairsDocument",
    "experiments": "hopfield_gui.document.experiments:ExperimentsDocument",
}


@dataclass(frozen=True)
class ProjectFile:
    snapshot: Snapshot
    workspace: str = "recall"
    """The one in front."""
    origin: Path | None = None
    """In a recovery file, the project's own file."""


@dataclass(frozen=True)
class _Scratch:
    workspace: str
    title: str = ""
    changed: bool = True


@dataclass(frozen=True)
class _Extras:
    """The keys beside the documents."""

    notes: str = ""
    workspace: str = ""
    scratches: tuple[_Scratch, ...] = ()


@dataclass(frozen=True)
class _Recovery:
    origin: str | None = None
    untouched: tuple[str, ...] = ()
    """The workspaces that held no work."""


def save_project(path: Path, project: ProjectFile, *, recovering: bool = False) -> None:
    desks = project.snapshot.desks
    front = {name: desk.scratch for name, desk in desks.items() if desk.scratch}
    scratches = tuple(_Scratch(name, s.title, s.holds_work) for name, s in front.items())
    tree = {name: to_tree(desk.mine.document) for name, desk in desks.items()}
    tree |= {f"{name}_scratch": to_tree(sheet.document) for name, sheet in front.items()}
    tree |= to_tree(_Extras(project.snapshot.notes, project.workspace, scratches))
    if recovering:
        untouched = tuple(name for name, desk in desks.items() if not desk.mine.holds_work)
        origin = str(project.origin) if project.origin else None
        tree["recovery"] = to_tree(_Recovery(origin, untouched))
    write_project(path, tree)


def load_project(path: Path, *, recovering: bool = False) -> ProjectFile:
    """All of it, or a `FileError`. Only when `recovering` may it name a file to be saved to."""
    tree = read_project(path)
    try:
        extras = from_tree(_Extras, tree)
        recovery = from_tree(_Recovery, tree.get("recovery", {}) if recovering else {})
        desks = {}
        for name in filter(tree.__contains__, _DOCUMENTS):
            mine = _document(tree, name, name)
            desk = Desk(Sheet(mine, original=mine if name in recovery.untouched else None))
            if scratch := next((s for s in extras.scratches if s.workspace == name), None):
                shown = _document(tree, name, f"{name}_scratch")
                sheet = Sheet(shown, scratch.title, None if scratch.changed else shown)
                desk = Desk(desk.mine, sheet)
            desks[name] = desk
    except RecordError as error:
        raise FileError(f"{DAMAGED} ({error})", str(path)) from error
    workspace = extras.workspace if extras.workspace in desks else next(iter(desks), "recall")
    origin = Path(recovery.origin) if recovery.origin else None
    return ProjectFile(Snapshot(desks, extras.notes), workspace, origin)


def _document(tree: Mapping[str, Any], workspace: str, key: str) -> Any:
    from hopfield_gui.document.soundness import check_record

    document = from_tree(resolve_name(_DOCUMENTS[workspace]), tree.get(key), key, check_record)
    if workspace == "recall" and "cue" not in tree[key] and document.patterns.items:
        return document.with_source(document.patterns.items[0].id)
    return document
