"""A pair memory at any moment of its training, and the finished one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory.arrays import Floats, Mask, read_only
from hopfield_gui.memory.checks import choice
from hopfield_gui.memory.pairs.answers import Answer, answer
from hopfield_gui.memory.pairs.options import PairOptions
from hopfield_gui.memory.pairs.pair_set import PairSet
from hopfield_gui.memory.pairs.readouts import Layer, Readout, wrong_pairs
from hopfield_gui.memory.pairs.trainer import Moment, Trainer, TrainingStop
from hopfield_gui.memory.pairs.weights import WeightParts, weight_matrix, weight_parts
from hopfield_gui.memory.wording import counted


class MemoryState:
    """The memory after some presentations. It never changes."""

    def __init__(self, trainer: Trainer, moment: Moment) -> None:
        self._trainer = trainer
        self._moment = moment

    def __repr__(self) -> str:
        return (
            f"<{type(self).__name__} of {counted(len(self.pairs), 'pair')}: "
            f"rule={self.options.rule!r}, epochs={self.epochs}, stop={self.stop!r}>"
        )

    @property
    def pairs(self) -> PairSet:
        return self._trainer.pairs

    @property
    def options(self) -> PairOptions:
        return self._trainer.options

    @property
    def readout(self) -> Readout:
        return self._moment.readout

    @property
    def epochs(self) -> int:
        """Whole epochs so far; 0 under the rules that are solved in one step."""
        return self._trainer.epochs(self._moment)

    @property
    def stop(self) -> TrainingStop | None:
        """Why training would stop here, or None if it would go on."""
        return self._moment.stop

    @property
    def converged(self) -> bool:
        return self.stop == "converged"

    @cached_property
    def wrong_pairs(self) -> tuple[int, ...]:
        """The pairs whose whole input does not give their target."""
        return wrong_pairs(self.readout)

    @cached_property
    def weights(self) -> Floats | None:
        """W, (output cells, input cells), built on request. The dense rule has none."""
        return weight_matrix(self.readout) if isinstance(self.readout, Layer) else None

    @cached_property
    def bias(self) -> Floats | None:
        """b, (output cells,). The dense rule has none."""
        if not isinstance(self.readout, Layer):
            return None
        cells = self.pairs.targets.group_of.ravel()
        return read_only(self.readout.unit * self.readout.bias[cells])

    def weight_parts(self, cell: int) -> WeightParts | None:
        """The weights into the output cell of this flat index. The dense rule has none."""
        return weight_parts(self.readout, cell) if isinstance(self.readout, Layer) else None

    def recall(self, cue: ArrayLike, known: ArrayLike | None = None) -> Answer:
        """Answer a 0/1 cue. `known` is False at unknown cells, which may be all of them."""
        return answer(self.readout, cue, known)


@dataclass(frozen=True, eq=False)
class TrainingFrame:
    """One presentation. Frame 0, and a rule solved in one step, have no pair, output or error."""

    presentation: int
    memory: MemoryState
    """The memory after it."""
    epoch: int = 0
    """The epoch that it belongs to, from 1."""
    pair: int | None = None
    output: Floats | None = None
    """The pair's linear output before the change, in the targets' shape."""
    error: Floats | None = None
    change: Layer | None = None

    @classmethod
    def of(cls, trainer: Trainer, moment: Moment) -> "TrainingFrame":
        memory, layer = MemoryState(trainer, moment), moment.readout
        if moment.error is None or moment.output is None or not isinstance(layer, Layer):
            return cls(moment.presentations, memory)
        epochs, pair = divmod(moment.presentations - 1, len(trainer.pairs))
        errors = np.zeros(layer.errors.shape)
        errors[pair] = moment.error
        once = (np.arange(len(errors)) == pair).astype(int)
        cells = trainer.pairs.targets.group_of
        return cls(
            moment.presentations,
            memory,
            epoch=epochs + 1,
            pair=pair,
            output=read_only(moment.output[cells]),
            error=read_only(moment.error[cells]),
            change=replace(layer, errors=errors, presented=once),
        )

    def added(self, cell: int) -> WeightParts | None:
        """What it added to the weights into the output cell of this flat index."""
        return None if self.change is None else weight_parts(self.change, cell)

    @property
    def term_cells(self) -> Mask:
        """The input cells whose differentiation terms it added."""
        cells = self.memory.pairs.inputs.group_of
        if self.change is None:
            return np.zeros(cells.shape, bool)
        return self.change.strengths[cells] > 0


def train(pairs: PairSet, options: PairOptions) -> Iterator[MemoryState]:
    """The memory after each presentation until training stops, keeping no history."""
    trainer = Trainer(pairs, options)
    return (MemoryState(trainer, moment) for moment in trainer.run(trainer.start()))


class PairMemory(MemoryState):
    """Learns to turn each input picture into its target.

    Both are 0/1 arrays of shape (P, ...). Further keywords are the fields of `PairOptions`.
    """

    def __init__(
        self,
        inputs: ArrayLike,
        targets: ArrayLike,
        rule: str = PairOptions.rule,
        order: int = PairOptions.order,
        **options: Any,
    ) -> None:
        for name in options:
            choice(name, "an option", [option.name for option in fields(PairOptions)])
        settings = PairOptions(rule, order, **options)
        (last,) = deque(train(PairSet.of(inputs, targets), settings), maxlen=1)
        super().__init__(last._trainer, last._moment)

    def steps(self) -> Iterator[TrainingFrame]:
        """Its training again, a presentation at a time, starting with the zero weights."""
        start = self._trainer.start()
        yield TrainingFrame.of(self._trainer, start)
        for moment in self._trainer.run(start):
            yield TrainingFrame.of(self._trainer, moment)
