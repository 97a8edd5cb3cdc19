"""A whole figure: its panels, one legend and a caption. The window and --plot both draw this."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import NamedTuple, cast

import shiboken6
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from hopfield_gui.experiments.figures import Panel, caption, panel_count, panels_of, setup_name
from hopfield_gui.experiments.plans import EXPERIMENTS, Plan
from hopfield_gui.experiments.results import Point, Results
from hopfield_gui.memory.options import RULES
from hopfield_gui.ui.controls import ENTER, GAP, column, describe, label
from hopfield_gui.ui.experiments.panel import CAPACITY_KEY, SharePlot
from hopfield_gui.ui.theme import LIGHT, apply_theme, current_theme
from hopfield_gui.ui.views.legend import Key, Legend

MOST_PANELS = 12
_PANEL_WIDTH, _PANEL_HEIGHT, _LEAST_WIDTH, _WORDS_HEIGHT = 21, 18, 35, 5
"""On paper, in lines of text."""
_METHOD_LOOKS = {"fast": (0, 0), "conventional": (1, 1), "soft": (2, 2)}
"""A colour and dashes that stay with a method whichever others are shown."""


class Spot(NamedTuple):
    """A point as the figure has it."""

    panel: int
    setup: int
    step: int


def keys_of(plan: Plan) -> list[Key]:
    """How each set-up's curve looks."""
    if len(plan.rules) == 1:
        looks = [_METHOD_LOOKS.get(setup.method, (3, 3)) for setup in plan.setups]
    elif len(plan.setups) == len(plan.rules):
        looks = [(list(RULES).index(rule),) * 2 for rule in plan.rules]
    else:
        looks = [(at, at + at // 6) for at in range(len(plan.setups))]
    names = [setup_name(plan, setup) for setup in plan.setups]
    return [Key(name, *look) for name, look in zip(names, looks, strict=True)]


class ResultsFigure(QWidget):
    pointed = Signal()
    """`spot` has moved."""
    opened = Signal()
    """The point at `spot` was clicked, or Enter pressed on it."""

    def __init__(self) -> None:
        super().__init__()
        describe(self, "Figure", "")
        self.setAccessibleDescription(
            "The arrow keys move along and between the curves. Enter opens a failed trial."
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.plots: list[SharePlot] = []
        self.panels: list[Panel] = []
        self.rows = self.columns = 1
        self.spot = Spot(0, 0, 0)
        self.legend = Legend()
        self.caption = label(role="muted", wrap=True)
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        words = column(self.legend, self.caption, gap=2)
        words.setContentsMargins(2 * GAP, 0, 2 * GAP, GAP)
        self.setLayout(column(self._grid, words, grow=self._grid))

    @property
    def point(self) -> Point:
        return self.panels[self.spot.panel].point(self.spot.setup, self.spot.step)

    @property
    def measure(self) -> str:
        """That of the panel which holds `point`."""
        return self.panels[self.spot.panel].measure

    def show_results(self, results: Results, measure: str) -> None:
        self._shown = results, measure
        plan, keys = results.plan, keys_of(results.plan)
        rows = panels_of(results, measure, MOST_PANELS)
        before, self.panels = self.panels, [panel for row in rows for panel in row]
        self._arrange(len(rows), len(rows[0]))
        x_label = EXPERIMENTS[plan.experiment].axis_label
        for at, panel in enumerate(self.panels):
            lowest = at + self.columns >= len(self.panels)
            self.plots[at].show_panel(panel, keys, x_label, self.rows, lowest=lowest)
        marked = any(panel.capacity for panel in self.panels)
        self.legend.show_keys(keys + [CAPACITY_KEY] * marked)
        left_out = panel_count(plan) - len(self.panels)
        more = f" {left_out:,} more panels are in the table only." if left_out else ""
        self.caption.setText(caption(results, measure) + more)
        steps = len(self.panels[0].x)
        if [len(panel.x) for panel in before] != [steps] * len(self.panels):
            self.spot = Spot(len(self.panels) - 1, 0, steps // 4 if steps > 20 else steps // 2)
        self.point_at(self.spot._replace(setup=min(self.spot.setup, len(keys) - 1)))

    @contextmanager
    def on_paper(self) -> Iterator[QWidget]:
        """A copy on white, whose proportions owe nothing to the window's."""
        app, theme = cast(QApplication, QApplication.instance()), current_theme()
        with ExitStack() as afterwards:
            # Nothing is painted on screen meanwhile, so the window does not flash.
            if theme.name != LIGHT.name:
                apply_theme(app, replace(LIGHT, mark_scale=theme.mark_scale))
                afterwards.callback(apply_theme, app, theme)
            # Inside a page, so that the copy is no window with size hints for the platform.
            page = QWidget()
            afterwards.callback(shiboken6.delete, page)
            page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            copy = ResultsFigure()
            copy.setParent(page)
            copy.show_results(*self._shown)
            width = max(copy.columns * _PANEL_WIDTH, _LEAST_WIDTH)
            height = copy.rows * max(_PANEL_HEIGHT, round(0.6 * width / copy.columns))
            copy.resize(QSize(width, height + _WORDS_HEIGHT) * copy.fontMetrics().height())
            page.resize(copy.size())
            page.show()
            # An axis learns how wide its numbers are by painting them.
            for _ in range(2):
                copy.grab()
                app.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            yield copy

    def point_at(self, spot: Spot) -> None:
        self.spot = spot
        for at, plot in enumerate(self.plots):
            plot.show_ring(spot[1:] if at == spot.panel else None)
        self.pointed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, (panel, setup, step) = event.key(), self.spot
        steps, setups = len(self.panels[0].x), len(self.panels[0].curves)
        if key in ENTER:
            self.opened.emit()
        elif key in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.point_at(Spot(panel, (setup + (-1 if key == Qt.Key.Key_Up else 1)) % setups, step))
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            stride = steps if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            along = panel * steps + step + (-stride if key == Qt.Key.Key_Left else stride)
            panel, step = divmod(along % (len(self.panels) * steps), steps)
            self.point_at(Spot(panel, setup, step))
        else:
            super().keyPressEvent(event)

    def _arrange(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        while len(self.plots) < len(self.panels):
            self._add_plot()
        for at, plot in enumerate(self.plots):
            shown = at < len(self.panels)
            cell = self._grid.itemAtPosition(*divmod(at, columns))
            if shown and (cell is None or cell.widget() is not plot):
                self._grid.addWidget(plot, *divmod(at, columns))
            elif not shown:
                self._grid.removeWidget(plot)
            plot.setVisible(shown)
        for at in range(MOST_PANELS):
            self._grid.setRowStretch(at, int(at < rows))
            self._grid.setColumnStretch(at, int(at < columns))

    def _add_plot(self) -> None:
        plot, at = SharePlot(), len(self.plots)
        plot.setParent(self)
        plot.pointed.connect(lambda setup, step: self.point_at(Spot(at, setup, step)))
        plot.clicked.connect(self.opened)
        self.plots.append(plot)
