"""The K states side by side, to choose the ink from."""

from PySide6.QtCore import QRectF, QSize, Qt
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
        left = self._well().right() + 2 * _INSET
        width = min(_WIDEST_SWATCH, (self.width() - left - _INSET - 1) / len(self._colours))
        return QRectF(left + state * width, _INSET, width, self.height() - 2 * _INSET)

    def sizeHint(self) -> QSize:
        return QSize(136, max(26, self.fontMetrics().height() + 2 * _INSET))

    def minimumSizeHint(self) -> QSize:
        return QSize(90, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        strip = self.swatch(0).united(self.swatch(self.maximum()))
        ink = QColor(*self._colours[self.value()].tolist())
        with QPainter(self) as painter:
            for state, colour in enumerate(self._colours.tolist()):
                swatch = self.swatch(state)
                painter.fillRect(swatch, QColor(*colour))
                if state and swatch.width() >= _NARROWEST_SWATCH:
                    swatch.setWidth(1)
                    painter.fillRect(swatch, QColor(theme.line))
            painter.setPen(QColor(theme.muted))
            painter.drawRect(strip.toRect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(ink)
            painter.drawRoundedRect(self._well().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
            painter.setPen(contrasting(ink))
            painter.drawText(self._well(), Qt.AlignmentFlag.AlignCenter, str(self.value()))
            painter.setPen(QPen(QColor(theme.text if self.hasFocus() else theme.accent), 2))
            painter.drawRoundedRect(self._thumb(), 2, 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        first, last = self.swatch(0), self.swatch(self.maximum())
        self.setSliderDown(first.left() - _INSET <= event.position().x() <= last.right() + _INSET)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            first = self.swatch(0)
            self.setValue(int((event.position().x() - first.left()) / first.width()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def _well(self) -> QRectF:
        """Where the chosen ink and its number stand."""
        height = self.height() - 2 * _INSET
        width = max(height, self.fontMetrics().horizontalAdvance(str(self.maximum())) + 2 * _INSET)
        return QRectF(0, _INSET, width, height)

    def _thumb(self) -> QRectF:
        swatch = self.swatch(self.value())
        width = max(swatch.width(), 2 * _INSET - 1)
        return QRectF(round(swatch.center().x() - width / 2), 1, round(width), self.height() - 2)
