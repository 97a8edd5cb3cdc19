"""Training as a step from one immutable moment to the next."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from hopfield_gui.memory.arrays import Floats
from hopfield_gui.memory.pairs.options import PairOptions
from hopfield_gui.memory.pairs.pair_set import PairSet
from hopfield_gui.memory.pairs.readouts import Layer, Readout, settled, wrong_pairs
from hopfield_gui.memory.pairs.rules import RULES
from hopfield_gui.memory.pairs.terms import Terms

TrainingStop: TypeAlias = Literal["converged", "limit", "diverged", "inexact"]
"""Inexact means a rule that is solved in one step and leaves a stored pair wrong."""

STABLE_RATE = 2.0
"""Up to this rate a linear correction cannot overshoot by more than the error it corrects."""
RUNAWAY_ERROR = 1e6


@dataclass(frozen=True, eq=False)
class Moment:
    """Training after some presentations; `output` and `error` are those of the last one."""

    presentations: int
    readout: Readout
    stop: TrainingStop | None = None
    output: Floats | None = None
    error: Floats | None = None


class Trainer:
    """Holds only what never changes, so threads can share it."""

    def __init__(self, pairs: PairSet, options: PairOptions) -> None:
        self.pairs = pairs
        self.options = options
        self.rule = RULES[options.rule]
        self._linear = options.error == "linear"
        self._unit = options.rate / (pairs.inputs.group_of.size + 1 if self._linear else 1)
        by_order = np.array([0.0, options.first_rate, options.second_rate, options.higher_rate])
        orders = pairs.inputs.orders
        has_term = (orders <= min(options.order, len(pairs))) & self.rule.trained
        self.terms = Terms(pairs, by_order[np.minimum(orders, 3)] * has_term / options.rate)

    def start(self) -> Moment:
        return Moment(0, self._layer(np.zeros(self.pairs.wanted.shape), 0))

    def epochs(self, moment: Moment) -> int:
        """How many whole epochs lie behind it; none under a rule that is not trained."""
        return moment.presentations // len(self.pairs) if self.rule.trained else 0

    def run(self, moment: Moment, epochs: int | None = None) -> Iterator[Moment]:
        """The moments after this one: until training stops, or until `epochs` more have ended."""
        goal = None if epochs is None else self.epochs(moment) + epochs
        while moment.stop != "diverged" and (
            moment.stop is None
            if goal is None or not self.rule.trained
            else self.epochs(moment) < goal
        ):
            moment = self.advance(moment)
            yield moment

    def advance(self, moment: Moment) -> Moment:
        if self.rule.solve is not None:
            return self._solved(self.rule.solve)
        assert isinstance(moment.readout, Layer)
        pairs, errors = self.pairs, moment.readout.errors
        epochs, pair = divmod(moment.presentations, len(pairs))
        output = pairs.gram[pair] @ errors
        if len(self.terms.groups):
            output += self.terms.pull_when_presented(pair, epochs) @ pairs.wanted
        output = self._unit * settled(output)
        error = pairs.wanted[pair] - self._as_compared(output)
        if error.any():
            errors = errors.copy()
            errors[pair] += error
        layer = self._layer(errors, moment.presentations + 1)
        stop: TrainingStop | None = None
        if self.options.rate > STABLE_RATE and np.abs(error).max() > RUNAWAY_ERROR:
            stop = "diverged"
        elif pair == len(pairs) - 1:
            if not wrong_pairs(layer):
                stop = "converged"
            elif epochs + 1 >= self.options.max_epochs:
                stop = "limit"
        return Moment(moment.presentations + 1, layer, stop, output, error)

    def squared_error(self, readout: Readout) -> float:
        """Summed over every cell of every stored pair."""
        errors = self.pairs.wanted - self._as_compared(readout.unit * readout.stored_outputs())
        return float((errors**2).sum(axis=0) @ self.pairs.targets.sizes)

    def _as_compared(self, outputs: Floats) -> Floats:
        return outputs if self._linear else np.sign(outputs)

    def _layer(self, errors: Floats, presentations: int) -> Layer:
        epochs, pair = divmod(presentations, len(self.pairs))
        presented = epochs + (np.arange(len(self.pairs)) < pair)
        return Layer(self.pairs, errors, self.terms, presented, self._unit)

    def _solved(self, solve: Callable[[PairSet], Readout]) -> Moment:
        readout = solve(self.pairs)
        return Moment(1, readout, "inexact" if wrong_pairs(readout) else "converged")
