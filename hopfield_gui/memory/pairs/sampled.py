"""Recall from stored inputs with a random share of their cells unknown, or flipped."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal, TypeAlias

import numpy as np

from hopfield_gui.memory.arrays import Floats, Integers, read_only
from hopfield_gui.memory.checks import choice, whole_number
from hopfield_gui.memory.pairs.groups import BLOCK_SIZE, signs
from hopfield_gui.memory.pairs.memory import MemoryState

DamageKind: TypeAlias = Literal["unknown", "flipped"]

DEFAULT_SHARES = {
    "unknown": (0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98),
    "flipped": (0.0, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5),
}


@dataclass(frozen=True, eq=False)
class SampledRecall:
    """Arrays have an entry for each share of the cells."""

    damage: DamageKind
    shares: Floats
    trials: int
    """Cues made at each share so far."""
    recalled: Integers
    ambiguous: Integers
    """Cues that fit inputs with different targets, or were made from an input that is stored with
    different targets: neither recalled nor failed."""

    @property
    def recall(self) -> Floats:
        """The share recalled of the cues that were not ambiguous; NaN where all were."""
        scored = self.trials - self.ambiguous
        recall: Floats = self.recalled / np.where(scored > 0, scored, np.nan)
        return recall


def sampling_steps(
    memory: MemoryState,
    damage: DamageKind,
    shares: Sequence[float] | None = None,
    trials: int = 200,
    seed: int = 1,
) -> Iterator[SampledRecall]:
    """The counts after each batch of trials.

    Trials take the pairs in turn. Each damages its input's cells in one random order, exactly
    round(share × cells) of them, so a curve's points differ in nothing but the share.
    """
    choice(damage, "damage", DEFAULT_SHARES)
    levels = read_only(np.array(DEFAULT_SHARES[damage] if shares is None else shares, float))
    if levels.ndim != 1 or not levels.size or not ((levels >= 0) & (levels <= 1)).all():
        raise ValueError(f"shares must be a list of numbers from 0 to 1, not {shares!r}")
    trials = whole_number(trials, "trials", least=1)

    pairs, inputs = memory.pairs, memory.pairs.inputs
    cells = inputs.group_of.size
    damaged = np.rint(levels * cells).astype(int)
    known_cells = cells - damaged if damage == "unknown" else np.full(len(levels), cells)
    loss = 1 if damage == "unknown" else 2  # What a damaged cell takes from its group's sum.
    rng = np.random.default_rng(whole_number(seed, "seed"))
    # Trials go round the pairs in a random order, so that a few trials favour none.
    turns = rng.permutation(len(pairs))
    width = len(levels) * max(len(inputs.sizes), pairs.wanted.shape[1], len(pairs))
    batch = max(1, min(4 * BLOCK_SIZE // width, 4 * BLOCK_SIZE // cells))
    # A flipped cue fits neither of two equal inputs, yet it is as much the one's as the other's.
    contradicted = np.isin(range(len(pairs)), [*chain(*pairs.contradictions)])
    recalled = ambiguous = np.zeros(len(levels), int)
    for start in range(0, trials, batch):
        sources = turns[np.arange(start, min(start + batch, trials)) % len(pairs)]
        sums = np.empty((len(sources), len(levels), len(inputs.sizes)))
        for trial, source in enumerate(sources):
            hit = rng.permutation(inputs.group_of.ravel())
            lost = [np.bincount(hit[:count], minlength=len(inputs.sizes)) for count in damaged]
            sums[trial] = signs(inputs.members[:, source]) * (inputs.sizes - loss * np.array(lost))
        flat, by_trial = sums.reshape(-1, sums.shape[2]), (len(sources), len(levels), -1)
        fits = inputs.overlaps(flat).reshape(by_trial) == known_cells[:, None]
        rivals = pairs.same_target != pairs.same_target[sources, None]
        unclear = (fits & rivals[:, None]).any(axis=2) & (fits.sum(axis=2) > 1)
        unclear |= contradicted[sources, None]
        outputs = memory.readout.outputs(flat).reshape(by_trial)
        right = (outputs * pairs.wanted[sources, None] > 0).all(axis=2)
        recalled = read_only(recalled + (right & ~unclear).sum(axis=0))
        ambiguous = read_only(ambiguous + unclear.sum(axis=0))
        yield SampledRecall(damage, levels, start + len(sources), recalled, ambiguous)


def sample_recall(
    memory: MemoryState,
    damage: DamageKind,
    shares: Sequence[float] | None = None,
    trials: int = 200,
    seed: int = 1,
) -> SampledRecall:
    """The last of `sampling_steps`."""
    return deque(sampling_steps(memory, damage, shares, trials, seed), maxlen=1)[0]
