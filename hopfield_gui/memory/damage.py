"""Ways of spoiling a pattern to make a cue."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from hopfield_gui.memory.arrays import Mask, States
from hopfield_gui.memory.checks import amount, as_levels, as_mask, as_states, whole_number
from hopfield_gui.memory.phases import turned

_NOISE, _JITTER, _BLOCK, _HIDDEN = range(4)


def add_noise(states: ArrayLike, rate: float, levels: int = 2, seed: int | None = None) -> States:
    """Give each cell, with probability `rate`, a state drawn evenly from all K, its own included.

    Any shape will do, so a stack of patterns gets different noise in each. Without a seed,
    every call draws afresh.
    """
    return Damage(noise=amount(rate, "the noise rate")).apply(states, levels, seed)[0]


@dataclass(frozen=True)
class Damage:
    """How much of each kind of damage to do, each from 0 to 1.

    The draws do not depend on the amounts, so under one seed more damage of a kind only adds to
    what less did, and the kinds are independent.
    """

    noise: float = 0.0
    """The chance that a cell gets a random state."""
    jitter: float = 0.0
    """The standard deviation of Gaussian noise, as a share of K; it wraps round the circle."""
    block: float = 0.0
    """The share of the area that one block of paper covers."""
    hidden: float = 0.0
    """The share of the cells that become unknown; one always stays known."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            object.__setattr__(self, name, amount(value, name))

    def apply(
        self,
        states: ArrayLike,
        levels: int,
        seed: int | None = None,
        known: ArrayLike | None = None,
    ) -> tuple[States, Mask | None]:
        """A damaged copy, and its mask of known cells (None if all are)."""
        levels = as_levels(levels)
        seed = (
            int(np.random.default_rng().integers(2**63))
            if seed is None
            else whole_number(seed, "seed")
        )
        cue = as_states(states, levels, "states")
        mask = None if known is None else as_mask(known, cue.shape)
        if self.jitter:
            steps = _generator(seed, _JITTER).standard_normal(cue.shape) * self.jitter * levels
            cue = turned(cue, np.rint(steps), levels)
        if self.noise:
            generator = _generator(seed, _NOISE)
            hit = generator.random(cue.shape, np.float32) < self.noise
            cue = np.where(hit, generator.integers(levels, size=cue.shape, dtype=np.uint8), cue)
        if self.block:
            cue[_block(cue.shape, self.block, seed)] = 0
        if self.hidden:
            mask = _hide(np.ones(cue.shape, bool) if mask is None else mask, self.hidden, seed)
        return cue, None if mask is None or mask.all() else mask


def _generator(seed: int, kind: int) -> "np.random.Generator":
    # The spawn key also keeps these draws apart from a caller's own default_rng(seed).
    return np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(0xDA3A6E, kind)))


def _block(shape: tuple[int, ...], share: float, seed: int) -> tuple[slice, ...]:
    """A block in the grid's proportions. Both its edges move outwards as it grows."""
    places = _generator(seed, _BLOCK).random(len(shape))
    scale = share ** (1 / max(1, sum(side > 1 for side in shape)))
    lengths = [max(1, round(side * scale)) for side in shape]
    starts = [
        math.floor(place * (side - length + 1))
        for place, side, length in zip(places, shape, lengths, strict=True)
    ]
    return tuple(slice(at, at + length) for at, length in zip(starts, lengths, strict=True))


def _hide(known: Mask, share: float, seed: int) -> Mask:
    order = _generator(seed, _HIDDEN).permutation(known.size)
    mask = known.flatten()
    survivor = order[mask[order]][-1:]
    mask[order[: round(share * known.size)]] = False
    mask[survivor] = True
    return mask.reshape(known.shape)
