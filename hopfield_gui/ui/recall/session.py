"""Keeps the runs, the frame on view and the verdicts in step with the document."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.memory.arrays import Mask
from hopfield_gui.memory.diagnosis import Diagnosis
from hopfield_gui.ui.jobs import JobRunner, Lane
from hopfield_gui.ui.recall.work import (
    Finding,
    Runner,
    Runs,
    Sight,
    Viewpoint,
    explain,
    find_flips,
    judge,
    look,
    network_key,
    run_key,
)
from hopfield_gui.ui.session import Session
from hopfield_gui.ui.views.playback import Playback

HALT_EVERY = 300
_LOOK = "sight"


class RecallSession(Session[Sight]):
    runs_changed = Signal()
    findings_changed = Signal()
    flips_changed = Signal()

    def __init__(self, parent: QObject, jobs: JobRunner, document: RecallDocument) -> None:
        super().__init__(parent, jobs, _LOOK)
        self.document = document
        self.runs: Runs = ()
        self.findings: tuple[Finding, ...] = ()
        self.diagnoses: tuple[Diagnosis | None, ...] = ()
        self.flips: Mapping[int, Mask] = {}
        """For each pattern that is not stable, by id, the cells that would change."""
        self._flips_for: object = None
        self._flips_due = False
        self.viewpoint = Viewpoint()
        self.playback = Playback(self, HALT_EVERY)
        self.playback.needed.connect(self._compute)
        self.playback.halted.connect(self._halt)
        self.playback.changed.connect(self._follow_playback)
        self._runner = Runner()
        self._key: object = None

    @property
    def failed(self) -> bool:
        return bool(self.obstacle and self.document.names)

    def show_document(self, document: RecallDocument) -> None:
        before, self.document = self.document, document
        key = run_key(document)
        if key == self._key:
            if document.colour_map != before.colour_map:
                self.sight_changed.emit()
            if (document.names, document.source) != (before.names, before.source):
                self.jobs.stop("diagnosis")
                self.findings = self.diagnoses = ()
                self.runs_changed.emit()
                self._judge()
            return
        self._key = key
        same_grid = document.patterns.shape == before.patterns.shape
        self.viewpoint = replace(
            self.viewpoint,
            visited=0,
            runner=min(self.viewpoint.runner, len(document.rivals)),
            neuron=self.viewpoint.neuron if same_grid else None,
        )
        stability = network_key(document, 0), document.options_of(0).method
        if stability != self._flips_for:
            self.jobs.stop("stability")
            self._flips_for, self._flips_due = stability, True
            self._take_flips({})
        stored = bool(document.patterns.stored)
        self._forget("" if stored else "Nothing is stored yet. Draw a pattern, and it will be.")
        if stored:
            self._compute(0)

    def view(self, **changes: Any) -> None:
        """Change fields of the viewpoint."""
        self.viewpoint = replace(self.viewpoint, **changes)
        self._look()

    def finding(self, runner: int, position: int) -> Finding | None:
        """How a run turned out, if it has ended by `position` or the playback has halted there."""
        if runner >= len(self.findings):
            return None
        finding, run = self.findings[runner], self.runs[runner]
        over = run.stop is not None or self.playback.at_halt
        return finding if over and finding.run.iterations == run.iterations <= position else None

    def step_neuron(self, neurons: int) -> None:
        """Within an asynchronous sweep; past its last neuron lies the next iteration."""
        if not self.runs:
            return
        playback, cells = self.playback, self.runs[0].network.cells
        sweeps, visited = divmod(self.viewpoint.visited + neurons, cells)
        if (neurons > 0 and playback.at_end) or playback.position + sweeps < 0:
            return
        playback.step(sweeps)
        self.view(visited=visited)

    def _forget(self, obstacle: str) -> None:
        for name in ("recall", _LOOK, "verdict", "diagnosis"):
            self.jobs.stop(name)
        self.runs, self.sight, self.findings, self.obstacle = (), None, (), obstacle
        self.diagnoses = ()
        self.playback.clear(usable=not obstacle)
        self.runs_changed.emit()
        self.sight_changed.emit()

    def _compute(self, until: int) -> None:
        runner, document = self._runner, self.document
        self.jobs.start(
            Lane.INTERACTIVE,
            "recall",
            lambda job: runner.advance(job, document, until),
            self._take_last_runs,
            progress=self._take_runs,
            failed=self._fail,
        )

    def _halt(self) -> None:
        self.view(visited=0)
        if self.runs:
            self.jobs.stop("recall")
        elif self.playback.usable:
            self._compute(0)

    def _take_runs(self, runs: Runs) -> None:
        ended = sum(run.stop is not None for run in runs)
        more_ended = ended > sum(run.stop is not None for run in self.runs)
        self.runs = runs
        if self._flips_due:
            self._flips_due, document = False, self.document
            self.jobs.start(
                Lane.INTERACTIVE,
                "stability",
                lambda _: find_flips(runs[0], document),
                self._take_flips,
            )
        self.runs_changed.emit()
        # A runner that has ended holds nobody up; the others are kept level.
        going = [run.iterations for run in runs if run.stop is None]
        last = min(going, default=max(run.iterations for run in runs))
        self.playback.offer(last, finished=not going)
        if more_ended and going:
            self._judge()

    def _take_last_runs(self, runs: Runs) -> None:
        self._take_runs(runs)
        self._judge()

    def _judge(self) -> None:
        runs, document = self.runs, self.document
        if any(run.iterations for run in runs):
            self.jobs.start(
                Lane.INTERACTIVE,
                "verdict",
                lambda _: tuple(judge(run, document) for run in runs),
                self._take_findings,
            )

    def _take_findings(self, findings: tuple[Finding, ...]) -> None:
        self.findings, self.diagnoses = findings, ()
        self.findings_changed.emit()
        self.jobs.stop("diagnosis")
        if not all(finding.success for finding in findings):
            # Apart from the verdict, because it tries its remedies first and that can take a while.
            names = self.document.names
            self.jobs.start(
                Lane.INTERACTIVE,
                "diagnosis",
                lambda _: tuple(explain(finding, names) for finding in findings),
                self._take_diagnoses,
            )

    def _take_diagnoses(self, diagnoses: tuple[Diagnosis | None, ...]) -> None:
        self.diagnoses = diagnoses
        self.findings_changed.emit()

    def _take_flips(self, flips: Mapping[int, Mask]) -> None:
        self.flips = flips
        self.flips_changed.emit()

    def _follow_playback(self) -> None:
        visited = 0 if self.playback.playing else self.viewpoint.visited
        self.view(position=self.playback.position, visited=visited)

    def _look(self) -> None:
        runs, viewpoint = self.runs, self.viewpoint
        current = self.sight is not None and self.sight.viewpoint == viewpoint
        if runs and not current:
            self._fetch_sight(lambda: look(runs, viewpoint))
