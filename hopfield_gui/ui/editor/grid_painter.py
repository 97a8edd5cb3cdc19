"""Paints a grid of cells, and all that lies over it."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFontMetricsF,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QTransform,
)

from hopfield_gui.document.drawing import Cell
from hopfield_gui.memory.arrays import Colours, Mask
from hopfield_gui.ui.editor.viewport import Viewport
from hopfield_gui.ui.theme import current_theme

Pixels: TypeAlias = NDArray[np.uint32]
"""Alpha, red, green and blue in one number, with the colours multiplied by the alpha."""

# Neither colour map comes near lilac, and no state is striped.
UNKNOWN_GROUND = 0xFFE6CCFA
UNKNOWN_STRIPE = 0xFFC08CEB

_LARGE_CELL = 10
"""From this many pixels a cell has room for grid lines and a cross."""

_SMALLEST_TEXT = 8
_GRID_LINE = QColor(128, 128, 128, 70)


def pack(colours: Colours) -> Pixels:
    channels = colours.astype(np.uint32)
    alpha: Pixels | int = 255
    if colours.shape[-1] == 4:
        alpha = channels[..., 3]
        channels = channels * channels[..., 3:] // 255
    packed = alpha << 24 | channels[..., 0] << 16 | channels[..., 1] << 8 | channels[..., 2]
    return np.asarray(packed, np.uint32)


def contrasting(colour: QColor) -> QColor:
    """Black or white, whichever is easier to see on this colour."""
    lightness = 0.3 * colour.redF() + 0.59 * colour.greenF() + 0.11 * colour.blueF()
    return QColor("black" if lightness > 0.5 else "white")


@dataclass
class Layers:
    """What a view shows, from the bottom up."""

    pixels: Pixels | None = None
    """Unknown cells are transparent."""
    has_unknown: bool = False
    overlay: Pixels | None = None
    marks: Mask | None = None
    texts: NDArray[np.str_] | None = None


class GridPainter:
    """Layers of another shape than the picture's are left out: their picture has yet to come."""

    def __init__(self, painter: QPainter, viewport: Viewport) -> None:
        self._painter = painter
        self._viewport = viewport
        self._size = viewport.cell_size
        self._window = rows, columns = viewport.visible()
        self._shape = rows.stop - rows.start, columns.stop - columns.start
        self._area = viewport.area((rows.start, columns.start), self._shape)
        self._seen = self._area.intersected(viewport.room)

    def border(self, colour: str) -> None:
        self._painter.setClipping(False)
        pixel = self._viewport.pixel
        outer = self._seen.adjusted(-pixel, -pixel, pixel, pixel)
        # Filled strips round to the screen's pixels as the picture does; a pen does not.
        for y in (outer.top(), self._seen.bottom()):
            self._painter.fillRect(QRectF(outer.left(), y, outer.width(), pixel), QColor(colour))
        for x in (outer.left(), self._seen.right()):
            self._painter.fillRect(QRectF(x, outer.top(), pixel, outer.height()), QColor(colour))

    def layers(self, layers: Layers) -> None:
        """Rings and tips painted afterwards stay inside the picture."""
        assert layers.pixels is not None
        shape = layers.pixels.shape
        self._painter.setClipRect(self._seen)
        if layers.has_unknown:
            self._painter.fillRect(self._seen, QBrush(_image(_stripes())))
        self._cover(layers.pixels[self._window], opaque=not layers.has_unknown)
        if layers.overlay is not None and layers.overlay.shape == shape:
            self._cover(layers.overlay[self._window])
        if self._size >= _LARGE_CELL:
            self._grid_lines()
        if layers.marks is not None and layers.marks.shape == shape:
            self._marks(layers.marks[self._window])
        if layers.texts is not None and layers.texts.shape == shape:
            self._texts(layers.texts[self._window], layers)

    def ring(self, cell: Cell, colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> None:
        """Round one cell, and large enough to find when the cell is a speck."""
        area = self._viewport.area(cell)
        grow = max(0.0, _LARGE_CELL * current_theme().mark_scale - area.width()) / 2
        path = QPainterPath()
        path.addRect(area.adjusted(-grow, -grow, grow, grow))
        self._outline(path, colour, 2, style)

    def tip(self, cell: Cell, disc: Mask) -> None:
        """Round the cells that a brush would cover."""
        path = QPainterPath()
        for row, covered in enumerate(disc):
            path.addRect(int(covered.argmax()), row, int(covered.sum()), 1)
        corner = self._viewport.area((cell[0] - len(disc) // 2, cell[1] - len(disc) // 2))
        place = QTransform(self._size, 0, 0, self._size, corner.left(), corner.top())
        self._outline(place.map(path.simplified()), current_theme().text, 1, Qt.PenStyle.SolidLine)

    def _outline(self, path: QPainterPath, colour: str, width: float, style: Qt.PenStyle) -> None:
        """A halo in the panel's colour lets it stand out on every state."""
        theme = current_theme()
        pen = QPen(QColor(theme.panel), width * theme.mark_scale + 2)
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        self._painter.strokePath(path, pen)
        pen.setColor(colour)
        pen.setWidthF(width * theme.mark_scale)
        pen.setStyle(style)
        self._painter.strokePath(path, pen)

    def hint(self, text: str) -> None:
        """A line of text along the foot of the picture."""
        theme = current_theme()
        self._painter.setClipping(False)
        metrics = QFontMetricsF(self._painter.font())
        box = QRectF(0, 0, metrics.horizontalAdvance(text) + 12, metrics.height() + 6)
        box.moveCenter(self._seen.center())
        box.moveBottom(self._seen.bottom() - 4)
        self._painter.fillRect(box, QColor(theme.accent))
        self._painter.setPen(QColor(theme.on_accent))
        self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def _cover(self, pixels: Pixels, *, opaque: bool = False) -> None:
        # Plain sampling would drop whole rows when a cell is smaller than a pixel.
        shrunk = pixels.shape[1] * self._viewport.pixel > self._area.width() + 0.5
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, shrunk)
        pixels = np.ascontiguousarray(pixels)
        self._painter.drawImage(self._area, _image(pixels, opaque=opaque))

    def _grid_lines(self) -> None:
        area, (rows, columns) = self._area, self._shape
        downs = (area.top() + row * self._size for row in range(1, rows))
        acrosses = (area.left() + column * self._size for column in range(1, columns))
        pixel = self._viewport.pixel
        for y in downs:
            self._painter.fillRect(QRectF(area.left(), y, area.width(), pixel), _GRID_LINE)
        for x in acrosses:
            self._painter.fillRect(QRectF(x, area.top(), pixel, area.height()), _GRID_LINE)

    def _marks(self, marks: Mask) -> None:
        theme = current_theme()
        if self._size < _LARGE_CELL:
            self._cover(marks * np.uint32(QColor(theme.wrong).rgba()))
            return
        # One picture of all the crosses is far quicker than a call for each.
        side = round(self._size / self._viewport.pixel)
        crosses = np.zeros((self._shape[0], side, self._shape[1], side), np.uint32)
        rows, columns = np.nonzero(marks)
        crosses[rows, :, columns, :] = _cross(side, theme.wrong, theme.panel, theme.mark_scale)
        self._cover(crosses.reshape(self._shape[0] * side, -1))

    def _texts(self, texts: NDArray[np.str_], layers: Layers) -> None:
        assert layers.pixels is not None
        if self._size < _LARGE_CELL or not (words := set(texts.flat) - {""}):
            return
        self._painter.save()
        font = self._painter.font()
        metrics = QFontMetricsF(font)
        needed = max(metrics.height(), *map(metrics.horizontalAdvance, words))
        height = int(self._painter.fontInfo().pixelSize() * min(1, 0.9 * self._size / needed))
        if height >= _SMALLEST_TEXT:
            font.setPixelSize(height)
            self._painter.setFont(font)
            grounds = _seen_colours(layers)[self._window]
            first = QRectF(self._area.left(), self._area.top(), self._size, self._size)
            for row, column in np.argwhere(texts != "").tolist():
                self._painter.setPen(contrasting(QColor(int(grounds[row, column]))))
                box = first.translated(column * self._size, row * self._size)
                self._painter.drawText(box, Qt.AlignmentFlag.AlignCenter, str(texts[row, column]))
        self._painter.restore()


def _seen_colours(layers: Layers) -> Pixels:
    assert layers.pixels is not None
    colours = np.where(layers.pixels, layers.pixels, np.uint32(UNKNOWN_GROUND))
    if layers.overlay is not None and layers.overlay.shape == colours.shape:
        image = _image(colours)
        with QPainter(image) as painter:
            painter.drawImage(0, 0, _image(layers.overlay))
    return colours


def _image(pixels: Pixels, *, opaque: bool = False) -> QImage:
    """It shares the array's memory."""
    kind = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    rows, columns = pixels.shape
    return QImage(pixels.data, columns, rows, 4 * columns, kind)


@cache
def _stripes() -> Pixels:
    diagonals = np.add.outer(np.arange(72), np.arange(72))
    return np.where(diagonals % 6 < 2, UNKNOWN_STRIPE, UNKNOWN_GROUND).astype(np.uint32)


@lru_cache(maxsize=8)
def _cross(side: int, colour: str, halo: str, mark_scale: float) -> Pixels:
    pixels = np.zeros((side, side), np.uint32)
    image = _image(pixels)
    near, far = 0.27 * side, 0.73 * side
    width = min(side / 4, max(2, side / 9) * mark_scale)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for ink, thickness in ((halo, 1.7 * width), (colour, width)):
            painter.setPen(QPen(QColor(ink), thickness, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines([QLineF(near, near, far, far), QLineF(near, far, far, near)])
    return pixels
