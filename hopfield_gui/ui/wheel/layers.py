"""The parts of the wheel that change with every frame: the ring, the neurons and their legend."""

import math
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPolygonF

from hopfield_gui.memory.arrays import Floats, Integers, Phasors
from hopfield_gui.ui.theme import Theme, current_theme
from hopfield_gui.ui.wheel.dial import Dial
from hopfield_gui.ui.wheel.ink import (
    Align,
    draw_marker,
    draw_tag,
    faded,
    fill_with,
    kind_colour,
    pixel_ratio,
    point,
    tag_box,
)
from hopfield_gui.ui.wheel.scene import TONES, Kind, Marks, WheelScene

_ARC_STEPS = 128
_FEW = 16
_GOLDEN = (5**0.5 - 1) / 2


def draw_ring(painter: QPainter, dial: Dial, counts: Integers) -> None:
    """Cover the dial's sectors down to each state's count: one shape, whatever K is."""
    theme = current_theme()
    # The root and the floor keep small counts in sight beside a picture's background.
    shares = np.where(counts > 0, np.maximum(np.sqrt(counts / max(counts.max(), 1)), 0.1), 0)
    radii = dial.ring_base + (dial.ring_top - dial.ring_base - 1) * shares
    steps = np.linspace(-0.5, 0.5, math.ceil(_ARC_STEPS / dial.levels) + 1)
    turns = np.exp(-1j * math.tau / dial.levels * (np.arange(dial.levels)[:, None] + steps))
    edge = dial.centre + (radii[:, None] * turns).ravel()
    painter.save()
    # The outline hides the cover's jagged edge, and smoothing both would take twice as long.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    fill_with(painter, theme.panel)
    around = dial.centre + (dial.ring_top + 2) * np.exp(1j * np.linspace(0, math.tau, _ARC_STEPS))
    painter.drawPolygon(_polygon(np.concatenate((edge, edge[:1], around))))
    painter.restore()
    # Qt has a fast path for lines that are one pixel wide.
    painter.setPen(QPen(faded(theme.muted, 0.9), 0))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawPolygon(_polygon(edge))


def draw_neurons(painter: QPainter, dial: Dial, scene: WheelScene) -> None:
    if scene.density is not None:
        side = len(scene.density)
        picture = QImage(scene.density.data, side, side, side, QImage.Format.Format_Indexed8)
        picture.setColorTable(_density_colours(current_theme(), scene.marks[0].kind))
        smooth = picture.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        painter.drawImage(dial.square(dial.rim), smooth)
    if scene.levels == 2:
        for marks in scene.marks:
            _draw_stems(painter, dial, marks)
    places = np.concatenate([marks.places for marks in scene.marks])
    counts = np.concatenate([marks.counts for marks in scene.marks])
    crosses = np.concatenate([np.full(m.counts.size, m.kind == "wrong") for m in scene.marks])
    cross_indices = np.flatnonzero(crosses)
    if scene.levels == 2:
        radii = np.full(counts.size, 2.8)
    else:
        # Markers shrink as they crowd, and grow with the neurons that they stand for.
        crowding = math.log2(max(counts.size, 1) if scene.density is None else 1024)
        lone = np.interp(crowding, (6.5, 10), (3.4, 2.0))
        fullest = counts.max(initial=1)
        largest = min(np.interp(crowding, (4, 8, 10), (8.5, 4.2, 3.0)), lone * fullest**0.25)
        radii = lone + (largest - lone) * np.sqrt((counts - 1) / max(fullest - 1, 1))
        radii = np.maximum(radii, 3.6 * crosses * (cross_indices.size <= _FEW))
    radii *= min(dial.zoom, dial.unit / 80) * current_theme().mark_scale
    # Were every cross on top, a crowd that is mostly right would look all wrong. In this shuffled
    # order each marker's chance of being on top is its share of the neurons there.
    depths = np.log(np.arange(1, counts.size + 1) * _GOLDEN % 1) / counts
    # When they are rare, some crosses are on top all the same, or the last mistakes would be lost.
    if cross_indices.size <= _FEW or counts[crosses].sum() < 0.1 * scene.places.size:
        depths[cross_indices[:: math.ceil(cross_indices.size / _FEW) or 1]] += 100
    order = np.argsort(depths)
    kinds: list[Kind] = ["wrong" if c else scene.marks[0].kind for c in crosses[order].tolist()]
    _draw_markers(painter, kinds, dial.pixels(places[order]), radii[order])


