"""States as points on the unit circle, and the way back from an input to a state."""

import math
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States, read_only

ROUNDING = 1e-10
"""An input this near zero, or this near a boundary (in radians), counts as being on it."""

BLOCK_CELLS = 2**16
"""How many numbers to work on at once: few enough to stay in the processor's cache."""

_WORTH_PAIRS = 2**13
_SAFE_EXPONENT = 450
"""Two parts of this size make an exponent that cannot yet overflow."""
_COLDEST = 1e-200
"""Dividing by a lower temperature could overflow, and would choose no differently."""


def blocks(count: int, cells_each: int, cells: int = BLOCK_CELLS) -> list[slice]:
    """Cut `count` items into nearly equal runs of about `cells` numbers at most."""
    parts = max(1, min(count, math.ceil(count * cells_each / cells)))
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]


@cache
def phasor_table(levels: int, single: bool = False) -> Phasors:
    """exp(2πi·s/K) for each state s; real at K = 2, which quarters the arithmetic."""
    if levels == 2:
        return read_only(np.array([1, -1], np.float32 if single else np.float64))
    table = np.exp(2j * np.pi * np.arange(levels) / levels)
    return read_only(table.astype(np.complex64) if single else table)


@lru_cache(maxsize=4)
def _pair_table(levels: int) -> Phasors:
    """For two neighbouring cells read as one number, their phasors: half as many look-ups."""
    pairs = np.arange(256 * levels, dtype=np.uint16).view(np.uint8).reshape(-1, 2)
    return read_only(phasor_table(levels, single=True).take(pairs, mode="clip"))


def phasors(
    states: ArrayLike, levels: int, known: Mask | None = None, *, single: bool = False
) -> Phasors:
    """The states' points on the unit circle, with 0 for an unknown cell."""
    states = np.asarray(states)
    in_pairs = single and states.size >= _WORTH_PAIRS and states.shape[-1] % 2 == 0
    if in_pairs and states.dtype == np.uint8 and states.flags.c_contiguous:
        points: Phasors = _pair_table(levels).take(states.view(np.uint16), 0, mode="wrap")
        points = points.reshape(states.shape)
    else:
        points = phasor_table(levels, single).take(states, mode="wrap")
    return points if known is None else points * known


def turned(states: States, by: ArrayLike, levels: int) -> States:
    """(states + by) mod K."""
    return ((states + np.asarray(by, np.int16)) % levels).astype(np.uint8)


def activation(inputs: Phasors, levels: int, keep: States | int = 0) -> States:
    """The state nearest each input: the higher one on a boundary, and `keep` at zero."""
    states: States
    if levels == 2 and inputs.dtype.kind != "c":
        states = (inputs < 0).view(np.uint8)
    else:
        position = np.arctan2(inputs.imag, inputs.real)
        position *= levels / math.tau
        position += levels + 0.5 + ROUNDING * levels / math.tau
        states = _wrapped(levels).take(position.astype(np.intp), mode="clip")
    np.copyto(states, keep, where=np.abs(inputs) <= ROUNDING)
    return states


def rough_activation(inputs: Phasors, levels: int, error: float) -> tuple[States, Integers]:
    """The activation of rows of inexact inputs, and (as flat indices) the cells that so much
    error could change."""
    clearance = np.abs(inputs)
    if levels == 2:
        return (inputs < 0).view(np.uint8), np.flatnonzero(clearance < error)
    # arctan2 is four times as quick on contiguous arrays, which more than pays for the copies.
    nearest, position = _parts(inputs)
    np.arctan2(position, nearest, out=position)
    position *= levels / math.tau
    position -= np.rint(position, out=nearest)
    np.abs(position, out=position)
    # |I| times the angle to the nearest boundary is small near a boundary and near zero alike.
    clearance *= np.subtract(0.5, position, out=position)
    states = nearest.astype(np.int16).astype(np.uint8)
    # A negative state has wrapped round to 256 + s, and adding K wraps it on to K + s.
    states += (nearest < 0).view(np.uint8) * np.uint8(levels % 256)
    return states, np.flatnonzero(clearance < error * levels / math.tau)


