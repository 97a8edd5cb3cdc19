"""A neuron's input as arrows: from the others, from itself, and their sum."""

import cmath
from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.wheel.dial import Dial
from hopfield_gui.ui.wheel.ink import draw_tag, faded, fill_with, pen, point, tag_box


@dataclass(frozen=True)
class Arrow:
    symbol: str
    meaning: str
    series: int | None
    """Which of the theme's curve colours it has; None for the colour of text."""
    width: float
    dashed: bool = False

    @property
    def colour(self) -> str:
        theme = current_theme()
        return theme.text if self.series is None else theme.series[self.series]

    def draw(self, painter: QPainter, tail: complex, tip: complex, weight: float = 1.0) -> None:
        """An arrow too short for a head is a dot, so that it never looks longer than it is."""
        theme = current_theme()
        width, length = self.width * weight, abs(tip - tail)
        head = min((5 + 1.6 * self.width) * weight * theme.mark_scale, 0.8 * length)
        if head < 3:
            fill_with(painter, self.colour)
            radius = 0.8 * width * theme.mark_scale
            painter.drawEllipse(point(tip), radius, radius)
            return
        back = (tail - tip) / length * head
        neck = point(tip + 0.9 * back)
        # Dashes get no halo, so that an arrow right beneath them shows through.
        if not self.dashed:
            painter.setPen(pen(faded(theme.panel, 0.8), width + 2))
            painter.drawLine(point(tail), neck)
        painter.setPen(pen(self.colour, width, dashed=self.dashed))
        painter.drawLine(point(tail), neck)
        fill_with(painter, self.colour)
        barbs = [point(tip + back * (1 + side)) for side in (0.45j, -0.45j)]
        painter.drawConvexPolygon([point(tip), *barbs])


OTHERS = Arrow("Ĩ", "others", 2, 2.0, dashed=True)
ITSELF = Arrow("wⱼⱼxⱼ", "itself", 3, 3.2)
TOTAL = Arrow("I", "sum", None, 1.8)


def draw_sum(painter: QPainter, dial: Dial, joint: complex, tip: complex, spared: QRectF) -> None:
    """Ĩ to joint, w_jj·x_j from there to tip, and I, with labels that keep off `spared`."""
    origin, weight, bounds = dial.centre, dial.zoom, dial.bounds
    along = cmath.rect(1, cmath.phase(joint + tip - 2 * origin))
    turn = ((tip - origin) * (joint - origin).conjugate()).imag
    side = along * (1j if turn >= 0 or dial.levels == 2 else -1j)
    # At K = 2 the three are in line, and can move into lanes without changing sector.
    lane = 3.5 * weight * current_theme().mark_scale * side * (dial.levels == 2)
    own_lane = -3 * lane if abs(tip - origin) < abs(joint - origin) else -lane
    TOTAL.draw(painter, origin + lane, tip + lane, weight)
    OTHERS.draw(painter, origin - lane, joint - lane, weight)
    ITSELF.draw(painter, joint + own_lane, tip + own_lane, weight)

    painter.setFont(dial.bold_font)
    taken = [spared]
    for arrow, anchor, away in (
        (TOTAL, (origin + tip) / 2 + lane, side),
        (OTHERS, (origin + joint) / 2 - lane, -side),
        (ITSELF, (joint + tip) / 2 + own_lane, -side),
    ):
        box = tag_box(painter, arrow.symbol, anchor)
        clearance = (abs(away.real) * box.width() + abs(away.imag) * box.height()) / 2 + 7 * weight
        for step in range(20):
            box.moveCenter(point(anchor + away * (clearance + 5 * step)))
            if not any(box.intersects(other) for other in taken):
                break
        box.moveLeft(min(max(box.left(), bounds.left()), bounds.right() - box.width()))
        taken.append(box)
        draw_tag(painter, box, arrow.symbol, arrow.colour)
