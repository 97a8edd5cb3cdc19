"""The Export menu, and the menu of a figure that is right-clicked."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from hopfield_gui.files.writing import output_paths
from hopfield_gui.ui.controls import literal_text
from hopfield_gui.ui.files.dialogs import choose_to_write, unless_it_exists
from hopfield_gui.ui.files.exportable import Export, pairs_exports, recall_exports
from hopfield_gui.ui.notices import Notice
from hopfield_gui.ui.views.export import export_picture, picture_of

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

_EXPORTS: dict[str, Callable[[Any], Iterable[Export]]] = {
    "recall": recall_exports,
    "pairs": pairs_exports,
}
_PICTURES = {".png": "PNG picture", ".svg": "SVG drawing", ".pdf": "PDF drawing"}


class Exporter:
    def __init__(self, window: "Window") -> None:
        self._window = window

    def fill(self, menu: QMenu) -> None:
        window = self._window
        if exports := _EXPORTS.get(window.files.projects.workspace):
            for export in exports(window.current):
                _add(menu, f"{export.title}…", partial(self._choose, export))
        menu.addSeparator()
        figures = window.current.figures()
        if len(figures) == 1:
            self._offer(menu, "the", *next(iter(figures.items())))
            return
        for title, use in (("Save a figure", self._save), ("Copy a figure", self._copy)):
            submenu = QMenu(title, menu)
            # Clearing a menu deletes its entries, but not the menus behind them.
            entry = menu.addAction(title)
            entry.setMenu(submenu)
            entry.destroyed.connect(submenu.deleteLater)
            for name, figure in figures.items():
                _add(submenu, name + "…" * (use == self._save), partial(use, name, figure))

    def offer_figure_at(self, place: QPoint) -> None:
        under = self._window.childAt(self._window.mapFromGlobal(place))
        for name, figure in self._window.current.figures().items():
            if under and figure.isAncestorOf(under):
                menu = QMenu(self._window)
                menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
                self._offer(menu, "this", name, figure)
                menu.popup(place)

    def _offer(self, menu: QMenu, which: str, name: str, figure: QWidget) -> None:
        _add(menu, f"Copy {which} figure", partial(self._copy, name, figure))
        _add(menu, f"Save {which} figure…", partial(self._save, name, figure))

    def _choose(self, export: Export) -> None:
        window = self._window
        if export.obstacle:
            window.report_error(ValueError(f"Cannot export: {export.obstacle.rstrip('.')}."))
            return

        def write(path: Path, paths: list[Path]) -> None:
            names = paths[0].name + f" to {paths[-1].name}" * (len(paths) > 1)
            work = partial(export.write, path)
            window.files.tasks.start(
                "Exporting", work, lambda _: self._tell(f"Exported {names}."), aside=True
            )

        def check(path: Path) -> None:
            paths = output_paths(path, export.pictures) if export.pictures > 1 else [path]
            # The chooser has asked about the name that was typed, but not about numbered ones.
            unasked = [numbered for numbered in paths if numbered != path]
            unless_it_exists(window, unasked, partial(write, path, paths))

        choose_to_write(window, f"Export: {export.title}", export.stem, export.forms, check)

    def _save(self, name: str, figure: QWidget) -> None:
        def write(path: Path) -> None:
            try:
                export_picture(figure, path)
            except OSError as error:
                self._window.report_error(error)
            else:
                self._tell(f"Exported {path.name}.")

        choose_to_write(self._window, f"Export: {name}", name.lower(), _PICTURES, write)

    def _copy(self, name: str, figure: QWidget) -> None:
        QGuiApplication.clipboard().setImage(picture_of(figure))
        self._tell(f"Copied “{name}” as a picture.")

    def _tell(self, text: str) -> None:
        self._window.notices.post(Notice("exported", text))


def _add(menu: QMenu, text: str, run: Callable[[], object]) -> None:
    menu.addAction(literal_text(text)).triggered.connect(lambda: run())
