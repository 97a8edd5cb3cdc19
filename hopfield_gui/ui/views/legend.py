"""How a curve or a mark looks, and the row of names that explains a plot."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.ui.controls import tooltip_text
from hopfield_gui.ui.theme import current_theme

DASHES = (
    Qt.PenStyle.SolidLine,
    Qt.PenStyle.DashLine,
    Qt.PenStyle.DotLine,
    Qt.PenStyle.DashDotLine,
)


@dataclass(frozen=True)
class Key:
    name: str
    series: int = 0
    """Which of the theme's curve colours; the last, -1, is grey."""
    dashes: int = 0
    """Which of `DASHES`, so that colour is not the only difference."""
    symbol: str = ""
    """A pyqtgraph symbol, for marks."""
    faint: bool = False

    def colour(self) -> QColor:
        series = current_theme().series
        colour = QColor(series[self.series % len(series)])
        colour.setAlpha(120 if self.faint else 255)
        return colour

    def pen(self) -> QPen:
        width = (1 if self.faint else 2) * current_theme().mark_scale
        return QPen(self.colour(), width, DASHES[self.dashes % len(DASHES)])


class Legend(QWidget):
    """Painted and not laid out, so that a name is always plain text and never moves the plot."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: Sequence[Key] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_keys(self, keys: Sequence[Key]) -> None:
        if keys == self.keys:
            return
        self.keys = keys
        self.setToolTip(tooltip_text(", ".join(key.name for key in keys)))
        self._fit_height()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def resizeEvent(self, event: object) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for key, name, box in self._places():
                middle, sample = box.center().y(), self._sample_width(key)
                if key.symbol:
                    size = 0.6 * box.height()
                    place = QTransform().translate(box.x() + sample / 2, middle).scale(size, size)
                    painter.fillPath(place.map(Symbols[key.symbol]), key.colour())
                else:
                    painter.setPen(key.pen())
                    painter.drawLine(QLineF(box.x() + 1, middle, box.x() + sample - 1, middle))
                painter.setPen(QColor(current_theme().muted))
                flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
                painter.drawText(box.adjusted(sample + 3, 0, 0, 0), flags, name)

    def _fit_height(self) -> None:
        self.setMinimumHeight(round(max((box.bottom() for *_, box in self._places()), default=0)))

    def _sample_width(self, key: Key) -> float:
        return self.fontMetrics().height() * (0.7 if key.symbol else 1.2)

    def _places(self) -> list[tuple[Key, str, QRectF]]:
        """Left to right, on a second line if need be."""
        metrics, places = self.fontMetrics(), []
        x = y = 0.0
        for key in self.keys:
            longest = 20 * metrics.averageCharWidth()
            name = metrics.elidedText(key.name, Qt.TextElideMode.ElideRight, longest)
            width = self._sample_width(key) + 3 + metrics.horizontalAdvance(name)
            if x and x + width > self.width():
                x, y = 0, y + metrics.height()
            places.append((key, name, QRectF(x, y, width, metrics.height())))
            x += width + 0.6 * metrics.height()
        return places
