"""One plot of a figure: shares of success, with their intervals."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from hopfield_gui.experiments.figures import Panel
from hopfield_gui.memory.arrays import Floats, Integers
from hopfield_gui.ui.controls import set_role
from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.views.legend import Key
from hopfield_gui.ui.views.plots import LEAST_LINES, MOST_DOTS, Plot
from hopfield_gui.ui.views.traces import Trace, Traces

CAPACITY_KEY = Key("P = 0.138·N", series=-1, dashes=3)

_LOWEST_PANEL, _LINES_FOR_LABELS = 3, 8
_MOST_DRAWN = 250
_REACH = 24
"""How many pixels from a point a click still means it."""


class _Ring(pg.ScatterPlotItem):  # type: ignore[misc]
    """It stays out of exported pictures."""

    def setExportMode(self, export: bool, *_: object) -> None:
        self.setVisible(not export)


class SharePlot(Plot):
    pointed = Signal(int, int)
    """The set-up and the step along its curve that the mouse is at."""
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__("", "", "", "")
        set_role(self, "")
        self.legend.hide()
        self.title.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.panel: Panel | None = None
        self._keys: Sequence[Key] = ()
        self._lowest = True
        self._traces = Traces(self.item, smooth=True)
        self._ringed: tuple[int, int] | None = None
        self._ring = _Ring(antialias=True)
        self._ring.setZValue(2)
        self.item.vb.addItem(self._ring, ignoreBounds=True)
        self.item.setYRange(0, 100, padding=0.025)
        self.item.vb.sigResized.connect(self._redraw)
        self.view.viewport().setMouseTracking(True)
        self.view.viewport().installEventFilter(self)

    def show_panel(
        self, panel: Panel, keys: Sequence[Key], x_label: str, rows: int, *, lowest: bool
    ) -> None:
        """As one of so many `rows`, which share the height that a plot alone may ask for."""
        self.panel, self._keys, self._lowest = panel, keys, lowest
        self.title.setText(panel.title)
        self.setAccessibleName(panel.title)
        y_label = "Stable (%)" if panel.measure == "stable" else "Success (%)"
        self.set_labels(x_label, y_label)
        self.set_least_lines(max(_LOWEST_PANEL, LEAST_LINES // rows))
        self._fit_labels()
        end = float(max(panel.x[-1], panel.capacity or 0)) or 1.0
        self.set_span(end, whole=panel.along != "noise")
        self._redraw()

    def show_ring(self, at: tuple[int, int] | None) -> None:
        """Mark the point at a set-up and a step, or none."""
        self._ringed = at
        theme, spots = current_theme(), []
        if at and self.panel and not np.isnan(share := self.panel.curves[at[0]].share[at[1]]):
            spots = [(self.panel.x[at[1]], 100 * share)]
        pen = pg.mkPen(theme.text, width=1.5 * theme.mark_scale)
        self._ring.setData(
            pos=np.reshape(spots, (-1, 2)), size=13 * theme.mark_scale, pen=pen, brush=None
        )

    def restyle(self) -> None:
        super().restyle()
        self._fit_labels()
        self.show_ring(self._ringed)
        self._redraw()

    def resizeEvent(self, event: object) -> None:
        self._fit_labels()

    def _fit_labels(self) -> None:
        """A low panel gives its room to the curves; the caption still says what they show."""
        roomy = self.height() >= _LINES_FOR_LABELS * self.fontMetrics().height()
        self.item.getAxis("left").showLabel(roomy)
        self.item.getAxis("bottom").showLabel(roomy or self._lowest)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        nearest = self._nearest(event.position())
        hand, arrow = Qt.CursorShape.PointingHandCursor, Qt.CursorShape.ArrowCursor
        self.view.viewport().setCursor(hand if nearest else arrow)
        if nearest:
            self.pointed.emit(*nearest)
            released = event.type() == QEvent.Type.MouseButtonRelease
            if released and event.button() == Qt.MouseButton.LeftButton:
                self.clicked.emit()
        return True

    def _nearest(self, position: QPointF) -> tuple[int, int] | None:
        if self.panel is None:
            return None
        at, (width, height) = self.value_at(position.toPoint()), self.item.vb.viewPixelSize()
        shares = 100 * np.array([curve.share for curve in self.panel.curves])
        distances = np.hypot((self.panel.x - at.x()) / width, (shares - at.y()) / height)
        distances[np.isnan(distances)] = np.inf
        setup, step = divmod(int(distances.argmin()), len(self.panel.x))
        return (setup, step) if distances[setup, step] <= _REACH else None

    def _redraw(self) -> None:
        if self.panel is None:
            return
        panel = self.panel
        room = self.item.vb.height() / self.fontMetrics().height()
        step = 20 if room >= 5 else 50 if room >= 2 else 100
        self.item.getAxis("left").setTickSpacing(levels=[(step, 0)])
        lines, bands, dots = [], [], []
        if panel.capacity is not None:
            lines.append(Trace(CAPACITY_KEY, np.full(2, panel.capacity), np.array([0, 100])))
        for key, curve in zip(self._keys, panel.curves, strict=True):
            steps = _steps_to_draw(curve.share)
            lines.append(Trace(key, panel.x[steps], 100 * curve.share[steps]))
            dots += lines[-1:] if len(steps) <= MOST_DOTS else []
            if (banded := steps[~np.isnan(curve.low[steps])]).size:
                edge = np.r_[curve.low[banded], curve.high[banded[::-1]]]
                bands.append(Trace(key, panel.x[np.r_[banded, banded[::-1]]], 100 * edge))
        traces = self._traces
        traces.lines, traces.bands, traces.marks = lines, bands, dots
        # The axis's own grid would cost it its top number.
        traces.rules = range(100, 0, -step)
        traces.update()


def _steps_to_draw(shares: Floats) -> Integers:
    """The measured points; of very many, those where the curve has moved on visibly."""
    steps = np.flatnonzero(~np.isnan(shares))
    if len(steps) <= _MOST_DRAWN:
        return steps
    travel = np.cumsum(np.abs(np.diff(shares[steps], prepend=0)) + 1 / len(steps))
    corners = np.flatnonzero(np.diff(np.floor(travel * _MOST_DRAWN / 2)))
    return steps.take(sorted({0, *corners, *(corners + 1), len(steps) - 1}))
