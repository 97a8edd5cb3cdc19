"""Holds one workspace's document, with its undo steps and any scratch document in front of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Generic, Protocol, TypeVar


class Document(Protocol):
    @property
    def work(self) -> object:
        """The parts that took effort to make, such as drawings and not sliders, for comparing."""


DocumentT = TypeVar("DocumentT", bound=Document)


@dataclass(frozen=True)
class Sheet(Generic[DocumentT]):
    document: DocumentT
    title: str = ""
    original: DocumentT | None = None
    """The document as it opened, if it can be had again, as an example can."""

    @property
    def holds_work(self) -> bool:
        return self.original is None or self.document.work != self.original.work


@dataclass(frozen=True)
class Desk(Generic[DocumentT]):
    """All that an undo step restores."""

    mine: Sheet[DocumentT]
    scratch: Sheet[DocumentT] | None = None

    @property
    def shown(self) -> Sheet[DocumentT]:
        return self.scratch or self.mine


class Store(Generic[DocumentT]):
    """Documents are immutable and share their parts, so an undo step is just the one before."""

    def __init__(self, document: DocumentT) -> None:
        self.desk = Desk(Sheet(document, original=document))
        self._undo: list[tuple[str, Desk[DocumentT]]] = []
        self._redo: list[tuple[str, Desk[DocumentT]]] = []
        self._gesture: object = None
        self._listeners: list[Callable[[], None]] = []

    @property
    def document(self) -> DocumentT:
        return self.desk.shown.document

    @property
    def undo_name(self) -> str | None:
        return self._undo[-1][0] if self._undo else None

    @property
    def redo_name(self) -> str | None:
        return self._redo[-1][0] if self._redo else None

    def listen(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def edit(self, document: DocumentT, name: str, gesture: object = None) -> None:
        """Edits in a row with the same `gesture`, such as a slider's drag, are one undo step."""
        sheet = replace(self.desk.shown, document=document)
        desk = Desk(self.desk.mine, sheet) if self.desk.scratch else Desk(sheet)
        self._step(desk, name, gesture)

    def replace_shown(self, document: DocumentT, title: str, name: str) -> None:
        """An edit that leaves nothing of the example or lesson on show, so its title goes too."""
        mine, scratch = self.desk.mine, self.desk.scratch
        self._step(Desk(mine, Sheet(document, title)) if scratch else Desk(Sheet(document)), name)

    def open(self, document: DocumentT, title: str, *, as_scratch: bool = False) -> None:
        """Show an example, a lesson or a replay; it goes in front of any work of the user's."""
        sheet = Sheet(document, title, document)
        in_front = as_scratch or self.desk.mine.holds_work
        self._step(Desk(self.desk.mine, sheet) if in_front else Desk(sheet), f"Open {title}")

    def back_to_mine(self) -> None:
        self._step(Desk(self.desk.mine), "Back to my work")

    def keep_scratch(self) -> None:
        self._step(Desk(Sheet(self.document)), "Keep this")

    def start_over(self, desk: Desk[DocumentT]) -> None:
        """Another project takes this one's place, and its undo steps go with it."""
        self._undo.clear()
        self._redo.clear()
        self._show(desk)

    def undo(self) -> None:
        self._travel(self._undo, self._redo)

    def redo(self) -> None:
        self._travel(self._redo, self._undo)

    def _travel(
        self, origin: list[tuple[str, Desk[DocumentT]]], other: list[tuple[str, Desk[DocumentT]]]
    ) -> None:
        if origin:
            name, desk = origin.pop()
            other.append((name, self.desk))
            self._show(desk)

    def _step(self, desk: Desk[DocumentT], name: str, gesture: object = None) -> None:
        if desk == self.desk:
            return
        if gesture is None or gesture is not self._gesture:
            self._undo.append((name, self.desk))
        self._redo.clear()
        self._show(desk, gesture)

    def _show(self, desk: Desk[DocumentT], gesture: object = None) -> None:
        self.desk = desk
        self._gesture = gesture
        for listener in self._listeners:
            listener()
