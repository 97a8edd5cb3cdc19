"""The Experiments workspace's document: the question that is being asked, and all the answers."""

from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Any, Self

import numpy as np

from hopfield_gui.document.patterns import PatternSet, Picture
from hopfield_gui.document.recall import Cue, RecallDocument
from hopfield_gui.experiments.figures import usual_measure
from hopfield_gui.experiments.plans import PRESETS, Plan
from hopfield_gui.experiments.results import Results
from hopfield_gui.experiments.tally import TRIAL_MEASURES
from hopfield_gui.experiments.trials import Trial
from hopfield_gui.memory.arrays import States, read_only
from hopfield_gui.memory.checks import choice

_CELLS_A_POINT = 2**22
"""On one's own patterns the trials start few enough to have about this many cells in all."""
_SMALL_GRID = 1024
"""On a larger one, the paper's 10,000 iterations would take hours."""


@dataclass(frozen=True, eq=False)
class OwnSet:
    """The stored patterns of Recall, as they were when they were taken."""

    states: States
    levels: int
    names: tuple[str, ...]

    @classmethod
    def of(cls, document: RecallDocument) -> Self:
        patterns = document.patterns
        if not patterns.stored:
            raise ValueError("Recall has no stored pattern yet; draw or import some there first")
        return cls(read_only(patterns.stack(patterns.stored)), patterns.levels, document.names)

    def same_as(self, other: "OwnSet") -> bool:
        return self.levels == other.levels and np.array_equal(self.states, other.states)


@dataclass(frozen=True)
class ExperimentsDocument:
    plan: Plan = field(default_factory=lambda: Plan.preset("figure-3"))
    own: OwnSet | None = None
    """Without it the sets are random."""
    measure: str | None = None
    """What counts as success in the figure; None is the paper's choice."""
    results: tuple[Results, ...] = ()
    """Of every plan that has been run, the latest last."""

    def __post_init__(self) -> None:
        if self.measure is not None:
            choice(self.measure, "measure", TRIAL_MEASURES)
        if self.own and self.plan.patterns[-1] > len(self.own.states):
            count = len(self.own.states)
            raise ValueError(f"you have {count:,} patterns, so a set can have at most {count:,}")

    @property
    def work(self) -> object:
        return self.results

    @property
    def shown_measure(self) -> str:
        chosen = self.measure and self.plan.can_tell(self.measure)
        return str(self.measure) if chosen else usual_measure(self.plan)

    @cached_property
    def shown(self) -> Results:
        """The answer to the plan, as far as any of the results go."""
        own, names = ((self.own.states,), self.own.names) if self.own else ((), ())
        return reduce(
            Results.taking_over, self.results, Results.before_running(self.plan, own, names)
        )

    @cached_property
    def preset(self) -> str | None:
        """The preset that the plan is, with whichever methods."""
        same = (
            name for name in PRESETS if Plan.preset(name, methods=self.plan.methods) == self.plan
        )
        return None if self.own else next(same, None)

    def with_preset(self, name: str) -> Self:
        return replace(self, plan=Plan.preset(name), own=None, measure=None)

    def with_experiment(self, name: str) -> Self:
        """That experiment as it is usually run, on the same kind of patterns."""
        if name == self.plan.experiment:
            return self
        return self.with_preset(name).with_own(self.own)

    def with_settings(self, **settings: Any) -> Self:
        plan = replace(self.plan, **settings)
        plan.check_size()
        return replace(self, plan=plan)

    def with_own(self, own: OwnSet | None) -> Self:
        if own is None:
            usual = Plan.preset(self.plan.experiment)
            fields = ("patterns", "levels", "neurons", "sets", "trials", "max_iterations")
            changes = {name: getattr(usual, name) for name in fields} if self.own else {}
            return replace(self, plan=replace(self.plan, **changes), own=None)
        cells = own.states[0].size
        trials = max(1, min(self.plan.trials, _CELLS_A_POINT // (cells * 20)))
        sets = max(2, min(self.plan.sets, _CELLS_A_POINT // (cells * trials)))
        plan = self.plan.for_patterns(len(own.states), own.levels)
        limit = plan.max_iterations if cells <= _SMALL_GRID else min(plan.max_iterations, 200)
        plan = replace(plan, neurons=cells, sets=sets, trials=trials, max_iterations=limit)
        return replace(self, plan=plan.without_rules_too_large(), own=own)

    def with_results(self, results: Results) -> Self:
        kept = tuple(earlier for earlier in self.results if not results.covers(earlier))
        return replace(self, results=(*kept, results))

    def showing(self, results: Results) -> Self:
        """Back to the plan and the patterns that these results came from."""
        plan = results.plan
        own = OwnSet(results.own[0], plan.levels[0], results.names) if results.own else None
        return replace(self, plan=plan, own=own, measure=None)


def replay_document(trial: Trial) -> RecallDocument:
    """The trial as a document for Recall, where it runs just as it did."""
    rows, columns = trial.cue.shape
    pictures = (Picture(cells, trial.levels) for cells in trial.patterns)
    patterns = PatternSet((rows, columns), trial.levels).adding(
        zip(trial.names, pictures, strict=True)
    )
    cue = Cue(patterns.items[trial.target].id, Picture(trial.cue, trial.levels))
    return RecallDocument(patterns, cue, trial.rule, trial.options)
