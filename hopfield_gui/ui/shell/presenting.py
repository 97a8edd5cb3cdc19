"""Full screen, with large type, thick marks and only the chosen panels."""

from collections.abc import Mapping, Sequence
from functools import partial
from string import Template
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from hopfield_gui.files.bundled import resource_path
from hopfield_gui.ui.controls import button, describe, holder, menu_button, rest_after_menu, row

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

_LINES_ON_SCREEN = 43
_MARK_SCALE = 1.8
_SIZES = {"icon": 1.33, "mark": 1, "arrow": 0.75, "gallery": 13, "entry": 2.5}
"""For the style sheet, in multiples of the type's size."""


class Presenter(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.active = False
        self.usual_geometry = QByteArray()
        """The window's, from before it filled the screen."""
        self._usual_font = QFont()
        self._usual_state = Qt.WindowState.WindowNoState
        self._chosen: dict[str, set[str]] = {}
        """For each workspace, the panels that the user wants on view."""
        self._directed: dict[QWidget, bool] = {}
        """The panels that a lesson shows or hides, whatever the user had chosen."""
        self._favoured: list[QWidget] = []
        """The panels that are the last to give way, the most wanted at the end."""
        self._fitted = QSize()
        """The least size of the contents, when room was last made."""
        self._check = QTimer(self, singleShot=True, interval=50)
        self._check.timeout.connect(self._follow_contents)
        self.panels_button = menu_button(
            "Panels", "Choose what the audience sees.", self._list_panels
        )
        rest_after_menu(self.panels_button)
        self.leave_button = button("Leave", "Back to the ordinary window (F11).", self.leave)
        self.bar = describe(holder(row(self.panels_button, self.leave_button)), "Presenting", "")
        self.bar.hide()

    def toggle(self) -> None:
        if self.active:
            self.leave()
        else:
            self.enter()

    def enter(self) -> None:
        window = self._window
        self.active = True
        self._usual_font, self._usual_state = QApplication.font(), window.windowState()
        self.usual_geometry = window.saveGeometry()
        screen = window.screen().size()
        font = QFont(self._usual_font)
        # By the narrower side, so that what fits 1024×768 fits every projector.
        size = min(screen.height(), screen.width() * 3 // 4) / _LINES_ON_SCREEN
        font.setPixelSize(max(round(size), window.fontInfo().pixelSize()))
        # Or a panel too many would push the window past the screen before it could give way.
        window.setMinimumSize(1, 1)
        window.page.installEventFilter(self)
        self._dress(font, _MARK_SCALE, _stage_sheet(font.pixelSize()))
        window.showFullScreen()

    def leave(self) -> None:
        if self.active:
            self.active = False
            self._dress(self._usual_font, 1.0, "")
            self._window.page.removeEventFilter(self)
            self._excess()
            self._window.setMinimumSize(0, 0)
            self._window.setWindowState(self._usual_state)

    def forget_choices(self) -> None:
        self._chosen.clear()
        self._favoured.clear()

    def direct(self, panels: Mapping[QWidget, bool], favoured: Sequence[QWidget] = ()) -> None:
        """Show and hide these panels for a lesson's step. The user's own choice is kept."""
        self._directed, self._favoured = dict(panels), list(favoured)
        self.make_room()

    def choose(self, name: str, shown: bool) -> None:
        """A panel comes with the one that holds it, and goes with those that it holds."""
        panels, chosen = self._window.current.stage_panels(), self._choice()
        for other, panel in panels.items():
            if panel.isAncestorOf(panels[name]) if shown else panels[name].isAncestorOf(panel):
                if shown:
                    chosen.add(other)
                else:
                    chosen.discard(other)
                self._directed.pop(panel, None)
                self._favoured = [p for p in self._favoured if p is not panel] + [panel] * shown
        self.make_room()

    def make_room(self) -> None:
        """Show the chosen panels. If not all fit, some give way, but never the most wanted."""
        if not self.active:
            return
        workspace, chosen = self._window.current, self._choice()
        panels, favoured = workspace.stage_panels(), self._favoured
        shown = {name for name in panels if self._directed.get(panels[name], name in chosen)}
        rank = {panel: place for place, panel in enumerate(favoured)}
        order = [
            name
            for name in sorted(panels, key=lambda name: rank.get(panels[name], -1))
            if name in shown and not _nested(panels[name], favoured[-1:])
        ]

        def excess_with(names: set[str]) -> int:
            workspace.present(names)
            return self._excess()

        gone: list[str] = []
        while (excess := excess_with(shown - set(gone))) and order:
            gone.append(order.pop(0))
        # Some went to no purpose: a panel beside them was as tall, or one above them as wide.
        for name in gone[::-1]:
            if excess_with(shown - set(gone) | {name}) <= excess:
                gone.remove(name)
        excess_with(shown - set(gone))
        self._fitted = self._window.page.minimumSizeHint()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and not self._check.isActive():
            self._check.start()
        return False

    def _follow_contents(self) -> None:
        """As when a race's table or a lesson's longer text arrives, or a runner leaves."""
        if self.active:
            excess, size = self._excess(), self._window.page.minimumSizeHint()
            if (excess and size != self._fitted) or size.width() < self._fitted.width():
                self.make_room()
            self._fitted = self._window.page.minimumSizeHint()

    def _excess(self) -> int:
        """Pixels by which the window's contents exceed the screen."""
        # Each round carries a change one layout further up.
        for _ in range(4):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        over = self._window.page.minimumSizeHint() - self._window.screen().size()
        return max(over.width(), 0) + max(over.height(), 0)

    def _choice(self) -> set[str]:
        window = self._window
        return self._chosen.setdefault(window.current_name, set(window.current.first_on_stage))

    def _dress(self, font: QFont, mark_scale: float, sheet: str) -> None:
        window = self._window
        QApplication.setFont(font)
        window.setStyleSheet(sheet)
        # This sets the style sheet again, without which styled widgets keep their old font.
        window.appearance.scale_marks(mark_scale)
        self.bar.setVisible(self.active)
        window.dress_for_stage(self.active)
        self.make_room()

    def _list_panels(self, menu: QMenu) -> None:
        for name, panel in self._window.current.stage_panels().items():
            entry = menu.addAction(name)
            entry.setCheckable(True)
            entry.setChecked(panel.isVisible())
            entry.toggled.connect(partial(self.choose, name))


def _nested(panel: QWidget, others: Sequence[QWidget]) -> bool:
    return any(panel.isAncestorOf(other) or other.isAncestorOf(panel) for other in others)


def _stage_sheet(type_size: int) -> str:
    sheet = Template(resource_path("styles", "stage.qss").read_text(encoding="utf-8"))
    return sheet.substitute({name: round(times * type_size) for name, times in _SIZES.items()})
