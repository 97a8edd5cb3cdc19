"""The File menu and the window's title. What its entries do is imported when first asked for."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu

from hopfield_gui.ui.actions import Action, Menus
from hopfield_gui.ui.controls import column, fresh_menu, row, toggle

if TYPE_CHECKING:
    from hopfield_gui.ui.files.exporter import Exporter
    from hopfield_gui.ui.files.importer import Importer
    from hopfield_gui.ui.files.notes import NotesPanel
    from hopfield_gui.ui.files.projects import Projects
    from hopfield_gui.ui.files.recovery import Recovery
    from hopfield_gui.ui.files.tasks import Tasks
    from hopfield_gui.ui.window import Window

_NOTES_TIP = "Write notes that are saved with the project, and shown to whoever opens it."


class FileMenu:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.notes_button = toggle("Notes", _NOTES_TIP, self.show_notes)
        self.corner = row(self.notes_button)
        """Beside the tabs."""
        self.strip = column()
        """Under the tabs."""
        window.project.listen(self._follow_project)
        self._follow_project()

    @cached_property
    def tasks(self) -> "Tasks":
        from hopfield_gui.ui.files.tasks import Tasks

        made = Tasks(self._window.runner)
        self.corner.insertWidget(0, made)
        return made

    @cached_property
    def projects(self) -> "Projects":
        from hopfield_gui.ui.files.projects import Projects

        return Projects(self._window)

    @cached_property
    def recovery(self) -> "Recovery":
        from hopfield_gui.ui.files.recovery import Recovery

        return Recovery(self._window)

    @cached_property
    def importer(self) -> "Importer":
        from hopfield_gui.ui.files.importer import Importer

        return Importer(self._window)

    @cached_property
    def exporter(self) -> "Exporter":
        from hopfield_gui.ui.files.exporter import Exporter

        return Exporter(self._window)

    @cached_property
    def notes(self) -> "NotesPanel":
        from hopfield_gui.ui.files.notes import NotesPanel

        made = NotesPanel(self._window.project, lambda: self.show_notes(False))
        self.strip.addWidget(made)
        return made

    def begin(self, paths: Sequence[Path]) -> None:
        """Offer back what a crash left, open the command line's files, and keep work from now."""

        def open_the_rest() -> None:
            recovered = self._window.project.path
            if rest := [path for path in paths if path.absolute() != recovered]:
                self.open_paths(rest)

        self.recovery.offer(open_the_rest)

    def open_paths(self, paths: Sequence[Path], *, preview: bool = True) -> None:
        """Open the first project among them, and import the others."""
        from hopfield_gui.files.project import SUFFIX

        project = next((path for path in paths if path.suffix.lower() == SUFFIX), None)

        def import_the_rest() -> None:
            if rest := [path for path in paths if path != project]:
                self.importer.import_paths(rest, preview=preview)

        if project:
            self.projects.open(project, import_the_rest)
        else:
            import_the_rest()

    def show_notes(self, shown: bool, *, focus: bool = True) -> None:
        if shown or not self.strip.isEmpty():
            self.notes.setVisible(shown)
        self.notes_button.setChecked(shown)
        if shown and focus:
            self.notes.editor.setFocus()

    def add_to(self, menus: Menus) -> None:
        file_menu = menus.menu("File")

        def entry(text: str, run: Callable[[], object], key: str = "", tip: str = "") -> Action:
            return Action("File", text, run, (key,) if key else (), tip)

        def submenu(title: str, fill: Callable[[QMenu], object]) -> None:
            menu = fresh_menu(file_menu, fill, title)
            menu.setToolTipsVisible(True)
            file_menu.addMenu(menu)

        menus.add(
            [
                entry("&New project", lambda: self.projects.new(), "Ctrl+N"),
                entry("&Open project…", lambda: self.projects.choose(), "Ctrl+O"),
            ]
        )
        submenu("Open &recent", lambda menu: self.projects.list_recent(menu))
        leave = entry("&Quit", self._window.close, "Ctrl+Q")
        menus.add(
            [
                entry("&Save", lambda: self.projects.save(), "Ctrl+S"),
                entry("Save &as…", lambda: self.projects.save_as(), "Ctrl+Shift+S"),
                entry("No&tes", self.notes_button.click, "Ctrl+Shift+N", _NOTES_TIP),
                entry(
                    "Reco&ver unsaved work…",
                    lambda: self.recovery.offer(),
                    tip="Bring back work that was open when the program last ended abruptly.",
                ),
            ],
            [
                entry(
                    "&Import patterns…",
                    lambda: self.importer.choose_files(),
                    "Ctrl+I",
                    "From pictures, text grids, tables or arrays. You can also drop files on the "
                    "window.",
                ),
                entry("Import a &folder…", lambda: self.importer.choose_folder(), "Ctrl+Shift+I"),
                Action(
                    "Edit",
                    "Paste as patterns…",
                    lambda: self.importer.paste(),
                    ("Ctrl+V",),
                    "A picture, a text grid, or cells from a spreadsheet.",
                ),
            ],
        )
        submenu("&Export", lambda menu: self.exporter.fill(menu))
        menus.add([leave])
        # Workspaces add entries of their own as they open, and Quit stays last.
        last = file_menu.actions()[-2:]
        file_menu.aboutToShow.connect(lambda: file_menu.addActions(last))

    def _follow_project(self) -> None:
        project = self._window.project
        # Qt puts the modified mark in place of [*], and shows a doubled one as it is.
        name = project.path.stem.replace("[*]", "[*][*]") if project.path else "Untitled"
        self._window.setWindowTitle(f"{name}[*] – hopfield-gui")
        self._window.setWindowModified(project.modified)
