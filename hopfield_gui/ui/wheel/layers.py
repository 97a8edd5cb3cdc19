"""The parts of the wheel that change with every frame: the ring, the neurons and their legend."""

import math
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPolygonF

from hopfield_gui.memory.arrays import Integers, Phasors
from hopfield_gui.ui.theme import Theme, current_theme
from hopfield_gui.ui.wheel.dial import Dial
from hopfield_gui.ui.wheel.ink import (
    Align,
    draw_marker,
    faded,
    fill_with,
    kind_colour,
    pen,
    pixel_ratio,
    point,
    stroke_with,
)
from hopfield_gui.ui.wheel.scene import TONES, Kind, Marks, WheelScene

_ARC_STEPS = 128
_LEGEND_WORDS = {"right": "right", "wrong": "wrong", "neutral": "inputs"}


def draw_ring(painter: QPainter, dial: Dial, counts: Integers) -> None:
    """Cover the dial's sectors down to each state's count: one shape, whatever K is."""
    theme = current_theme()
    # The area of the fullest bar would otherwise hide that any other state is held at all.
    shares = np.where(counts > 0, np.maximum(counts / max(counts.max(), 1), 0.12), 0)
    radii = dial.ring_base + (dial.ring_top - dial.ring_base - 1) * shares
    steps = np.linspace(-0.5, 0.5, math.ceil(_ARC_STEPS / dial.levels) + 1)
    turns = np.exp(-1j * math.tau / dial.levels * (np.arange(dial.levels)[:, None] + steps))
    outline = _polygon(dial.centre + (radii[:, None] * turns).ravel())
    cover = QPainterPath()
    cover.addEllipse(dial.square(dial.ring_top + 1.5))
    cover.addPolygon(outline)
    painter.save()
    # The outline hides the cover's jagged edge, and smoothing both would take twice as long.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.fillPath(cover, QColor(theme.panel))
    painter.restore()
    # Qt has a fast path for lines that are one pixel wide.
    hairline = pen(theme.muted)
    hairline.setWidth(0)
    stroke_with(painter, hairline)
    painter.drawPolygon(outline)
    hairline.setColor(faded(theme.muted, 0.7))
    painter.setPen(hairline)
    painter.drawEllipse(dial.square(dial.ring_base))


def draw_neurons(painter: QPainter, dial: Dial, scene: WheelScene) -> None:
    if scene.density is not None:
        side = len(scene.density)
        picture = QImage(scene.density.data, side, side, side, QImage.Format.Format_Indexed8)
        picture.setColorTable(_density_colours(current_theme(), scene.marks[0].kind))
        smooth = picture.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        painter.drawImage(dial.square(dial.rim), smooth)
    lone = float(np.interp(math.log2(scene.places.size), (6, 10), (3.4, 2.1)))
    lone *= dial.zoom * current_theme().mark_scale
    for marks in scene.marks:
        if scene.levels == 2:
            _draw_stems(painter, dial, marks)
            radii = np.full(marks.counts.size, 2.8 * dial.zoom * current_theme().mark_scale)
        else:
            few_wrong = marks.kind == "wrong" and marks.total <= 32
            radii = max(lone, 3.4 * dial.zoom * few_wrong) * np.minimum(marks.counts**0.17, 2.8)
        _draw_markers(painter, marks.kind, dial.pixels(marks.places), radii.tolist())


def draw_legend(painter: QPainter, dial: Dial, scene: WheelScene) -> None:
    theme = current_theme()
    for marks in scene.marks:
        on_right = marks.kind == "wrong"
        side = (Align.AlignRight if on_right else Align.AlignLeft) | Align.AlignTop
        inset = 0.9 * dial.line
        edge = dial.bounds.right() - inset / 2 if on_right else dial.bounds.left() + inset / 2
        middle = complex(edge, dial.bounds.top() + dial.line / 2)
        _draw_markers(painter, marks.kind, np.array([middle]), [0.24 * dial.line])
        painter.setFont(dial.bold_font)
        painter.setPen(kind_colour(marks.kind) if marks.total else theme.muted)
        painter.drawText(dial.bounds.adjusted(inset, 0, -inset, 0), side, f"{marks.total:,}")
        painter.setFont(dial.small_font)
        painter.setPen(theme.muted)
        painter.drawText(dial.bounds.adjusted(0, dial.line, 0, 0), side, _LEGEND_WORDS[marks.kind])


