"""The strip above the figure: progress, what counts as success, earlier results and export."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QMenu, QProgressBar, QWidget

from hopfield_gui.document.experiments import ExperimentsDocument
from hopfield_gui.experiments.figures import results_name
from hopfield_gui.experiments.tally import MEASURES, TRIAL_MEASURES
from hopfield_gui.files.results import write_table
from hopfield_gui.ui.controls import (
    GAP,
    Choice,
    ShortLabel,
    column,
    describe,
    holder,
    label,
    menu_button,
    row,
)
from hopfield_gui.ui.files.dialogs import choose_to_write
from hopfield_gui.ui.notices import Notice
from hopfield_gui.ui.workspace import Edit

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

_BAR_STEPS = 1000


class Header(QWidget):
    def __init__(self, edit: Edit[ExperimentsDocument], document: ExperimentsDocument) -> None:
        super().__init__()
        self._edit, self._document = edit, document
        self.status = ShortLabel(role="heading")
        self.status.setAccessibleName("Progress")
        self.bar = describe(QProgressBar(maximum=_BAR_STEPS, textVisible=False), "Trials done", "")
        self.bar.setFixedHeight(8)
        self.measure = Choice(
            "Success means",
            "What a trial must do to count in the figure. Every trial is judged all three ways.",
            {name: MEASURES[name].label for name in TRIAL_MEASURES},
            lambda name: edit(lambda d: replace(d, measure=name), "Change the measure"),
        )
        self.measure.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.history = menu_button(
            "Results", "Go back to any experiment that this project has run.", self._list_results
        )
        self.export = menu_button(
            "Export", "Save the table as CSV, or the figure as PNG, SVG or PDF.", self._list_exports
        )
        meaning = label(self.measure.accessibleName())
        self._status = holder(row(self.status))
        self._status.setContentsMargins(GAP, 0, 0, 0)
        parts = self._status, meaning, self.measure, self.history, self.export
        self._top = row(*parts, grow=self._status)
        self._bottom = row(self.bar, grow=self.bar)
        self.setLayout(column(self._top, self._bottom))

    def take_in(self, controls: Sequence[QWidget]) -> None:
        """On a projector these take the place of the menus, and the status moves down a line."""
        for at, control in enumerate(controls):
            self._top.insertWidget(at, control, at)
        (self._bottom if controls else self._top).insertWidget(0, self._status, 2)
        for spare in (self.history, self.export):
            spare.setVisible(not controls)

    def show_document(self, document: ExperimentsDocument) -> None:
        self._document, results = document, document.shown
        self.measure.show_choice(document.shown_measure)
        for name in TRIAL_MEASURES:
            self.measure.explain(name, MEASURES[name].tip, enabled=document.plan.can_tell(name))
        self.history.setEnabled(bool(document.results))
        self.export.setEnabled(results.trials_done > 0)
        self.bar.setValue(_BAR_STEPS * results.trials_done // results.plan.total_trials)

    def export_table(self) -> None:
        results, window = self._document.shown, cast("Window", self.window())

        def write(path: Path) -> None:
            window.files.tasks.start(
                "Exporting",
                lambda _: write_table(path, *results.rows()),
                lambda _: window.notices.post(Notice("exported", f"Exported {path.name}.")),
                cancellable=False,
                aside=True,
            )

        stem = self._document.preset or results.plan.experiment
        choose_to_write(window, "Export: Table", stem, {".csv": "Table"}, write)

    def _list_exports(self, menu: QMenu) -> None:
        menu.addAction("Table…").triggered.connect(self.export_table)
        cast("Window", self.window()).files.exporter.fill(menu)

    def _list_results(self, menu: QMenu) -> None:
        def offer(
            text: str, change: Callable[[ExperimentsDocument], ExperimentsDocument], name: str
        ) -> None:
            menu.addAction(text).triggered.connect(lambda: self._edit(change, name))

        for results in reversed(self._document.results):
            offer(
                results_name(results),
                partial(ExperimentsDocument.showing, results=results),
                "Show results",
            )
        menu.addSeparator()
        offer("Forget all results", lambda d: replace(d, results=()), "Forget the results")
