"""The tools and the operations on a whole picture, as tables from which the toolbox is made."""

from collections.abc import Callable
from dataclasses import dataclass

from hopfield_gui.document.drawing import Cell, Drawing, ellipse, line, rectangle
from hopfield_gui.memory.arrays import Mask, Shape


@dataclass(frozen=True)
class Tool:
    icon: str
    name: str
    tip: str
    figure: Callable[[Shape, Cell, Cell, int], Mask] | None = None
    """What a drag from one cell to another covers, with a brush of some size."""
    freehand: bool = False
    """Each move adds to the stroke; otherwise it redraws the figure from where the drag began."""


_BY_KEYS = "Without a mouse, hold Shift and use the arrow keys."

BRUSH = Tool(
    "brush",
    "Brush",
    "drag to paint; the right button erases. Without a mouse, the arrow keys move, "
    "Enter paints, Shift and an arrow key drags, and Delete erases.",
    line,
    freehand=True,
)
ERASER = Tool("eraser", "Eraser", "drag to turn cells back to paper (state 0).", line, True)
FILL = Tool("fill", "Fill", "click to paint a whole patch of cells that hold the same state.")
PICKER = Tool("picker", "Picker", "click a cell to take its state as the ink.")
TEXT = Tool(
    "text",
    "Text stamp",
    "type a character to stamp it across the grid; type another to replace it. "
    "Letters and digits work with every tool.",
)
UNKNOWN = Tool(
    "unknown",
    "Mark unknown",
    "drag over cells to withhold them, so that the memory must fill them in. "
    "Painting makes them known again.",
    line,
    freehand=True,
)
TOOLS = (
    BRUSH,
    ERASER,
    Tool("line", "Line", f"drag from one end to the other; Esc cancels. {_BY_KEYS}", line),
    Tool("rectangle", "Rectangle", f"drag from corner to corner. {_BY_KEYS}", rectangle),
    Tool("ellipse", "Ellipse", f"drag across the box that holds it. {_BY_KEYS}", ellipse),
    FILL,
    PICKER,
    TEXT,
    UNKNOWN,
)


@dataclass(frozen=True)
class Operation:
    icon: str
    name: str
    apply: Callable[[Drawing], Drawing]


INVERT = Operation("invert", "Invert", Drawing.inverted)
CLEAR = Operation("clear", "Clear", Drawing.cleared)
SHIFTS = (
    Operation("shift-left", "Shift left", lambda drawing: drawing.shifted(0, -1)),
    Operation("shift-right", "Shift right", lambda drawing: drawing.shifted(0, 1)),
    Operation("shift-up", "Shift up", lambda drawing: drawing.shifted(-1, 0)),
    Operation("shift-down", "Shift down", lambda drawing: drawing.shifted(1, 0)),
)
FLIPS = (
    Operation("flip-across", "Flip left to right", lambda drawing: drawing.flipped(1)),
    Operation("flip-down", "Flip top to bottom", lambda drawing: drawing.flipped(0)),
)
