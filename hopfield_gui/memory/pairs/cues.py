"""The differentiating cues of a set of pairs, and which of them a memory recalls.

Cells of one group behave alike, so one cue of each kind is scored and stands for the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hopfield_gui.memory.arrays import Integers, Mask
from hopfield_gui.memory.pairs.groups import BLOCK_SIZE, InkGroups
from hopfield_gui.memory.pairs.readouts import ROUNDING, Nearest, Readout

KINDS_PER_BATCH = 2**16
FIRST_COLUMNS = 4


@dataclass(frozen=True, eq=False)
class CueBatch:
    """Kinds of cue, each made of one inked cell from each of one or two input groups."""

    groups: Integers
    """The input groups that occur."""
    cells: Integers
    """(1 or 2, kinds): positions in `groups`."""
    pairs: Integers
    """The only input that each kind fits, ascending."""
    counts: Integers
    """How many cues each kind stands for."""

    @classmethod
    def of(cls, inputs: InkGroups, cue_groups: Integers, pairs: Integers) -> "CueBatch":
        occurs = np.zeros(len(inputs.sizes), bool)
        occurs[cue_groups] = True
        positions = np.cumsum(occurs) - 1
        counts = inputs.sizes[cue_groups].prod(axis=0)
        return cls(np.flatnonzero(occurs), positions[cue_groups], pairs, counts)

    def recalled(self, readout: Readout) -> Mask:
        recalled = np.zeros(len(self.pairs), bool)
        if isinstance(readout, Nearest):
            # The one input that a cue fits is strictly the closest, so its target is the output.
            return ~recalled
        # One wrong output cell fails a cue, and most failures show early. So look at a few
        # output groups at a time, and go on with only the cues that are still right.
        wanted = readout.pairs.wanted
        alive, cells, pairs = np.arange(len(self.pairs)), self.cells, self.pairs
        start, width = 0, FIRST_COLUMNS
        while len(alive) and start < wanted.shape[1]:
            columns = slice(start, start + width)
            needed = np.zeros(len(self.groups), bool)
            needed[cells] = True
            weights = np.add(*readout.weight_parts(self.groups[needed], columns))
            outputs = weights.take((np.cumsum(needed) - 1)[cells], axis=1).sum(axis=1)
            outputs += readout.bias[columns, None]
            outputs *= wanted[:, columns].T.take(pairs, axis=1)
            right = np.flatnonzero(outputs.min(axis=0) > ROUNDING)
            alive, cells, pairs = alive[right], cells.take(right, axis=1), pairs[right]
            start += width
            width = max(1, min(4 * width, BLOCK_SIZE // max(len(alive), 1)))
        recalled[alive] = True
        return recalled


def one_cell_cues(inputs: InkGroups) -> Iterator[CueBatch]:
    """One cell of d_p, for each p that has any."""
    groups = np.flatnonzero(inputs.orders == 1)
    pairs, position = np.nonzero(inputs.members[groups].T)
    if len(pairs):
        yield CueBatch.of(inputs, groups[position][None], pairs)


def two_cell_cues(inputs: InkGroups) -> Iterator[CueBatch]:
    """One cell of d_pq and one of d_pr, for each p and q < r. A pair is never split."""
    # Groups are sorted by their members' bits, so backwards they run AB, AC, BC.
    groups = np.flatnonzero(inputs.orders == 2)[::-1]
    members = inputs.members[groups].T
    cue_groups: list[Integers] = []
    pairs: list[Integers] = []
    kinds = 0
    for pair, shares in enumerate(members):
        shared = groups[shares]
        cue_groups.append(shared[np.array(np.triu_indices(len(shared), 1))])
        pairs.append(np.full(cue_groups[-1].shape[1], pair))
        kinds += len(pairs[-1])
        if kinds >= KINDS_PER_BATCH or (kinds and pair == len(members) - 1):
            yield CueBatch.of(inputs, np.hstack(cue_groups), np.concatenate(pairs))
            cue_groups, pairs, kinds = [], [], 0


def two_cell_kinds(inputs: InkGroups) -> int:
    partners = inputs.members[inputs.orders == 2].sum(axis=0)
    return int((partners * (partners - 1) // 2).sum())
