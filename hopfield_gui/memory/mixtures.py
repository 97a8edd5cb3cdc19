"""Whether a spurious state is a blend of a few stored patterns, and of which."""

from itertools import combinations

import numpy as np

from hopfield_gui.memory.arrays import States
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.phases import activation, phasors
from hopfield_gui.memory.structure import pattern_products

_CANDIDATES = 12
_MOST_PARTS = 5
_LEAST_FIT = 0.9


def mixture_parts(network: HopfieldNetwork, state: States) -> list[int]:
    """The fewest patterns whose weighted sum rounds to nearly this state, and far more nearly
    than any one of them does; the heaviest first. Empty if there are none."""
    products = network.products(state)
    candidates = np.argsort(-np.abs(products), kind="stable")[:_CANDIDATES]
    gram = pattern_products(network, candidates) / network.cells
    needed = max(_LEAST_FIT, 1 - (1 - np.abs(products).max()) / 4)
    x = phasors(state.ravel(), network.levels)
    # With many parts for its cells, a sum fits anything.
    for size in range(2, min(_MOST_PARTS, len(candidates), max(3, network.cells // 32)) + 1):
        subsets = np.array(list(combinations(range(len(candidates)), size)))
        wanted = products[candidates[subsets]]
        # The small ridge makes copies of a pattern harmless.
        grams = gram[subsets[:, :, None], subsets[:, None, :]] + 1e-9 * np.eye(size)
        shares = np.linalg.solve(grams, wanted[:, :, None])[:, :, 0]
        best = np.vecdot(wanted, shares).real.argmax()
        parts = candidates[subsets[best]]
        blend = shares[best] @ phasors(network.weights.patterns[parts], network.levels)
        rounded = phasors(activation(blend, network.levels), network.levels)
        if abs(np.vdot(rounded, x)) / network.cells >= needed:
            heaviest_first: list[int] = parts[np.argsort(-np.abs(shares[best]))].tolist()
            return heaviest_first
    return []
