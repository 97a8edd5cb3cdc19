"""One row of tools, brush size, operations and ink, shared by any number of canvases."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QMenu, QSizePolicy, QToolButton, QWidget

from hopfield_gui.memory.arrays import Colours
from hopfield_gui.ui.controls import ENTER, GAP, icon_button, row, whole_number_box
from hopfield_gui.ui.editor.palette import Palette
from hopfield_gui.ui.editor.tools import (
    BRUSH,
    CLEAR,
    ERASER,
    FLIPS,
    INVERT,
    PICKER,
    SHIFTS,
    TEXT,
    TOOLS,
    UNKNOWN,
    Operation,
    Tool,
)
from hopfield_gui.ui.icons import set_icon

_LARGEST_BRUSH = 64
_INKLESS = (ERASER, PICKER, UNKNOWN)


class Toolbox(QWidget):
    changed = Signal()
    """The tool or the brush size is another."""
    operation_chosen = Signal(object)
    typing_invited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.active: QWidget | None = None
        """The canvas used last, to which operations go."""
        # A share of full ink, not a state, so that it keeps its look whatever K becomes.
        self._darkness = 1.0
        self._ink_is_chosen = False
        self._inking_tool = BRUSH
        self._buttons = {tool: icon_button(tool.icon, tool.name, tool.tip) for tool in TOOLS}
        self._group = QButtonGroup(self)
        for index, made in enumerate(self._buttons.values()):
            made.setCheckable(True)
            self._group.addButton(made, index)
        self._group.idToggled.connect(self._tool_toggled)
        self._buttons[TEXT].clicked.connect(self.typing_invited)
        self._size = whole_number_box(
            "Brush size",
            "Brush size: the width in cells of the brush, the eraser, lines and outlines.",
            1,
            _LARGEST_BRUSH,
            lambda _: self.changed.emit(),
        )
        self._size.setPrefix("Size ")
        self._palette = Palette()
        self._palette.valueChanged.connect(self._ink_chosen)
        self._palette.sliderReleased.connect(lambda: self._ink_chosen(self._palette.value()))
        operations = (
            self._operation_button(INVERT, "swap ink and paper; state s becomes K-1-s."),
            self._move_button(),
            self._operation_button(CLEAR, "turn the whole picture back to paper."),
        )
        layout = row(
            row(*self._buttons.values(), gap=0),
            self._size,
            row(*operations, gap=0),
            self._palette,
            grow=self._palette,
            gap=GAP,
        )
        layout.addStretch()
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._fit_size_box()
        self.choose(BRUSH)
        self.allow_unknown(False)

    @property
    def tool(self) -> Tool:
        return TOOLS[self._group.checkedId()]

    @property
    def brush_size(self) -> int:
        return self._size.value()

    def ink(self, levels: int) -> int:
        """The chosen ink among this many states. However pale, it never rounds to paper."""
        return max(round(self._darkness * (levels - 1)), int(self._darkness > 0))

    def choose(self, tool: Tool) -> None:
        self._buttons[tool].setChecked(True)

    def take_ink(self, state: int, levels: int) -> None:
        """Choosing an ink means to paint with it, so a tool that has no use for ink gives way."""
        self._darkness, self._ink_is_chosen = state / (levels - 1), True
        with QSignalBlocker(self._palette):
            self._palette.setValue(self.ink(self._palette.maximum() + 1))
        if self.tool in _INKLESS:
            self.choose(self._inking_tool)

    def set_levels(self, levels: int, colours: Colours) -> None:
        if not self._ink_is_chosen:
            # On the colour circle the last state is paper's neighbour, and hardly shows.
            self._darkness = int(colours.sum(axis=1).argmin()) / (levels - 1)
        with QSignalBlocker(self._palette):
            self._palette.show_states(colours, self.ink(levels))

    def allow_unknown(self, allowed: bool) -> None:
        self._buttons[UNKNOWN].setVisible(allowed)
        if not allowed and self.tool is UNKNOWN:
            self.choose(BRUSH)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Space, which would press a button, belongs to the window.
        focused = self.focusWidget()
        if event.key() in ENTER and isinstance(focused, QToolButton):
            if focused.menu() is not None:
                focused.showMenu()
            else:
                focused.click()
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit_size_box()

    def _fit_size_box(self) -> None:
        """Qt would leave far more room than its text and arrows need."""
        text = f"{self._size.prefix()}{_LARGEST_BRUSH}"
        self._size.setFixedWidth(self.fontMetrics().horizontalAdvance(text) + 5 * GAP)

    def _tool_toggled(self, index: int, checked: bool) -> None:
        if checked:
            if TOOLS[index] not in _INKLESS:
                self._inking_tool = TOOLS[index]
            self.changed.emit()

    def _ink_chosen(self, state: int) -> None:
        self.take_ink(state, self._palette.maximum() + 1)

    def _operate(self, operation: Operation) -> None:
        self.operation_chosen.emit(operation)

    def _operation_button(self, operation: Operation, tip: str) -> QToolButton:
        return icon_button(operation.icon, operation.name, tip, partial(self._operate, operation))

    def _move_button(self) -> QToolButton:
        made = icon_button(
            "move",
            "Shift or flip",
            "move the picture by one cell, wrapping round at the edges, or mirror it. "
            "On the picture, Alt and an arrow key shifts it.",
        )
        menu = QMenu(made)
        for operations in (SHIFTS, FLIPS):
            menu.addSeparator()
            for operation in operations:
                action = menu.addAction(operation.name, partial(self._operate, operation))
                set_icon(action, operation.icon)
        made.setMenu(menu)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        return made
