"""What soft recall makes of a cue: how far to trust each cell, and which rotation it favours."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from hopfield_gui.memory import draws
from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States
from hopfield_gui.memory.batch import BatchWeights
from hopfield_gui.memory.methods.soft_beliefs import Prior
from hopfield_gui.memory.phases import activation, phasor_table, phasors
from hopfield_gui.memory.rules.weights import Weights
from hopfield_gui.memory.verdicts import difference

PAPER, INK = 0, -1

_drawings_held: WeakKeyDictionary[Weights, bool] = WeakKeyDictionary()
"""`_holds_drawings` for each network, since asking costs more than an iteration."""


class Reading(NamedTuple):
    """A guess at how the cue was damaged."""

    trust: float
    """The chance that a cell was left alone."""
    paint: int | None = None
    """A state that may have been painted on, so that its cells say little."""
    paint_odds: float = 1.0
    """The `odds` of a cell that may be painted."""
    two_tones: bool = True
    """Whether what looks like a drawing is held to its two tones."""
    caution: float = 1.0
    """Less makes the neurons sure sooner, which suits a cue with few cells exactly right."""


READINGS = (
    Reading(0.55),
    Reading(0.9, PAPER, paint_odds=0.3),
    Reading(0.1, two_tones=False, caution=0.5),
    Reading(0.8, INK, paint_odds=0.5),
    Reading(0.35, caution=1.5),
    Reading(0.8, PAPER, paint_odds=1.5),
)


def read(weights: BatchWeights, cues: States, known: Mask | None, reading: Reading) -> Prior:
    """What each neuron believes, under this reading, before it hears from the others."""
    levels = weights.levels
    counts = _histograms(cues, known, levels)
    tones = _commonest_two(counts)
    two_toned, nudged = np.full(len(cues), levels == 2), np.zeros(len(cues), bool)
    if levels > 2 and reading.two_tones:
        even, two_stand_out = _noise_floor(counts)
        for member, rows in weights.groups():
            if member not in _drawings_held:
                _drawings_held[member] = _holds_drawings(member)
            two_toned[rows] = _drawings_held[member]
        if two_toned.any():
            two_toned &= _fits_between(weights, phasors(cues, levels, known), tones)
        # At K = 4 nudging too leaves the other two states even, and is the safer guess.
        nudged = two_toned & (~even | (levels == 4))
        two_toned |= even & two_stand_out
    allowed = ~two_toned[:, None] | (tones[:, :, None] == np.arange(levels)).any(axis=1)
    odds = allowed * allowed.sum(axis=1, keepdims=True) * (reading.trust / (1 - reading.trust))
    favoured = cues
    if nudged.any():
        nearer, odds[nudged] = _nearer_tones(counts[nudged], tones[nudged])
        favoured = cues.copy()
        favoured[nudged] = nearer.take(_flat_indices(cues[nudged], levels))
    if reading.paint is not None:
        odds[:, reading.paint] = reading.paint_odds * allowed[:, reading.paint]
    by_cell = odds.take(_flat_indices(cues, levels))
    return Prior(favoured, by_cell if known is None else by_cell * known, tones, two_toned)


def turned_to_cue(states: States, cues: States, known: Mask | None, levels: int) -> States:
    """Of each row's K rotations, which the weights cannot tell apart, the one that fits the cue.

    Untouched cells all differ from the state by one amount. Where no amount stands out, every cell
    was nudged, and the mean difference is the best estimate.
    """
    counts = _histograms(difference(cues, states, levels), known, levels)
    rows, commonest = np.arange(len(counts)), counts.argmax(axis=1)
    most = counts[rows, commonest]
    beside = np.maximum(counts[rows, commonest - 1], counts[rows, (commonest + 1) % levels])
    stands_out = most - beside > 3 * np.sqrt(most + beside)
    mean = activation(counts.dot(phasor_table(levels)) / states.shape[1], levels)
    back = -np.where(stands_out, commonest, mean.astype(int)) % levels
    return difference(states, back.astype(np.uint8)[:, None], levels)


def _flat_indices(states: States, levels: int) -> Integers:
    """Where each cell's state lies in a table with a row of K numbers for each row of states."""
    return states + levels * np.arange(len(states))[:, None]


