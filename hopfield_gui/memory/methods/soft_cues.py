"""What soft recall makes of a cue: how far to trust each cell, and which rotation it favours."""

from typing import NamedTuple

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, Mask, States
from hopfield_gui.memory.methods.soft_beliefs import Prior
from hopfield_gui.memory.phases import activation, phasor_table, turned

PAPER, INK = 0, -1

_PAINTED_SHARE = 0.12
"""Paper or ink that outnumbers the next grey by this share of the cells looks like paint."""


class Reading(NamedTuple):
    """A guess at how the cue was damaged."""

    trust: float
    """The chance that a cell was left alone."""
    paint: int | None = None
    """A state that may have been painted on, so that its cells say little."""
    spots_paint: bool = False
    """Whether paper or ink is taken for paint when a grey picture has oddly much of it."""
    paint_odds: float = 1.0
    """The `odds` of a cell that may be painted."""
    two_tones: bool = True
    """Whether a cue that looks like a two-tone drawing is taken for one."""
    caution: float = 1.0
    """Less makes the neurons sure sooner, which suits a cue with no cell left exactly right."""


READINGS = (
    Reading(0.55, spots_paint=True),
    Reading(0.1, two_tones=False, caution=0.5),
    Reading(0.9, PAPER, paint_odds=0.3),
    Reading(0.8, INK, paint_odds=0.5),
    Reading(0.35, two_tones=False, caution=1.5),
    Reading(0.8, PAPER, paint_odds=1.5),
)


def read(cues: States, known: Mask | None, levels: int, reading: Reading) -> Prior:
    """What each neuron believes, under this reading, before it hears from the others."""
    counts = _histograms(cues, known, levels)
    tones, two_toned = _tones(counts)
    if levels > 2:
        two_toned &= reading.two_tones
    allowed = np.ones(counts.shape, bool)
    allowed[two_toned] = (tones[two_toned, :, None] == np.arange(levels)).any(axis=1)
    odds = allowed * allowed.sum(axis=1, keepdims=True) * (reading.trust / (1 - reading.trust))
    if reading.paint is not None:
        odds[:, reading.paint] = reading.paint_odds * allowed[:, reading.paint]
    if reading.spots_paint:
        odds[_painted(counts) & ~two_toned[:, None]] = reading.paint_odds
    by_cell = odds.take(_flat_indices(cues, levels))
    return Prior(by_cell if known is None else by_cell * known, tones, two_toned)


def turned_to_cue(states: States, cues: States, known: Mask | None, levels: int) -> States:
    """Of each row's K rotations, which the weights cannot tell apart, the one that fits the cue.

    Untouched cells all differ from the state by one amount. Where no amount stands out, every cell
    was nudged, and the mean difference is the best estimate.
    """
    counts = _histograms(turned(cues, -states.astype(np.int16), levels), known, levels)
    rows, commonest = np.arange(len(counts)), counts.argmax(axis=1)
    most = counts[rows, commonest]
    beside = np.maximum(counts[rows, commonest - 1], counts[rows, (commonest + 1) % levels])
    stands_out = most - beside > 3 * np.sqrt(most + beside)
    mean = activation(counts @ phasor_table(levels) / states.shape[1], levels)
    return turned(states, np.where(stands_out, commonest, mean)[:, None], levels)


def _flat_indices(states: States, levels: int) -> Integers:
    """Where each cell's state lies in a table with a row of K numbers for each row of states."""
    return states + levels * np.arange(len(states))[:, None]


def _histograms(states: States, known: Mask | None, levels: int) -> Integers:
    indices = _flat_indices(states, levels)
    counted = indices.ravel() if known is None else indices[known]
    return np.bincount(counted, minlength=len(states) * levels).reshape(-1, levels)


def _tones(counts: Integers) -> tuple[Integers, Mask]:
    """The two commonest states, and whether they alone rise above an even floor of noise."""
    levels = counts.shape[1]
    ranked = np.argsort(-counts, axis=1, kind="stable")
    if levels == 2:
        return ranked, np.ones(len(counts), bool)
    first, second, third = np.take_along_axis(counts, ranked[:, :3], axis=1).T
    floor: Floats = (counts.sum(axis=1) - first - second) / (levels - 2)
    by_chance = floor + 4 * np.sqrt(floor) + 2
    return ranked[:, :2], (second > by_chance) & (third <= by_chance)


def _painted(counts: Integers) -> Mask:
    painted = np.zeros(counts.shape, bool)
    excess = counts[:, [PAPER, INK]] - counts[:, [PAPER + 1, INK - 1]]
    painted[:, [PAPER, INK]] = excess > _PAINTED_SHARE * counts.sum(axis=1, keepdims=True)
    return painted
