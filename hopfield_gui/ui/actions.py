"""Actions as records, from which menus, keys and enabling follow."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from hopfield_gui.ui.controls import literal_text, tooltip_text

MENUS = ("&File", "&Edit", "&Run", "&View", "&Help")


@dataclass(frozen=True)
class Action:
    menu: str
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    tip: str = ""
    enabled: Callable[[], bool] = lambda: True
    checked: Callable[[], bool] | None = None
    current_text: Callable[[], str] | None = None


class Menus:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._menus: dict[str, QMenu] = {}
        self.items: dict[Action, QAction] = {}
        for title in MENUS:
            self._menus[title.replace("&", "")] = window.menuBar().addMenu(title)
        for menu in self._menus.values():
            menu.setToolTipsVisible(True)
            menu.aboutToShow.connect(self.refresh)

    def menu(self, name: str) -> QMenu:
        return self._menus[name]

    def add(self, *groups: Sequence[Action]) -> None:
        """Each group goes at the end of its menus, after a separator."""
        for group in groups:
            for name in {action.menu for action in group}:
                self._menus[name].addSeparator()
            for action in group:
                self.items[action] = self._make(action)
            self._refresh(group)

    def refresh(self) -> None:
        self._refresh(self.items)

    def _refresh(self, actions: Iterable[Action]) -> None:
        for action in actions:
            item = self.items[action]
            item.setEnabled(action.enabled())
            if action.checked:
                item.setChecked(action.checked())
            if action.current_text:
                item.setText(literal_text(action.current_text()))

    def _make(self, action: Action) -> QAction:
        def run() -> None:
            action.run()
            self.refresh()

        item = QAction(action.text, self._window)
        item.setShortcuts([QKeySequence(key) for key in action.keys])
        item.setToolTip(tooltip_text(action.tip))
        item.setCheckable(action.checked is not None)
        item.triggered.connect(run)
        self._menus[action.menu].addAction(item)
        # On the window too, so that its keys still work while the menu bar is hidden.
        self._window.addAction(item)
        return item
