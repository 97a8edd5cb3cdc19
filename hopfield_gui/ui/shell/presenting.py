"""Full screen, with large type, thick marks and only the chosen panels."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from hopfield_gui.ui.controls import button, describe, holder, row

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

_LINES_ON_SCREEN = 43
_MARK_SCALE = 1.8


class Presenter(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window = window
        self.active = False
        self._usual_font = QFont()
        self._usual_state = Qt.WindowState.WindowNoState
        self._chosen: dict[str, set[str]] = {}
        """For each workspace, the panels on view."""
        self._latest = ""
        self._last_excess = 0
        self._check = QTimer(self, singleShot=True, interval=50)
        self._check.timeout.connect(self._make_room_if_short)
        self.panels_button = button("Panels", "Choose what the audience sees.", lambda: None)
        self._menu = QMenu(self.panels_button)
        self._menu.aboutToShow.connect(self._list_panels)
        self.panels_button.setMenu(self._menu)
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
        screen = window.screen().size()
        font = QFont(self._usual_font)
        # By the narrower side, so that what fits 1024×768 fits every projector.
        size = min(screen.height(), screen.width() * 3 // 4) / _LINES_ON_SCREEN
        font.setPixelSize(max(round(size), window.fontInfo().pixelSize()))
        # Or a panel too many would push the window past the screen before it could give way.
        window.setMinimumSize(1, 1)
        window.page.installEventFilter(self)
        self._dress(font, _MARK_SCALE)
        window.showFullScreen()

    def leave(self) -> None:
        if self.active:
            self.active = False
            self._dress(self._usual_font, 1.0)
            self._window.page.removeEventFilter(self)
            self._excess()
            self._window.setMinimumSize(0, 0)
            self._window.setWindowState(self._usual_state)

    def forget_choices(self) -> None:
        self._chosen.clear()

    def reveal(self, widget: QWidget) -> None:
        """Bring on view the panel that holds this, as when a lesson points at it."""
        if self.active:
            for name, panel in self._window.current.stage_panels().items():
                if panel is widget or panel.isAncestorOf(widget):
                    self.choose(name, True)

    def choose(self, name: str, shown: bool) -> None:
        chosen = self._choice()
        chosen.add(name) if shown else chosen.discard(name)
        self._latest = name
        self.make_room()

    def make_room(self) -> None:
        """Show the chosen panels. If not all fit, some give way, but never the one chosen last."""
        if not self.active:
            return
        workspace, shown = self._window.current, set(self._choice())
        workspace.present(shown)
        for name in workspace.stage_panels():
            excess = self._excess()
            if excess and name in shown and name != self._latest:
                workspace.present(shown - {name})
                if self._excess() < excess:
                    shown.remove(name)
                workspace.present(shown)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and not self._check.isActive():
            self._check.start()
        return False

    def _make_room_if_short(self) -> None:
        """As when a race's table or a lesson's longer text arrives."""
        if self.active and (excess := self._excess()) and excess != self._last_excess:
            self.make_room()
        self._last_excess = self._excess()

    def _excess(self) -> int:
        """Pixels by which the window's contents exceed the screen."""
        # Each round carries a change one layout further up.
        for _ in range(4):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        over = self._window.page.minimumSizeHint() - self._window.screen().size()
        return max(over.width(), 0) + max(over.height(), 0)

    def _choice(self) -> set[str]:
        window = self._window
        name = window.tabs.tabText(window.tabs.currentIndex())
        return self._chosen.setdefault(name, set(window.current.first_on_stage))

    def _dress(self, font: QFont, mark_scale: float) -> None:
        window = self._window
        QApplication.setFont(font)
        # This sets the style sheet again, without which styled widgets keep their old font.
        window.appearance.scale_marks(mark_scale)
        self.bar.setVisible(self.active)
        window.dress_for_stage(self.active)
        self.make_room()

    def _list_panels(self) -> None:
        self._menu.clear()
        for name, panel in self._window.current.stage_panels().items():
            entry = self._menu.addAction(name)
            entry.setCheckable(True)
            entry.setChecked(not panel.isHidden())
            entry.toggled.connect(partial(self.choose, name))
