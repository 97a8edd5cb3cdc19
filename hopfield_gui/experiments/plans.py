"""What an experiment is to do: plain records, and the presets for the paper's figures."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self, TypeVar

from hopfield_gui.memory.checks import amount, as_levels, choice, whole_number
from hopfield_gui.memory.limits import check_size
from hopfield_gui.memory.options import METHODS, RULES, RecallOptions, unsuitable

ValueT = TypeVar("ValueT")

MOST_POINTS = 500_000
MOST_ITERATIONS = 10**9
MOST_SETS = 100_000
MOST_TRIALS = 1_000_000
_CAPACITY_STEPS = 12


class Experiment(NamedTuple):
    label: str
    tip: str
    along: str
    """What runs along the horizontal axis: the name of a column of the table."""
    axis_label: str


EXPERIMENTS: Mapping[str, Experiment] = {
    "recall-speed": Experiment(
        "Recall speed",
        "The share of the trials that have succeeded by each iteration.",
        "iteration",
        "Iterations",
    ),
    "noise-tolerance": Experiment(
        "Noise tolerance",
        "The share of the trials that succeed at each noise rate.",
        "noise",
        "Noise rate",
    ),
    "capacity": Experiment(
        "Capacity",
        "How many patterns stay stable, and how many trials succeed, as more are stored.",
        "patterns",
        "Stored patterns (P)",
    ),
}


class Setup(NamedTuple):
    """One curve: a rule, and the options that its trials run under."""

    rule: str
    method: str
    options: RecallOptions


@dataclass(frozen=True)
class Plan:
    """Every combination of `patterns`, `levels` and `noise`, under every rule and method.

    A list or a single value serves for any of the tuples. `Plan.preset` fills in the rest.
    """

    experiment: str
    patterns: tuple[int, ...]
    """How many patterns a set has (P)."""
    levels: tuple[int, ...]
    noise: tuple[float, ...]
    methods: tuple[str, ...] = ("conventional", "fast", "soft")
    rules: tuple[str, ...] = ("projection",)
    neurons: int = 100
    sets: int = 100
    trials: int = 100
    """For each set."""
    max_iterations: int = 10_000
    update: str = "sync"
    escape: float | None = None
    """Under the rules that can escape; None is the paper's rate."""
    seed: int = 1

    def __post_init__(self) -> None:
        options = RecallOptions(update=self.update, escape=self.escape)
        vars(self).update(
            experiment=choice(self.experiment, "experiment", EXPERIMENTS),
            patterns=_rising(self.patterns, "patterns", lambda p: whole_number(p, "patterns", 1)),
            levels=_rising(self.levels, "levels", as_levels),
            noise=_rising(self.noise, "noise", lambda rate: amount(rate, "noise")),
            methods=_each(self.methods, "methods", lambda name: choice(name, "method", METHODS)),
            rules=_each(self.rules, "rules", lambda name: choice(name, "rule", RULES)),
            neurons=whole_number(self.neurons, "neurons", 1),
            sets=_count(self.sets, "sets", MOST_SETS),
            trials=_count(self.trials, "trials", MOST_TRIALS),
            max_iterations=whole_number(self.max_iterations, "max_iterations", 1),
            seed=whole_number(self.seed, "seed"),
            update=options.update,
            escape=options.escape,
        )
        if self.max_iterations > MOST_ITERATIONS:
            raise ValueError(f"lower the iteration limit; the most is {MOST_ITERATIONS:,}")
        points = math.prod(self.grid) * len(self.iterations)
        if points > MOST_POINTS:
            raise ValueError(
                f"this experiment has {points:,} points, and the most is {MOST_POINTS:,}; "
                "lower the iteration limit, or give fewer values"
            )

    @classmethod
    def preset(cls, name: str, **changes: Any) -> Self:
        """One of `PRESETS`, with any of its fields changed."""
        return cls(**{**PRESETS[choice(name, "the preset", PRESETS)].settings, **changes})

    @cached_property
    def setups(self) -> tuple[Setup, ...]:
        """Each rule with those of the methods that suit it, or else with its own best."""
        setups = []
        for rule in self.rules:
            suiting: list[str | None] = [
                method for method in self.methods if not unsuitable(rule, method, self.update)
            ]
            escape = None if unsuitable(rule, escape=self.escape) else self.escape
            for method in suiting or [None]:
                options = RecallOptions(
                    method, self.update, escape, 0.0, self.max_iterations, self.seed
                ).resolved(rule)
                setups.append(Setup(rule, str(options.method), options))
        return tuple(setups)

    @property
    def grid(self) -> tuple[int, int, int, int]:
        """How many values of P, of K and of the noise rate there are, and how many set-ups."""
        return len(self.patterns), len(self.levels), len(self.noise), len(self.setups)

    @property
    def along(self) -> str:
        return EXPERIMENTS[self.experiment].along

    @property
    def iterations(self) -> range:
        """The iterations by which successes are counted."""
        return range(
            0 if self.along == "iteration" else self.max_iterations, self.max_iterations + 1
        )

    @property
    def total_trials(self) -> int:
        return math.prod(self.grid) * self.sets * self.trials

    def can_tell(self, measure: str) -> bool:
        """Whether any of the rules can be judged by this measure."""
        return measure != "global_minimum" or any(RULES[r].has_global_minimum for r in self.rules)

    def check_size(self) -> None:
        """Refuse sets that no network could hold."""
        check_size(self.patterns[-1], (self.neurons,))
        for rule in self.rules:
            if reason := RULES[rule].too_large(self.patterns[-1], self.neurons):
                raise ValueError(reason)

    def without_rules_too_large(self) -> Self:
        size = (self.patterns[-1], self.neurons)
        rules = tuple(rule for rule in self.rules if not RULES[rule].too_large(*size))
        return replace(self, rules=rules or ("projection",))

    def for_patterns(self, count: int, levels: int) -> Self:
        """The same question about `count` patterns of one's own: all of them, or ever more."""
        steps = _CAPACITY_STEPS if self.along == "patterns" else 1
        counts = tuple(math.ceil(count * step / steps) for step in range(1, steps + 1))
        return replace(self, patterns=counts, levels=(levels,))


