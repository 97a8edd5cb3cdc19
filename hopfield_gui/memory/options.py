"""The settings of a recall, their defaults, and which of them go together."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory.checks import amount, choice, whole_number
from hopfield_gui.memory.methods import METHODS
from hopfield_gui.memory.rules import RULES

__all__ = ["METHODS", "RULES", "UPDATES", "RecallOptions", "unsuitable"]

DEFAULT_ESCAPE = 0.05
DEFAULT_ITERATIONS = 10_000
HEATED_ITERATIONS = 100
"""Above zero temperature a run always goes on to its limit, so the default is short."""
_CELL_UPDATES = 25_000_000
_FEWEST_ITERATIONS = 300
"""On a large grid the default limit allows that many updates of a cell, but no fewer iterations
than this, so that a hopeless cue takes seconds and not minutes."""


class Update(NamedTuple):
    label: str
    tip: str


UPDATES: Mapping[str, Update] = {
    "sync": Update(
        "All at once",
        "Synchronous updating, as in the paper: every neuron answers the same state. "
        "It can swing between two states for ever.",
    ),
    "async": Update(
        "One at a time",
        "Asynchronous updating: the neurons take turns in a random order, each seeing the changes "
        "before it, so no update raises the energy. One sweep is one iteration.",
    ),
}


def unsuitable(
    rule: str,
    method: str | None = None,
    update: str = "sync",
    temperature: float = 0.0,
    escape: float | None = None,
) -> str | None:
    """Why these settings make no sense together, or None if they do."""
    weights = RULES[choice(rule, "rule", RULES)]
    if method is not None:
        reason = METHODS[choice(method, "method", METHODS)].unsuitable(weights, update, temperature)
        if reason:
            return reason
    if escape and not weights.has_global_minimum:
        return "Escape needs the projection rule: no other can tell a local minimum from a memory."
    if escape and temperature:
        return "Escape needs temperature 0: above it the network never sticks."
    return None


@dataclass(frozen=True)
class RecallOptions:
    """None stands for whatever best suits the rule and the other settings."""

    method: str | None = None
    update: str = "sync"
    escape: float | None = None
    """The noise rate at a local minimum or a cycle; with 0 the run stops there. True stands for
    the usual rate, and False for 0."""
    temperature: float = 0.0
    max_iterations: int | None = None
    seed: int = 1
    trial: int = 0
    """Runs with one seed and different trials draw independently."""

    def __post_init__(self) -> None:
        plain: dict[str, object] = {
            "update": choice(self.update, "update", UPDATES),
            "temperature": amount(self.temperature, "temperature", math.inf),
            "seed": whole_number(self.seed, "seed"),
            "trial": whole_number(self.trial, "trial", most=2**62),
        }
        if self.method is not None:
            plain["method"] = choice(self.method, "method", METHODS)
        if isinstance(self.escape, bool | np.bool_):
            plain["escape"] = DEFAULT_ESCAPE if self.escape else 0.0
        elif self.escape is not None:
            plain["escape"] = amount(self.escape, "escape")
        if self.max_iterations is not None:
            plain["max_iterations"] = whole_number(self.max_iterations, "max_iterations", least=1)
        vars(self).update(plain)

    def resolved(self, rule: str, cells: int = 1) -> "RecallOptions":
        """These options with every default filled in; a ValueError if they do not suit the rule.

        Callers whose runs cannot be watched and stopped give the number of `cells`.
        """
        return _resolved(self, rule, cells)


# On a small grid, resolving would otherwise be a tenth of a recall.
@lru_cache(maxsize=64)
def _resolved(options: RecallOptions, rule: str, cells: int) -> RecallOptions:
    reason = unsuitable(rule, options.method, options.update, options.temperature, options.escape)
    if reason:
        raise ValueError(reason)
    settings = (options.update, options.temperature)
    method = options.method or next(m for m in METHODS if not unsuitable(rule, m, *settings))
    escape = options.escape
    if escape is None:
        escape = 0.0 if unsuitable(rule, method, *settings, DEFAULT_ESCAPE) else DEFAULT_ESCAPE
    affordable = max(round(_CELL_UPDATES // cells, -2), _FEWEST_ITERATIONS)
    limit = min(HEATED_ITERATIONS if options.temperature else DEFAULT_ITERATIONS, affordable)
    return replace(
        options, method=method, escape=escape, max_iterations=options.max_iterations or limit
    )
