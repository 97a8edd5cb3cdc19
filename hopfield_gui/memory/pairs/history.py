"""A training run that can be paused, continued and scrubbed, in bounded memory."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from hopfield_gui.memory.arrays import Floats, read_only
from hopfield_gui.memory.pairs.cues import CueBatch, one_cell_cues, two_cell_cues, two_cell_kinds
from hopfield_gui.memory.pairs.memory import MemoryState, TrainingFrame
from hopfield_gui.memory.pairs.options import PairOptions
from hopfield_gui.memory.pairs.pair_set import PairSet
from hopfield_gui.memory.pairs.readouts import Readout
from hopfield_gui.memory.pairs.trainer import Moment, Trainer

HISTORY_BUDGET = 2**26
"""Bytes: an eighth for the curves and the rest for checkpoints."""
MAX_CHECKPOINTS = 512
MAX_WORK_PER_POINT = 2 * 10**7
"""Past about this many multiplications for a point, the curves get one an epoch."""
WORK_PER_KIND = 500


@dataclass(frozen=True, eq=False)
class Curves:
    """Measured at `presentations`: at every one, unless the set is large or the run very long."""

    presentations: Floats
    squared_error: Floats
    one_cell: Floats
    """The share of one-cell cues recalled; NaN throughout if the set has none."""
    two_cell: Floats


@dataclass(frozen=True, eq=False)
class TrainingSnapshot:
    """The run so far, as frames 0 to `len() - 1`. Later training does not change it."""

    curves: Curves
    converged_at: int | None
    """The first epoch after which every stored pair was right."""
    _trainer: Trainer = field(repr=False)
    _latest: Moment = field(repr=False)
    _checkpoints: tuple[Moment, ...] = field(repr=False)
    _spacing: int = field(repr=False)

    def __len__(self) -> int:
        return self._latest.presentations + 1

    @property
    def memory(self) -> MemoryState:
        """The memory in the last frame, with its `epochs` and `stop`."""
        return MemoryState(self._trainer, self._latest)

    def frame(self, index: int) -> TrainingFrame:
        """Replayed from the checkpoint before it. A negative index counts from the end."""
        if not -len(self) <= index < len(self):
            raise IndexError(f"there is no frame {index}; the last is {len(self) - 1}")
        index %= len(self)
        is_last = index == self._latest.presentations
        moment = self._latest if is_last else self._checkpoints[index // self._spacing]
        while moment.presentations < index:
            moment = self._trainer.advance(moment)
        return TrainingFrame.of(self._trainer, moment)


class TrainingHistory:
    """One thread at a time calls `extend`; any thread may take a `snapshot`."""

    def __init__(
        self, pairs: PairSet, options: PairOptions | None = None, budget: int = HISTORY_BUDGET
    ) -> None:
        self._trainer = trainer = Trainer(pairs, options or PairOptions())
        kinds = two_cell_kinds(pairs.inputs)
        work = len(pairs) ** 2 * (pairs.wanted.shape[1] + len(trainer.terms.groups))
        cheap = work + WORK_PER_KIND * kinds <= MAX_WORK_PER_POINT
        self._point_spacing = 1 if cheap or not trainer.rule.trained else len(pairs)
        self._one_cell = list(one_cell_cues(pairs.inputs))
        # A large set has millions of kinds, which are better made afresh than kept.
        self._two_cell = list(two_cell_cues(pairs.inputs)) if cheap else None

        moment_bytes = pairs.wanted.nbytes + 8 * (3 * pairs.wanted.shape[1] + len(pairs))
        moment_bytes += trainer.terms.rates.nbytes
        self._most_checkpoints = min(MAX_CHECKPOINTS, max(2, budget * 7 // 8 // moment_bytes))
        # Pages that are never written take no memory, so the curves need not grow by copying.
        self._points: Floats = np.empty((max(4, budget // 8 // 32), 4))
        self._point_count = 0

        start = trainer.start()
        self._measure(start)
        self._snapshot = TrainingSnapshot(self._curves(), None, trainer, start, (start,), 1)

    def snapshot(self) -> TrainingSnapshot:
        return self._snapshot

    def extend(self, epochs: int | None = None) -> Iterator[TrainingSnapshot]:
        """Train on, yielding after each presentation; it may be dropped at any yield.

        It ends when training stops or, given `epochs`, when that many more epochs have ended,
        even past convergence or the limit. A run that has diverged goes no further.
        """
        past = self._snapshot
        for moment in self._trainer.run(past._latest, epochs):
            if past is not self._snapshot:
                return  # A later call has taken over.
            self._snapshot = past = self._with(past, moment)
            yield past

    def _with(self, past: TrainingSnapshot, moment: Moment) -> TrainingSnapshot:
        checkpoints, spacing = past._checkpoints, past._spacing
        if moment.presentations % spacing == 0:
            checkpoints += (moment,)
            if len(checkpoints) > self._most_checkpoints:
                checkpoints, spacing = checkpoints[::2], 2 * spacing
        if moment.presentations % self._point_spacing == 0:
            self._measure(moment)
        converged_at = past.converged_at
        if converged_at is None and moment.stop == "converged":
            converged_at = self._trainer.epochs(moment)
        return replace(
            past,
            curves=self._curves(),
            converged_at=converged_at,
            _latest=moment,
            _checkpoints=checkpoints,
            _spacing=spacing,
        )

    def _measure(self, moment: Moment) -> None:
        readout = moment.readout
        two_cell = two_cell_cues(readout.pairs.inputs) if self._two_cell is None else self._two_cell
        self._points[self._point_count] = (
            moment.presentations,
            self._trainer.squared_error(readout),
            _share_recalled(self._one_cell, readout),
            _share_recalled(two_cell, readout),
        )
        self._point_count += 1
        if self._point_count == len(self._points):
            # A new array, because earlier snapshots still look into the old one.
            kept, self._points = self._points[::2], np.empty_like(self._points)
            self._points[: len(kept)] = kept
            self._point_count = len(kept)
            self._point_spacing *= 2

    def _curves(self) -> Curves:
        return Curves(*read_only(self._points[: self._point_count]).T)


def _share_recalled(batches: Iterable[CueBatch], readout: Readout) -> float:
    recalled = total = 0
    for batch in batches:
        recalled += int(batch.counts @ batch.recalled(readout))
        total += int(batch.counts.sum())
    return recalled / total if total else math.nan
