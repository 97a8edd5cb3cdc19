"""What a lesson can see and do in a workspace. Its tables are all the names a lesson may use."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QAbstractButton, QWidget

from hopfield_gui.document.lesson_facts import FactKind
from hopfield_gui.ui.workspace import Workspace

WorkspaceT = TypeVar("WorkspaceT", bound=Workspace[Any])


class Fact(NamedTuple, Generic[WorkspaceT]):
    kind: FactKind
    read: Callable[[WorkspaceT], Any]
    """It gives None until the fact is known, and is cheap: the window asks many times a second."""


class View(NamedTuple, Generic[WorkspaceT]):
    """Something that is folded away or switched off until it is asked for."""

    is_on: Callable[[WorkspaceT], bool]
    turn: Callable[[WorkspaceT, bool], object]


def switched(find: Callable[[WorkspaceT], QAbstractButton]) -> View[WorkspaceT]:
    def turn(workspace: WorkspaceT, on: bool) -> None:
        if find(workspace).isChecked() != on:
            find(workspace).click()

    return View(lambda workspace: find(workspace).isChecked(), turn)


class Stage(Generic[WorkspaceT]):
    facts: Mapping[str, Fact[WorkspaceT]]
    places: Mapping[str, Callable[[WorkspaceT], QWidget]]
    """What can be pointed at. One that shares its name with a view is opened first."""
    views: Mapping[str, View[WorkspaceT]]

    @cached_property
    def fact_kinds(self) -> Mapping[str, FactKind]:
        return {name: fact.kind for name, fact in self.facts.items()}

    def prepare(self, workspace: WorkspaceT, select: int | None) -> None:
        """A step's document has just been opened."""

    def spare_panels(self, workspace: WorkspaceT, point: str) -> tuple[QWidget, ...]:
        """While presenting, these give way unless the step points into them."""
        raise NotImplementedError

    def start(self, workspace: WorkspaceT) -> None:
        if workspace.playback:
            workspace.playback.play()

    def running(self, workspace: WorkspaceT) -> bool:
        return bool(workspace.playback and workspace.playback.playing)

    def stop(self, workspace: WorkspaceT) -> None:
        if self.running(workspace):
            workspace.toggle_run()

    def ended(self, workspace: WorkspaceT) -> bool:
        return self.facts["outcome"].read(workspace) is not None

    def remember(self, workspace: WorkspaceT) -> Callable[[], None]:
        """How to put its views back as they are now."""
        folds = workspace.chosen_folds()
        were_on = {name: view.is_on(workspace) for name, view in self.views.items()}

        def restore() -> None:
            for name, on in were_on.items():
                self.views[name].turn(workspace, on)
            workspace.restore_folds(folds)

        return restore
