"""The random numbers of a run, as a hash of (seed, trial, iteration, purpose, neuron).

Nothing is carried from one draw to the next, so a row draws the same numbers alone, in any batch
and in a replay. The hash is SplitMix64's finaliser.
"""

from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import Floats, Integers, States, read_only

Keys: TypeAlias = NDArray[np.uint64]

_ESCAPE, _ORDER, _HEAT = range(3)
_WORD = 2**64
_GOLDEN = 0x9E3779B97F4A7C15
# Arrays, because NumPy converts a Python number anew on every call.
_FIRST, _SECOND, _30, _27, _31 = (
    np.array(number, np.uint64) for number in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 30, 27, 31)
)


def run_keys(seed: int, trials: Integers) -> Keys:
    """One key for each trial, from which all its draws follow."""
    return _mix(_seed_key(seed) + trials.astype(np.uint64) * np.uint64(_GOLDEN))


def shaken(states: States, rate: float, levels: int, keys: Keys, iteration: int) -> States:
    """The rows with escape noise added."""
    words = _words(keys, iteration, _ESCAPE, states.shape[1]).ravel()
    hit = (words <= min(int(rate * _WORD), _WORD - 1)).nonzero()[0]
    noisy = states.copy()
    noisy.put(hit, words.take(hit) % levels)
    return noisy


def visiting_order(keys: Keys, iteration: int, cells: int) -> Integers:
    """For each row, the neurons in the order in which this asynchronous sweep visits them."""
    # With the index in the low bits a plain sort does the work of the slower argsort.
    low_bits = np.uint64((1 << cells.bit_length()) - 1)
    words = _words(keys, iteration, _ORDER, cells) & ~low_bits | np.arange(cells, dtype=np.uint64)
    words.sort(axis=1)
    return (words & low_bits).astype(np.intp)


def heat(keys: Keys, iteration: int, cells: int) -> Floats:
    """For each row and neuron, a number drawn evenly from [0, 1)."""
    return (_words(keys, iteration, _HEAT, cells) >> np.uint64(11)) * 2.0**-53


def _words(keys: Keys, iteration: int, purpose: int, cells: int) -> Keys:
    first = np.uint64((iteration * 3 + purpose) * cells * _GOLDEN % _WORD)
    return _mix(keys[:, None] + (_counters(cells) + first))


@lru_cache(maxsize=4)
def _seed_key(seed: int) -> Keys:
    return read_only(_mix(np.array([(seed + _GOLDEN) % _WORD], np.uint64)))


@lru_cache(maxsize=4)
def _counters(cells: int) -> Keys:
    return read_only(np.arange(cells, dtype=np.uint64) * np.uint64(_GOLDEN))


def _mix(words: Keys) -> Keys:
    words ^= words >> _30
    words *= _FIRST
    words ^= words >> _27
    words *= _SECOND
    words ^= words >> _31
    return words
