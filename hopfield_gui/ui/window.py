"""The shell: tabs, menus and messages around the workspaces."""

from dataclasses import replace
from functools import cached_property
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QLayout,
    QMainWindow,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QTabBar,
)

from hopfield_gui.document.project import Project
from hopfield_gui.ui.actions import Action, Menus
from hopfield_gui.ui.controls import (
    ENTER,
    GAP,
    STRETCH,
    button,
    column,
    describe,
    holder,
    icon_button,
    rest_after_menu,
    row,
    toggle,
)
from hopfield_gui.ui.files.menu import FileMenu
from hopfield_gui.ui.files.profile import Profile
from hopfield_gui.ui.icons import icon
from hopfield_gui.ui.jobs import JobRunner
from hopfield_gui.ui.notices import NoticeBar, error_notice
from hopfield_gui.ui.scratch import ScratchBar
from hopfield_gui.ui.shell.appearance import Appearance
from hopfield_gui.ui.shell.commands import window_actions
from hopfield_gui.ui.shell.presenting import Presenter
from hopfield_gui.ui.workspace import Services, Workspace

if TYPE_CHECKING:
    from hopfield_gui.ui.lessons.panel import LessonPanel
    from hopfield_gui.ui.shell.help import HelpWindow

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
        self.setWindowIcon(icon("app", ""))
        self.profile = profile or Profile()
        self.appearance = Appearance(self)
        self.presenter = Presenter(self)
        self.project = Project()
        self.runner = JobRunner(self)
        self.runner.failed.connect(self.report_error)
        self.notices = NoticeBar()
        self.scratch_bar = ScratchBar(self._leave_lesson)
        self._services = Services(self.project, self.runner, self.notices, self.go_to)
        self._workspaces: dict[str, Workspace[Any]] = {}
        self._pages = QStackedWidget()
        self.files = FileMenu(self)

        self.tabs = describe(QTabBar(expanding=False), "Workspaces", "")
        for name in WORKSPACES:
            self.tabs.addTab(name)
        self.tabs.setUsesScrollButtons(False)
        self.undo_button = icon_button("undo", "Undo", "take back the last change.", self.undo)
        self.redo_button = icon_button("redo", "Redo", "make that change again.", self.redo)
        top = row(self.tabs, self.scratch_bar, self.notices, STRETCH)
        top.setStretchFactor(self.scratch_bar, 200)
        top.setStretchFactor(self.notices, 300)
        self.lessons_button = toggle(
            "Lessons", "Short guided lessons that use the real program.", self.show_lessons
        )
        self.present_button = button(
            "Present",
            "Full screen, with large type and only the chosen panels (F11).",
            self.presenter.enter,
        )
        self._offstage = holder(
            row(
                self.files.corner,
                row(self.undo_button, self.redo_button, gap=0),
                self.present_button,
            )
        )
        for part in (self.lessons_button, self._offstage, self.presenter.bar):
            top.addWidget(part)
        self._body = row(self._pages, grow=self._pages)
        page = column(top, self.files.strip, self._body, grow=self._body)
        page.setContentsMargins(GAP + 2, 0, GAP + 2, GAP + 2)
        self.page = holder(page)
        self.setCentralWidget(self.page)

        self.menus = Menus(self)
        self._show_tab()
        self.menus.add(*window_actions(self))
        self.files.add_to(self.menus)
        self.menus.add(self._actions_of(self.current))
        self.tabs.currentChanged.connect(self._show_tab)

    @property
    def current_name(self) -> str:
        return self.tabs.tabText(self.tabs.currentIndex())

    @property
    def current(self) -> Workspace[Any]:
        return self.workspace(self.current_name)

    @cached_property
    def lessons(self) -> "LessonPanel":
        from hopfield_gui.ui.lessons.panel import LessonPanel

        made = LessonPanel(self)
        made.closed.connect(lambda: self.show_lessons(False))
        self._body.addWidget(made)
        return made

    @cached_property
    def help(self) -> "HelpWindow":
        from hopfield_gui.ui.shell.help import HelpWindow

        return HelpWindow(self)

    def workspace(self, name: str) -> Workspace[Any]:
        if name not in self._workspaces:
            made: Workspace[Any] = resolve_name(WORKSPACES[name])(self._services)
            self._workspaces[name] = made
            made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self._pages.addWidget(made)
            made.store.listen(self._refresh)
            for opener in filter(QPushButton.menu, made.findChildren(QPushButton)):
                rest_after_menu(opener)
            if self.menus.items:
                self.menus.add(self._actions_of(made))
        return self._workspaces[name]

    def go_to(self, name: str) -> Workspace[Any]:
        self.tabs.setCurrentIndex(list(WORKSPACES).index(name))
        return self.current

    def show_lessons(self, shown: bool) -> None:
        self.lessons_button.setChecked(shown)
        self.lessons.set_wide(self.presenter.active)
        self.lessons.setVisible(shown)
        self.lessons.take_focus()
        self._refresh()
        self.presenter.make_room()

    def turn_page(self, direction: int) -> None:
        """A clicker goes through the lessons if they are open, and otherwise through the run."""
        if self.lessons_button.isChecked():
            self.lessons.advance(direction)
        elif self.current.playback:
            self.current.playback.step(direction)
        elif direction > 0:
            self.current.toggle_run()

    def dress_for_stage(self, presenting: bool) -> None:
        self.menuBar().setVisible(not presenting)
        self._offstage.setVisible(not presenting)
        flow = QBoxLayout.Direction
        self._body.setDirection(flow.BottomToTop if presenting else flow.LeftToRight)
        if self.lessons_button.isChecked():
            self.lessons.set_wide(presenting)
        for workspace in self._workspaces.values():
            workspace.present(None)
            # Behind another tab, its layouts would keep the sizes of the old type until shown.
            for layout in reversed(workspace.findChildren(QLayout)):
                layout.activate()
        self._refresh()

    def report_error(self, error: BaseException) -> None:
        self.notices.post(error_notice(error))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Space always runs and pauses, so Enter presses the button that has the focus.
        focused = self.focusWidget()
        entered = event.key() in ENTER
        if entered and isinstance(focused, QAbstractButton):
            focused.animateClick()
        elif event.key() == Qt.Key.Key_Escape:
            self.presenter.leave()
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
        self.appearance.save_layout()
        self.presenter.leave()
        for workspace in self._workspaces.values():
            if workspace.playback:
                workspace.playback.pause()
        self.runner.close()
        super().closeEvent(event)

    def _in_lesson(self) -> bool:
        return self.lessons_button.isChecked() and self.lessons.active

    def _leave_lesson(self) -> bool:
        if in_lesson := self._in_lesson():
            self.lessons.leave()
        return in_lesson

    def _show_tab(self) -> None:
        current = self.current
        # A stack is as large as its largest page, unless it is told to ignore those behind.
        for workspace in self._workspaces.values():
            policy = (
                QSizePolicy.Policy.Preferred if workspace is current else QSizePolicy.Policy.Ignored
            )
            workspace.setSizePolicy(policy, policy)
        self._pages.setCurrentWidget(current)
        self.presenter.make_room()
        self._refresh()

    def _refresh(self) -> None:
        store = self.current.store
        # Before an audience, the lesson's own buttons are enough.
        wanted = not (self.presenter.active and self.lessons_button.isChecked())
        self.scratch_bar.show_store(store, wanted=wanted)
        self.undo_button.setEnabled(store.undo_name is not None)
        self.redo_button.setEnabled(store.redo_name is not None)
        self.menus.refresh()

    def undo(self) -> None:
        self.current.store.undo()

    def redo(self) -> None:
        self.current.store.redo()

    def _actions_of(self, workspace: Workspace[Any]) -> list[Action]:
        def in_front(action: Action) -> Action:
            return replace(action, enabled=lambda: self.current is workspace and action.enabled())

        return [in_front(action) for action in workspace.menu_actions()]
