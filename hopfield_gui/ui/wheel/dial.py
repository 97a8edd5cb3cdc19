"""The parts of the wheel that stay still during a run: sectors, boundaries, numbers, captions."""

import cmath
import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from hopfield_gui.memory.arrays import Colours, Phasors
from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.wheel.ink import (
    Align,
    faded,
    fill_with,
    pen,
    point,
    scaled_font,
    state_colour,
    stroke_with,
)
from hopfield_gui.ui.wheel.scene import REACH

MARGIN = 4
_MOST_BOUNDARIES = 32


class Face(NamedTuple):
    """What the dial shows, apart from its size."""

    colours: Colours
    greys: bool
    relative: bool


class Dial:
    """Outward from the centre: the plane of inputs, the band of states, the ring, the numbers."""

    def __init__(self, size: QSize, font: QFont, face: Face) -> None:
        self.face = face
        self.levels = len(face.colours)
        self.has_seam = face.greys and self.levels > 2 and not face.relative
        self.bounds = QRectF(0, 0, size.width(), size.height()).adjusted(MARGIN, 2, -MARGIN, -2)
        self.centre = complex(size.width(), size.height()) / 2
        side = min(size.width(), size.height())
        self.zoom = max(1.0, math.sqrt(side / 340))
        """Marks and text grow with the wheel, though more slowly."""
        # However large the program's font, the text must leave room for the wheel.
        presenting = current_theme().mark_scale > 1
        lines_across = 13 if presenting else 15
        text_scale = min(self.zoom, side / lines_across / QFontMetricsF(font).height())
        self.font = scaled_font(font, text_scale)
        self.bold_font = scaled_font(font, text_scale, bold=True)
        self.small_font = scaled_font(font, (0.92 if presenting else 0.85) * text_scale)
        metrics = QFontMetricsF(self.font)
        self.line = metrics.height()
        widest = metrics.horizontalAdvance(self.name(self.levels // 2))
        self.ring_top = min(
            self.centre.real - widest - MARGIN - 2, self.centre.imag - self.line - 2
        )
        self.ring_base = 0.865 * self.ring_top
        self.rim = 0.81 * self.ring_top
        self.band_top = self.ring_base - 2 * self.zoom
        self.unit = self.rim / REACH
        """The radius of the unit circle, in pixels."""

    def pixel(self, place: complex) -> complex:
        return self.centre + self.unit * place.conjugate()

    def pixels(self, places: Phasors) -> Phasors:
        return self.centre + self.unit * places.conj()

    def place(self, pixel: complex) -> complex:
        return ((pixel - self.centre) / self.unit).conjugate()

    def square(self, radius: float) -> QRectF:
        return QRectF(
            point(self.centre - radius * (1 + 1j)), point(self.centre + radius * (1 + 1j))
        )

    def draw(self, painter: QPainter) -> None:
        """The sectors reach the top of the ring, and each frame covers what its counts leave."""
        theme = current_theme()
        painter.fillRect(self.bounds.adjusted(-MARGIN, -2, MARGIN, 2), theme.panel)
        self._draw_sectors(painter)
        fill_with(painter, faded(theme.panel, 0.9 if self.face.greys else 0.86))
        painter.drawEllipse(self.square(self.rim))
        gap = self.ring_base - self.band_top
        stroke_with(painter, QPen(QColor(theme.panel), gap))
        painter.drawEllipse(self.square(self.band_top + gap / 2))
        self._draw_boundaries(painter)
        self._draw_scale(painter)
        captions = self._draw_captions(painter)
        self._draw_numbers(painter, captions)

    def draw_seam(self, painter: QPainter) -> None:
        """It crosses the ring, so it is drawn after the counts."""
        painter.setPen(pen(current_theme().caution, 2.2 * self.zoom))
        painter.drawLine(self._polar(self.rim, -0.5), self._polar(self.ring_top, -0.5))

    def _polar(self, radius: float, state: float) -> QPointF:
        return point(self.centre + cmath.rect(radius, -math.tau * state / self.levels))

    def name(self, state: int) -> str:
        if not self.face.relative or state == 0:
            return str(state)
        if 2 * state == self.levels:
            return f"±{state}"
        return f"+{state}" if 2 * state < self.levels else f"−{self.levels - state}"

    def _colour(self, state: int) -> QColor:
        if not self.face.relative:
            return state_colour(self.face.colours, state)
        # A difference of states has no colour in the palette.
        theme = current_theme()
        return QColor(theme.right if state == 0 else theme.muted)

    def _draw_sectors(self, painter: QPainter) -> None:
        disc, span = self.square(self.ring_top), 360 * 16 / self.levels
        for state in range(self.levels):
            # Each lies partly under the next, or the ground would show between them as spokes.
            fill_with(painter, self._colour(state))
            spans = min(2, self.levels - state)
            painter.drawPie(disc, round((state - 0.5) * span), math.ceil(spans * span))

    def _draw_boundaries(self, painter: QPainter) -> None:
        """Too many to run across the plane, they shrink to ticks on the unit circle."""
        theme = current_theme()
        inner, outer = 0.0, self.rim
        outline = pen(faded(theme.muted, 0.55 if self.levels <= 16 else 0.4), dashed=True)
        if self.levels > _MOST_BOUNDARIES:
            inner, outer = 0.96 * self.unit, 1.04 * self.unit
            outline = pen(faded(theme.muted, 0.5), 0.6)
        elif self.levels > 8:
            inner = self.unit * self.levels / 80
        painter.setPen(outline)
        for state in range(self.levels):
            painter.drawLine(self._polar(outer, state + 0.5), self._polar(inner, state + 0.5))
        if self.has_seam:
            painter.setPen(pen(faded(theme.caution, 0.8), dashed=True))
            painter.drawLine(self._polar(self.rim, -0.5), point(self.centre))
        elif self.face.relative and self.levels > _MOST_BOUNDARIES:
            painter.setPen(pen(faded(theme.right, 0.6), dashed=True))
            for edge in (-0.5, 0.5):
                painter.drawLine(self._polar(self.rim, edge), self._polar(0.4 * self.unit, edge))

    def _draw_scale(self, painter: QPainter) -> None:
        theme = current_theme()
        stroke_with(painter, pen(theme.muted, 1.3))
        painter.drawEllipse(self.square(self.unit))
        painter.setPen(pen(faded(theme.muted, 0.7), 0.8))
        for radius in (self.rim, self.band_top):
            painter.drawEllipse(self.square(radius))
        across = self.rim if self.levels == 2 else 3
        for arm in (across, 3j):
            painter.drawLine(point(self.centre - arm), point(self.centre + arm))
        painter.setFont(self.small_font)
        painter.setPen(theme.muted)
        painter.save()
        painter.translate(point(self.centre))
        painter.rotate(-30)
        above = QRectF(-self.unit, -self.rim, 2 * self.unit, self.rim - self.unit - 1)
        painter.drawText(above, Align.AlignHCenter | Align.AlignBottom, "length 1")
        painter.restore()

    def _draw_captions(self, painter: QPainter) -> list[QRectF]:
        theme = current_theme()
        ring = ("ring:", "state − target" if self.face.relative else "cells per state")
        captions = [(ring, Align.AlignLeft, theme.muted)]
        if self.levels == 2:
            captions.append((("stems:", "log of count"), Align.AlignRight, theme.muted))
        elif self.face.relative:
            captions.append((("angle:", "from target"), Align.AlignRight, theme.muted))
        elif self.has_seam:
            captions.append((("━ seam:", "black meets white"), Align.AlignRight, theme.caution))
        painter.setFont(self.small_font)
        boxes = []
        for lines, side, colour in captions:
            painter.setPen(colour)
            area = QRectF(self.bounds)
            for text in reversed(lines):
                boxes.append(painter.drawText(area, side | Align.AlignBottom, text))
                area.setBottom(boxes[-1].top() + 1)
        return boxes

    def _draw_numbers(self, painter: QPainter, captions: list[QRectF]) -> None:
        legend = QRectF(0, 0, 4.8 * self.line, 2 * self.line)
        taken = [*captions, legend, legend.translated(2 * self.centre.real - legend.width(), 0)]
        painter.setFont(self.font)
        painter.setPen(current_theme().text)
        metrics = QFontMetricsF(self.font)
        number = min(self.levels, 8)
        for index in range(number):
            state = round(index * self.levels / number)
            name = self.name(state)
            box = QRectF(0, 0, metrics.horizontalAdvance(name), 0.8 * self.line)
            away = cmath.rect(1, math.tau * state / self.levels)
            clearance = (abs(away.real) * box.width() + abs(away.imag) * box.height()) / 2
            box.moveCenter(self._polar(self.ring_top + 3 + clearance, state))
            if not any(box.intersects(other) for other in taken):
                painter.drawText(box.adjusted(-4, -4, 4, 4), Align.AlignCenter, name)