def quick_activation(inputs: Phasors, levels: int, keep: States) -> States:
    """`activation` for many inputs inside the unit circle, most of them in single precision."""
    if levels == 2 or inputs.size < _WORTH_PAIRS:
        return activation(inputs, levels, keep)
    states, doubtful = rough_activation(inputs.astype(np.complex64), levels, error=1e-5)
    states.put(doubtful, activation(inputs.take(doubtful), levels, keep.take(doubtful)))
    return states


def _parts(points: Phasors) -> tuple[Floats, Floats]:
    """Copies of the real and the imaginary parts."""
    if points.dtype != np.complex64 or not points.flags.c_contiguous or not np.little_endian:
        return points.real.copy(), points.imag.copy()
    # NumPy copies every other number slowly, but narrows 64 bits to their low 32 quickly.
    halves = points.view(np.uint32).ravel()
    imaginary = np.empty_like(halves, shape=points.size)
    imaginary[:-1], imaginary[-1:] = halves[1:-1].view(np.uint64), halves[-1:]
    real = points.view(np.uint64).astype(np.uint32)
    return real.view(np.float32), imaginary.view(np.float32).reshape(points.shape)


def heated_activation(inputs: Phasors, levels: int, temperature: float, draws: Floats) -> States:
    """Pick each state with probability ∝ exp(Re(I·conj(phasor))/T), by draws from [0, 1).

    Running totals are slow, so a draw first picks a group of states, and then one of the group.
    """
    circle = _grouped_circle(levels)
    groups, width, _ = circle.shape
    flat, chances = inputs.ravel(), draws.ravel()
    points = np.stack([flat.real, flat.imag]) / max(temperature, _COLDEST)
    states = np.empty(flat.size, np.uint8)
    extreme = np.abs(points).max(initial=0) > _SAFE_EXPONENT
    for block in blocks(flat.size, levels, 2 * BLOCK_CELLS):
        odds = circle.reshape(-1, 2).dot(points[:, block])
        if extreme:
            odds -= odds.max(axis=0)
            # The floor keeps exp off its slow path.
            odds.clip(-700, 0, out=odds)
        np.exp(odds, out=odds)
        odds[levels:] = 0
        grouped = odds.reshape(groups, width, -1)
        totals = _running_totals(grouped.sum(axis=1))
        drawn = chances[block] * totals[-1]
        chosen = (totals[:-1] <= drawn).sum(axis=0, dtype=np.uint8)
        if width > 1:
            cells, first = np.arange(len(drawn)), chosen * np.intp(width)
            drawn -= totals[chosen - np.intp(1), cells] * (chosen > 0)
            places = first * len(cells) + cells + np.arange(width - 1)[:, None] * len(cells)
            passed = _running_totals(odds.take(places)) <= drawn
            chosen = np.minimum(first + passed.sum(axis=0, dtype=np.uint8), levels - 1)
        states[block] = chosen
    return states.reshape(inputs.shape)


def _running_totals(odds: Floats) -> Floats:
    """In place. Adding row by row is several times as quick as cumsum down the columns."""
    for below, total in pairwise(odds):
        total += below
    return odds


@cache
def _grouped_circle(levels: int) -> Floats:
    """The phasors' two parts, by group and place in it; the last group is filled up with copies."""
    width = 1 if levels <= 32 else math.isqrt(levels)
    table = np.resize(phasor_table(levels), (math.ceil(levels / width), width))
    return read_only(np.stack([table.real, table.imag], axis=2))


@cache
def _wrapped(levels: int) -> States:
    """s mod K for s below 2K; looking it up is quicker than dividing."""
    return read_only((np.arange(2 * levels + 1) % levels).astype(np.uint8))
