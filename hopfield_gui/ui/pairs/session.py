"""Keeps the training, the frame on view and the explanations in step with the document."""

from PySide6.QtCore import QObject, Signal

from hopfield_gui.document.pairs import PairsDocument
from hopfield_gui.memory.pairs import RULES, PairSet, Problem, TrainingSnapshot
from hopfield_gui.ui.jobs import JobRunner, Lane
from hopfield_gui.ui.pairs.playback import NO_END, TrainingPlayback
from hopfield_gui.ui.pairs.work import Sight, Training, Viewpoint, explain, look, pictures_key
from hopfield_gui.ui.session import Session

_GATHER, _TRAIN, _LOOK, _EXPLAIN = "gather pairs", "train pairs", "look at pairs", "explain pairs"


class PairsSession(Session[Sight]):
    run_changed = Signal()
    problems_changed = Signal()

    def __init__(self, parent: QObject, jobs: JobRunner, document: PairsDocument) -> None:
        super().__init__(parent, jobs, _LOOK)
        self.document = document
        self.pairs: PairSet | None = None
        self.run: TrainingSnapshot | None = None
        self.problems: tuple[Problem, ...] = ()
        self._key: object = None
        self._training: Training | None = None
        self._last_epoch: int | None = None
        """Set once the user has asked for more epochs."""
        self._cell: int | None = None
        self.playback = TrainingPlayback(self)
        self.playback.needed.connect(self._train)
        self.playback.halted.connect(self._halt)
        self.playback.changed.connect(self._look)

    @property
    def can_train_more(self) -> bool:
        trained = RULES[self.document.options.rule].trained
        return trained and self.run is not None and self.run.memory.stop != "diverged"

    @property
    def frame_noun(self) -> str:
        return "Presentation" if RULES[self.document.options.rule].trained else "Step"

    def show_document(self, document: PairsDocument) -> None:
        before, self.document = self.document, document
        if document.targets.shape != before.targets.shape:
            self._cell = None
        if (key := pictures_key(document)) != self._key:
            self._key, self.pairs = key, None
            self.jobs.stop(_GATHER)
            self.restart()
        elif document.options != before.options:
            self.restart()
        elif document.names != before.names:
            self._explain()
        self._look()

    def restart(self) -> None:
        """Train from zero weights, and show the end."""
        document = self.document
        nothing = "Nothing is stored yet. Draw an input and its target, and they will be."
        self._forget("" if document.stored else nothing)
        if self.pairs:
            self._begin(self.pairs)
        elif document.stored:
            self.jobs.start(
                Lane.INTERACTIVE,
                _GATHER,
                lambda _: PairSet.of(*document.stacks()),
                self._begin,
                failed=self._fail,
            )

    def show_own_end(self) -> None:
        """Go to where training stops by itself, without any epochs that were added."""
        if self._last_epoch is None:
            self.playback.skip_to_end()
        else:
            self.restart()

    def train_more(self, epochs: int) -> None:
        if self.run and self.can_train_more:
            self._last_epoch = max(self.run.memory.epochs, self._last_epoch or 0) + epochs
            self.playback.offer(self.playback.last, finished=False)
            self._explain()
            self.playback.skip_to_end()

    def choose_cell(self, cell: int) -> None:
        """The output cell whose weights are shown."""
        self._cell = cell
        self._look()

    def _forget(self, obstacle: str) -> None:
        for name in (_TRAIN, _LOOK, _EXPLAIN):
            self.jobs.stop(name)
        self._training = self._last_epoch = self.run = self.sight = None
        self.problems, self.obstacle = (), obstacle
        self.playback.clear(usable=not obstacle)
        self.run_changed.emit()
        self.sight_changed.emit()

    def _begin(self, pairs: PairSet) -> None:
        self.pairs, self._training = pairs, Training(pairs, self.document.options)
        self._explain()
        if self.playback.playing:
            self._train(NO_END)  # Space came first: the user wants to watch.
        else:
            self.playback.skip_to_end()

    def _train(self, until: int) -> None:
        if training := self._training:
            last_epoch = self._last_epoch
            self.jobs.start(
                # Nobody can follow frames at the trainer's pace, and drawing them would slow it.
                Lane.LONG,
                _TRAIN,
                lambda job: training.advance(job, last_epoch, until),
                self._take_run,
                progress=self._take_run,
                failed=self._fail,
            )

    def _halt(self) -> None:
        if self.run:
            self.jobs.stop(_TRAIN)
        else:
            self._train(0)

    def _take_run(self, run: TrainingSnapshot) -> None:
        if run is self.run:
            return
        self.run, memory = run, run.memory
        if self._last_epoch is None:
            finished = memory.stop is not None
        else:
            finished = memory.epochs >= self._last_epoch or memory.stop == "diverged"
        self.playback.offer(len(run) - 1, finished=finished)
        self.run_changed.emit()
        if finished and not memory.converged:
            self._explain()

    def _explain(self) -> None:
        self._take_problems(())
        if pairs := self.pairs:
            ended = self.run.memory if self.run and self.playback.finished else None
            names = self.document.names
            self.jobs.start(
                Lane.INTERACTIVE,
                _EXPLAIN,
                lambda _: explain(pairs, ended, names),
                self._take_problems,
            )

    def _take_problems(self, problems: tuple[Problem, ...]) -> None:
        self.problems = problems
        self.problems_changed.emit()

    def _look(self) -> None:
        run, document, last = self.run, self.document, self.sight
        viewpoint = Viewpoint(self.playback.position, self._cell, document.pad)
        if run and not (last and last.viewpoint == viewpoint):
            self._fetch_sight(lambda: look(run, viewpoint, document, last))
