"""The K states side by side, to choose the ink from."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import Colours
from hopfield_gui.ui.controls import describe
from hopfield_gui.ui.editor.grid_painter import contrasting
from hopfield_gui.ui.theme import current_theme

_WIDEST_SWATCH = 30
_NARROWEST_SWATCH = 8
_INSET = 3


class Palette(QAbstractSlider):
    """Its value is the chosen state. Being a slider gives it keys, the wheel and a spoken value."""

    def __init__(self) -> None:
        super().__init__()
        describe(
            self,
            "Ink",
            "Ink: the state that the tools paint with, from 0 (paper) to K-1 (full ink). "
            "Click one, or use the arrow keys.",
        )
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.show_states(state_colours(2), 1)

    def show_states(self, colours: Colours, chosen: int) -> None:
        self._colours = colours
        self.setRange(0, len(colours) - 1)
        self.setValue(chosen)
        self.update()

    def swatch(self, state: int) -> QRectF:
        room = self.width() - 2 * _INSET
        width = min(_WIDEST_SWATCH, room / len(self._colours))
        return QRectF(_INSET + state * width, _INSET, width, self.height() - 2 * _INSET)

    def sizeHint(self) -> QSize:
        return QSize(150, max(26, self.fontMetrics().height() + 2 * _INSET))

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        strip = self.swatch(0).united(self.swatch(self.maximum()))
        with QPainter(self) as painter:
            for state, colour in enumerate(self._colours.tolist()):
                swatch = self.swatch(state)
                painter.fillRect(swatch, QColor(*colour))
                if state and swatch.width() >= _NARROWEST_SWATCH:
                    swatch.setWidth(1)
                    painter.fillRect(swatch, QColor(theme.line))
            painter.setPen(QColor(theme.muted))
            painter.drawRect(strip.toRect().adjusted(0, 0, -1, -1))
            ink = QColor(*self._colours[self.value()].tolist())
            thumb = self._thumb(strip)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.text if self.hasFocus() else theme.accent), 2))
            painter.setBrush(ink)
            painter.drawRoundedRect(thumb, 4, 4)
            painter.setPen(contrasting(ink))
            painter.drawText(thumb, Qt.AlignmentFlag.AlignCenter, str(self.value()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().x() <= self.swatch(self.maximum()).right() + _INSET:
            self._choose(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self._choose(event.position())

    def _choose(self, point: QPointF) -> None:
        self.setValue(int((point.x() - _INSET) / self.swatch(0).width()))

    def _thumb(self, strip: QRectF) -> QRectF:
        """The chosen swatch, widened to hold its number."""
        swatch = self.swatch(self.value())
        width = max(swatch.width(), self.fontMetrics().horizontalAdvance(str(self.maximum())) + 8)
        left = min(max(swatch.center().x() - width / 2, strip.left()), strip.right() - width)
        return QRectF(round(left), 1, round(width), self.height() - 2)
