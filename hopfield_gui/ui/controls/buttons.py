"""Buttons and switches, each with a name and a tooltip."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QShowEvent,
)
from PySide6.QtWidgets import (
    QCheckBox,
    QLayout,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from hopfield_gui.ui.controls.layouts import GAP, holder
from hopfield_gui.ui.controls.texts import describe, literal_text, set_role
from hopfield_gui.ui.icons import set_icon

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def button(text: str, tip: str, clicked: Callable[[], object], role: str = "") -> QPushButton:
    made = describe(QPushButton(literal_text(text)), text, tip)
    made.clicked.connect(lambda: clicked())
    return set_role(made, role)


def icon_button(
    icon: str, name: str, tip: str, clicked: Callable[[], object] | None = None
) -> QToolButton:
    made = describe(QToolButton(), name, f"{name}: {tip}")
    set_icon(made, icon)
    if clicked is not None:
        made.clicked.connect(lambda: clicked())
    return made


def toggle(text: str, tip: str, clicked: Callable[[bool], object]) -> QToolButton:
    """A quiet button that stays down."""
    made = describe(QToolButton(), text, tip)
    made.setText(text)
    made.setCheckable(True)
    made.clicked.connect(lambda: clicked(made.isChecked()))
    return made


def switch(text: str, tip: str, clicked: Callable[[bool], object]) -> QCheckBox:
    """A check box that reports the user's clicks, and not `setChecked`."""
    made = describe(QCheckBox(text), text, tip)
    made.clicked.connect(lambda: clicked(made.isChecked()))
    return made


def fresh_menu(parent: QWidget, fill: Callable[[QMenu], object], title: str = "") -> QMenu:
    """A menu that is filled anew each time that it opens."""
    menu = QMenu(title, parent)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    return menu


def menu_button(text: str, tip: str, fill: Callable[[QMenu], object]) -> QPushButton:
    made = describe(QPushButton(text), text, tip)
    made.setMenu(fresh_menu(made, fill))
    return made


def rest_after_menu(opener: QPushButton | QToolButton) -> None:
    """Qt never tells a button that the pointer left while its menu was open, so it stays lit."""

    def rest() -> None:
        opener.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)
        opener.update()

    opener.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    opener.menu().aboutToHide.connect(rest)


class _PanelMenu(QMenu):
    """A menu keeps Tab for its items; this one passes it among the panel's controls."""

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._focus_from(self, forwards=True)

    def focusNextPrevChild(self, next: bool) -> bool:
        self._focus_from(self.focusWidget() or self, forwards=next)
        return True

    def _focus_from(self, start: QWidget, *, forwards: bool) -> None:
        step = QWidget.nextInFocusChain if forwards else QWidget.previousInFocusChain
        widget = step(start)
        while widget is not None and widget is not start:
            usable = widget.isEnabled() and widget.isVisibleTo(self) and not widget.focusProxy()
            if (
                usable
                and self.isAncestorOf(widget)
                and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
            ):
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                return
            widget = step(widget)


def popup_button(text: str, tip: str, contents: QLayout) -> QToolButton:
    """Folds rare settings away in a panel that drops from the button."""
    made = describe(QToolButton(), text, tip)
    made.setText(text)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    set_icon(set_role(made, "fold"), "unfolded", "muted")
    menu = _PanelMenu(made)
    panel = QWidgetAction(menu)
    contents.setContentsMargins(*[2 * GAP] * 4)
    panel.setDefaultWidget(holder(contents))
    menu.addAction(panel)
    made.setMenu(menu)
    rest_after_menu(made)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made
