"""Plain, first-order, second-order and dense memories of the same pairs, side by side."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hopfield_gui.memory.pairs.exhaustive import CueScores, score_cues
from hopfield_gui.memory.pairs.memory import MemoryState, train
from hopfield_gui.memory.pairs.options import PairOptions
from hopfield_gui.memory.pairs.pair_set import PairSet

CONTENDERS = (
    ("Plain delta", "differentiation", 0),
    ("+ first order", "differentiation", 1),
    ("+ second order", "differentiation", 2),
    ("Dense", "dense", 0),
)
"""Label, rule and order."""


@dataclass(frozen=True, eq=False)
class Contender:
    label: str
    memory: MemoryState
    """It has the `epochs` and the `stop`, and answers the cues behind the counts."""
    scores: CueScores


def comparison_steps(
    pairs: PairSet, options: PairOptions | None = None
) -> Iterator[tuple[Contender, ...]]:
    """The contenders finished so far, after every presentation, so that it can be dropped.

    The error, the rates and the limit on epochs are those of `options`.
    """
    finished: tuple[Contender, ...] = ()
    for label, rule, order in CONTENDERS:
        for memory in train(pairs, replace(options or PairOptions(), rule=rule, order=order)):
            if memory.stop is not None:
                finished += (Contender(label, memory, score_cues(memory)),)
            yield finished


def compare(pairs: PairSet, options: PairOptions | None = None) -> tuple[Contender, ...]:
    """The last of `comparison_steps`."""
    return deque(comparison_steps(pairs, options), maxlen=1)[0]
