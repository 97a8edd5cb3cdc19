"""The pens, fonts and small shapes that the wheel and the inspector share."""

import cmath
import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPaintEngine, QPainter, QPen

from hopfield_gui.memory.arrays import Colours
from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.wheel.scene import Kind

Align = Qt.AlignmentFlag


def point(pixel: complex) -> QPointF:
    """Places on screen are complex numbers here, which makes the geometry short."""
    return QPointF(pixel.real, pixel.imag)


def faded(colour: str | QColor, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def state_colour(colours: Colours, state: int) -> QColor:
    return QColor(*colours[state, :3].tolist())


def pen(colour: str | QColor, width: float = 1.0, *, dashed: bool = False) -> QPen:
    made = QPen(QColor(colour), width * current_theme().mark_scale)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashed else Qt.PenCapStyle.RoundCap)
    if dashed:
        made.setDashPattern([3, 2])
    return made


def fill_with(painter: QPainter, colour: str | QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))


def stroke_with(painter: QPainter, outline: QPen) -> None:
    painter.setPen(outline)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def scaled_font(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    made = QFont(font)
    if font.pointSizeF() > 0:
        made.setPointSizeF(font.pointSizeF() * scale)
    else:
        made.setPixelSize(max(1, round(font.pixelSize() * scale)))
    made.setBold(bold)
    return made


def tag_box(painter: QPainter, text: str, centre: complex) -> QRectF:
    metrics = painter.fontMetrics()
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 6, metrics.height())
    box.moveCenter(point(centre))
    return box


def draw_tag(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    """Text on a ground of its own, to be read over points."""
    fill_with(painter, faded(current_theme().panel, 0.85))
    painter.drawRoundedRect(box, 3, 3)
    painter.setPen(colour)
    painter.drawText(box, Align.AlignCenter, text)


def pixel_ratio(painter: QPainter) -> float | None:
    """Device pixels to a logical one, or None on a vector device, where nothing may be cached."""
    if painter.paintEngine().type() != QPaintEngine.Type.Raster:
        return None
    return math.sqrt(abs(painter.deviceTransform().determinant()))


def kind_colour(kind: Kind) -> str:
    theme = current_theme()
    return {"right": theme.right, "wrong": theme.wrong, "neutral": theme.series[5]}[kind]


def draw_marker(painter: QPainter, kind: Kind, centre: complex, radius: float) -> None:
    """A cross for a wrong neuron and a dot for any other, edged to stay apart in a crowd."""
    theme = current_theme()
    edge = faded(theme.panel, 0.75)
    if kind != "wrong":
        painter.setPen(QPen(edge, 0.8))
        painter.setBrush(faded(kind_colour(kind), 0.92))
        painter.drawEllipse(point(centre), radius + 0.4, radius + 0.4)
        return
    width = (0.5 * radius + 0.3) / theme.mark_scale
    for outline in (pen(edge, width + 1.2), pen(theme.wrong, width)):
        painter.setPen(outline)
        for angle in (math.pi / 4, -math.pi / 4):
            arm = cmath.rect(1.15 * radius, angle)
            painter.drawLine(point(centre - arm), point(centre + arm))
