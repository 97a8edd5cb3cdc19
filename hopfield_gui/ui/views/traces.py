"""All of a plot's lines and marks as one item.

An item for each curve costs pyqtgraph a third of a millisecond a frame, and a second repaint.
This one draws in pixels, so that an exported SVG needs no clipping and no unscaled strokes.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem

from hopfield_gui.memory.arrays import Floats, Integers
from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.views.legend import Key

# Qt strokes wide smooth lines hundreds of times slower than hairlines.
_MOST_SMOOTH_POINTS = 60
_MOST_THICK_POINTS = 320
_FEW_MARKS, _MOST_MARKS = 40, 100


class Trace(NamedTuple):
    key: Key
    x: Floats | Integers
    y: Floats | Integers


class Traces(QGraphicsItem):
    def __init__(self, plot: Any, *, smooth: bool = False) -> None:
        """`smooth` is for plots that change seldom enough to afford it on long curves."""
        super().__init__(plot)
        self._smooth = smooth
        self._box, self._bounds = plot.vb, QRectF()
        self.lines: Sequence[Trace] = ()
        self.marks: Sequence[Trace] = ()
        self.bands: Sequence[Trace] = ()
        """Each is the outline of an interval."""
        self.rules: Sequence[float] = ()
        """The heights of faint lines across the plot."""
        self.cursor_at: float | None = None
        self.setZValue(1)
        plot.vb.sigResized.connect(self._follow_box)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        theme, area = current_theme(), self._box.geometry()
        painter.setPen(QPen(QColor(theme.hover), 1))
        for y in self._pixels(np.zeros(len(self.rules)), np.array(self.rules))[1].tolist():
            painter.drawLine(QLineF(area.left(), y, area.right(), y))
        if self.cursor_at is not None:
            x = self._pixels(np.array([self.cursor_at]), np.zeros(1))[0].item()
            painter.setPen(QPen(QColor(theme.muted), theme.mark_scale))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        for band in self.bands:
            self._draw_band(painter, band)
        # A crowd of marks goes beneath the curves, or it would hide them.
        crowded = sum(len(marks.x) for marks in self.marks if marks.key.symbol) > _FEW_MARKS
        for marks in self.marks if crowded else ():
            self._draw_marks(painter, marks, 7)
        for line in self.lines:
            self._draw_line(painter, line)
        for marks in () if crowded else self.marks:
            self._draw_marks(painter, marks, 9 if marks.key.symbol else 5)

    def _pixels(self, x: Floats | Integers, y: Floats | Integers) -> tuple[Floats, Floats]:
        area, finite = self._box.geometry(), np.isfinite(y)
        (left, right), (low, high) = self._box.viewRange()
        across, up = area.width() / (right - left), area.height() / (high - low)
        return area.left() + (x[finite] - left) * across, area.bottom() - (y[finite] - low) * up

    def _draw_band(self, painter: QPainter, band: Trace) -> None:
        tint = band.key.colour()
        tint.setAlpha(45)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(tint)
        # The interval of a lone point has no area, and becomes a bar.
        lone = len(band.x) == 2
        painter.setPen(QPen(tint, 6 * current_theme().mark_scale) if lone else Qt.PenStyle.NoPen)
        painter.drawPolygon(pg.functions.arrayToQPolygonF(*self._pixels(band.x, band.y)))

    def _draw_line(self, painter: QPainter, line: Trace) -> None:
        x, y = self._pixels(line.x, line.y)
        if len(x) < 2:
            return
        pen = line.key.pen()
        if len(x) > _MOST_THICK_POINTS:
            pen.setWidthF(current_theme().mark_scale)
        smooth = self._smooth or pen.widthF() <= 1 or len(x) <= _MOST_SMOOTH_POINTS
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
        painter.setPen(pen)
        painter.drawPolyline(pg.functions.arrayToQPolygonF(x, y))

    def _draw_marks(self, painter: QPainter, marks: Trace, size: float) -> None:
        size *= current_theme().mark_scale
        shape = QTransform.fromScale(size, size).map(Symbols[marks.key.symbol or "o"])
        colour, every = marks.key.colour(), 1 + len(marks.x) // _MOST_MARKS
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for x, y in np.transpose(self._pixels(marks.x, marks.y))[::every].tolist():
            painter.fillPath(shape.translated(x, y), colour)

    def _follow_box(self) -> None:
        self.prepareGeometryChange()
        self._bounds = self._box.geometry().adjusted(-9, -9, 9, 9)
