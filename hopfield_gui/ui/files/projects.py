"""New, Open, Save and closing, and the question that comes before any of them loses work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QAbstractSpinBox, QFileDialog, QLineEdit, QMenu

from hopfield_gui.document.project import Snapshot
from hopfield_gui.document.project_file import ProjectFile, load_project, save_project
from hopfield_gui.files.project import SUFFIX
from hopfield_gui.ui.controls import literal_text, tooltip_text
from hopfield_gui.ui.files.dialogs import choose_to_read, choose_to_write
from hopfield_gui.ui.notices import Notice
from hopfield_gui.ui.questions import CANCEL, Answer, Role, ask

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

Then = Callable[[], object]

_KIND = "hopfield-gui projects"
_RECENT = "files/recent"
_MOST_RECENT = 10


def _nothing() -> None:
    """For when nothing follows."""


class Projects:
    def __init__(self, window: "Window") -> None:
        self._window, self._project, self._tasks = window, window.project, window.files.tasks
        self._agreed_to_close = False

    def new(self) -> None:
        self.secure(lambda: self.show(ProjectFile(Snapshot.for_drawing()), None))

    def choose(self) -> None:
        one = QFileDialog.FileMode.ExistingFile
        kinds = {_KIND: [SUFFIX]}
        choose_to_read(self._window, "Open a project", one, kinds, self._window.files.open_paths)

    def open(self, path: Path, then: Then = _nothing) -> None:
        """It is read before anything is asked, so a bad file disturbs nothing."""
        path = path.absolute()

        def show(loaded: ProjectFile) -> None:
            self.show(loaded, path)
            self._remember(path)
            then()

        def ask_and_show(loaded: ProjectFile) -> None:
            # Saving first may write the very file that was just read.
            again = partial(self.open, path, then)
            self.secure(lambda: show(loaded), after_saving=again)

        self._tasks.start("Opening", lambda _: load_project(path), ask_and_show)

    def show(self, loaded: ProjectFile, path: Path | None, *, recovered: bool = False) -> None:
        window = self._window
        window.notices.dismiss()
        self._project.start_over(loaded.snapshot, path, recovered=recovered)
        window.go_to(loaded.workspace.capitalize())
        window.files.show_notes(bool(self._project.notes.strip()), focus=False)

    def save(self, then: Then = _nothing) -> None:
        if self._project.path:
            self.save_to(self._project.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = _nothing) -> None:
        stem = self._project.path.stem if self._project.path else "Untitled"
        save = partial(self.save_to, then=then)
        choose_to_write(self._window, "Save the project", stem, {SUFFIX: _KIND}, save)

    def save_to(self, path: Path, then: Then = _nothing) -> None:
        self._finish_typing()
        snapshot = self._project.prepare_to_save()
        contents = ProjectFile(snapshot, self.workspace)

        def saved(_: None) -> None:
            self._project.mark_saved(snapshot, path)
            self._remember(path)
            front = [f"“{desk.scratch.title}”" for desk in snapshot.desks.values() if desk.scratch]
            both = f", with {' and '.join(front)} in front of your own work" if front else ""
            self._window.notices.post(Notice("saved", f"Saved {path.name}{both}."))
            then()

        self._tasks.start(
            "Saving", lambda _: save_project(path, contents), saved, cancellable=False
        )

    @property
    def workspace(self) -> str:
        """The one in front, as a project file names it."""
        return self._window.current_name.lower()

    def secure(self, then: Then, after_saving: Then | None = None) -> None:
        """Go on once nothing would be lost, or the user has agreed to lose it."""

        def check() -> None:
            self._finish_typing()
            if not self._project.modified:
                then()
                return
            # The user may draw on while it is being saved, so the check is made again.
            save = partial(self.save, after_saving or partial(self.secure, then))
            ask(
                self._window,
                self._question(),
                Answer("Save", Role.AcceptRole, save),
                Answer("Discard", Role.DestructiveRole, then),
                CANCEL,
            )

        self._tasks.when_idle(check)

    def may_close(self) -> bool:
        """If not, the window is closed again once the files are written or the user agrees."""
        self._finish_typing()
        if self._agreed_to_close or not (self._tasks.busy or self._project.modified):
            self._window.files.recovery.close()
            return True
        self.secure(self._close)
        return False

    def list_recent(self, menu: QMenu) -> None:
        for path in (recent := self._recent()):
            entry = menu.addAction(literal_text(f"{path.name}  –  {path.parent.name}"))
            entry.setToolTip(tooltip_text(str(path)))
            entry.triggered.connect(lambda _=False, path=path: self.open(path))
        menu.addSeparator()
        clear = menu.addAction("Clear this list" if recent else "No recent projects")
        clear.setEnabled(bool(recent))
        clear.triggered.connect(lambda: self._window.profile.settings().remove(_RECENT))

    def _close(self) -> None:
        self._agreed_to_close = True
        self._window.close()

    def _question(self) -> str:
        path = self._project.path
        question = f"Save your changes to {path.name}?" if path else "Save your work?"
        for name, desk in self._project.snapshot().desks.items():
            if desk.scratch and desk.scratch.holds_work:
                question += f"\nThat includes “{desk.scratch.title}”, in {name.capitalize()}."
            elif desk.scratch and desk.mine.holds_work:
                question += f"\nIn {name.capitalize()}, yours is behind “{desk.scratch.title}”."
        return question

    def _finish_typing(self) -> None:
        """A number or a name counts only once its box is left."""
        focused = self._window.focusWidget()
        if isinstance(focused, QAbstractSpinBox):
            focused.interpretText()
        elif isinstance(focused, QLineEdit):
            focused.clearFocus()

    def _recent(self) -> list[Path]:
        names = self._window.profile.settings().value(_RECENT, [], list)
        return [Path(str(name)) for name in names] if isinstance(names, list) else []

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path, *self._recent()]))[:_MOST_RECENT]
        self._window.profile.settings().setValue(_RECENT, list(map(str, paths)))
