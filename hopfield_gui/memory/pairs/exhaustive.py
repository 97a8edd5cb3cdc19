"""Every one-cell and two-cell differentiating cue, scored."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hopfield_gui.memory.arrays import Mask, States
from hopfield_gui.memory.pairs.cues import CueBatch, one_cell_cues, two_cell_cues, two_cell_kinds
from hopfield_gui.memory.pairs.memory import MemoryState
from hopfield_gui.memory.pairs.readouts import Readout
from hopfield_gui.memory.wording import listed

MAX_KIND_ROWS = 200
"""With more kinds of two-cell cue than this, a row holds all the kinds that name one pair."""


@dataclass(frozen=True)
class SparseCue:
    """A cue that is unknown but for a few cells of ink."""

    shape: tuple[int, ...]
    cells: tuple[int, ...]
    """Flat indices."""

    @property
    def known(self) -> Mask:
        known = np.zeros(self.shape, bool)
        known.flat[list(self.cells)] = True
        return known

    @property
    def state(self) -> States:
        return self.known.astype(np.uint8)


@dataclass(frozen=True)
class CueCount:
    recalled: int
    total: int
    example: SparseCue | None
    """A cue that fails, if any does; None only when there are no cues."""

    @property
    def share(self) -> float:
        return self.recalled / self.total if self.total else math.nan


@dataclass(frozen=True)
class CueRow(CueCount):
    pair: int
    """The only input that these cues fit."""
    partners: tuple[int, ...]
    """q and r, for cues of one cell from d_pq and one from d_pr; else empty."""

    def label(self, names: Sequence[str]) -> str:
        name = names[self.pair]
        if self.partners:
            others = listed([f"one with {names[partner]}" for partner in self.partners])
            return f"Two cells that {name} shares: {others}"
        assert self.example is not None
        if len(self.example.cells) == 1:
            return f"One cell that only {name} inks"
        return f"Two cells that {name} shares, each with another input"


@dataclass(frozen=True)
class CueScores:
    """The rows depend on the inputs alone, so those of different memories line up."""

    one_cell_rows: tuple[CueRow, ...]
    two_cell_rows: tuple[CueRow, ...]
    ambiguous: int
    """Cues of one or two cells from a single d_pq. They fit both p and q, and are not scored."""

    @property
    def rows(self) -> tuple[CueRow, ...]:
        return self.one_cell_rows + self.two_cell_rows

    @property
    def one_cell(self) -> CueCount:
        return _total(self.one_cell_rows)

    @property
    def two_cell(self) -> CueCount:
        return _total(self.two_cell_rows)


def score_cues(memory: MemoryState) -> CueScores:
    inputs = memory.pairs.inputs
    by_kind = two_cell_kinds(inputs) <= MAX_KIND_ROWS
    shared = inputs.sizes[inputs.orders == 2]
    return CueScores(
        tuple(_rows(one_cell_cues(inputs), memory.readout, by_kind=False)),
        tuple(_rows(two_cell_cues(inputs), memory.readout, by_kind=by_kind)),
        ambiguous=int((shared * (shared + 1) // 2).sum()),
    )


def _rows(batches: Iterable[CueBatch], readout: Readout, *, by_kind: bool) -> Iterator[CueRow]:
    inputs = readout.pairs.inputs
    for batch in batches:
        recalled = batch.recalled(readout)
        new_row = by_kind | (np.diff(batch.pairs, prepend=-1) != 0)
        starts = np.flatnonzero(new_row).tolist()
        for start, end in zip(starts, [*starts[1:], len(recalled)], strict=True):
            counts, right = batch.counts[start:end], recalled[start:end]
            pair = int(batch.pairs[start])
            groups = batch.groups[batch.cells[:, start + np.argmin(right)]]
            inking = np.flatnonzero(inputs.members[groups].any(axis=0)).tolist()
            yield CueRow(
                recalled=int(counts @ right),
                total=int(counts.sum()),
                example=SparseCue(inputs.shape, tuple(inputs.first_cells[groups].tolist())),
                pair=pair,
                partners=tuple(other for other in inking if by_kind and other != pair),
            )


def _total(rows: Sequence[CueRow]) -> CueCount:
    shown = min(rows, key=lambda row: row.recalled == row.total, default=None)
    return CueCount(
        sum(row.recalled for row in rows),
        sum(row.total for row in rows),
        None if shown is None else shown.example,
    )
