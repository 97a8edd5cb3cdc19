"""The projection rule: W = X(X*X)⁻¹X*, kept as an orthonormal basis of the patterns' span."""

from functools import cached_property

import numpy as np

from hopfield_gui.memory.arrays import Phasors, States
from hopfield_gui.memory.phases import blocks, phasors
from hopfield_gui.memory.rules.weights import FactoredWeights
from hopfield_gui.memory.span import orthonormal_basis


class Projection(FactoredWeights):
    label = "Projection"
    tip = "Makes every stored pattern stable, however alike they are. The paper's rule."
    has_global_minimum = True

    def __init__(self, patterns: States, levels: int) -> None:
        basis = orthonormal_basis(patterns, levels)
        super().__init__(patterns, levels, basis, scale=1.0)
        self.rank = len(basis)
        self.diagonal = np.zeros(self.cells)
        for block in blocks(self.rank, self.cells):
            self.diagonal += (np.abs(basis[block]) ** 2).sum(axis=0)

    @property
    def floor(self) -> float:
        return -self.cells / 2

    def products(self, x: Phasors) -> Phasors:
        products: Phasors = self.summary(x) @ self._patterns_in_basis
        return products

    @cached_property
    def _patterns_in_basis(self) -> Phasors:
        """The patterns lie in the span, so rank × P numbers stand in for their N × P phasors."""
        parts = blocks(len(self.patterns), self.cells, 2**20)
        rows = [self.summary(phasors(self.patterns[part], self.levels)) for part in parts]
        return np.concatenate(rows).conj().T
