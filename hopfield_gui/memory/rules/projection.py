"""The projection rule: W = X(X*X)⁻¹X*, kept as an orthonormal basis of the patterns' span."""

import numpy as np

from hopfield_gui.memory.arrays import Phasors, States
from hopfield_gui.memory.phases import blocks
from hopfield_gui.memory.rules.weights import FactoredWeights
from hopfield_gui.memory.span import coordinates, find_span


class Projection(FactoredWeights):
    label = "Projection"
    tip = "Makes every stored pattern stable, however alike they are. The paper's rule."
    has_global_minimum = True

    def __init__(self, patterns: States, levels: int) -> None:
        basis, self._patterns_in_basis = find_span(patterns, levels)
        super().__init__(patterns, levels, basis, scale=1.0)
        self.rank = len(basis)
        self.diagonal = np.zeros(self.cells)
        for block in blocks(self.rank, self.cells):
            self.diagonal += (np.abs(basis[block]) ** 2).sum(axis=0)

    @property
    def floor(self) -> float:
        return -self.cells / 2

    def products(self, x: Phasors) -> Phasors:
        # The patterns lie in the span, so their coordinates stand in for their phasors.
        return coordinates(self.summary(x), self._patterns_in_basis)