def draw_legend(painter: QPainter, dial: Dial, scene: WheelScene) -> None:
    theme = current_theme()
    for marks in scene.marks:
        on_right = marks.kind == "wrong"
        side = (Align.AlignRight if on_right else Align.AlignLeft) | Align.AlignTop
        inset = 0.9 * dial.line
        edge = dial.bounds.right() - inset / 2 if on_right else dial.bounds.left() + inset / 2
        middle = complex(edge, dial.bounds.top() + dial.line / 2)
        _draw_markers(painter, [marks.kind], np.array([middle]), np.array([dial.line / 4]))
        painter.setFont(dial.bold_font)
        painter.setPen(kind_colour(marks.kind) if marks.total else theme.muted)
        painter.drawText(dial.bounds.adjusted(inset, 0, -inset, 0), side, f"{marks.total:,}")
        painter.setFont(dial.small_font)
        painter.setPen(theme.muted)
        words = scene.noun if marks.kind == "neutral" else f"{marks.kind} {scene.noun}"
        painter.drawText(dial.bounds.adjusted(0, dial.line, 0, 0), side, words)
    if scene.relative and scene.levels > 2 and scene.state_counts.any():
        # At a high K a turn by one state is too small to see, so it is also spelt out.
        turn = int(scene.state_counts.argmax())
        percent = 100 * int(scene.state_counts[turn]) // int(scene.state_counts.sum())
        text = f"{percent}% of cells at {dial.name(turn)}"
        painter.setFont(dial.bold_font)
        # It keeps to the half of the wheel that those neurons are not in.
        middle = dial.pixel(0.6j if 2 * turn > scene.levels else -0.6j)
        draw_tag(painter, tag_box(painter, text, middle), text, theme.text)


def _draw_stems(painter: QPainter, dial: Dial, marks: Marks) -> None:
    if not marks.total:
        return
    theme = current_theme()
    width = 2 * dial.zoom * theme.mark_scale
    heads = dial.pixels(marks.places).tolist()
    colour = kind_colour(marks.kind)
    fill_with(painter, faded(colour, 0.55))
    for head in heads:
        foot = complex(head.real, dial.centre.imag)
        painter.drawRect(QRectF(point(head - width / 2), point(foot + width / 2)).normalized())
    tallest = int(marks.counts.argmax())
    text = f"{marks.counts[tallest]:,}"
    painter.setFont(dial.small_font)
    beyond = 0.8j * dial.line * (1 if marks.kind == "wrong" else -1)
    inward = (dial.centre - heads[tallest]).real / dial.unit * dial.line * len(text) / 8
    draw_tag(painter, tag_box(painter, text, heads[tallest] + beyond + inward), text, colour)


def _draw_markers(painter: QPainter, kinds: list[Kind], centres: Phasors, radii: Floats) -> None:
    ratio = pixel_ratio(painter)
    if ratio is None:
        for kind, centre, radius in zip(kinds, centres.tolist(), radii.tolist(), strict=True):
            draw_marker(painter, kind, centre, radius)
        return
    # Stamping a picture of the marker on whole device pixels is many times faster than drawing it.
    sizes = np.rint(2 * ratio * radii).astype(int)
    looks = list(zip(kinds, sizes.tolist(), strict=True))
    stamps = {look: _stamp(current_theme(), *look) for look in set(looks)}
    corners = _polygon(np.rint(centres * ratio - (sizes + 1) * (1 + 1j))).toList()
    painter.save()
    painter.scale(1 / ratio, 1 / ratio)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    for corner, look in zip(corners, looks, strict=True):
        painter.drawImage(corner, stamps[look])
    painter.restore()


@lru_cache(maxsize=128)
def _stamp(theme: Theme, kind: Kind, size: int) -> QImage:
    """The theme is here as part of the cache's key."""
    side = 2 * (size + 1)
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
    if not pixels.size:
        return QPolygonF()  # pyqtgraph cannot make an empty one.
    polygon: QPolygonF = arrayToQPolygonF(pixels.real, pixels.imag)
    return polygon
