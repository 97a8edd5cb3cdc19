"""A drag in progress: the cells that it covers so far."""

import numpy as np

from hopfield_gui.document.drawing import Cell, Drawing
from hopfield_gui.memory.arrays import Mask
from hopfield_gui.ui.editor.tools import FILL, Tool


class Stroke:
    def __init__(self, tool: Tool, size: int, ink: int | None, on: Drawing, start: Cell) -> None:
        """An ink of None marks cells unknown."""
        self.tool = tool
        self.ink = ink
        self.moved = False
        self.area: Mask = on.patch(start) if tool is FILL else np.zeros(on.shape, bool)
        self._size = size
        self._shape = on.shape
        self._start = self.end = start
        self.reach(start)

    def reach(self, cell: Cell) -> None:
        if self.tool.figure is not None:
            if self.tool.freehand:
                self.area |= self.tool.figure(self._shape, self.end, cell, self._size)
            else:
                self.area = self.tool.figure(self._shape, self._start, cell, self._size)
        self.moved |= cell != self._start
        self.end = cell

    def over(self, drawing: Drawing) -> Drawing:
        return drawing.painted(self.area, self.ink)
