"""A canvas that shows how many inputs ink each cell, even in mid-stroke."""

from functools import cache

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtGui import QColor

from hopfield_gui.memory.arrays import Colours, Integers, Mask, States
from hopfield_gui.ui.editor.canvas import Canvas
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.theme import LIGHT
from hopfield_gui.ui.views.legend import Key

FIRST_ORDER = Key("first order", series=0, symbol="s")
SECOND_ORDER = Key("second order", series=4, symbol="s")

_MOST_TEXTS = 128 * 128


class OverlaidCanvas(Canvas):
    overlay_changed = Signal()

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self.accumulation: Integers | None = None
        self.own_cells = self.shared_cells = 0
        """How many first-order and second-order cells the picture has."""
        self.ink: States | None = None
        """As it is shown, with any stroke that has not ended."""
        self._others: Integers | None = None
        self._included = True
        self._everywhere = False

    def show_others(
        self, others: Integers | None, *, included: bool = True, everywhere: bool = False
    ) -> None:
        """`others` counts the ink of the other stored inputs; None hides the overlay.

        Their cells are faintly shaded, or with `everywhere` numbered and coloured too.
        """
        self._others, self._included, self._everywhere = others, included, everywhere
        self._overlay()

    def show_cells(self, cells: States, colours: Colours, known: Mask | None = None) -> None:
        super().show_cells(cells, colours, known)
        self.ink = cells
        self._overlay()

    def _overlay(self) -> None:
        others, ink = self._others, self.ink
        if others is None or ink is None or ink.shape != others.shape:
            self.accumulation = None
            self.set_overlay(None)
            self.set_cell_texts(None)
        else:
            self.accumulation = total = others + ink * self._included
            # A picture that is left out of training has no cell of any order.
            orders = np.minimum(total, 3) * (ink <= self._included)
            self.own_cells, self.shared_cells = (int(ink[orders == m].sum()) for m in (1, 2))
            self.set_overlay(_colours(self._everywhere).take(orders + 4 * ink, axis=0))
            numbers = np.array(["", *map(str, range(1, total.max() + 1))])
            numbered = total if self._everywhere else total * ink
            self.set_cell_texts(numbers[numbered] if total.size <= _MOST_TEXTS else None)
        self.overlay_changed.emit()


@cache
def _colours(everywhere: bool) -> Colours:
    """For 0, 1, 2 and more inputs, on this input's paper and then on its ink.

    Paper is white in every theme, so the colours are always the light theme's.
    """
    colours = np.zeros((2, 4, 4), np.uint8)
    keys = FIRST_ORDER, SECOND_ORDER
    colours[1, 1:3] = np.array([QColor(LIGHT.series[key.series]).getRgb() for key in keys])
    if everywhere:
        colours[0] = colours[1]
    colours[0, 1:, 3] = 60 if everywhere else (12, 24, 36)
    return colours.reshape(8, 4)
