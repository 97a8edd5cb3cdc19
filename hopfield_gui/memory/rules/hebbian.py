"""The Hebbian rule: W = XX*/N, kept as the patterns themselves."""

import numpy as np

from hopfield_gui.memory.arrays import States
from hopfield_gui.memory.phases import phasors
from hopfield_gui.memory.rules.weights import FactoredWeights


class Hebbian(FactoredWeights):
    label = "Hebbian"
    tip = (
        "Hopfield's own rule: cells that agree in a pattern are tied together. It holds about "
        "0.14 random patterns a cell, and far fewer that are alike."
    )

    def __init__(self, patterns: States, levels: int) -> None:
        count, cells = patterns.shape
        super().__init__(patterns, levels, phasors(patterns, levels), scale=1 / cells)
        self.diagonal = np.full(cells, count / cells)
