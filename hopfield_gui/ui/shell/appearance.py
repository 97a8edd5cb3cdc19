"""The theme and the window's layout: chosen, remembered and reset."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from hopfield_gui.ui import theme
from hopfield_gui.ui.actions import Action

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

SMALLEST_START = QSize(1280, 720)
_FRAME = QSize(8, 40)
"""Room for the title bar and borders, which are not known until the window is shown."""
_THEMES = {"system": "Theme: as the system", "light": "Theme: light", "dark": "Theme: dark"}


class Appearance(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self._mark_scale = 1.0
        self.choice = str(window.profile.settings().value("theme", "system"))
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def actions(self) -> list[Action]:
        def chosen(name: str) -> bool:
            return name == self.choice

        themes = [
            Action("View", text, partial(self.choose, name), checked=partial(chosen, name))
            for name, text in _THEMES.items()
        ]
        return [*themes, Action("View", "Reset the layout", self.reset_layout)]

    def choose(self, name: str) -> None:
        self.choice = name
        self._window.profile.settings().setValue("theme", name)
        self._apply()

    def scale_marks(self, scale: float) -> None:
        self._mark_scale = scale
        self._apply()

    def restore_layout(self) -> None:
        settings = self._window.profile.settings()
        geometry = settings.value("geometry")
        if not (isinstance(geometry, QByteArray) and self._window.restoreGeometry(geometry)):
            self._fit_screen()
        if folds := settings.value("unfolded"):
            self._window.workspace("Recall").restore_folds(str(folds).split())

    def save_layout(self) -> None:
        settings = self._window.profile.settings()
        presenter = self._window.presenter
        geometry = presenter.usual_geometry if presenter.active else self._window.saveGeometry()
        settings.setValue("geometry", geometry)
        settings.setValue("unfolded", " ".join(self._window.workspace("Recall").chosen_folds()))

    def reset_layout(self) -> None:
        window = self._window
        window.presenter.leave()
        window.presenter.forget_choices()
        window.workspace("Recall").restore_folds([])
        window.setWindowState(Qt.WindowState.WindowNoState)
        self._fit_screen()

    def _fit_screen(self) -> None:
        room = self._window.screen().availableSize()
        size = (room * 0.85).expandedTo(SMALLEST_START).boundedTo(room - _FRAME)
        self._window.resize(size)

    def _apply(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        wanted = theme.THEMES.get(self.choice) or theme.system_theme()
        wanted = replace(wanted, mark_scale=self._mark_scale)
        if wanted != theme.current_theme() or not app.styleSheet():
            theme.apply_theme(app, wanted)