def _draw_stems(painter: QPainter, dial: Dial, marks: Marks) -> None:
    if not marks.total:
        return
    theme = current_theme()
    width = 2 * dial.zoom * theme.mark_scale
    heads = dial.pixels(marks.places).tolist()
    fill_with(painter, faded(kind_colour(marks.kind), 0.55))
    for head in heads:
        foot = complex(head.real, dial.centre.imag)
        painter.drawRect(QRectF(point(head - width / 2), point(foot + width / 2)).normalized())
    tallest = int(marks.counts.argmax())
    text = f"{marks.counts[tallest]:,}"
    painter.setFont(dial.small_font)
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 4, 0.85 * dial.line)
    beyond = 0.8j * dial.line * (1 if marks.kind == "wrong" else -1)
    inward = (dial.centre - heads[tallest]).real / dial.unit * box.width() / 3
    box.moveCenter(point(heads[tallest] + beyond + inward))
    fill_with(painter, faded(theme.panel, 0.8))
    painter.drawRoundedRect(box, 3, 3)
    painter.setPen(kind_colour(marks.kind))
    painter.drawText(box, Align.AlignCenter, text)


def _draw_markers(painter: QPainter, kind: Kind, centres: Phasors, radii: list[float]) -> None:
    ratio = pixel_ratio(painter)
    if ratio is None:
        for centre, radius in zip(centres.tolist(), radii, strict=True):
            draw_marker(painter, kind, centre, radius)
        return
    # Stamping a picture of the marker on whole device pixels is many times faster than drawing it.
    sizes = np.rint(2 * ratio * np.array(radii)).astype(int)
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    for size in np.unique(sizes)[::-1].tolist():
        stamp = _stamp(current_theme(), kind, size)
        corners = centres[sizes == size] * ratio - stamp.width() / 2 * (1 + 1j)
        for corner in _polygon(np.rint(corners)).toList():
            painter.drawImage(corner, stamp)
    painter.restore()


@lru_cache(maxsize=128)
def _stamp(theme: Theme, kind: Kind, size: int) -> QImage:
    """The theme is here as part of the cache's key."""
    side = math.ceil(1.2 * size + 3)
    stamp = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    stamp.fill(Qt.GlobalColor.transparent)
    with QPainter(stamp) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, kind, side / 2 * (1 + 1j), size / 2)
    return stamp


@lru_cache(maxsize=8)
def _density_colours(theme: Theme, other_kind: Kind) -> list[int]:
    """The hue tells which kind has more neurons at a spot, and the opacity how many there are."""
    wrong, other = (np.array(QColor(c).getRgb()) for c in (theme.wrong, kind_colour(other_kind)))
    table = []
    for pixel in range(TONES**2):
        wrong_tone, other_tone = divmod(pixel, TONES)
        share = wrong_tone**4 / max(wrong_tone**4 + other_tone**4, 1)
        colour = QColor(*np.rint(share * wrong + (1 - share) * other).astype(int).tolist())
        strength = max(wrong_tone, other_tone) / (TONES - 1)
        table.append(faded(colour, min(1.0, 1.25 * strength)).rgba())
    return table


def _polygon(pixels: Phasors) -> QPolygonF:
    polygon: QPolygonF = create_qpolygonf(pixels.size)
    ndarray_from_qpolygonf(polygon)[:] = np.column_stack((pixels.real, pixels.imag))
    return polygon
