"""What a pair memory makes of one cue."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory.arrays import Floats, Mask, States, read_only
from hopfield_gui.memory.checks import as_mask, as_numbers
from hopfield_gui.memory.pairs.pair_set import as_ink, pair_names
from hopfield_gui.memory.pairs.readouts import Nearest, Readout
from hopfield_gui.memory.wording import counted, listed


@dataclass(frozen=True, eq=False)
class Answer:
    """Arrays have the targets' shape."""

    output: Floats
    """The linear y."""
    state: States
    """1 where y > 0, else 0."""
    undecided: Mask
    """Where y = 0."""
    match: int | None
    """The pair whose target the output is."""
    nearest: int
    """The pair whose target has the most cells right; a pair that the cue fits wins a tie."""
    cells_off: int
    """How many cells, undecided ones included, are not as in that target."""
    fits: tuple[int, ...]
    """The inputs that agree with every known cell of the cue."""
    known_cells: int
    source: str
    """What gives the output when no cell is known."""
    pair_count: int

    @property
    def ambiguous(self) -> bool:
        return len(self.fits) > 1

    def describe(self, names: Sequence[str] | None = None) -> str:
        names = pair_names(names, self.pair_count)
        outcome = self._outcome(names)
        fitting = [names[pair] for pair in self.fits]
        if not self.known_cells:
            return f"No cell is known, so {self.source}: the output {outcome}."
        if self.ambiguous:
            return f"The cue fits {listed(fitting)}, so it is ambiguous. The output {outcome}."
        if not fitting:
            return f"The cue fits no stored input. The output {outcome}."
        if self.match == self.fits[0]:
            return f"Recalled the target of {fitting[0]}, the only input that the cue fits."
        return f"The cue fits only {fitting[0]}, but the output {outcome}."

    def _outcome(self, names: Sequence[str]) -> str:
        if self.match is not None:
            return f"is the target of {names[self.match]}"
        if self.undecided.all():
            return "is undecided in every cell"
        if self.undecided.any():
            # Counted from 1, as people count.
            places = [", ".join(map(str, place + 1)) for place in np.argwhere(self.undecided)[:4]]
            count = int(self.undecided.sum())
            where = f", at {listed([f'({place})' for place in places])}" if count <= 3 else ""
            return f"has {counted(count, 'undecided cell')}{where}"
        return (
            f"is no stored target: it is {counted(self.cells_off, 'cell')} "
            f"from that of {names[self.nearest]}"
        )


def answer(readout: Readout, cue: ArrayLike, known: ArrayLike | None) -> Answer:
    pairs = readout.pairs
    signed = _signed_cue(cue, known, pairs.inputs.shape)
    known_cells = int(np.count_nonzero(signed))
    sums = pairs.inputs.sums(signed.reshape(1, -1))
    fitting = pairs.inputs.overlaps(sums)[0] == known_cells
    grouped = readout.outputs(sums)[0]
    cells_off = (grouped * pairs.wanted <= 0) @ pairs.targets.sizes
    nearest = int(np.argmin(2 * cells_off - fitting))
    output = (readout.unit * grouped)[pairs.targets.group_of]
    return Answer(
        output=read_only(output),
        state=read_only((output > 0).astype(np.uint8)),
        undecided=read_only(output == 0),
        match=None if cells_off[nearest] else nearest,
        nearest=nearest,
        cells_off=int(cells_off[nearest]),
        fits=tuple(np.flatnonzero(fitting).tolist()),
        known_cells=known_cells,
        source="all targets count alike" if isinstance(readout, Nearest) else "only the biases act",
        pair_count=len(pairs),
    )


def _signed_cue(cue: ArrayLike, known: ArrayLike | None, shape: tuple[int, ...]) -> Floats:
    """+1 for ink, -1 for paper and 0 for unknown, whatever the cue holds there."""
    values = as_numbers(cue, "cue")
    if values.shape != shape:
        raise ValueError(f"cue must have the inputs' shape {shape}, not {values.shape}; reshape it")
    is_known = np.ones(shape, bool) if known is None else as_mask(known, shape)
    signed = np.zeros(shape)
    signed[is_known] = np.where(as_ink(values[is_known], "cue"), 1.0, -1.0)
    return signed
