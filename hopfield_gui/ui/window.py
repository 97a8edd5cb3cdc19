"""The shell: tabs, menus and messages around the workspaces."""

from collections.abc import Callable
from dataclasses import replace
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QStackedWidget, QTabBar

from hopfield_gui.document.project import Project
from hopfield_gui.ui.actions import Action, Menus
from hopfield_gui.ui.controls import GAP, STRETCH, column, describe, holder, icon_button, row
from hopfield_gui.ui.files.menu import FileMenu
from hopfield_gui.ui.files.profile import Profile
from hopfield_gui.ui.jobs import JobRunner
from hopfield_gui.ui.notices import NoticeBar, error_notice
from hopfield_gui.ui.scratch import ScratchBar
from hopfield_gui.ui.views.playback import Playback
from hopfield_gui.ui.workspace import Services, Workspace

# Named, not imported: a workspace costs nothing until its tab is opened.
WORKSPACES = {
    "Recall": "hopfield_gui.ui.recall.workspace:RecallWorkspace",
    "Pairs": "hopfield_gui.ui.pairs.workspace:PairsWorkspace",
    "Experiments": "hopfield_gui.ui.experiments.workspace:ExperimentsWorkspace",
}


class Window(QMainWindow):
    def __init__(self, profile: Profile | None = None) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.profile = profile or Profile()
        self.project = Project()
        self.runner = JobRunner(self)
        self.runner.failed.connect(self.report_error)
        self.notices = NoticeBar()
        self.scratch_bar = ScratchBar()
        self._services = Services(self.project, self.runner, self.notices, self.go_to)
        self._workspaces: dict[str, Workspace[Any]] = {}
        self._pages = QStackedWidget()
        self.files = FileMenu(self)

        self.tabs = describe(QTabBar(expanding=False), "Workspaces", "")
        for name in WORKSPACES:
            self.tabs.addTab(name)
        self.tabs.setUsesScrollButtons(False)
        self.undo_button = icon_button("undo", "Undo", "take back the last change.", self._undo)
        self.redo_button = icon_button("redo", "Redo", "make that change again.", self._redo)
        top = row(self.tabs, self.scratch_bar, self.notices, STRETCH)
        top.setStretchFactor(self.scratch_bar, 200)
        top.setStretchFactor(self.notices, 300)
        top.addLayout(self.files.corner)
        top.addLayout(row(self.undo_button, self.redo_button, gap=0))
        page = column(top, self.files.strip, self._pages, grow=self._pages)
        page.setContentsMargins(GAP + 2, 0, GAP + 2, GAP + 2)
        self.setCentralWidget(holder(page))

        self.menus = Menus(self)
        self._show_tab()
        self.menus.add(*self._actions())
        self.files.add_to(self.menus)
        self.menus.add(*self._actions_of(self.current))
        self.tabs.currentChanged.connect(self._show_tab)

    @property
    def current(self) -> Workspace[Any]:
        return self.workspace(self.tabs.tabText(self.tabs.currentIndex()))

    def workspace(self, name: str) -> Workspace[Any]:
        if name not in self._workspaces:
            made: Workspace[Any] = resolve_name(WORKSPACES[name])(self._services)
            self._workspaces[name] = made
            self._pages.addWidget(made)
            made.store.listen(self._refresh)
            if self.menus.items:
                self.menus.add(*self._actions_of(made))
        return self._workspaces[name]

    def go_to(self, name: str) -> Workspace[Any]:
        self.tabs.setCurrentIndex(list(WORKSPACES).index(name))
        return self.current

    def report_error(self, error: BaseException) -> None:
        self.notices.post(error_notice(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Space always runs and pauses, so Enter presses the button that has the focus.
        focused = self.focusWidget()
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and isinstance(focused, QAbstractButton):
            focused.animateClick()
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.files.importer.consider_drag(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.files.importer.take_drop(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.files.exporter.offer_figure_at(event.globalPos())

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.projects.may_close():
            event.ignore()
            return
        for workspace in self._workspaces.values():
            if workspace.playback:
                workspace.playback.pause()
        self.runner.close()
        super().closeEvent(event)

    def _show_tab(self) -> None:
        current = self.current
        self._pages.setCurrentWidget(current)
        self._refresh()

    def _refresh(self) -> None:
        store = self.current.store
        self.scratch_bar.show_store(store)
        self.undo_button.setEnabled(store.undo_name is not None)
        self.redo_button.setEnabled(store.redo_name is not None)
        self.menus.refresh()

    def _undo(self) -> None:
        self.current.store.undo()

    def _redo(self) -> None:
        self.current.store.redo()

    def _actions_of(self, workspace: Workspace[Any]) -> list[list[Action]]:
        def in_front(action: Action) -> Action:
            return replace(action, enabled=lambda: self.current is workspace and action.enabled())

        return [[in_front(action) for action in workspace.menu_actions()]]

    def _actions(self) -> list[list[Action]]:
        def transport(text: str, key: str, move: Callable[[Playback], None]) -> Action:
            return Action(
                "Run",
                text,
                lambda: move(playback) if (playback := self.current.playback) else None,
                (key,),
                enabled=lambda: self.current.playback is not None,
            )

        def tab(number: int, name: str) -> Action:
            return Action("View", name, lambda: self.go_to(name), (f"Ctrl+{number}",))

        return [
            [
                Action(
                    "Edit",
                    "Undo",
                    self._undo,
                    ("Ctrl+Z",),
                    enabled=lambda: self.current.store.undo_name is not None,
                    current_text=lambda: _named("Undo", self.current.store.undo_name),
                ),
                Action(
                    "Edit",
                    "Redo",
                    self._redo,
                    ("Ctrl+Shift+Z", "Ctrl+Y"),
                    enabled=lambda: self.current.store.redo_name is not None,
                    current_text=lambda: _named("Redo", self.current.store.redo_name),
                ),
            ],
            [
                Action("Run", "Run or pause", lambda: self.current.toggle_run(), ("Space",)),
                transport("Step forward", ".", lambda playback: playback.step(1)),
                transport("Step back", ",", lambda playback: playback.step(-1)),
                transport("Reset", "Home", lambda playback: playback.go_to(0)),
                transport("Skip to the end", "End", Playback.skip_to_end),
            ],
            [tab(number, name) for number, name in enumerate(WORKSPACES, 1)],
        ]


def _named(verb: str, edit: str | None) -> str:
    return f"{verb}: {edit}" if edit else verb
