"""The Experiments workspace: lays out its cards, and joins them to the document."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QPushButton, QWidget

from hopfield_gui.document.experiments import ExperimentsDocument, OwnSet, replay_document
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.experiments.figures import point_name, results_name
from hopfield_gui.experiments.plans import MOST_SETS, PRESETS
from hopfield_gui.experiments.results import Results
from hopfield_gui.experiments.tally import MEASURES, TRIAL_MEASURES
from hopfield_gui.files.results import write_table
from hopfield_gui.ui.actions import Action
from hopfield_gui.ui.controls import (
    Choice,
    ShortLabel,
    button,
    card,
    column,
    describe,
    holder,
    label,
    row,
)
from hopfield_gui.ui.experiments.figure import ResultsFigure
from hopfield_gui.ui.experiments.readout import Readout
from hopfield_gui.ui.experiments.settings import PlanSettings
from hopfield_gui.ui.experiments.sweep import Sweep
from hopfield_gui.ui.files.dialogs import choose_to_write
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.notices import Notice, error_notice
from hopfield_gui.ui.workspace import Services, Workspace

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

_REPLAY = "Trial "
_BAR_STEPS = 1000


class ExperimentsWorkspace(Workspace[ExperimentsDocument]):
    def __init__(self, services: Services) -> None:
        super().__init__(services, services.project.experiments)
        self.sweep: Sweep | None = None
        self._seen = self.document
        self._drawn: object = None
        self._recording = False
        self._replays = count()
        self.run_button = button(
            "Run",
            "Run the trials on every core, or stop and keep what is done (Space). "
            "Trials that were run before are not run again.",
            self.toggle_run,
            "primary",
        )
        self.preset = Choice(
            "Preset",
            "The paper's figures (Kobayashi 2017), each with its own settings.",
            {name: preset.label for name, preset in PRESETS.items()},
            lambda name: self.edit(lambda d: d.with_preset(name), "Choose a preset"),
        )
        self.preset.setPlaceholderText("Your own settings")
        self.settings = PlanSettings(self.edit, self._choose_source)
        self.measure = Choice(
            "Success means",
            "What a trial must do to count in the figure. Every trial is judged all three ways.",
            {name: MEASURES[name].label for name in TRIAL_MEASURES},
            lambda name: self.edit(lambda d: replace(d, measure=name), "Change the measure"),
        )
        self.measure.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.history = describe(
            QPushButton("Results"),
            "Results",
            "Go back to any experiment that this project has run.",
        )
        self.history.setMenu(QMenu(self.history))
        self.history.menu().aboutToShow.connect(self._list_results)
        self.table_button = button(
            "Export table…", "Save every point, with its intervals, as CSV.", self.export_table
        )
        self.status = ShortLabel(role="heading")
        self.status.setAccessibleName("Progress")
        self.bar = describe(QProgressBar(maximum=_BAR_STEPS, textVisible=False), "Trials done", "")
        self.figure = ResultsFigure()
        self.readout = Readout(self.watch_failure)
        self._lay_out()
        self.figure.pointed.connect(self._show_point)
        self.figure.opened.connect(self.watch_failure)
        self.store.listen(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        document, before = self.document, self._seen
        self._seen = document
        if self.sweep and not self._recording:
            self._follow_edit(before)
        self.settings.show_document(document, always=not self._recording)
        self.preset.show_choice(document.preset or "")
        self.measure.show_choice(document.shown_measure)
        for name in TRIAL_MEASURES:
            self.measure.explain(name, MEASURES[name].tip, enabled=document.plan.can_tell(name))
        self.history.setEnabled(bool(document.results))
        self.table_button.setEnabled(document.shown.trials_done > 0)
        self._show_progress()
        self._draw()

    def menu_actions(self) -> Sequence[Action]:
        return [
            Action(
                "File", "Export the table…", self.export_table, enabled=self.table_button.isEnabled
            ),
            Action(
                "Run",
                "Watch a failed trial",
                self.watch_failure,
                enabled=lambda: self.document.shown.trials_done > 0,
            ),
        ]

    def figures(self) -> dict[str, QWidget]:
        return {"Figure": self.figure}

    def toggle_run(self) -> None:
        if self.sweep:
            self._stop()
            return
        if self.document.shown.complete:
            self.edit(lambda d: d.with_settings(sets=min(2 * d.plan.sets, MOST_SETS)), "Add sets")
        self._start()

    def watch_failure(self) -> None:
        """Open in Recall one of the failed trials at the figure's point."""
        results, point = self.document.shown, self.figure.point
        measure = self.figure.panels[self.figure.spot.panel].measure
        numbers = results.failures(point, measure)
        where = point_name(results.plan, point)
        if not numbers:
            self.services.notices.post(Notice("no-failure", f"No trial has failed at {where}."))
            return
        number = numbers[next(self._replays) % len(numbers)]
        try:
            document = replay_document(results.trial(point, number, measure))
        except ValueError as error:
            self.services.notices.post(error_notice(error))
            return
        recall = self.services.go_to("Recall")
        assert isinstance(recall, Workspace)
        recall.open_document(document, f"{_REPLAY}{number + 1:,} at {where}", as_scratch=True)

    def export_table(self) -> None:
        results, window = self.document.shown, cast("Window", self.window())

        def write(path: Path) -> None:
            window.files.tasks.start(
                f"Writing {path.name}",
                lambda _: write_table(path, *results.rows()),
                lambda _: self.services.notices.post(Notice("exported", f"Exported {path.name}.")),
                cancellable=False,
            )

        stem = self.document.preset or results.plan.experiment
        choose_to_write(window, "Export the table", stem, {".csv": "Table"}, write)

    def showEvent(self, event: QShowEvent) -> None:
        self._draw()
        own = self.document.own
        recall = self._recall_document()
        if own and recall.patterns.stored and not own.same_as(OwnSet.of(recall)):
            text = "The patterns in Recall are no longer those of this experiment."
            use = partial(self._choose_source, own=True)
            self.services.notices.post(
                Notice("stale-patterns", text, False, "Use the new ones", use)
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.sidebar.setFixedWidth(max(self.sidebar.minimumSizeHint().width(), self.width() // 7))

    def _lay_out(self) -> None:
        settings = card(column(self.settings))
        self.sidebar = holder(column(self.run_button, self.preset, settings, grow=settings))
        top = row(
            self.status,
            label("Success means"),
            self.measure,
            self.history,
            self.table_button,
            grow=self.status,
        )
        self.bar.setFixedHeight(8)
        figure = card(column(self.figure))
        stage = column(top, self.bar, figure, self.readout, grow=figure)
        self.setLayout(row(self.sidebar, stage, grow=stage))

    def _start(self) -> None:
        self.sweep = Sweep(self.services.runner, self.document.shown, self._record, self._ended)
        self._show_progress()

    def _stop(self) -> None:
        if self.sweep:
            self.sweep.stop()
        self._ended(None)

    def _ended(self, error: BaseException | None) -> None:
        self.sweep = None
        self._show_progress()
        if error:
            self.services.notices.post(error_notice(error))

    def _record(self, results: Results) -> None:
        """Straight into the document, so that a save in mid-run has all that is done."""
        if results.trials_done > self.document.shown.trials_done:
            self._recording = True
            try:
                self.edit(lambda d: d.with_results(results), "Run the experiment", self.sweep)
            finally:
                self._recording = False

    def _follow_edit(self, before: ExperimentsDocument) -> None:
        """A run goes on with other curves or more sets, and stops for any other question."""
        document, plan = self.document, self.document.plan
        same_data = document.own is before.own and document.results == before.results
        if same_data and plan == before.plan:
            return
        self._stop()
        adjusted = replace(before.plan, methods=plan.methods, rules=plan.rules, sets=plan.sets)
        if same_data and plan == adjusted and not document.shown.complete:
            self._start()

    def _show_progress(self) -> None:
        results = self.document.shown
        done, total = results.trials_done, results.plan.total_trials
        if self.sweep:
            left = self.sweep.time_left(results)
            verb, text = "Stop", f"{done:,} of {total:,} trials" + f", {left} left" * bool(left)
        elif results.complete:
            verb, text = "Double the sets", f"{total:,} trials done. Click a point to see one fail."
        elif done:
            verb, text = "Continue", f"Stopped at {done:,} of {total:,} trials"
        else:
            verb, text = "Run", f"Press Run to fill in the curves from {total:,} trials"
        if verb != self.run_button.text() or self.run_button.icon().isNull():
            self.run_button.setText(verb)
            self.run_button.setAccessibleName(verb)
            set_icon(self.run_button, "stop" if self.sweep else "play", "on_accent")
        self.status.setText(text)
        self.bar.setValue(_BAR_STEPS * done // total)

    def _draw(self) -> None:
        """Not behind another tab, which would then pay for it."""
        document = self.document
        if document is not self._drawn and (self.isVisible() or self._drawn is None):
            self._drawn = document
            self.figure.show_results(document.shown, document.shown_measure)

    def _show_point(self) -> None:
        measure = self.figure.panels[self.figure.spot.panel].measure
        self.readout.show_point(self.document.shown, self.figure.point, measure)

    def _list_results(self) -> None:
        menu = self.history.menu()
        menu.clear()
        for results in reversed(self.document.results):
            menu.addAction(results_name(results)).triggered.connect(
                lambda _=False, chosen=results: self.edit(
                    lambda d: d.showing(chosen), "Show results"
                )
            )
        menu.addSeparator()
        menu.addAction("Forget all results").triggered.connect(
            lambda: self.edit(lambda d: replace(d, results=()), "Forget the results")
        )

    def _choose_source(self, own: bool) -> None:
        recall = self._recall_document()
        self.edit(lambda d: d.with_own(OwnSet.of(recall) if own else None), "Change the patterns")

    def _recall_document(self) -> RecallDocument:
        """What Recall shows, unless that is only a replay from here."""
        desk = self.services.project.recall.desk
        return (desk.mine if desk.shown.title.startswith(_REPLAY) else desk.shown).document
