"""What an experiment has found so far, with the plan and patterns that it came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.experiments.intervals import grouped_interval, wilson_interval
from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.tally import Tally, measures_of
from hopfield_gui.experiments.trials import Material, Trial
from hopfield_gui.memory.arrays import Floats, Integers, States
from hopfield_gui.memory.checks import choice
from hopfield_gui.memory.options import RULES

_Places: TypeAlias = tuple[Integers, ...]


class Point(NamedTuple):
    """A row of the table, as positions in the plan's lists."""

    patterns: int
    levels: int
    noise: int
    setup: int
    iteration: int


class Shares(NamedTuple):
    """Arrays that a `Point` indexes. NaN marks what is not measured yet, or cannot be."""

    share: Floats
    low: Floats
    high: Floats

    def text(self, point: Point) -> str:
        share, low, high = (100 * part[point] for part in self)
        if np.isnan(share):
            return "n/a"
        # A few failures, or a few successes, must not be rounded away.
        places = 2 if 0 < min(share, 100 - share) < 0.1 else 1
        return f"{share:.{places}f}% ({low:.{places}f}–{high:.{places}f})"


@dataclass(frozen=True, eq=False)
class Results:
    plan: Plan
    tally: Tally
    own: tuple[States, ...] = ()
    """One's own patterns at each of the plan's levels; empty for random sets."""
    names: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        shapes = [array.shape for array in vars(self.tally).values()]
        whole_sets = all(len(stack) >= self.plan.patterns[-1] for stack in self.own)
        own_fit = whole_sets and len(self.own) in (0, len(self.plan.levels))
        if shapes != Tally.shapes(self.plan, self.plan.grid) or not own_fit:
            raise ValueError("the results of the experiment do not fit its plan")
        if self.names and {len(stack) for stack in self.own} != {len(self.names)}:
            raise ValueError("names must have one name for each of the patterns")

    def __repr__(self) -> str:
        done = f"{self.trials_done:,} of {self.plan.total_trials:,} trials"
        return f"<Results: {self.plan.experiment}, {done}>"

    @classmethod
    def before_running(
        cls, plan: Plan, own: tuple[States, ...] = (), names: tuple[str, ...] = ()
    ) -> "Results":
        return cls(plan, Tally.empty(plan, plan.grid), own, names)

    @property
    def trials_done(self) -> int:
        return int(self.tally.sets.sum()) * self.plan.trials

    @property
    def complete(self) -> bool:
        return self.trials_done == self.plan.total_trials

    @property
    def measures(self) -> tuple[str, ...]:
        return measures_of(self.plan)

    def taking_over(self, earlier: "Results") -> "Results":
        """These results with every point in which the earlier ones ran more of the same trials."""
        shared = self._shared_points(earlier)
        if shared is None:
            return self
        mine, theirs = shared
        sets = earlier.tally.sets[theirs]
        further = (sets > self.tally.sets[mine]) & (sets <= self.plan.sets)
        tally = self.tally.copy()
        for ours, others in zip(vars(tally).values(), vars(earlier.tally).values(), strict=True):
            points = ours[mine]
            points[further] = others[theirs][further]
            ours[mine] = points
        return replace(self, tally=tally)

    def covers(self, earlier: "Results") -> bool:
        """Whether these results hold every trial that the earlier ones do."""
        left = earlier.tally.sets.copy()
        if shared := self._shared_points(earlier):
            left[shared[1]] -= self.tally.sets[shared[0]]
        return bool((left <= 0).all())

    def material(self, patterns: int, levels: int) -> Material:
        """By positions in the plan's lists."""
        plan, own = self.plan, self.own[levels] if self.own else None
        return Material(plan, plan.patterns[patterns], plan.levels[levels], own)

    def shares(self, measure: str) -> Shares:
        """The share of successes at every point, and its 95% interval."""
        if measure not in self._shares:
            self._shares[measure] = self._estimate(measure)
        return self._shares[measure]

    def table(self) -> dict[str, NDArray[Any]]:
        """Columns by name, with a row for each point that has trials; pandas takes it as it is."""
        plan = self.plan
        at = np.broadcast_to(
            self.tally.sets[..., None], (*plan.grid, len(plan.iterations))
        ).nonzero()
        point, sets = Point(*at), self.tally.sets[at[:-1]]  # type: ignore[arg-type]
        columns = {
            "patterns": np.take(plan.patterns, point.patterns),
            "levels": np.take(plan.levels, point.levels),
            "noise": np.take(plan.noise, point.noise),
            "method": np.take([setup.method for setup in plan.setups], point.setup),
            "iteration": np.take(plan.iterations, point.iteration),
            "trials": sets * plan.trials,
            **{name: self.shares(name).share[at] for name in self.measures},
            "rule": np.take([setup.rule for setup in plan.setups], point.setup),
            "neurons": np.full(len(sets), plan.neurons),
            "sets": sets,
        }
        for name in self.measures:
            _, low, high = self.shares(name)
            columns |= {f"{name}_low": low[at], f"{name}_high": high[at]}
        return columns

    def rows(self) -> tuple[list[str], Iterator[tuple[object, ...]]]:
        """The table's header and rows for a file: shares to six places, and None for NaN."""
        table = self.table()
        columns = [
            column
            if column.dtype.kind != "f"
            else np.where(np.isnan(column), None, column.round(6))  # type: ignore[call-overload]
            for column in table.values()
        ]
        return list(table), zip(*(column.tolist() for column in columns), strict=True)

    def point(self, row: int) -> Point:
        """The point in a row of the table."""
        measured, iterations = np.argwhere(self.tally.sets), len(self.plan.iterations)
        return Point._make([*measured[row // iterations].tolist(), row % iterations])

    def failures(self, point: Point, measure: str) -> list[int]:
        """The numbers of a few trials that had not succeeded at this point."""
        if np.isnan(self.shares(measure).share[point]):
            return []
        slowest = self.tally.slowest[point[:-1]][self.measures.index(measure)]
        return [n for n, when in slowest.tolist() if when > self.plan.iterations[point.iteration]]

    def trial(self, point: Point, number: int, measure: str = "exact") -> Trial:
        """Any trial of a point, counted from 0. Under `stable` each stored pattern is a trial."""
        plan, material = self.plan, self.material(point.patterns, point.levels)
        setup, numbers = plan.setups[point.setup], np.array([number])
        if measure == "stable":
            set_number, target = divmod(number, material.count)
        else:
            set_number, target = number // plan.trials, int(material.targets(numbers)[0])
        patterns = material.patterns(set_number)
        noise = 0.0 if measure == "stable" else plan.noise[point.noise]
        cue = material.cues(patterns[target].reshape(1, -1), numbers, noise)
        stem = "pattern" if self.own else "random"
        picks = material.picks(set_number).tolist()
        return Trial(
            patterns=patterns,
            names=tuple(self.names[at] if self.names else f"{stem} {at + 1}" for at in picks),
            levels=material.levels,
            rule=setup.rule,
            target=target,
            cue=cue.reshape(patterns.shape[1:]),
            options=replace(setup.options, trial=number),
        )

    def _shared_points(self, other: "Results") -> tuple[_Places, _Places] | None:
        """Where each of the two has the points that both have, if their trials are alike."""

        def axes(plan: Plan) -> list[Sequence[object]]:
            return [plan.patterns, plan.levels, plan.noise, plan.setups]

        def conditions(results: Results) -> object:
            plan = results.plan
            return plan.experiment, plan.neurons, plan.trials, plan.iterations, bool(results.own)

        if conditions(self) != conditions(other):
            return None
        pairs = [
            [(at, theirs.index(value)) for at, value in enumerate(mine) if value in theirs]
            for mine, theirs in zip(axes(self.plan), axes(other.plan), strict=True)
        ]
        stacks = [(self.own[mine], other.own[theirs]) for mine, theirs in pairs[1] if self.own]
        if not all(pairs) or not all(a is b or np.array_equal(a, b) for a, b in stacks):
            return None
        mine, theirs = zip(*(np.transpose(axis) for axis in pairs), strict=True)
        return np.ix_(*mine), np.ix_(*theirs)

    @cached_property
    def _shares(self) -> dict[str, Shares]:
        return {}

    def _estimate(self, measure: str) -> Shares:
        plan, index = self.plan, self.measures.index(choice(measure, "measure", self.measures))
        counts = np.reshape(plan.patterns, (-1, 1, 1, 1, 1))
        each = counts if measure == "stable" else plan.trials
        sets = self.tally.sets[..., None]
        successes, squares = self.tally.successes[..., index, :], self.tally.squares[..., index, :]
        trials = np.maximum(sets, 1) * each
        share = successes / trials
        interval = grouped_interval(successes, squares, sets, each)
        if self.own:
            # A set of all one's patterns is no sample: only the cues are left to chance.
            alone = (share, share) if measure == "stable" else wilson_interval(share, trials)
            low, high = np.where(counts == len(self.own[0]), alone, interval)
            interval = low, high
        can_tell = [RULES[setup.rule].has_global_minimum for setup in plan.setups]
        known = (sets > 0) & (np.array(can_tell)[:, None] | (measure != "global_minimum"))
        return Shares(*(np.where(known, values, np.nan) for values in (share, *interval)))
