"""An orthonormal basis of the space that the patterns span."""

import math

import numpy as np

from hopfield_gui.memory.arrays import Phasors, States
from hopfield_gui.memory.phases import blocks, phasor_table, phasors

_NOTHING_NEW = 1e-8
"""A pattern with less than this share of its length outside the span adds nothing to it. The
least real difference, one level of 256 in one cell of 262,144, is 5e-5."""


def coordinates(vectors: Phasors, rows: Phasors) -> Phasors:
    """⟨row, vector⟩ for each vector and row, without a conjugate copy of the rows."""
    products: Phasors = (vectors.conj() @ rows.T).conj()
    return products


def orthonormal_basis(patterns: States, levels: int) -> Phasors:
    """The basis as rows; their number is the rank.

    Block Gram-Schmidt with reorthogonalisation. Unlike an SVD it needs little memory beyond its
    result, and is made of short calls, between which other threads run.
    """
    count, cells = patterns.shape
    basis = np.empty((min(count, cells), cells), phasor_table(levels).dtype)
    least = _NOTHING_NEW * math.sqrt(cells)
    rank = 0
    for block in blocks(count, max(cells, 2**16), 2**21):
        first = rank
        vectors = phasors(patterns[block], levels)
        if first:
            _remove(vectors, basis[:first])
            if np.vecdot(vectors, vectors).real.min() < cells / 2:
                _remove(vectors, basis[:first])
        for vector in vectors:
            before = _length(vector)
            if before < least:
                continue
            _remove(vector, basis[first:rank])
            length = _length(vector)
            if least <= length < 0.7 * before:
                # Cancellation magnifies rounding, in the worst cases along the earlier blocks too.
                _remove(vector, basis[first if length > 0.01 * before else 0 : rank])
                length = _length(vector)
            if length >= least:
                np.multiply(vector, 1 / length, out=basis[rank])
                rank += 1
                if rank == cells:
                    return basis
    return basis[:rank]


def _remove(vectors: Phasors, basis: Phasors) -> None:
    np.subtract(vectors, coordinates(vectors, basis) @ basis, out=vectors)


def _length(vector: Phasors) -> float:
    return math.sqrt(np.vdot(vector, vector).real)
