"""All of a plot's lines and marks as one item.

An item for each curve costs pyqtgraph a third of a millisecond a frame, and a second repaint.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem

from hopfield_gui.memory.arrays import Floats, Integers
from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.views.legend import Key

# Qt strokes wide smooth lines hundreds of times slower than hairlines.
_MOST_SMOOTH_POINTS = 60
_MOST_THICK_POINTS = 320
_MOST_MARKS = 100


class Trace(NamedTuple):
    key: Key
    x: Integers
    y: Floats | Integers


class Traces(QGraphicsItem):
    def __init__(self, plot: Any) -> None:
        super().__init__(plot)
        self._box, self._bounds = plot.vb, QRectF()
        self.lines: Sequence[Trace] = ()
        self.marks: Sequence[Trace] = ()
        self.cursor_at: float | None = None
        self.setZValue(1)
        plot.vb.sigResized.connect(self._follow_box)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        theme, area = current_theme(), self._box.geometry()
        (left, right), (low, high) = self._box.viewRange()
        across, up = area.width() / (right - left), area.height() / (high - low)

        def pixels(trace: Trace) -> tuple[Floats, Floats]:
            finite = np.isfinite(trace.y)
            x, y = trace.x[finite], trace.y[finite]
            return area.left() + (x - left) * across, area.bottom() - (y - low) * up

        if self.cursor_at is not None:
            x = area.left() + (self.cursor_at - left) * across
            painter.setPen(QPen(QColor(theme.muted), theme.mark_scale))
            painter.drawLine(QLineF(x, area.top(), x, area.bottom()))
        for line in self.lines:
            xs, ys = pixels(line)
            pen, points = line.key.pen(), len(xs)
            if points < 2:
                continue
            # So that its width grows with an exported picture.
            pen.setCosmetic(False)
            if points > _MOST_THICK_POINTS:
                pen.setWidthF(theme.mark_scale)
            hairline = pen.widthF() <= 1
            smooth = hairline or points <= _MOST_SMOOTH_POINTS
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, smooth)
            painter.setPen(pen)
            painter.drawPolyline(pg.functions.arrayToQPolygonF(xs, ys))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for marks in self.marks:
            size = (9 if marks.key.symbol else 5) * theme.mark_scale
            shape = QTransform.fromScale(size, size).map(Symbols[marks.key.symbol or "o"])
            colour, every = marks.key.colour(), 1 + len(marks.x) // _MOST_MARKS
            for x, y in np.transpose(pixels(marks))[::every].tolist():
                painter.fillPath(shape.translated(x, y), colour)

    def _follow_box(self) -> None:
        self.prepareGeometryChange()
        self._bounds = self._box.geometry().adjusted(-9, -9, 9, 9)
