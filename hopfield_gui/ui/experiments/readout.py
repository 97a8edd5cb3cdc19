"""The numbers behind one point of the figure."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QGridLayout, QLabel

from hopfield_gui.experiments.figures import point_name, setup_name
from hopfield_gui.experiments.results import Point, Results
from hopfield_gui.experiments.tally import MEASURES
from hopfield_gui.ui.controls import GAP, ShortLabel, button, column, row, set_role

_MOST_ROWS = 4
_SHARE_WIDTH = 23
"""In characters; a fixed width keeps the columns still while the numbers change."""


class Readout(QFrame):
    def __init__(self, watch: Callable[[], object]) -> None:
        super().__init__()
        set_role(self, "card")
        self.title = ShortLabel(role="heading")
        self.watch_button = button(
            "",
            "Open in Recall a trial that had not succeeded at this point, to run just as it did. "
            "Clicking a point does the same, and each time opens another.",
            watch,
        )
        self.watch_button.setAccessibleName("Watch a failed trial")
        self._cells: dict[tuple[int, int], QLabel] = {}
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        layout = column(row(self.title, self.watch_button, grow=self.title), self._grid)
        layout.setContentsMargins(2 * GAP, GAP, GAP + 2, GAP + 2)
        self.setLayout(layout)

    def show_point(self, results: Results, point: Point, measure: str) -> None:
        """A row for each set-up; of many, those around the point's own."""
        plan = results.plan
        names = [setup_name(plan, setup) for setup in plan.setups]
        self.title.setText(f"At {point_name(plan, point)}")
        failed = bool(results.failures(point, measure))
        self.watch_button.setEnabled(failed)
        none_failed = results.shares(measure).share[point] == 1
        verb = "No trial failed" if none_failed else "Watch a failed trial"
        self.watch_button.setText(f"{verb}: {names[point.setup]}")
        first = max(0, min(point.setup - 1, len(names) - _MOST_ROWS))
        lines = [["Share (95% interval)", "Trials", *(MEASURES[m].label for m in results.measures)]]
        for setup in range(first, min(first + _MOST_ROWS, len(names))):
            at = point._replace(setup=setup)
            trials = results.tally.sets[at[:-1]] * plan.trials
            shares = (
                results.shares(m).text(at) if trials else "not run yet" for m in results.measures
            )
            lines.append([names[setup], f"{trials:,}", *shares])
        chosen_row = point.setup - first + 1
        for place in self._cells.keys() | {
            (r, c) for r in range(len(lines)) for c in range(len(lines[0]))
        }:
            line, across = place
            cell = self._cell(line, across)
            cell.setVisible(line < len(lines) and across < len(lines[0]))
            if not cell.isHidden():
                cell.setText(lines[line][across])
                set_role(cell, "muted" if not line else "heading" if line == chosen_row else "")
        for across in range(len(MEASURES) + 2):
            widest = max(len(line[across]) for line in lines) if across < len(lines[0]) else 0
            self._grid.setColumnStretch(
                across, widest and max(widest, _SHARE_WIDTH if across > 1 else 8)
            )

    def _cell(self, line: int, across: int) -> QLabel:
        if (line, across) not in self._cells:
            self._cells[line, across] = ShortLabel()
            self._grid.addWidget(self._cells[line, across], line, across)
        return self._cells[line, across]
