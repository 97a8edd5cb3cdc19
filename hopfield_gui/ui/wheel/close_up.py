"""The self-connection magnified, since on the wheel it is often shorter than a pixel."""

import cmath
import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hopfield_gui.memory.frames import NeuronReading
from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.wheel.arrows import ITSELF, OTHERS, TOTAL
from hopfield_gui.ui.wheel.ink import faded, pen, point, stroke_with

_MOST_BOUNDARIES = 12


def draw_close_up(painter: QPainter, box: QRectF, reading: NeuronReading, levels: int) -> None:
    """The tips of the three arrows, and any decision boundary that passes near them."""
    theme = current_theme()
    middle = (reading.from_others + reading.total) / 2
    span = abs(reading.from_itself) or abs(reading.total) or 1.0
    scale = 0.6 * min(box.width(), box.height()) / span
    # Lines are cut to this length first, as Qt is slow to dash one that is far longer than the box.
    sight = math.hypot(box.width(), box.height()) / scale
    centre = complex(box.center().x(), box.center().y())

    def pixel(value: complex) -> complex:
        return centre + scale * (value - middle).conjugate()

    painter.save()
    painter.setClipRect(box)
    painter.fillRect(box, theme.window)
    painter.setPen(pen(faded(theme.muted, 0.7), dashed=True))
    for direction in _boundaries_in_sight(middle, sight / 2, levels):
        closest = (middle / direction).real
        ends = (direction * max(0, closest + way * sight / 2) for way in (-1, 1))
        painter.drawLine(*(point(pixel(end)) for end in ends))
    for arrow, tip in ((TOTAL, reading.total), (OTHERS, reading.from_others)):
        tail = tip - cmath.rect(min(abs(tip), sight), cmath.phase(tip))
        # At K = 2 the three are in line, so two of them move aside.
        lane = 0 if levels > 2 else 0.2j * box.height() * (1 if arrow is TOTAL else -1)
        arrow.draw(painter, pixel(tail) + lane, pixel(tip) + lane, 0.85)
    ITSELF.draw(painter, pixel(reading.from_others), pixel(reading.total), 0.85)
    painter.restore()
    stroke_with(painter, pen(theme.line))
    painter.drawRect(box)


def _boundaries_in_sight(middle: complex, radius: float, levels: int) -> list[complex]:
    """Their directions; none when they are too many to tell apart."""
    sector = math.tau / levels
    spread = math.asin(radius / abs(middle)) if radius < abs(middle) else math.pi
    first, last = ((cmath.phase(middle) + way * spread) / sector - 0.5 for way in (-1, 1))
    states = range(math.ceil(first), math.floor(last) + 1)
    if len(states) > _MOST_BOUNDARIES and levels > 32:
        return []
    return [cmath.rect(1, (state + 0.5) * sector) for state in states]
