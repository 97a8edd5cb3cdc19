"""An orthonormal basis of the space that the patterns span."""

import math
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory.arrays import Phasors, States
from hopfield_gui.memory.phases import blocks, phasor_table, phasors

_NOTHING_NEW = 1e-8
"""A pattern with less than this share of its length outside the span adds nothing to it. The
least real difference, one level of 256 in one cell of 262,144, is 5e-5."""


def coordinates(vectors: Phasors, rows: Phasors) -> Phasors:
    """⟨row, vector⟩ for each vector and row, without a conjugate copy of the rows."""
    # `@` would hold the GIL throughout, because it judges the work by the size of the result.
    products: Phasors = vectors.conj().dot(rows.T).conj()
    return products


class Span(NamedTuple):
    basis: Phasors
    """Orthonormal rows; their number is the rank."""
    patterns: Phasors
    """Each pattern's coordinates in the basis, (P, rank)."""


def find_span(patterns: States, levels: int) -> Span:
    """Block Gram-Schmidt with reorthogonalisation. Unlike an SVD it needs little memory beyond its
    result, and is made of short calls, between which other threads run."""
    count, cells = patterns.shape
    basis = np.empty((min(count, cells), cells), phasor_table(levels).dtype)
    found = np.zeros((count, len(basis)), basis.dtype)
    least = _NOTHING_NEW * math.sqrt(cells)
    rank = 0

    def remove(vectors: Phasors, removed: Phasors, start: int) -> None:
        """Take off what lies along basis[start:rank], and keep account of it."""
        along = coordinates(vectors, basis[start:rank])
        np.subtract(vectors, along @ basis[start:rank], out=vectors)
        np.add(removed[..., start:rank], along, out=removed[..., start:rank])

    for block in blocks(count, max(cells, 2**16), 2**21):
        first = rank
        vectors = phasors(patterns[block], levels)
        if first:
            remove(vectors, found[block], 0)
            if rank == cells:
                continue
            if np.vecdot(vectors, vectors).real.min() < cells / 2:
                remove(vectors, found[block], 0)
        for vector, removed in zip(vectors, found[block], strict=True):
            before = _length(vector)
            if before < least:
                continue
            remove(vector, removed, first)
            length = _length(vector)
            if least <= length < 0.7 * before:
                # Cancellation magnifies rounding, in the worst cases along the earlier blocks too.
                remove(vector, removed, first if length > 0.01 * before else 0)
                length = _length(vector)
            if length >= least:
                np.multiply(vector, 1 / length, out=basis[rank])
                removed[rank] = length
                rank += 1
    return Span(basis[:rank], np.ascontiguousarray(found[:, :rank]))


def _length(vector: Phasors) -> float:
    return math.sqrt(np.vdot(vector, vector).real)
