"""One neuron in numbers: its input, what the self-connection does, and what each method picks."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hopfield_gui.memory.arrays import Colours, Floats
from hopfield_gui.memory.frames import NeuronReading
from hopfield_gui.memory.phases import activation
from hopfield_gui.ui.controls import GAP, describe
from hopfield_gui.ui.theme import current_theme, theme_changed
from hopfield_gui.ui.wheel.arrows import ITSELF, OTHERS, TOTAL, Arrow
from hopfield_gui.ui.wheel.close_up import draw_close_up
from hopfield_gui.ui.wheel.ink import Align, kind_colour, pen, scaled_font, state_colour

_ROWS = 8
_WIDTH_IN_LINES = 21
_MOST_BARS = 64
_ZERO = 1e-6
_EMPTY = "Click a cell, or a point on the wheel, to inspect its neuron."
_TIP = (
    "A neuron's input I is the sum of Ĩ, from all the other neurons, and wⱼⱼxⱼ, from its "
    "connection to itself, which always pulls towards the state that it already has. The box "
    "magnifies the arrows' tips; dashed grey lines are decision boundaries.\n"
    "Below are the state that each method would pick next and, under soft recall, how likely the "
    "neuron thinks each state is."
)


@dataclass(frozen=True, eq=False)
class _Subject:
    reading: NeuronReading
    levels: int
    colours: Colours
    shape: tuple[int, ...]
    target: int | None
    method_labels: Mapping[str, str]

    def title(self) -> str:
        row, column = divmod(self.reading.neuron, self.shape[-1])
        return f"Row {row + 1}, column {column + 1}"

    def inputs(self) -> list[tuple[Arrow, complex]]:
        reading = self.reading
        return [
            (OTHERS, reading.from_others),
            (ITSELF, reading.from_itself),
            (TOTAL, reading.total),
        ]

    def picks(self) -> list[tuple[str, int, str]]:
        """Each method's label, its pick, and whether that is right."""
        words = {True: "right", False: "wrong"} if self.target is not None else {}
        return [
            (self.method_labels.get(method, method), pick, words.get(pick == self.target, ""))
            for method, pick in self.reading.picks.items()
        ]

    def effect(self) -> str:
        """What the self-connection does to this neuron, in a line."""
        reading = self.reading
        if reading.state is None:
            return "An unknown cell gives itself no input."
        if reading.from_itself == 0:
            return "This neuron has no self-connection."
        inputs = np.array([reading.from_others, reading.total])
        without, with_it = activation(inputs, self.levels, np.full(2, reading.state, np.uint8))
        if without != with_it:
            return f"wⱼⱼxⱼ moves the input from state {without} to {with_it}."
        if self.levels == 2 or min(np.abs(inputs)) < _ZERO:
            return f"With or without wⱼⱼxⱼ, the state is {with_it}."
        turn = abs(math.degrees(cmath.phase(reading.total / reading.from_others)))
        angle = f"{turn:.2f}°" if turn >= 0.005 else "< 0.01°"
        return f"wⱼⱼxⱼ turns it {angle}, within state {with_it}."

    def description(self) -> str:
        state = "unknown" if self.reading.state is None else self.reading.state
        target = "" if self.target is None else f", target {self.target}"
        lines = [f"{self.title()}: state {state}{target}"]
        lines += [f"{a.symbol}: {_length(v)} at {_angle(v)}" for a, v in self.inputs()]
        lines += [self.effect(), *(f"{m} picks {p} {word}".strip() for m, p, word in self.picks())]
        return "\n".join(lines)


def _length(value: complex) -> str:
    length = abs(value)
    if length < _ZERO:
        return "0"
    return (
        f"{length:.5f}" if length < 0.01 else f"{length:.3f}" if length < 100 else f"{length:.4g}"
    )


def _angle(value: complex) -> str:
    if abs(value) < _ZERO:
        return "–"
    return f"{round(math.degrees(cmath.phase(value)), 1) % 360:.1f}°"


class Inspector(QWidget):
    """It is painted on a fixed grid, so that numbers changing in a run move nothing."""

    def __init__(self) -> None:
        super().__init__()
        describe(self, "Neuron inspector", _TIP)
        self.setMinimumSize(280, 128)
        self._subject: _Subject | None = None
        self.setAccessibleDescription(_EMPTY)
        theme_changed().connect(self.update)

    def show_reading(
        self,
        reading: NeuronReading | None,
        levels: int,
        colours: Colours,
        shape: tuple[int, ...],
        target_state: int | None,
        method_labels: Mapping[str, str],
    ) -> None:
        self._subject = None
        if reading is not None:
            self._subject = _Subject(reading, levels, colours, shape, target_state, method_labels)
        self.setAccessibleDescription(self._subject.description() if self._subject else _EMPTY)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(330, 165)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = current_theme()
        area = self.rect().toRectF().adjusted(GAP, 2, -GAP, -2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), theme.panel)
            if self._subject is None:
                painter.setPen(theme.muted)
                painter.drawText(area, Align.AlignCenter | Qt.TextFlag.TextWordWrap, _EMPTY)
                return
            room = min(area.height() / _ROWS, area.width() / _WIDTH_IN_LINES)
            scale = min(1.4, room / QFontMetricsF(self.font()).height())
            painter.setFont(scaled_font(self.font(), scale))
            _Sheet(painter, area, self._subject).draw()


