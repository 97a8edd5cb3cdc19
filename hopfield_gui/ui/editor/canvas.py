"""A grid to draw on. It reports each edit, and shows it only once it is given back."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent

from hopfield_gui.document.drawing import Cell, Drawing, brush_tip
from hopfield_gui.memory.arrays import Colours, Mask, States
from hopfield_gui.ui.controls import ENTER
from hopfield_gui.ui.editor.grid_painter import GridPainter
from hopfield_gui.ui.editor.grid_view import ARROWS, GridView
from hopfield_gui.ui.editor.stamp import character_coverage
from hopfield_gui.ui.editor.stroke import Stroke
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.editor.tools import BRUSH, ERASER, PICKER, SHIFTS, TEXT, UNKNOWN, Operation

Layer: TypeAlias = Callable[[States, Mask | None], tuple[States, Mask | None]]
"""Changes how a drawing is shown, and not the drawing."""

_LEFT, _RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
_KEYBOARD = Qt.MouseButton.NoButton
_SHIFT_KEYS: dict[int, Operation] = dict(
    zip((Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down), SHIFTS, strict=True)
)
_WINDOW_CHARACTERS = " ,."
_STAMP = "Stamp "


def stamped_character(edit_name: str) -> str | None:
    """What was typed, if the edit of this name was a stamp."""
    return edit_name.removeprefix(_STAMP) if edit_name.startswith(_STAMP) else None


class Canvas(GridView):
    edited = Signal(object, object, str)
    """The cells, the known mask (None when all are known) and the name of the edit."""
    stroke_started = Signal()

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self._toolbox = toolbox
        self._drawing: Drawing | None = None
        self._shown: Drawing
        self._colours: Colours
        self._stroke: Stroke | None = None
        self._held_by = _KEYBOARD
        self._last_stamp: tuple[Drawing, Drawing] | None = None
        """The picture before and after it, so that the next character can take its place."""
        if toolbox.active is None:
            self.activate()
        toolbox.operation_chosen.connect(self._operate_if_active)
        toolbox.typing_invited.connect(self._focus_if_active)
        toolbox.changed.connect(self._repaint)
        self.cell_hovered.connect(self._repaint)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleName("Drawing canvas")
        self.setAccessibleDescription(BRUSH.tip)

    def edit(
        self,
        cells: States,
        levels: int,
        colours: Colours,
        known: Mask | None = None,
        layer: Layer | None = None,
    ) -> None:
        drawing = Drawing.of(cells, levels, known)
        if self._drawing is None or not drawing.same_as(self._drawing):
            self._stroke = None
        if self._last_stamp is not None and not drawing.same_as(self._last_stamp[1]):
            self._last_stamp = None
        self._drawing = self._shown = drawing
        self._colours = colours
        if layer is not None:
            cells, known = layer(cells, known)
            self._shown = Drawing.of(cells, levels, known)
        if self._toolbox.active is self:
            self.activate()
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._display()

    def show_placeholder(self, text: str) -> None:
        self._drawing = self._stroke = None
        self.unsetCursor()
        super().show_placeholder(text)

    def activate(self) -> None:
        """Send the toolbox's operations here."""
        self._toolbox.active = self
        if self._drawing is not None:
            self._toolbox.set_levels(self._drawing.levels, self._colours)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pans = event.modifiers() & Qt.KeyboardModifier.ControlModifier and self._viewport.zoomed
        if self._drawing is None or pans or event.button() not in (_LEFT, _RIGHT):
            super().mousePressEvent(event)
        elif self._stroke is None:
            self._point(event.position())
            cell = self._viewport.cell_at(event.position())
            self._begin(cell, event.button(), erase=event.button() == _RIGHT)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if self._held_by != _KEYBOARD:
            if event.buttons() & self._held_by:
                self._reach(self._viewport.cell_at(event.position()))
            else:
                self._finish()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._stroke is None or event.button() != self._held_by:
            super().mouseReleaseEvent(event)
            return
        stroke = self._stroke
        self._reach(self._viewport.cell_at(event.position()))
        self._cursor = self._viewport.nearest(stroke.end)
        self._finish()
        if not stroke.moved and self._viewport.holds(stroke.end):
            self._click(event.button())

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift and self._held_by == _KEYBOARD:
            self._finish()
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # The release that would end the stroke may now go elsewhere.
        self._finish()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._cancel()

    def _key_action(self, event: QKeyEvent) -> Callable[[], None] | None:
        key, held = event.key(), event.modifiers()
        plain = super()._key_action(event)
        if self._drawing is None:
            return plain
        if self._stroke is not None:
            if key == Qt.Key.Key_Escape:
                return self._cancel
            if self._held_by != _KEYBOARD:
                return None
            if key in ENTER:
                return self._finish
        if key in ARROWS:
            if plain is None:
                return partial(self._operate, _SHIFT_KEYS[key])
            return partial(self._arrow, plain, bool(held & Qt.KeyboardModifier.ShiftModifier))
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            return partial(self._enter, _RIGHT)
        return partial(self._stamp, event.text()) if self._stamps(event) else plain

    def _stamps(self, event: QKeyEvent) -> bool:
        text, held = event.text(), event.modifiers()
        # Ctrl and Alt together are how Windows reports AltGr, which types characters.
        control = bool(held & Qt.KeyboardModifier.ControlModifier)
        if control != bool(held & Qt.KeyboardModifier.AltModifier):
            return False
        if len(text) != 1 or not text.isprintable() or text in _WINDOW_CHARACTERS:
            return False
        if self._toolbox.tool is TEXT:
            return True
        return text.isalnum() and not (text == "0" and self._viewport.zoomed)

    def _arrow(self, step: Callable[[], None], dragging: bool) -> None:
        if not dragging:
            self._finish()
        elif self._stroke is None:
            self._begin(self._cursor, _KEYBOARD, erase=False)
        step()
        self._reach(self._cursor)

    def _enter(self, mouse_button: Qt.MouseButton) -> None:
        self._finish()
        self._begin(self._cursor, _KEYBOARD, erase=mouse_button == _RIGHT)
        self._finish()
        super()._enter(mouse_button)

    def _begin(self, cell: Cell, held_by: Qt.MouseButton, *, erase: bool) -> None:
        self.activate()
        self._last_stamp = None
        tool = self._toolbox.tool
        if erase and (tool.freehand or tool in (PICKER, TEXT)):
            tool = ERASER
        if tool not in (PICKER, TEXT):
            # First, because whoever listens may answer with another picture.
            self.stroke_started.emit()
        if self._drawing is None or tool is TEXT or not (tool.figure or self._viewport.holds(cell)):
            return
        if tool is PICKER:
            if self._shown.known[cell]:
                self._toolbox.take_ink(int(self._shown.cells[cell]), self._shown.levels)
            return
        ink = 0 if erase or tool is ERASER else self._toolbox.ink(self._drawing.levels)
        self._stroke = Stroke(
            tool, self._toolbox.brush_size, None if tool is UNKNOWN else ink, self._drawing, cell
        )
        self._held_by = held_by
        self._display()

    def _reach(self, cell: Cell) -> None:
        if self._stroke is not None and cell != self._stroke.end:
            self._stroke.reach(cell)
            self._display()

    def _finish(self) -> None:
        stroke = self._stroke
        self._cancel()
        if stroke is not None and self._drawing is not None:
            self._report(stroke.over(self._drawing), stroke.tool.name)

    def _cancel(self) -> None:
        if self._stroke is not None:
            self._stroke = None
            self._display()

    def _stamp(self, character: str) -> None:
        self._finish()
        self.activate()
        if (under := self._drawing) is not None:
            if self._last_stamp is not None and under.same_as(self._last_stamp[1]):
                under = self._last_stamp[0]
            coverage = character_coverage(character, under.shape)
            ink = self._toolbox.ink(under.levels)
            # Paper on an empty page would leave nothing, and seem a dead key.
            stamped = under.stamped(coverage, ink if ink or under.cells.any() else under.levels - 1)
            self._last_stamp = under, stamped
            self._report(stamped, _STAMP + character)

    def _operate(self, operation: Operation) -> None:
        self._finish()
        self.activate()
        if self._drawing is not None:
            self._report(operation.apply(self._drawing), operation.name)

    def _operate_if_active(self, operation: Operation) -> None:
        if self._toolbox.active is self and self.isEnabled():
            self._operate(operation)

    def _focus_if_active(self) -> None:
        if self._toolbox.active is self:
            self.setFocus()

    def _report(self, result: Drawing, name: str) -> None:
        if self._drawing is not None and not result.same_as(self._drawing):
            self.edited.emit(result.cells, result.known_or_none, name)

    def _display(self) -> None:
        """The stroke lies over the layer, which would be too slow to redo at every move."""
        shown = self._shown if self._stroke is None else self._stroke.over(self._shown)
        self.show_cells(shown.cells, self._colours, shown.known_or_none)

    def _repaint(self) -> None:
        self.update()

    def _paint_pointer(self, grid: GridPainter) -> None:
        tool = self._toolbox.tool
        cell = self._cursor if self._keyboard_leads and self.hasFocus() else self._hovered
        if self._drawing is not None:
            if tool is TEXT:
                if self._last_stamp is None and self.hasFocus():
                    grid.hint("Type a character")
            elif cell is not None:
                size = self._toolbox.brush_size if tool.figure else 1
                grid.tip(cell, brush_tip(size))
        super()._paint_pointer(grid)
