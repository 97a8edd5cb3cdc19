"""The Experiments workspace: lays out its cards, and joins them to the document."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import count

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from hopfield_gui.document.experiments import ExperimentsDocument, OwnSet, replay_document
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.experiments.figures import point_name, preview
from hopfield_gui.experiments.plans import MOST_SETS, PRESETS
from hopfield_gui.experiments.results import Results
from hopfield_gui.ui.actions import Action
from hopfield_gui.ui.controls import (
    Choice,
    button,
    card,
    column,
    holder,
    label,
    row,
)
from hopfield_gui.ui.experiments.figure import ResultsFigure
from hopfield_gui.ui.experiments.header import Header
from hopfield_gui.ui.experiments.readout import Readout
from hopfield_gui.ui.experiments.settings import PlanSettings
from hopfield_gui.ui.experiments.sweep import Sweep
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.notices import Notice, error_notice
from hopfield_gui.ui.workspace import Services, Workspace

_REPLAY = "Trial "
_SIDEBAR_CHARACTERS = 48


class ExperimentsWorkspace(Workspace[ExperimentsDocument]):
    first_on_stage = ("Figure", "Run and progress")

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
            {name: preset.label for name, preset in PRESETS.items()} | {"": "Your own settings"},
            lambda name: self.edit(lambda d: d.with_preset(name), "Choose a preset"),
        )
        self.preset.explain("", "Shown when the settings are those of no preset.", enabled=False)
        self.settings = PlanSettings(self.edit, self._choose_source)
        self.header = Header(self.edit, self.document)
        self.figure = ResultsFigure()
        self.hint = label(wrap=True)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint_card = card(column(self.hint), "note")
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
        self.header.show_document(document)
        self._show_progress()
        self._draw()

    def menu_actions(self) -> Sequence[Action]:
        has_trials = self.header.export.isEnabled
        return [
            Action("File", "Export the table…", self.header.export_table, enabled=has_trials),
            Action("Run", "Watch a failed trial", self.watch_failure, enabled=has_trials),
        ]

    def figures(self) -> dict[str, QWidget]:
        return {"Figure": self.figure}

    def stage_panels(self) -> dict[str, QWidget]:
        return {
            "Settings": self.sidebar,
            "Numbers": self.readout,
            "Run and progress": self.header,
            "Figure": self.figure_card,
        }

    def present(self, chosen: Collection[str] | None) -> None:
        super().present(chosen)
        controls = (self.run_button, self.preset)
        if self.sidebar.isHidden() == self.header.isAncestorOf(self.preset):
            return
        self.header.take_in(controls if self.sidebar.isHidden() else ())
        if not self.sidebar.isHidden():
            for at, control in enumerate(controls):
                self._side.insertWidget(at, control)
        # Qt would show them only later, after the presenter has measured what fits.
        for control in controls:
            control.show()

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
        measure = self.figure.measure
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

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        # Results that went on growing would be unsaved again as soon as they were saved.
        if event.type() == QEvent.Type.Close:
            self._stop()
        return False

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
        wanted = min(_SIDEBAR_CHARACTERS * self.fontMetrics().averageCharWidth(), self.width() // 5)
        self.sidebar.setFixedWidth(max(self.sidebar.minimumSizeHint().width(), wanted))

    def _lay_out(self) -> None:
        settings = card(column(self.settings))
        self._side = column(self.run_button, self.preset, settings, grow=settings)
        self.sidebar = holder(self._side)
        layers = QGridLayout()
        layers.addWidget(self.figure, 0, 0, 3, 3)
        layers.addWidget(self.hint_card, 0, 1, Qt.AlignmentFlag.AlignBottom)
        for at in range(3):
            layers.setRowStretch(at, 1)
            layers.setColumnStretch(at, 1)
        self.figure_card = card(layers)
        stage = column(self.header, self.figure_card, self.readout, grow=self.figure_card)
        self.setLayout(row(self.sidebar, stage, grow=stage))

    def _start(self) -> None:
        self.sweep = Sweep(self.services.runner, self.document.shown, self._record, self._ended)
        self.window().installEventFilter(self)
        self._show_progress()

    def _stop(self) -> None:
        if self.sweep:
            self.sweep.stop()
        self._ended(None)

    def _ended(self, error: BaseException | None) -> None:
        self.sweep = None
        self.window().removeEventFilter(self)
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
            verb, text = "Stop", f"{done:,} of {total:,} trials, {self.sweep.time_left(results)}"
        elif results.complete:
            verb, text = (
                "Double the sets",
                f"{total:,} trials. Click a point to watch one that failed.",
            )
        elif done:
            verb, text = "Continue", f"Stopped at {done:,} of {total:,} trials"
        else:
            verb, text = "Run", f"Press Run to fill in the curves from {total:,} trials"
        if verb != self.run_button.text() or self.run_button.icon().isNull():
            self.run_button.setText(verb)
            self.run_button.setAccessibleName(verb)
            set_icon(self.run_button, "stop" if self.sweep else "play", "on_accent")
        self.header.status.setText(text)
        self.hint.setText(preview(results.plan))
        self.hint_card.setVisible(not done)

    def _draw(self) -> None:
        """Not behind another tab, which would then pay for it."""
        document = self.document
        if document is not self._drawn and (self.isVisible() or self._drawn is None):
            self._drawn = document
            self.figure.show_results(document.shown, document.shown_measure)

    def _show_point(self) -> None:
        self.readout.show_point(self.document.shown, self.figure.point, self.figure.measure)

    def _choose_source(self, own: bool) -> None:
        recall = self._recall_document()
        self.edit(lambda d: d.with_own(OwnSet.of(recall) if own else None), "Change the patterns")

    def _recall_document(self) -> RecallDocument:
        """What Recall shows, unless that is only a replay from here."""
        desk = self.services.project.recall.desk
        return (desk.mine if desk.shown.title.startswith(_REPLAY) else desk.shown).document
