"""Curves over a run, with a cursor."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from hopfield_gui.memory.arrays import Floats, Integers
from hopfield_gui.ui.controls import GAP, column, describe, label, row, set_role
from hopfield_gui.ui.theme import current_theme, theme_changed
from hopfield_gui.ui.views.legend import Key, Legend
from hopfield_gui.ui.views.traces import Trace, Traces

MOST_DOTS = 30
LEAST_LINES = 8
"""How low a plot's axes may become, in lines of text."""


@dataclass(frozen=True, eq=False)
class Curve:
    key: Key
    values: Floats | Integers
    """One for each frame, from frame 0; NaN where there is none."""


class Plot(QFrame):
    """A card with a title, a legend and labelled axes, in the theme's colours."""

    def __init__(self, title: str, tip: str, x_label: str, y_label: str) -> None:
        super().__init__()
        describe(set_role(self, "card"), title, tip)
        self.title = label(title, "heading")
        self.legend = Legend()
        self.view = pg.PlotWidget(enableMenu=False)
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.item = self.view.getPlotItem()
        # pyqtgraph makes this menu even when it is switched off, and gives it no parent.
        self.item.ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self.item.hideButtons()
        self.item.setMouseEnabled(False, False)
        self.item.disableAutoRange()
        self._least_lines = LEAST_LINES
        self._labels = {"bottom": x_label, "left": y_label}
        for side in self._labels:
            axis = self.item.getAxis(side)
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, tickLength=4, hideOverlappingLabels=False)
        heading = row(self.title, self.legend, grow=self.legend, gap=2 * GAP)
        self.body = column(heading, self.view, grow=self.view, gap=0)
        self.body.setContentsMargins(GAP + 2, GAP, GAP, 2)
        self.setLayout(self.body)
        self._style_axes()
        theme_changed().connect(self.restyle)

    def set_labels(self, x_label: str, y_label: str) -> None:
        if (labels := {"bottom": x_label, "left": y_label}) != self._labels:
            self._labels = labels
            self._style_axes()

    def set_least_lines(self, lines: int) -> None:
        if lines != self._least_lines:
            self._least_lines = lines
            self._style_axes()

    def set_span(self, end: float, *, whole: bool = True) -> None:
        """The horizontal axis from 0, with round ticks; `whole` keeps them off the fractions."""
        powers = range(0 if whole else -6, 9)
        steps = (digit * 10.0**power for power in powers for digit in (1, 2, 5))
        spacing = next((step for step in steps if end / step <= 6.001), end)
        self.item.getAxis("bottom").setTickSpacing(levels=[(spacing, 0)])
        self.item.setXRange(0, end, padding=0.02)

    def value_at(self, pixel: QPoint) -> QPointF:
        """What a place in the view stands for on the axes."""
        return QPointF(self.item.vb.mapSceneToView(self.view.mapToScene(pixel)))

    def restyle(self) -> None:
        self._style_axes()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._style_axes()

    def _style_axes(self) -> None:
        theme = current_theme()
        self.view.setBackground(theme.panel)
        line = self.fontMetrics().height()
        self.view.setMinimumSize(10 * line, self._least_lines * line + 4)
        # Half of the last number on each axis stands beyond its end.
        self.item.layout.setContentsMargins(0, round(0.4 * line), round(0.75 * line), 3)
        for side, text in self._labels.items():
            axis = self.item.getAxis(side)
            axis.setPen(pg.mkPen(theme.line, width=theme.mark_scale))
            axis.setTextPen(theme.muted)
            axis.setTickFont(self.font())
            axis.label.setFont(self.font())
            axis.setLabel(escape(text), color=theme.muted)


