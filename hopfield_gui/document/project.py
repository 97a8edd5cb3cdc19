"""Everything that the user has open: a store for each workspace, the notes, and their file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from hopfield_gui.document.examples import recall_examples
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.document.store import Desk, Sheet, Store

if TYPE_CHECKING:
    from hopfield_gui.document.experiments import ExperimentsDocument
    from hopfield_gui.document.pairs import PairsDocument


@dataclass(frozen=True)
class Snapshot:
    """A project at one moment, which any thread may read."""

    desks: Mapping[str, Desk[Any]] = field(default_factory=dict)
    """By workspace; one that is missing is as the program starts."""
    notes: str = ""

    @classmethod
    def for_drawing(cls) -> Self:
        return cls({"recall": _untouched(RecallDocument.for_drawing())})


class Project:
    """A store is made, and its modules imported, when it is first needed."""

    def __init__(self) -> None:
        self.path: Path | None = None
        self.notes = ""
        self._stores: dict[str, Store[Any]] = {}
        self._first: dict[str, Any] = {}
        """The document that each store began with."""
        self._saved: Snapshot | None = Snapshot()
        """None for recovered work, which differs from its file in ways that nobody knows."""
        self._listeners: list[Callable[[], None]] = []

    @property
    def recall(self) -> Store[RecallDocument]:
        return self.store("recall")

    @property
    def pairs(self) -> "Store[PairsDocument]":
        return self.store("pairs")

    @property
    def experiments(self) -> "Store[ExperimentsDocument]":
        return self.store("experiments")

    def store(self, name: str) -> Store[Any]:
        return self._stores.get(name) or self._make_store(name, _opening_document(name))

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    @property
    def modified(self) -> bool:
        """Whether closing would lose anything. Without a file, settings alone do not count."""
        saved = self._saved
        if saved is None or self.notes.strip() != saved.notes.strip():
            return True
        if self.path is None:
            return any(_holds_work(store.desk) for store in self._stores.values())
        return any(
            _differs(store.desk, saved.desks.get(name) or _untouched(self._first[name]))
            for name, store in self._stores.items()
        )

    def write_notes(self, notes: str) -> None:
        self.notes = notes
        self._announce()

    def snapshot(self) -> Snapshot:
        return Snapshot({name: store.desk for name, store in self._stores.items()}, self.notes)

    def prepare_to_save(self) -> Snapshot:
        """A scratch document with no work behind it is what the user means by the project."""
        for store in self._stores.values():
            if store.desk.scratch and not store.desk.mine.holds_work:
                store.keep_scratch()
        return self.snapshot()

    def mark_saved(self, snapshot: Snapshot, path: Path) -> None:
        self.path, self._saved = path, snapshot
        self._announce()

    def start_over(
        self, snapshot: Snapshot, path: Path | None = None, *, recovered: bool = False
    ) -> None:
        """Another project takes this one's place."""
        self.path, self.notes = path, snapshot.notes
        self._saved = None if recovered else snapshot
        for name, desk in snapshot.desks.items():
            if name not in self._stores:
                self._make_store(name, desk.mine.document)
        for name, store in list(self._stores.items()):
            desk = snapshot.desks.get(name) or _untouched(_opening_document(name))
            self._first[name] = desk.mine.document
            store.start_over(desk)
        self._announce()

    def _make_store(self, name: str, document: Any) -> Store[Any]:
        store = self._stores[name] = Store(document)
        self._first[name] = document
        store.listen(self._announce)
        return store

    def _announce(self) -> None:
        # What is in a file is the user's work, even where it began as an example and after Undo.
        for name in self._saved.desks if self.path and self._saved else ():
            if (store := self._stores[name]).desk.mine.original is not None:
                store.desk = replace(store.desk, mine=Sheet(store.desk.mine.document))
        for listener in self._listeners:
            listener()


def _opening_document(name: str) -> Any:
    if name == "pairs":
        from hopfield_gui.document.pairs import pair_examples

        return next(iter(pair_examples().values())).load()
    if name == "experiments":
        from hopfield_gui.document.experiments import ExperimentsDocument

        return ExperimentsDocument()
    return next(iter(recall_examples().values())).load()


def _untouched(document: Any) -> Desk[Any]:
    return Desk(Sheet(document, original=document))


def _holds_work(desk: Desk[Any]) -> bool:
    return desk.mine.holds_work or desk.shown.holds_work


def _differs(desk: Desk[Any], saved: Desk[Any]) -> bool:
    """Only looking at an example in front of a project does not change it."""
    if desk.mine.document != saved.mine.document:
        return True
    if saved.scratch:
        return desk.scratch is None or desk.scratch.document != saved.scratch.document
    return desk.scratch is not None and desk.scratch.holds_work
