"""Small captioned pictures, of ink or of signed numbers."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHBoxLayout, QLabel, QWidget

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import Colours, Floats, Mask, Shape, States
from hopfield_gui.ui.controls import ShortLabel, column, describe, label
from hopfield_gui.ui.editor.grid_view import GridView
from hopfield_gui.ui.theme import LIGHT

SIGNS = "Dark blue is positive, towards ink; light orange is negative, towards paper."

_SHADES = 100
_MOST_TEXTS = 32 * 32
"""On a larger grid no number would fit in a cell; pointing at one still tells it."""


def signed(value: float) -> str:
    text = f"{value:+.0f}" if 10 <= abs(value) < 1e5 else f"{value:+.2g}"
    return text.replace("-", "−") if value else "0"


def place(cell: int, shape: Shape) -> str:
    """Row and column, counted from 1."""
    row, column = divmod(cell, shape[1])
    return f"({row + 1}, {column + 1})"


@cache
def _signed_colours() -> Colours:
    """Zero is paper, which is white in every theme. The two ends differ in lightness too."""
    anchors = np.array([QColor(name).getRgb() for name in ("#ffa94d", "white", LIGHT.accent)])
    shades = np.linspace(-1, 1, 2 * _SHADES + 1)
    channels = [np.interp(shades, (-1, 0, 1), anchors[:, channel]) for channel in range(3)]
    return np.stack(channels, axis=1).round().astype(np.uint8)


class Tile(QWidget):
    """While a number is pointed at, the caption tells it."""

    def __init__(self, caption: str, tip: str, view: GridView | None = None) -> None:
        super().__init__()
        self.values: Floats | None = None
        self._scale = 0.0
        self._hovered = -1
        self._name = caption
        self.view = describe(view or GridView(), caption, tip)
        self.view.setMinimumSize(36, 48)
        self.view.cell_hovered.connect(self._hover)
        self.caption = ShortLabel(caption, "muted")
        self.caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self.view, self.caption, grow=self.view, gap=0))

    def set_caption(self, caption: str) -> None:
        self._name = caption
        self.view.setAccessibleName(caption)
        self._hover(self._hovered)

    def show_ink(self, cells: States | Mask, known: Mask | None = None) -> None:
        self.view.show_cells(cells.view(np.uint8), state_colours(2), known)

    def show_values(self, values: Floats, scale: float | None = None) -> None:
        """`scale` is the value that gets the full colour; by default, the largest."""
        scale = scale or float(np.abs(values).max()) or 1.0
        if values is self.values and scale == self._scale:
            return
        self.values, self._scale = values, scale
        # The root keeps the sign of a small value visible beside a large one.
        shades = np.copysign(np.sqrt(np.abs(values) / scale), values)
        self.view.show_cells((_SHADES * shades + _SHADES + 0.5).astype(np.uint8), _signed_colours())
        self.view.set_cell_texts(_texts(values, "", signed) if values.size <= _MOST_TEXTS else None)
        self._hover(self._hovered)

    def show_readably(self, values: Floats, caption: str, symbol: str) -> None:
        """Values too small or too large to fit in a cell are written times a power of ten."""
        self.show_values(values)
        power = 0 if 0.1 <= self._scale < 1e4 else 1 - math.floor(math.log10(self._scale))
        times = "×" if power > 0 else "÷"
        factor = f"{10 ** abs(power):,}" if abs(power) < 6 else f"1e{abs(power)}"
        self.set_caption(f"{symbol} {times} {factor}" if power else caption)
        if values.size <= _MOST_TEXTS:
            self.view.set_cell_texts(_texts(values * 10.0**power, "0", _briefly))

    def show_nothing(self, text: str = "") -> None:
        self.values = None
        self.view.show_placeholder(text)

    def _hover(self, cell: int) -> None:
        self._hovered = cell
        if self.values is not None and 0 <= cell < self.values.size:
            self.caption.setText(signed(float(self.values.flat[cell])))
        else:
            self.caption.setText(self._name)


def _briefly(value: float) -> str:
    """One long number would leave a picture with no room for any."""
    return signed(value) if abs(value) >= 0.1 else f"{value:+.2f}".replace("-", "−")


def _texts(values: Floats, zero: str, write: Callable[[float], str]) -> list[list[str]]:
    texts = {value: write(value) if value else zero for value in np.unique(values).tolist()}
    return [[texts[value] for value in line] for line in values.tolist()]


def arrow() -> QLabel:
    return label("→", "muted")


def share_width(layout: QHBoxLayout, shapes: dict[Tile, Shape]) -> None:
    """By the pictures' proportions, with a little more for those that have more cells."""
    for tile, (rows, columns) in shapes.items():
        width = min(max(columns / rows, 0.6), 1.5) * (rows * columns) ** 0.12
        layout.setStretchFactor(tile, round(10 * width))
