"""What a trained memory looks like inside: its stable patterns, their overlaps and its weights."""

import math
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors
from hopfield_gui.memory.checks import whole_number
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.phases import blocks, phasors
from hopfield_gui.memory.span import coordinates

MOST_SHOWN = 512
MAX_MATRIX_CELLS = 4096


class Sample(NamedTuple):
    """A square matrix, or an even spread of its rows and the same columns."""

    indices: Integers
    values: Phasors
    complete: bool


def unstable_cells(
    network: HopfieldNetwork, method: str | None = None, which: slice = slice(None)
) -> Mask:
    """For each stored pattern, the cells that one update would change.

    The order of updating does not matter: a pattern is stable under both or under neither.
    """
    patterns = network.patterns[which]
    method = RecallOptions(method).resolved(network.rule).method
    if network.weights.has_global_minimum:
        return np.zeros(patterns.shape, bool)  # Wx = x for each, by construction.
    unstable: Mask = (
        network.recall_many(patterns, method=method, max_iterations=1).state != patterns
    )
    return unstable


def pattern_overlaps(network: HopfieldNetwork, most: int = MOST_SHOWN) -> Sample:
    """|⟨a, b⟩|/N between the stored patterns: 1 for copies, about 1/√N for random ones."""
    indices = _spread(len(network.patterns), most)
    overlaps = np.abs(pattern_products(network, indices)) / network.cells
    return Sample(indices, overlaps, len(indices) == len(network.patterns))


def pattern_products(network: HopfieldNetwork, indices: Integers) -> Phasors:
    """⟨a, b⟩ for each two of these patterns, with a down the rows."""
    patterns = network.weights.patterns
    parts = (
        phasors(patterns[indices, cells], network.levels)
        for cells in blocks(network.cells, len(indices), 2**18)
    )
    products: Phasors = sum(coordinates(part, part).T for part in parts)  # type: ignore[assignment]
    return products


def no_matrix(network: HopfieldNetwork) -> str | None:
    """Why this network has no weights to show, if it has none. The functions below raise it."""
    if network.weights.has_matrix:
        return None
    return (
        "The dense rule has no weight matrix: it compares the state with the patterns themselves."
    )


def weight_sample(network: HopfieldNetwork, most: int = MOST_SHOWN) -> Sample:
    """W with its self-connections, for `most` neurons at most. It is real at K = 2."""
    neurons = _spread(network.cells, most)
    return Sample(neurons, _entries(network, neurons, neurons), len(neurons) == network.cells)


def weight_values(sample: Sample) -> Floats:
    """For a histogram: the weight between each two neurons, once, or its size if it is complex."""
    values = sample.values[np.triu_indices(len(sample.indices), k=1)]
    return np.abs(values) if values.dtype.kind == "c" else values.real


def neuron_weights(network: HopfieldNetwork, neuron: int) -> Phasors:
    """The weights into one neuron, given by its flat index, laid out like a pattern."""
    row = np.array([whole_number(neuron, "the neuron", most=network.cells - 1)])
    parts = blocks(network.cells, len(network.patterns), 2**20)
    weights = [_entries(network, row, np.arange(part.start, part.stop))[0] for part in parts]
    return np.concatenate(weights).reshape(network.shape)


def weight_matrix(network: HopfieldNetwork) -> Phasors:
    """The whole of W, with its self-connections."""
    if network.cells > MAX_MATRIX_CELLS:
        raise ValueError(
            f"the weight matrix of {network.cells:,} cells is too large to build; "
            f"the most is {MAX_MATRIX_CELLS:,} cells (64×64)"
        )
    return weight_sample(network, network.cells).values


def _entries(network: HopfieldNetwork, rows: Integers, columns: Integers) -> Phasors:
    reason = no_matrix(network)
    if reason:
        raise ValueError(reason)
    return network.weights.entries(rows, columns)


def _spread(count: int, most: int) -> Integers:
    """One index from each of `most` equal runs. A fixed stride could stay in one grid column."""
    edges = np.linspace(0, count, min(count, most) + 1).astype(np.intp)
    places = np.arange(len(edges) - 1) * (math.sqrt(5) - 1) / 2 % 1
    spread: Integers = edges[:-1] + (places * np.diff(edges)).astype(np.intp)
    return spread