class _Sheet:
    """Rows share the height evenly; distances across are in lines of text."""

    def __init__(self, painter: QPainter, area: QRectF, subject: _Subject) -> None:
        self.painter, self.area, self.subject = painter, area, subject
        self.font = painter.font()
        self.line = QFontMetricsF(self.font).height()
        self.pitch = min(area.height() / _ROWS, 2.5 * self.line)
        self.end = area.width() / self.line

    def draw(self) -> None:
        self._draw_heading()
        self._draw_inputs()
        belief = self.subject.reading.belief
        split = min(self.end - 7, 16)
        self._draw_picks(split if belief is not None else min(self.end, 18))
        if belief is not None:
            self._draw_belief(belief, split + 0.5)

    def _box(self, row: float, start: float, stop: float, rows: float = 1) -> QRectF:
        left, top = self.area.left() + start * self.line, self.area.top() + row * self.pitch
        return QRectF(left, top, (stop - start) * self.line, rows * self.pitch)

    def _write(
        self, box: QRectF, text: str, colour: str, side: Qt.AlignmentFlag = Align.AlignLeft
    ) -> None:
        self.painter.setPen(colour)
        self.painter.drawText(box, side | Align.AlignVCenter | Qt.TextFlag.TextDontClip, text)

    def _draw_state(self, row: int, start: float, state: int | None) -> None:
        theme = current_theme()
        swatch = QRectF(0, 0, 0.75 * self.line, 0.75 * self.line)
        swatch.moveCenter(self._box(row, start, start + 0.75).center())
        if state is None:
            self._write(swatch, "?", theme.text)
            return
        self.painter.fillRect(swatch.toRect(), theme.muted)
        inner = swatch.toRect().adjusted(1, 1, -1, -1)
        self.painter.fillRect(inner, state_colour(self.subject.colours, state))
        self._write(self._box(row, start + 1, start + 2.8), str(state), theme.text)

    def _draw_heading(self) -> None:
        theme, subject = current_theme(), self.subject
        self._write(self._box(0, 0, 10), subject.title(), theme.text)
        states = [("state", subject.reading.state, self.end - 8.9)]
        if subject.target is not None:
            states.append(("target", subject.target, self.end - 2.6))
        for name, state, start in states:
            self._write(self._box(0, start - 3, start - 0.25), name, theme.muted, Align.AlignRight)
            self._draw_state(0, start, state)
        for row in (1, 5):
            rule = self._box(row, 0, self.end).toRect()
            self.painter.fillRect(rule.x(), rule.y(), rule.width(), 1, theme.line)

    def _draw_inputs(self) -> None:
        theme = current_theme()
        stop = min(self.end - 5.2, 19)
        for row, (arrow, value) in enumerate(self.subject.inputs(), start=1):
            key = self._box(row, 0, 1.5)
            tail = complex(key.left() + 1, key.center().y())
            arrow.draw(self.painter, tail, tail + key.width(), 0.85)
            self._write(self._box(row, 1.9, 4.4), arrow.symbol, arrow.colour)
            self._write(self._box(row, 4.5, 9), arrow.meaning, theme.muted)
            self._write(self._box(row, 9, stop - 3.4), _length(value), theme.text, Align.AlignRight)
            self._write(self._box(row, 9, stop), _angle(value), theme.text, Align.AlignRight)
        self._write(self._box(4, 0, stop), self.subject.effect(), theme.text)
        close_up = self._box(1.2, stop + 0.5, self.end, 2.8).toRect().toRectF()
        reading, levels = self.subject.reading, self.subject.levels
        draw_close_up(self.painter, close_up.adjusted(0.5, 0.5, -0.5, -0.5), reading, levels)
        self.painter.setFont(scaled_font(self.font, 0.8))
        self._write(self._box(3.85, stop, self.end), "close-up", theme.muted, Align.AlignRight)
        self.painter.setFont(self.font)

    def _draw_picks(self, stop: float) -> None:
        theme, metrics = current_theme(), QFontMetricsF(self.font)
        for row, (label, pick, word) in enumerate(self.subject.picks(), start=5):
            box = self._box(row, 0, stop - 5.9)
            # A label's bracketed remark goes before any of its name does.
            if metrics.horizontalAdvance(label) > box.width():
                label = label.partition(" (")[0]
            label = metrics.elidedText(label, Qt.TextElideMode.ElideRight, box.width())
            self._write(box, label, theme.text)
            self._draw_state(row, stop - 5.7, pick)
            colour = kind_colour("right" if word == "right" else "wrong")
            self._write(self._box(row, stop - 2.7, stop), word, colour)

    def _draw_belief(self, belief: Floats, start: float) -> None:
        theme, painter, subject = current_theme(), self.painter, self.subject
        painter.setFont(scaled_font(self.font, 0.8))
        likeliest = int(belief.argmax())
        heading = f"belief: {belief[likeliest]:.0%} in {likeliest}"
        self._write(self._box(5.05, start, self.end, 0.7), heading, theme.muted)
        axis = self._box(7.35, start, self.end, 0.65)
        self._write(axis, "0", theme.muted)
        self._write(axis, "state", theme.muted, Align.AlignHCenter)
        self._write(axis, str(subject.levels - 1), theme.muted, Align.AlignRight)
        chart = self._box(5.85, start, self.end, 1.45)
        # Beyond one bar to a pixel or two, a bar is the tallest of the states that it covers.
        firsts = np.arange(0, subject.levels, math.ceil(subject.levels / _MOST_BARS))
        heights = np.maximum.reduceat(belief, firsts) / belief[likeliest] * chart.height()
        width = chart.width() / firsts.size
        gap = 0.18 * width if width > 4 else 0
        for index in np.flatnonzero(heights > 0.2).tolist():
            left = chart.left() + index * width + gap / 2
            bar = QRectF(left, chart.bottom(), width - gap, -heights[index])
            painter.fillRect(bar.normalized(), theme.accent)
        painter.setPen(pen(theme.muted, 0.8))
        painter.drawLine(chart.bottomLeft(), chart.bottomRight())