class CurvePlot(Plot):
    scrubbed = Signal(int)

    def __init__(
        self,
        title: str,
        tip: str,
        x_label: str,
        y_label: str,
        *,
        empty_range: tuple[float, float] = (0, 1),
        spans: tuple[float, ...] = (),
    ) -> None:
        """The vertical axis always `spans` these values."""
        super().__init__(title, tip, x_label, y_label)
        self._empty_range, self._spans = empty_range, spans
        self._curves: Sequence[Curve] = ()
        self._levels: Mapping[Key, float] = {}
        self._marks: Mapping[Key, tuple[Integers, Floats]] = {}
        self._reached = self._last = 0
        self._ranges: tuple[int, float, float] | None = None
        self._traces = Traces(self.item)
        self.view.viewport().installEventFilter(self)
        self.view.viewport().setCursor(Qt.CursorShape.SizeHorCursor)
        self.show_curves(())

    def show_curves(
        self,
        curves: Sequence[Curve],
        levels: Mapping[Key, float] | None = None,
        marks: Mapping[Key, tuple[Integers, Floats]] | None = None,
        *,
        growing: bool = False,
    ) -> None:
        """`levels` are horizontal lines, and `marks` symbols at (frames, heights).

        Curves that are still `growing` get room ahead, since new axes are the costly part.
        """
        self._curves, self._levels, self._marks = curves, levels or {}, marks or {}
        self._last = max((len(curve.values) - 1 for curve in curves), default=0)
        parts = [curve.values for curve in curves] + [np.array([*self._levels.values()])]
        heights = np.concatenate(parts)
        heights = np.append(heights[np.isfinite(heights)], self._spans if curves else ())
        low, high = (heights.min(), heights.max()) if heights.size else self._empty_range
        if high - low <= 1e-9 * max(abs(low), 1):
            low, high = low - (low != 0), high + 1
        span = (_with_room(self._last) if growing else self._last) if self._last else 5
        if (span, low, high) != self._ranges:
            self._ranges = span, float(low), float(high)
            self.set_span(span)
            self.item.setYRange(float(low), float(high), padding=0.08)
        self._redraw()

    def show_cursor(self, position: float, reached: int) -> None:
        """Curves are drawn as far as the run has been played."""
        self._traces.cursor_at = position if self._curves else None
        self._traces.update()
        if reached != self._reached:
            self._reached = reached
            self._redraw()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.buttons() & Qt.MouseButton.LeftButton:
            frame = self.value_at(event.position().toPoint())
            self.scrubbed.emit(min(max(round(frame.x()), 0), self._last))
            return True
        return False

    def _redraw(self) -> None:
        count, edges = self._reached + 1, np.array([0, self._ranges[0] if self._ranges else 0])
        levels = [Trace(key, edges, np.array([y, y])) for key, y in self._levels.items()]
        curves = [
            Trace(c.key, *_thinned(c.values[:count], self.view.width())) for c in self._curves
        ]
        marks = [Trace(key, x[x < count], y[x < count]) for key, (x, y) in self._marks.items()]
        marks = [mark for mark in marks if len(mark.x)]
        dots = [curve for curve in curves if self._last <= MOST_DOTS and not curve.key.faint]
        self._traces.lines, self._traces.marks = levels + curves, dots + marks
        self._traces.update()
        keys = (trace.key for trace in curves + levels + marks)
        self.legend.show_keys(list(dict.fromkeys(key for key in keys if key.name)))


def _with_room(frames: int) -> int:
    ends = (digit * 10**power for power in range(9) for digit in (1, 2, 3, 6))
    return int(next(end for end in ends if end >= frames))


def _thinned(values: Floats | Integers, pixels: int) -> tuple[Integers, Floats | Integers]:
    """At most two points a pixel, keeping each pixel's highest and lowest."""
    if len(values) <= 2 * pixels:
        return np.arange(len(values)), values
    starts = np.linspace(0, len(values), pixels, endpoint=False).astype(int)
    extremes = np.stack([np.fmax.reduceat(values, starts), np.fmin.reduceat(values, starts)], 1)
    return np.repeat(starts, 2), extremes.ravel()