def _each(values: object, name: str, check: Callable[[object], ValueT]) -> tuple[ValueT, ...]:
    listed = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    checked = tuple(dict.fromkeys(map(check, listed)))
    if not checked:
        raise ValueError(f"{name} is empty; give at least one value")
    return checked


def _rising(values: object, name: str, check: Callable[[object], float]) -> tuple[float, ...]:
    return tuple(sorted(_each(values, name, check)))


def _count(value: object, name: str, most: int) -> int:
    count = whole_number(value, name, 1)
    if count > most:
        raise ValueError(f"{name} must be at most {most:,}, not {count:,}")
    return count


class Preset(NamedTuple):
    label: str
    settings: Mapping[str, Any]


_SPEED = {"experiment": "recall-speed", "levels": (16, 32, 64), "noise": 0.3}
_TOLERANCE = {
    "experiment": "noise-tolerance",
    "patterns": 30,
    "noise": (0.0, 0.1, 0.2, 0.3, 0.4, 0.5),
}

PRESETS: Mapping[str, Preset] = {
    "figure-3": Preset("Figure 3: speed, P = 10", {**_SPEED, "patterns": 10, "max_iterations": 40}),
    "figure-4": Preset(
        "Figure 4: speed, P = 20", {**_SPEED, "patterns": 20, "max_iterations": 100}
    ),
    "figure-5": Preset(
        "Figure 5: speed, P = 30", {**_SPEED, "patterns": 30, "max_iterations": 200}
    ),
    "figure-6": Preset("Figure 6: noise, K = 16", {**_TOLERANCE, "levels": 16}),
    "figure-7": Preset("Figure 7: noise, K = 32", {**_TOLERANCE, "levels": 32}),
    "recall-speed": Preset(
        "Figures 3 to 5 together", {**_SPEED, "patterns": (10, 20, 30), "max_iterations": 200}
    ),
    "noise-tolerance": Preset("Figures 6 and 7 together", {**_TOLERANCE, "levels": (16, 32)}),
    "capacity": Preset(
        "Capacity at two levels",
        {
            "experiment": "capacity",
            "patterns": (*range(2, 21, 2), *range(25, 61, 5)),
            "levels": 2,
            "noise": 0.2,
            "methods": "fast",
            "rules": ("projection", "hebbian", "storkey"),
            "trials": 20,
            "max_iterations": 100,
        },
    ),
}
