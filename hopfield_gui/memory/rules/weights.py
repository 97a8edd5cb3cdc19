"""What the dynamics ask of a learning rule, and the factored form that most rules share."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar, TypeAlias

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, Phasors, States
from hopfield_gui.memory.phases import phasor_table, phasors, turned
from hopfield_gui.memory.span import coordinates, find_span

InTurn: TypeAlias = Callable[[Phasors], tuple[Phasors, Callable[[], Phasors]]]
"""From the changes of some neurons (B, b): the input that each gets after the changes before it,
and a function that gives the summary after them all."""

_MOST_COPIED = 2**21
"""Larger weights get no copies, conjugate or in single precision, to speed them up."""
_PROBES = 16


class Weights(ABC):
    """A trained memory. It never changes, so threads share it. `x` is always rows of phasors."""

    label: ClassVar[str]
    tip: ClassVar[str]
    has_global_minimum: ClassVar[bool] = False
    """Whether Wx = x marks the lowest energy, so that a run can tell when it is merely stuck."""
    has_matrix: ClassVar[bool] = True
    """Whether the input is Wx for some matrix W."""

    diagonal: Floats
    """The self-connections w_jj."""

    def __init__(self, patterns: States, levels: int) -> None:
        self.patterns = patterns
        self.levels = levels
        self.cells: int = patterns.shape[1]

    @classmethod
    def too_large(cls, count: int, cells: int) -> str | None:
        """Why this rule cannot store so many patterns of this size, if it cannot."""
        return None

    @cached_property
    def rank(self) -> int:
        return len(find_span(self.patterns, self.levels).basis)

    @property
    def floor(self) -> float | None:
        """The least energy there can be, where that is known."""
        return None

    @property
    def single_error(self) -> float:
        """The most that an input is off in single precision; infinite where that is not offered."""
        return math.inf

    @abstractmethod
    def inputs(self, x: Phasors, self_connections: bool = True) -> Phasors:
        """Wx, or Wx - w_jj·x_j, in the precision of x where `single_error` offers that."""

    @abstractmethod
    def energy(self, x: Phasors) -> Floats: ...

    @abstractmethod
    def products(self, x: Phasors) -> Phasors:
        """⟨pattern, x⟩ for each stored pattern."""

    @abstractmethod
    def entries(self, rows: Integers, columns: Integers) -> Phasors:
        """Those rows and columns of W."""

    @abstractmethod
    def summary(self, x: Phasors) -> Phasors:
        """What an asynchronous sweep keeps up to date in order to know any neuron's input."""

    @abstractmethod
    def in_turn(self, summary: Phasors, neurons: Integers) -> InTurn:
        """Prepare to visit these neurons (B, b) one after another."""

    def input_to(self, x: Phasors, neuron: int) -> complex:
        """One neuron's input from one row, its self-connection included."""
        return complex(self.inputs(x)[0, neuron])


class FactoredWeights(Weights):
    """W = scale·Σ f·f* over some rows f, so that Wx costs N·P and W is never built."""

    def __init__(self, patterns: States, levels: int, factors: Phasors, scale: float) -> None:
        super().__init__(patterns, levels)
        self.factors = factors
        self.scale = scale

    def mixture(self, summary: Phasors) -> Phasors:
        """How much of each factor goes into the input."""
        return summary if self.scale == 1 else summary * self.scale

    def inputs(self, x: Phasors, self_connections: bool = True) -> Phasors:
        if self.factors.size > _MOST_COPIED:
            large: Phasors = self.mixture(self.summary(x)) @ self.factors
            if not self_connections:
                np.subtract(large, self.diagonal * x, out=large)
            return large
        adjoint, factors, diagonal = self._double if x.dtype.char in "dD" else self._single
        inputs: Phasors = self.mixture(x.dot(adjoint)).dot(factors)
        if not self_connections:
            own = (x.view(diagonal.dtype) * diagonal).view(x.dtype)
            np.subtract(inputs, own, out=inputs)
        return inputs

    def energy(self, x: Phasors) -> Floats:
        summary = self.summary(x)
        energies: Floats = -0.5 * self.scale * np.vecdot(summary, summary).real
        return energies

    def products(self, x: Phasors) -> Phasors:
        return self.summary(x)

    def entries(self, rows: Integers, columns: Integers) -> Phasors:
        entries: Phasors = self.scale * self.factors[:, rows].T @ self.factors[:, columns].conj()
        return entries

    def summary(self, x: Phasors) -> Phasors:
        return coordinates(x, self.factors)

    def in_turn(self, summary: Phasors, neurons: Integers) -> InTurn:
        columns = self.factors.T[neurons]
        conjugates = columns.conj()

        def visit(changes: Phasors) -> tuple[Phasors, Callable[[], Phasors]]:
            seen = np.empty((len(changes), changes.shape[1] + 1, summary.shape[1]), summary.dtype)
            seen[:, 0] = summary
            np.multiply(conjugates, changes[:, :, None], out=seen[:, 1:])
            np.cumsum(seen, axis=1, out=seen)
            return np.vecdot(conjugates, self.mixture(seen[:, :-1])), lambda: seen[:, -1]

        return visit

    @cached_property
    def single_error(self) -> float:
        """Measured, with a wide margin: rounding errors cancel on random patterns but pile up on
        plain backgrounds, so a bound that held for both would put most rows in doubt."""
        if self.factors.size > _MOST_COPIED or not self.has_matrix:
            return math.inf
        probes = np.arange(_PROBES)
        chosen = self.patterns[probes * len(self.patterns) // _PROBES]
        states = turned(chosen, probes[:, None], self.levels)
        exact, rough = (self.inputs(phasors(states, self.levels, single=s)) for s in (False, True))
        return float(8 * np.abs(rough - exact).max() + 3e-6 * np.abs(exact).max())

    @cached_property
    def _double(self) -> tuple[Phasors, Phasors, Phasors]:
        return self._prepared(single=False)

    @cached_property
    def _single(self) -> tuple[Phasors, Phasors, Phasors]:
        return self._prepared(single=True)

    def _prepared(self, single: bool) -> tuple[Phasors, Phasors, Phasors]:
        """The factors' adjoint, the factors and the diagonal, so that a step converts nothing.

        The diagonal has an entry for each real and imaginary part: real products are quicker.
        """
        table = phasor_table(self.levels, single)
        factors = self.factors.astype(table.dtype, copy=False)
        diagonal = self.diagonal.astype(table.real.dtype).repeat(1 if self.levels == 2 else 2)
        return factors.conj().T, factors, diagonal
