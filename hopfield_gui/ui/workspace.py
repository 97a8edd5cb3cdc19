"""What the window needs of a workspace, and what it gives one."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hopfield_gui.document.examples import Example
from hopfield_gui.document.project import Project
from hopfield_gui.document.store import DocumentT, Store
from hopfield_gui.ui.actions import Action
from hopfield_gui.ui.controls import describe, tooltip_text
from hopfield_gui.ui.jobs import JobRunner
from hopfield_gui.ui.notices import NoticeBar, error_notice
from hopfield_gui.ui.scratch import may_leave_scratch
from hopfield_gui.ui.views.playback import Playback


@dataclass(frozen=True)
class Services:
    project: Project
    runner: JobRunner
    notices: NoticeBar
    go_to: Callable[[str], QWidget]
    """Bring the workspace of this name to the front, and return it."""


class Edit(Protocol[DocumentT]):
    """`Workspace.edit`, as a card is given it."""

    def __call__(
        self, change: Callable[[DocumentT], DocumentT], name: str, gesture: object = None
    ) -> None: ...


class Workspace(QWidget, Generic[DocumentT]):
    playback: Playback | None = None
    """What the Run menu drives, where there is a timeline."""

    first_on_stage: tuple[str, ...] = ()
    """The `stage_panels` that are on view when presenting begins."""

    def __init__(self, services: Services, store: Store[DocumentT]) -> None:
        super().__init__()
        self.services, self.store = services, store

    @property
    def document(self) -> DocumentT:
        return self.store.document

    def menu_actions(self) -> Sequence[Action]:
        """Its own entries, which are live only while it is in front."""
        return ()

    def figures(self) -> dict[str, QWidget]:
        """What can be exported as a picture, by name."""
        return {}

    def stage_panels(self) -> dict[str, QWidget]:
        """What can be shown or hidden while presenting, by name."""
        return {}

    def present(self, chosen: Collection[str] | None) -> None:
        """Show only these panels; None is the ordinary window."""
        for name, panel in self.stage_panels().items():
            panel.setVisible(chosen is None or name in chosen)

    def chosen_folds(self) -> list[str]:
        """How the user has folded its panels, in words that `restore_folds` takes back."""
        return []

    def restore_folds(self, folds: Sequence[str]) -> None:
        """With no words, as suits the window's size."""

    def toggle_run(self) -> None:
        """What Space does."""
        if self.playback:
            self.playback.toggle()

    def edit(
        self, change: Callable[[DocumentT], DocumentT], name: str, gesture: object = None
    ) -> None:
        """Make one undoable change; one that the document refuses becomes a message."""
        try:
            changed = change(self.document)
        except ValueError as error:
            self.refresh()
            self.services.notices.post(error_notice(error))
        else:
            self.store.edit(changed, name, gesture)

    def refresh(self) -> None:
        """Show the document as it is now."""
        raise NotImplementedError

    def open_document(self, document: DocumentT, title: str, *, as_scratch: bool = False) -> bool:
        if not may_leave_scratch(self, self.store):
            return False
        self.store.open(document, title, as_scratch=as_scratch)
        return True

    def examples_button(self, examples: Mapping[str, Example[DocumentT]]) -> QPushButton:
        made = describe(QPushButton("Examples"), "Examples", "Open a set that is ready to run.")
        menu = QMenu(made, toolTipsVisible=True)
        for example in examples.values():
            entry = menu.addAction(example.title)
            entry.setToolTip(tooltip_text(example.tip))
            entry.triggered.connect(
                lambda _=False, chosen=example: self.open_document(chosen.load(), chosen.title)
            )
        made.setMenu(menu)
        return made
