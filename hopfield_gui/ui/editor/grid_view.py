"""A picture of cells that can be zoomed, panned and clicked, by mouse or by keyboard."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from hopfield_gui.document.drawing import Cell
from hopfield_gui.memory.arrays import Colours, Mask, States
from hopfield_gui.ui.controls import ENTER, GAP, button
from hopfield_gui.ui.editor.grid_painter import GridPainter, Layers, Pixels, pack
from hopfield_gui.ui.editor.viewport import Viewport
from hopfield_gui.ui.theme import current_theme, theme_changed

ARROWS: dict[int, Cell] = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_ZOOM_STEP = 1.25
_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: _ZOOM_STEP,
    Qt.Key.Key_Equal: _ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / _ZOOM_STEP,
}
_WHEEL_NOTCH = 120
_STRIDE = 8
"""Cells that Ctrl and an arrow key move."""


class GridView(QWidget):
    cell_clicked = Signal(int, Qt.MouseButton)
    cell_hovered = Signal(int)
    """The flat index of the cell under the pointer or the keyboard's cursor; -1 for none."""

    def __init__(self) -> None:
        super().__init__()
        self._viewport = Viewport(self)
        self._layers = Layers()
        self._placeholder = ""
        self._selected: int | None = None
        self._hovered: Cell | None = None
        self._cursor: Cell = (0, 0)
        self._keyboard_leads = False
        self._pressed_at: QPointF | None = None
        self._panning = False
        self._fit_button = button(
            "Fit", "Show the whole picture again (0). Ctrl and drag moves it.", self.fit
        )
        self._fit_button.setParent(self)
        self._fit_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._fit_button.setCursor(Qt.CursorShape.ArrowCursor)
        self._fit_button.hide()
        self.setMinimumSize(60, 60)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        theme_changed().connect(self._moved)

    def show_cells(self, cells: States, colours: Colours, known: Mask | None = None) -> None:
        pixels = pack(colours).take(cells, mode="clip")
        if known is not None:
            pixels *= known
        self._show(pixels, has_unknown=known is not None and not known.all())

    def show_rgb(self, rgb: Colours) -> None:
        self._show(pack(rgb))

    def show_placeholder(self, text: str) -> None:
        self._layers.pixels = None
        self._placeholder = text
        self._hover(None)
        self.fit()

    def set_overlay(self, rgba: Colours | None) -> None:
        self._layers.overlay = None if rgba is None else pack(rgba)
        self.update()

    def set_cell_texts(self, texts: ArrayLike | None) -> None:
        """A short text for each cell, "" for none; they appear when the longest fits."""
        self._layers.texts = None if texts is None else np.asarray(texts, np.str_)
        self.update()

    def set_marks(self, marks: Mask | None) -> None:
        self._layers.marks = marks
        self.update()

    def set_selected(self, index: int | None) -> None:
        self._selected = index
        self.update()

    def fit(self) -> None:
        self._viewport.fit()
        self._moved()

    def sizeHint(self) -> QSize:
        return QSize(240, 240)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        with QPainter(self) as painter:
            if self._layers.pixels is None:
                painter.setPen(QColor(theme.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(GAP, 0, -GAP, 0), flags, self._placeholder)
                return
            grid = GridPainter(painter, self._viewport)
            grid.layers(self._layers)
            if self._selected is not None and 0 <= self._selected < self._layers.pixels.size:
                grid.ring(divmod(self._selected, self._viewport.shape[1]), theme.accent)
            self._paint_pointer(grid)
            grid.border(theme.accent if self.hasFocus() else theme.line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._moved()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            # The keys that act here come before the window's shortcuts.
            if self._layers.pixels is not None and self._key_action(event):
                event.accept()
                return True
        elif (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self._zoom(1 + event.value(), event.position())
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom(_ZOOM_STEP ** (event.angleDelta().y() / _WHEEL_NOTCH), event.position())
        self._point(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position()
        self._panning = event.button() == Qt.MouseButton.MiddleButton
        self._point(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is not None and event.buttons() and self._viewport.zoomed:
            drag = event.position() - self._pressed_at
            self._panning |= drag.manhattanLength() >= QApplication.startDragDistance()
            if self._panning:
                self._pressed_at = event.position()
                self._viewport.pan(drag)
                self._moved()
        self._point(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed_at is not None and not self._panning
        self._pressed_at = None
        self._point(event.position())
        if clicked and self._hovered is not None:
            self._cursor = self._hovered
            self._click(event.button())

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self._keyboard_leads = True
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._keyboard_leads:
            self._hover(None)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._layers.pixels is not None and (action := self._key_action(event)):
            action()
        else:
            event.ignore()

    def _key_action(self, event: QKeyEvent) -> Callable[[], None] | None:
        key, held = event.key(), event.modifiers()
        control = bool(held & Qt.KeyboardModifier.ControlModifier)
        if held & Qt.KeyboardModifier.AltModifier:
            return None
        if key in ARROWS:
            return partial(self._step, ARROWS[key], _STRIDE if control else 1)
        if control:
            return None
        if key in ENTER:
            shift = held & Qt.KeyboardModifier.ShiftModifier
            return partial(
                self._enter, Qt.MouseButton.RightButton if shift else Qt.MouseButton.LeftButton
            )
        if key in _ZOOM_KEYS:
            target = self._cursor if self._keyboard_leads else self._hovered
            about = self._viewport.room if target is None else self._viewport.area(target)
            return partial(self._zoom, _ZOOM_KEYS[key], about.center())
        return self.fit if key == Qt.Key.Key_0 else None

    def _step(self, direction: Cell, cells: int) -> None:
        row, column = self._cursor
        moved = row + direction[0] * cells, column + direction[1] * cells
        self._cursor = self._viewport.nearest(moved)
        self._keyboard_leads = True
        self._viewport.reveal(self._cursor)
        self._hover(self._cursor)
        self.update()

    def _enter(self, mouse_button: Qt.MouseButton) -> None:
        self._step((0, 0), 0)
        self._click(mouse_button)

    def _click(self, mouse_button: Qt.MouseButton) -> None:
        self.cell_clicked.emit(self._flat(self._cursor), mouse_button)

    def _paint_pointer(self, grid: GridPainter) -> None:
        if self._keyboard_leads and self.hasFocus():
            grid.ring(self._cursor, current_theme().text, Qt.PenStyle.DotLine)

    def _show(self, pixels: Pixels, *, has_unknown: bool = False) -> None:
        self._layers.pixels, self._layers.has_unknown = pixels, has_unknown
        if pixels.shape != self._viewport.shape:
            rows, columns = self._viewport.shape = pixels.shape[0], pixels.shape[1]
            self._cursor = rows // 2, columns // 2
            self._hover(None)
            self.fit()
        self.update()

    def _point(self, position: QPointF) -> None:
        if self._keyboard_leads:
            self._keyboard_leads = False
            self.update()
        cell = self._viewport.cell_at(position)
        inside = self._layers.pixels is not None and self._viewport.holds(cell)
        self._hover(cell if inside else None)

    def _hover(self, cell: Cell | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.cell_hovered.emit(-1 if cell is None else self._flat(cell))

    def _flat(self, cell: Cell) -> int:
        return cell[0] * self._viewport.shape[1] + cell[1]

    def _zoom(self, factor: float, about: QPointF) -> None:
        if self._layers.pixels is not None:
            self._viewport.zoom(factor, about)
            self._moved()

    def _moved(self) -> None:
        self._fit_button.setVisible(self._viewport.zoomed)
        if self._viewport.zoomed:
            seen = self._viewport.picture.intersected(self._viewport.room).toRect()
            self._fit_button.adjustSize()
            self._fit_button.move(seen.right() - self._fit_button.width() - GAP, seen.top() + GAP)
        self.update()
