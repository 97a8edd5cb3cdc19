"""The modern Hopfield network: the input is X·softmax(β·Re(X*x))."""

import math

import numpy as np

from hopfield_gui.memory.arrays import Floats, Phasors, States
from hopfield_gui.memory.phases import blocks, phasors
from hopfield_gui.memory.rules.weights import FactoredWeights

_SAME = 1e-7
"""Products this close are equal. One level of 256 in one cell already makes 3e-4."""


class Dense(FactoredWeights):
    label = "Dense (modern)"
    tip = (
        "The modern Hopfield network. It compares the state with each stored pattern and moves to "
        "the best match, so it needs the patterns themselves and has no weight matrix."
    )
    has_matrix = False

    def __init__(self, patterns: States, levels: int, beta: float | None = None) -> None:
        super().__init__(patterns, levels, phasors(patterns, levels), scale=1.0)
        self.diagonal = np.zeros(self.cells)
        self.beta = self._stable_beta() if beta is None else beta

    def mixture(self, summary: Phasors) -> Phasors:
        odds = self._odds(summary)
        odds /= odds.sum(axis=-1, keepdims=True)
        return odds

    def energy(self, x: Phasors) -> Floats:
        summary = self.summary(x)
        total = self._odds(summary).sum(axis=-1)
        energies: Floats = -summary.real.max(axis=-1) - np.log(total) / self.beta
        return energies

    def _odds(self, summary: Phasors) -> Floats:
        """Each pattern's odds against the best one."""
        behind = summary.real - summary.real.max(axis=-1, keepdims=True)
        # A large β would otherwise let rounding break a tie.
        behind *= behind < -_SAME
        # Odds below e⁻¹⁰⁰ count for nothing, and would slow the sums as subnormal numbers.
        np.maximum(behind, -100 / self.beta, out=behind)
        odds: Floats = np.exp(behind * self.beta)
        return odds

    def _stable_beta(self) -> float:
        """At a pattern the others together have odds below (P-1)·exp(-β·gap). Odds of half
        sin(π/K) cannot turn an input as far as a boundary."""
        count = len(self.patterns)
        # Re⟨a, b⟩ is the plain dot product of the real and imaginary parts.
        parts = self.factors.view(np.float64)
        gap = math.inf
        for block in blocks(count, parts.shape[1], 2**21):
            gaps = self.cells - parts[block].dot(parts[: block.stop].T)
            gap = gaps.min(initial=gap, where=gaps > _SAME)
        return max(1.0, math.log(2 * count / math.sin(math.pi / self.levels)) / float(gap))
