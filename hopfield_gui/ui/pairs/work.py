"""What the Pairs workspace does in worker threads. No Qt object is touched here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hopfield_gui.document.pairs import Pad, PairsDocument
from hopfield_gui.document.patterns import Picture
from hopfield_gui.memory.arrays import Floats, Integers, Shape
from hopfield_gui.memory.pairs import (
    Answer,
    MemoryState,
    PairOptions,
    PairSet,
    Problem,
    TrainingFrame,
    TrainingHistory,
    TrainingSnapshot,
    WeightParts,
    explain_pairs,
    explain_training,
)
from hopfield_gui.ui.jobs import Job

_GRAVITY = ("diverged", "contradiction", "not_converged", "no_own_cell")


def pictures_key(document: PairsDocument) -> object:
    """Equal for documents that store the same pairs; a new name retrains nothing."""
    pictures = [(given.picture, wanted.picture) for given, wanted in document.stored]
    return document.inputs.shape, document.targets.shape, pictures


def accumulate(job: Job[Integers], pictures: Iterable[Picture], shape: Shape) -> Integers:
    total = np.zeros(shape, np.int64)
    for picture in pictures:
        job.report()
        total += picture.at(shape, 2)
    return total


class Training:
    """Keeps the history between jobs, which share one name and so one thread."""

    def __init__(self, pairs: PairSet, options: PairOptions) -> None:
        self._pairs, self._options = pairs, options

    @cached_property
    def _history(self) -> TrainingHistory:
        return TrainingHistory(self._pairs, self._options)

    def advance(
        self, job: Job[TrainingSnapshot], last_epoch: int | None, until: int
    ) -> TrainingSnapshot:
        """To the end of `last_epoch`, or else until training stops, but not past frame `until`."""
        run = self._history.snapshot()
        steps = self._history.extend(last_epoch and last_epoch - run.memory.epochs)
        while len(run) <= until and (later := next(steps, None)):
            run = later
            job.report(run)
        return run


def explain(pairs: PairSet, ended: MemoryState | None, names: Sequence[str]) -> tuple[Problem, ...]:
    """The gravest first. A contradiction is why training never ends, but not why it diverges."""
    failure = explain_training(ended, names) if ended else None
    problems = [*filter(None, [failure]), *explain_pairs(pairs, names)]
    return tuple(sorted(problems, key=lambda problem: _GRAVITY.index(problem.kind)))


def measured(run: TrainingSnapshot, values: Floats) -> Floats:
    """One of the run's curves with a value for each frame, NaN where none was measured."""
    spread = np.full(len(run), np.nan)
    spread[run.curves.presentations.astype(int)] = values
    return spread


@dataclass(frozen=True)
class Viewpoint:
    position: int
    cell: int | None
    """The output cell whose weights are shown; None until the user picks one."""
    pad: Pad


@dataclass(frozen=True, eq=False)
class Sight:
    """All that the views need to draw one moment."""

    viewpoint: Viewpoint
    frame: TrainingFrame
    cell: int
    weights: WeightParts | None
    added: WeightParts | None
    answer: Answer


def look(
    run: TrainingSnapshot, viewpoint: Viewpoint, document: PairsDocument, last: Sight | None
) -> Sight:
    """What the `last` sight of this run already holds is kept, so that the pad answers at once."""
    cell = _telling_cell(run.memory.pairs) if viewpoint.cell is None else viewpoint.cell
    if last and (last.viewpoint.position, last.cell) == (viewpoint.position, cell):
        frame, weights, added = last.frame, last.weights, last.added
    else:
        frame = run.frame(viewpoint.position)
        weights, added = frame.memory.weight_parts(cell), frame.added(cell)
        _ = frame.memory.wrong_pairs  # Worked out here, so that the window finds it ready.
    return Sight(viewpoint, frame, cell, weights, added, frame.memory.recall(*document.cue))


def _telling_cell(pairs: PairSet) -> int:
    """An output cell on which the targets disagree most evenly."""
    targets = pairs.targets
    return int(targets.first_cells[np.abs(2 * targets.orders - len(pairs) - 0.5).argmin()])
