"""A canvas that shows how many inputs ink each cell, even in mid-stroke."""

import numpy as np
from PySide6.QtCore import Signal

from hopfield_gui.memory.arrays import Colours, Integers, Mask, States
from hopfield_gui.ui.editor.canvas import Canvas
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.theme import theme_changed
from hopfield_gui.ui.views.legend import Key

FIRST_ORDER = Key("first order", series=2, symbol="s")
SECOND_ORDER = Key("second order", series=3, symbol="s")

_PALE = 45
_MOST_TEXTS = 128 * 128


class OverlaidCanvas(Canvas):
    overlay_changed = Signal()

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self.accumulation: Integers | None = None
        self.own_cells = self.shared_cells = 0
        """How many first-order and second-order cells the picture has."""
        self._others: Integers | None = None
        self._ink: States | None = None
        self._counts_itself = True
        theme_changed().connect(self._overlay)

    def show_others(self, others: Integers | None, *, counts_itself: bool = True) -> None:
        """`others` counts the ink of the other stored inputs; None hides the overlay."""
        self._others, self._counts_itself = others, counts_itself
        self._overlay()

    def show_cells(self, cells: States, colours: Colours, known: Mask | None = None) -> None:
        super().show_cells(cells, colours, known)
        self._ink = cells
        self._overlay()

    def _overlay(self) -> None:
        others, ink = self._others, self._ink
        if others is None or ink is None or ink.shape != others.shape:
            self.accumulation = None
            self.set_overlay(None)
            self.set_cell_texts(None)
        else:
            self.accumulation = total = others + ink if self._counts_itself else others
            kinds = np.minimum(total, 3) + np.uint8(4) * ink * self._counts_itself
            kinds[ink > self._counts_itself] = 0
            self.own_cells, self.shared_cells = (int((kinds == kind).sum()) for kind in (5, 6))
            self.set_overlay(_colours().take(kinds, axis=0))
            numbers = np.array(["", *map(str, range(1, total.max() + 1))])
            self.set_cell_texts(numbers[total] if total.size <= _MOST_TEXTS else None)
        self.overlay_changed.emit()


def _colours() -> Colours:
    """For 0, 1, 2 and more inputs: pale where this input has paper, then full where it has ink."""
    colours = np.zeros((2, 4, 4), np.uint8)
    colours[:, 1:3] = [key.colour().getRgb() for key in (FIRST_ORDER, SECOND_ORDER)]
    colours[0, 1:, 3] = _PALE
    return colours.reshape(8, 4)