def _histograms(states: States, known: Mask | None, levels: int) -> Integers:
    indices = _flat_indices(states, levels)
    counted = indices.ravel() if known is None else indices[known]
    return np.bincount(counted, minlength=len(states) * levels).reshape(-1, levels)


def _commonest_two(counts: Integers) -> Integers:
    """Paper and ink, the usual tones of a drawing, win ties and near ties."""
    scores = counts.astype(float)
    scores[:, [PAPER, INK]] += 2 * np.sqrt(scores[:, [PAPER, INK]] + 1)
    first = scores.argmax(axis=1)
    scores[np.arange(len(scores)), first] = -1
    return np.stack([first, scores.argmax(axis=1)], axis=1)


def _holds_drawings(weights: Weights) -> bool:
    """Whether the weights could be those of patterns that share two tones.

    Such patterns are real vectors but for one common offset. So the conjugate of any vector in
    their span is in the span too, but for a multiple of one direction.
    """
    # Two vectors with no pattern to them, which no span will happen to favour.
    probes = draws.heat(draws.run_keys(0, np.arange(2)), 0, weights.cells) - (0.5 + 0j)
    mirrored = weights.inputs(probes).conj()
    first, second = mirrored - weights.inputs(mirrored)
    # An SVD would say the same, but holds the GIL.
    second -= first * (np.vdot(first, second) / max(np.vdot(first, first).real, 1e-20))
    return weights.rank > 1 and bool(np.linalg.norm(second) < 1e-8)


def _fits_between(weights: BatchWeights, cues: Phasors, tones: Integers) -> Mask:
    """Which cues, once projected, vary no more than two tones and some noise would make them.

    The weights of one grey picture beside a blank or its negative pass for those of drawings.
    """
    projected = weights.inputs(cues)
    load = weights.load[:, 0]
    noise = (cues - projected).var(axis=1) * load / np.maximum(1 - load, 0.01)
    first, second = phasors(tones.T[:, :, None], weights.levels)
    # In these units the tones lie at ±1 along the real axis, give or take a shift.
    half = (first - second) / 2
    points, allowance = projected / half, 4 * noise / np.abs(half[:, 0]) ** 2 + 1e-9
    fits: Mask = (points.real.var(axis=1) < 1 + allowance) & (points.imag.var(axis=1) < allowance)
    return fits


def _noise_floor(counts: Integers) -> tuple[Mask, Mask]:
    """Whether the states after the top two are equally common, and whether those two stand out."""
    ranked = np.sort(counts, axis=1)
    rest = ranked[:, :-2]
    floor = rest.mean(axis=1)
    # Chance gives counts a variance equal to their mean.
    even = rest.var(axis=1) < (floor + 0.5) * (1 + 4 / np.sqrt(rest.shape[1]))
    return even, ranked[:, -2] > floor + 4 * np.sqrt(floor) + 2


def _nearer_tones(counts: Integers, tones: Integers) -> tuple[Integers, Floats]:
    """For each state of a nudged cue: the nearer tone, and the odds that it came from there."""
    levels = counts.shape[1]
    circle = phasor_table(levels)
    first, second = phasors(tones.T[:, :, None], levels)
    towards_first = (circle * (first - second).conj()).real
    resultant = np.abs(counts @ circle) / counts.sum(axis=1)
    variance = -2 * np.log(resultant.clip(0.1, 0.9999))[:, None]
    # The log of a ratio of two von Mises densities, capped because cells may be painted too.
    odds = np.expm1(np.minimum(np.abs(towards_first) / variance, 2))
    return np.where(towards_first > 0, tones[:, :1], tones[:, 1:]), odds
