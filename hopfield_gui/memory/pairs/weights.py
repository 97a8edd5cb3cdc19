"""A layer's weights, spread from its groups over the cells."""

from dataclasses import dataclass

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, read_only
from hopfield_gui.memory.checks import whole_number
from hopfield_gui.memory.limits import MAX_STORED_CELLS
from hopfield_gui.memory.pairs.groups import large_blocks
from hopfield_gui.memory.pairs.readouts import Layer


@dataclass(frozen=True, eq=False)
class WeightParts:
    """The weights into one output cell. Arrays have the inputs' shape."""

    delta: Floats
    """From the errors; all of the weights under the Hebbian and least-squares rules."""
    terms: Floats
    """From the added terms of every order; no two orders share a cell."""
    bias: float
    accumulation: Integers
    orders: tuple[int, ...]
    """The orders that have a term in this training."""

    @property
    def total(self) -> Floats:
        return self.delta + self.terms

    def of_order(self, order: int) -> Floats:
        return np.where(self.accumulation == order, self.terms, 0.0)


def weight_parts(layer: Layer, cell: int) -> WeightParts:
    inputs, columns = layer.pairs.inputs, layer.pairs.targets.group_of
    column = int(columns.flat[whole_number(cell, "the flat index `cell`", most=columns.size - 1)])
    delta, terms = _every_group(layer, slice(column, column + 1))
    with_terms = inputs.orders[:0] if layer.terms is None else inputs.orders[layer.terms.groups]
    return WeightParts(
        delta=read_only(delta[0][inputs.group_of]),
        terms=read_only(terms[0][inputs.group_of]),
        bias=layer.unit * float(layer.bias[column]),
        accumulation=read_only(inputs.accumulation),
        orders=tuple(np.unique(with_terms).tolist()),
    )


def weight_matrix(layer: Layer) -> Floats:
    rows, columns = layer.pairs.targets.group_of.ravel(), layer.pairs.inputs.group_of.ravel()
    if rows.size * columns.size > MAX_STORED_CELLS:
        raise ValueError(
            f"a matrix of {rows.size:,}×{columns.size:,} weights is too large; the most is "
            f"{MAX_STORED_CELLS:,} weights, but weight_parts(cell) gives any one row"
        )
    delta, terms = _every_group(layer, slice(None))
    weights: Floats = (delta + terms)[np.ix_(rows, columns)]
    return read_only(weights)


def _every_group(layer: Layer, columns: slice) -> tuple[Floats, Floats]:
    groups = np.arange(len(layer.pairs.inputs.sizes))
    parts = [
        layer.weight_parts(groups[block], columns)
        for block in large_blocks(len(groups), len(layer.pairs))
    ]
    delta, terms = (layer.unit * np.hstack(part) for part in zip(*parts, strict=True))
    return delta, terms
