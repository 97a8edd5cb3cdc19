"""A neuron's belief over its K states, and the belief's mean found without visiting them all.

The belief in state s is prior(s)·exp(Re(field·conj(phasor s))).
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States, read_only
from hopfield_gui.memory.phases import ROUNDING, phasor_table, phasors

# The table of sums has rows evenly spaced in log|field|, and columns across one state's sector.
_WEAKEST, _STRONGEST, _ROWS_PER_E = -5, 15, 16
_ROWS = (_STRONGEST - _WEAKEST) * _ROWS_PER_E + 1
_COLUMNS = 17

_NEGLIGIBLE = -60.0
"""Lower exponents add nothing, and would put exp on its slow path."""


class Prior(NamedTuple):
    """Every allowed state has weight 1, and one that the cue favours has `odds` more."""

    favoured: States
    """(B, N): the cue's states, or in a nudged drawing the tones nearest them."""
    odds: Floats
    """(B, N); 0 for an unknown cell."""
    tones: Integers
    """(B, 2): the only states allowed, in the rows that are `two_toned`."""
    two_toned: Mask
    """(B,); at K = 2, every row."""


def belief(prior: Prior, field: Phasors, neuron: int, levels: int) -> Floats:
    """The K probabilities of one neuron in the first row."""
    states = prior.tones[0] if prior.two_toned[0] else np.arange(levels)
    exponents = (field[0, neuron] * phasors(states, levels).conj()).real
    weights = np.zeros(levels)
    weights[states] = np.exp(np.maximum(exponents - exponents.max(), _NEGLIGIBLE))
    weights[prior.favoured[0, neuron]] *= 1 + prior.odds[0, neuron]
    probabilities: Floats = weights / weights.sum()
    return probabilities


def prior_means(prior: Prior, levels: int) -> Phasors:
    """Each neuron's mean phasor when it has no field."""
    two_toned = prior.two_toned[:, None]
    total = phasors(prior.tones, levels).sum(axis=1, keepdims=True) * two_toned
    means = phasors(prior.favoured, levels)
    means *= prior.odds
    means += total
    means *= 1 / (prior.odds + np.where(two_toned, 2.0, levels))
    return means


def mean_phasors(prior: Prior, field: Phasors, levels: int) -> Phasors:
    """Each neuron's mean phasor, at a cost that does not grow with K."""
    two = prior.two_toned
    if two.all():
        return _between_tones(prior, field, levels)
    means = _round_circle(prior, field, levels)
    if two.any():
        means[two] = _between_tones(Prior._make(part[two] for part in prior), field[two], levels)
    return means


def _between_tones(prior: Prior, field: Phasors, levels: int) -> Phasors:
    first, second = phasors(prior.tones.T[:, :, None], levels)
    half = (first - second) / 2
    from_cue = np.log1p(prior.odds) * np.where(prior.favoured == prior.tones[:, :1], 0.5, -0.5)
    means: Phasors = (first - half) + half * np.tanh((field * half.conj()).real + from_cue)
    return means


def _round_circle(prior: Prior, field: Phasors, levels: int) -> Phasors:
    """A mixture of two parts: all K states, from a table, and the extra weight on the cue's."""
    # arctan2 is so much quicker on contiguous arrays that it pays for the copies.
    position = np.arctan2(field.imag.copy(), field.real.copy())
    position += ROUNDING
    position *= levels / math.tau
    position += 0.5
    nearest = np.floor(position)
    position -= nearest
    position *= _COLUMNS
    row = np.log(np.abs(field).clip(math.exp(_WEAKEST), math.exp(_STRONGEST)))
    row -= _WEAKEST
    row *= _ROWS_PER_E
    entry = (np.rint(row, out=row) * _COLUMNS + np.floor(position, out=position)).astype(np.intp)
    totals, means, two_turns = _even_prior_table(levels)
    nearest += levels
    nearest_phasor = two_turns.take(nearest.astype(np.intp))
    even_mean = means.take(entry) * nearest_phasor
    cue = phasors(prior.favoured, levels)
    towards_cue = np.subtract(cue, nearest_phasor, out=nearest_phasor)
    exponent = np.multiply(field, np.conj(towards_cue, out=towards_cue), out=towards_cue).real
    cue_weight = np.exp(exponent.clip(_NEGLIGIBLE, math.inf)) * prior.odds
    cue_weight /= totals.take(entry) + cue_weight
    mixed: Phasors = (cue - even_mean) * cue_weight + even_mean
    return mixed


@cache
def _even_prior_table(levels: int) -> tuple[Floats, Phasors, Phasors]:
    """The total weight and the mean phasor for fields nearest state 0, whose weight is 1; and
    the phasors twice round, since negative indices are slow."""
    strengths = np.exp(np.linspace(_WEAKEST, _STRONGEST, _ROWS))
    # A field of zero has no direction, so the weakest row must favour none.
    strengths[0] = 0
    circle = phasor_table(levels)
    totals, means = np.empty((_ROWS, _COLUMNS)), np.empty((_ROWS, _COLUMNS), complex)
    for column in range(_COLUMNS):
        angle = ((column + 0.5) / _COLUMNS - 0.5) * math.tau / levels
        gaps = (np.exp(1j * angle) * (circle - 1).conj()).real
        weights = np.exp(np.maximum(np.outer(strengths, gaps), _NEGLIGIBLE))
        totals[:, column] = weights.sum(axis=1)
        means[:, column] = weights @ circle / totals[:, column]
    return read_only(totals.ravel()), read_only(means.ravel()), read_only(np.tile(circle, 2))
