"""Changes of setting that may cure a failed recall, and trying them before they are offered."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hopfield_gui.memory.history import Run
from hopfield_gui.memory.network import HopfieldNetwork, recall_together
from hopfield_gui.memory.options import DEFAULT_ESCAPE, METHODS, RecallOptions, unsuitable

_TRIAL_ITERATIONS = 100
_TRIAL_WORK = 2**28
"""The most N·P·(iterations, or P for training) to spend on trying one remedy."""


class Remedy(NamedTuple):
    """One click's worth of change. A setting that is None stays as it is."""

    label: str
    rule: str | None = None
    levels: int | None = None
    method: str | None = None
    update: str | None = None
    escape: float | None = None
    temperature: float | None = None
    turn_back: bool = False
    """Show the result turned back by its rotation; nothing needs to run again."""

    def applied(self, options: RecallOptions) -> RecallOptions:
        """The options to run with. A new rule or temperature brings its own method and escape."""
        if self.rule is not None or self.temperature is not None:
            options = replace(options, method=None, escape=None)
        named = self._asdict().items()
        return replace(options, **{k: v for k, v in named if v is not None and k in vars(options)})


TWO_LEVELS = Remedy("Use 2 levels", levels=2)
PROJECTION = Remedy("Use the projection rule", rule="projection")
DENSE = Remedy("Use the dense rule", rule="dense")
ASYNCHRONOUS = Remedy("Update one at a time", update="async")
COLD = Remedy("Set the temperature to 0", temperature=0.0)


def first_cure(run: Run, *favourites: Remedy) -> Remedy | None:
    """The first remedy that really recalls the target from this cue, the mildest tried first."""
    methods = (Remedy(f"Use {name} recall", method=name) for name in METHODS)
    escape = Remedy("Switch escape on", escape=DEFAULT_ESCAPE)
    candidates = dict.fromkeys((*favourites, *methods, escape, PROJECTION, DENSE))
    return next((remedy for remedy in candidates if cures(run, remedy)), None)


def cures(run: Run, remedy: Remedy) -> bool:
    """False also where the remedy changes nothing, makes no sense or would take long to try."""
    network, options = run.network, remedy.applied(run.options)
    rule = remedy.rule or network.rule
    if remedy.rule == network.rule or (remedy.rule is None and options == run.options):
        return False
    if unsuitable(rule, options.method, options.update, options.temperature, options.escape):
        return False
    count = len(network.patterns)
    affordable = _TRIAL_WORK // (network.cells * max(count, 64))
    if not affordable or (remedy.rule and count > affordable):
        return False
    if remedy.rule:
        network = HopfieldNetwork(network.patterns, network.levels, rule)
    limit = min(_TRIAL_ITERATIONS, affordable, options.max_iterations or _TRIAL_ITERATIONS)
    options = replace(options, max_iterations=limit)
    (result,) = recall_together([network], [run.cue[None]], options, [run.known])
    settled = result.stop[0] != "limit" or bool(options.temperature)
    return settled and np.array_equal(result.state[0], network.patterns[run.target])
