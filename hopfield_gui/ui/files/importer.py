"""Patterns on their way in: from a chooser, a drop, the clipboard or the command line."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog

from hopfield_gui.files.errors import FileError
from hopfield_gui.files.reading import EXPLAINED_SUFFIXES, READ_SUFFIXES, read_data, read_sources
from hopfield_gui.files.source import Progress, Source
from hopfield_gui.memory.wording import counted
from hopfield_gui.ui.files.dialogs import choose_to_read
from hopfield_gui.ui.files.import_dialog import ImportDialog
from hopfield_gui.ui.files.import_plan import Choices, Into, Plan, plan_import, workspace_of
from hopfield_gui.ui.notices import Notice
from hopfield_gui.ui.questions import Answer, Role, ask

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

Found = tuple[list[Source], list[FileError]]

_NAMED_IN_NOTICE, _NAMED_IN_LIST = 1, 20


class Importer:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def choose_files(self) -> None:
        many = QFileDialog.FileMode.ExistingFiles
        kinds = {"Patterns": (*READ_SUFFIXES, *EXPLAINED_SUFFIXES)}
        choose_to_read(self._window, "Import patterns", many, kinds, self.import_paths)

    def choose_folder(self) -> None:
        folder = QFileDialog.FileMode.Directory
        choose_to_read(self._window, "Import a folder", folder, {}, self.import_paths)

    def import_paths(self, paths: Sequence[Path], *, preview: bool = True) -> None:
        self._read(lambda progress: read_sources(paths, progress), preview=preview)

    def paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and _is_usable(data):
            self._take(data)
        else:
            text = "There is nothing to paste. Copy a picture, a text grid or some cells first."
            self._window.notices.post(Notice("import", text))

    def consider_drag(self, event: QDragEnterEvent) -> None:
        if _is_usable(event.mimeData()) and event.source() is None:
            _accept_as_copy(event)

    def take_drop(self, event: QDropEvent) -> None:
        _accept_as_copy(event)
        self._take(event.mimeData())

    def _take(self, data: QMimeData) -> None:
        # A spreadsheet offers a picture of its cells too, and a browser a picture's address.
        text = data.text()
        if paths := _paths(data):
            self._window.files.open_paths(paths)
        elif data.hasImage() and "\t" not in text and "\n" not in text.strip():
            image = QImage(data.imageData())
            self._read(lambda progress: ([_read_image(image, progress)], []))
        else:
            self._read(lambda progress: ([read_data(text, "Pasted", progress)], []))

    def _read(self, read: Callable[[Progress], Found], *, preview: bool = True) -> None:
        window, choices = self._window, Choices(self._likely_place())

        def show(found: Found) -> None:
            sources, errors = found
            if sources and preview:
                dialog = ImportDialog(window, sources, errors, choices)
                dialog.confirmed.connect(lambda plan: self._carry_out(plan, errors))
                dialog.open()
            elif sources:
                sheet = window.project.store(workspace_of(choices.into)).desk.shown
                window.files.tasks.start(
                    "Importing",
                    lambda progress: plan_import(sources, sheet, choices, progress),
                    lambda plan: self._carry_out(plan, errors),
                )
            else:
                self._report(errors)

        window.files.tasks.start("Reading", read, show)

    def _likely_place(self) -> Into:
        """In Pairs, the targets if inputs are waiting for theirs."""
        if self._window.files.projects.workspace != "pairs":
            return "patterns"
        pairs = self._window.project.pairs.document
        inputs, targets = (
            sum(pattern.picture.has_ink for pattern in side.items)
            for side in (pairs.inputs, pairs.targets)
        )
        return "targets" if targets < inputs else "inputs"

    def _carry_out(self, plan: Plan, errors: Sequence[FileError]) -> None:
        errors = [*errors, *plan.errors]
        if plan.obstacle:
            self._report(errors or [FileError(plan.obstacle)])
            return
        name, count = workspace_of(plan.choices.into), len(plan.incoming.items)
        store = self._window.project.store(name)
        step = f"Import {counted(count, 'pattern')}"
        if plan.choices.adding:
            store.edit(plan.apply(store.document), step)
        else:
            store.replace_shown(plan.apply(store.document), "Imported patterns", step)
        self._window.go_to(name.capitalize())
        summary = f"Imported {counted(count, 'pattern')}."
        if errors:
            self._report(errors, f"{summary} Left out ")
        else:
            self._window.notices.post(Notice("import", summary))

    def _report(self, errors: Sequence[FileError], opening: str = "Could not import ") -> None:
        window, lines = self._window, [error.briefly() for error in errors]
        text = opening + "; ".join(_first(lines, _NAMED_IN_NOTICE)) + "."
        window.runner.failed.emit(FileError(text))
        if len(lines) > _NAMED_IN_NOTICE:
            listing = "\n".join(_first(lines, _NAMED_IN_LIST))
            show = partial(ask, window, listing, Answer("Close", Role.RejectRole))
            window.notices.post(Notice("error", text, True, "List them", show))


def _first(lines: list[str], most: int) -> list[str]:
    more = len(lines[most:])
    return lines[:most] + [f"and {counted(more, 'more file')}"] * (more > 0)


def _accept_as_copy(event: QDropEvent) -> None:
    """If it were taken as a move, the program that it came from would delete it."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()


def _paths(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def _is_usable(data: QMimeData) -> bool:
    return bool(_paths(data)) or data.hasImage() or (data.hasText() and not data.hasUrls())


def _read_image(image: QImage, progress: Progress) -> Source:
    """Through the reader of picture files, so that both are treated alike."""
    buffer = QBuffer()
    # At this quality a PNG is hardly compressed, which is quick.
    image.save(buffer, "PNG", 85)  # type: ignore[call-overload]
    return read_data(bytes(buffer.data().data()), "Pasted.png", progress)
