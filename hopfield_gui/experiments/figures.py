"""Results arranged as the paper arranges them: panels of curves, and the words around them."""

import math
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

import numpy as np

from hopfield_gui.experiments.plans import EXPERIMENTS, Plan, Setup
from hopfield_gui.experiments.results import Point, Results, Shares
from hopfield_gui.experiments.tally import MEASURES
from hopfield_gui.memory.arrays import Floats, Mask
from hopfield_gui.memory.options import RULES, UPDATES
from hopfield_gui.memory.wording import counted

HEBBIAN_CAPACITY = 0.138
"""The P/N past which a large two-state Hebbian network loses its memories altogether."""

_MOST_ACROSS, _MOST_DOWN = 4, 3
_MOST_STRETCH = 3
"""To reach the Hebbian limit an axis grows at most so many times, or the curves are a sliver."""
_SETS_FOR_A_BAND = 4
"""From fewer, an interval is so wide that it would only hide the curves."""


@dataclass(frozen=True, eq=False)
class Panel:
    """One plot, with a curve for each set-up."""

    title: str
    measure: str
    along: str
    corner: Point
    """The first point of its first curve."""
    x: Floats
    curves: tuple[Shares, ...]
    capacity: float | None
    """Where the Hebbian limit is marked, if it is."""

    def point(self, setup: int, step: int) -> Point:
        return self.corner._replace(setup=setup, **{self.along: step})


def usual_measure(plan: Plan) -> str:
    """What the paper calls success in this experiment, if every rule can tell."""
    can_tell = all(RULES[rule].has_global_minimum for rule in plan.rules)
    return "global_minimum" if plan.along == "iteration" and can_tell else "exact"


def panel_count(plan: Plan) -> int:
    sizes = _panel_grid(plan)
    return math.prod(sizes.values()) + sizes["levels"] * (plan.along == "patterns")


def panels_of(results: Results, measure: str, most: int) -> list[list[Panel]]:
    """Rows of at most `most` panels in all. As in the paper, a row is one P at every K."""
    sizes, with_stable = _panel_grid(results.plan), "stable" in results.measures
    places: list[tuple[str, Point]] = []
    for corner in map(Point._make, islice(product(*map(range, sizes.values())), most)):
        places += [("stable", corner)] * (with_stable and not corner.noise) + [(measure, corner)]
    lengths = [sizes["noise"] + with_stable, sizes["levels"], sizes["patterns"]]
    across = next((length for length in lengths if length > 1), 1)
    if across > _MOST_ACROSS or len(places) > across * _MOST_DOWN:
        across = _MOST_ACROSS
    panels = [_panel(results, *place) for place in places[:most]]
    return [panels[start : start + across] for start in range(0, len(panels), across)]


def setup_name(plan: Plan, setup: Setup) -> str:
    if len(plan.rules) == 1:
        return setup.method.capitalize()
    rule = setup.rule.capitalize()
    return rule if len(plan.setups) == len(plan.rules) else f"{rule}, {setup.method}"


def point_name(plan: Plan, point: Point) -> str:
    by = f", by iteration {plan.iterations[point.iteration]:,}" if plan.along == "iteration" else ""
    count, levels = plan.patterns[point.patterns], plan.levels[point.levels]
    return f"P = {count}, K = {levels}, noise {plan.noise[point.noise]:g}{by}"


def results_name(results: Results) -> str:
    """One line that tells these results from others."""

    def span(values: tuple[float, ...]) -> str:
        return f"{values[0]:g}" + f" to {values[-1]:g}" * (len(values) > 1)

    plan = results.plan
    conditions = f"P {span(plan.patterns)}, K {span(plan.levels)}, noise {span(plan.noise)}"
    source = f"{'your' if results.own else 'random'} patterns, N {plan.neurons:,}"
    trials = f"{results.trials_done:,} trials, seed {plan.seed}"
    return f"{EXPERIMENTS[plan.experiment].label}: {conditions}; {source}; {trials}"


def preview(plan: Plan) -> str:
    """What running the plan will do."""
    tip = EXPERIMENTS[plan.experiment].tip
    return (
        f"Run stores {counted(plan.sets, 'set')} of patterns, "
        f"gives each {counted(plan.trials, 'noisy cue')}, and draws {tip[0].lower()}{tip[1:]}"
    )


def caption(results: Results, measure: str) -> str:
    """All that a reader of the figure needs to know of how it was made."""
    plan, sets = results.plan, results.tally.sets
    least, most = int(sets.min()), int(sets.max())
    done = f"{most or plan.sets:,}" if least == most else f"{least:,} to {most:,}"
    noun = "set" if done == "1" else "sets"
    source = f"random {noun}"
    if results.own:
        source = f"{noun} from {counted(len(results.own[0]), 'given pattern')}"
    facts = [f"N = {plan.neurons:,}", f"{done} {source} × {counted(plan.trials, 'trial')}"]
    if len(plan.rules) == 1:
        facts.append(f"{plan.rules[0].capitalize()} rule")
    elif len(plan.setups) == len(plan.rules):
        facts.append(" or ".join(dict.fromkeys(setup.method for setup in plan.setups)) + " recall")
    if plan.update != "sync":
        facts.append(f"neurons updated {UPDATES[plan.update].label.lower()}")
    if plan.escape is not None:
        facts.append(f"escape rate {plan.escape:g}" if plan.escape else "no escape")
    facts.append(f"at most {counted(plan.max_iterations, 'iteration')}")
    facts.append(f"seed\N{NO-BREAK SPACE}{plan.seed}")
    text = f"Success: {MEASURES[measure].label.lower()}. {', '.join(facts)}."
    sentences = [text, *cautions(plan)]
    if limit := _hebbian_limit(plan):
        where = "" if _in_reach(plan, limit) else ", beyond the axis"
        sentences.append(f"Hebbian limit for random patterns: 0.138·N ≈ {limit:,.0f}{where}.")
    if _banded(results).any():
        sentences.append("Bands are 95% intervals.")
    return " ".join(sentences)


def cautions(plan: Plan) -> list[str]:
    """Where the results could be taken for what they are not."""
    sentences = []
    if "projection" in plan.rules and plan.patterns[-1] >= plan.neurons:
        sentences.append("From P = N on, the projection rule can leave every state stable.")
    for setup in plan.setups:
        if setup.method not in plan.methods:
            sentences.append(
                f"No chosen method suits the {setup.rule.capitalize()} rule here, "
                f"so it runs {setup.method} recall."
            )
    return sentences


def _hebbian_limit(plan: Plan) -> float | None:
    applies = plan.along == "patterns" and "hebbian" in plan.rules and 2 in plan.levels
    return HEBBIAN_CAPACITY * plan.neurons if applies else None


def _in_reach(plan: Plan, limit: float) -> bool:
    return limit <= _MOST_STRETCH * plan.patterns[-1]


def _banded(results: Results) -> Mask:
    """The points whose intervals are drawn."""
    sets, own = results.tally.sets[..., None], len(results.own[0]) if results.own else 0
    all_own = np.reshape(results.plan.patterns, (-1, 1, 1, 1, 1)) == own
    banded: Mask = sets >= np.where(all_own, 1, _SETS_FOR_A_BAND)
    return banded


def _panel_grid(plan: Plan) -> dict[str, int]:
    """Along each of a point's axes, how many panels there are."""
    return dict(zip(Point._fields, (*plan.grid, 1), strict=True)) | {plan.along: 1, "setup": 1}


def _panel(results: Results, measure: str, corner: Point) -> Panel:
    plan = results.plan
    values: dict[str, Any] = {**vars(plan), "iteration": plan.iterations}
    words = {
        "patterns": f"P = {plan.patterns[corner.patterns]}",
        "levels": f"K = {plan.levels[corner.levels]}",
        "noise": "no noise" if measure == "stable" else f"noise {plan.noise[corner.noise]:g}",
    }
    line: dict[str, Any] = {plan.along: slice(None)}
    shares, banded = results.shares(measure), _banded(results)
    parts = shares.share, *(np.where(banded, end, np.nan) for end in (shares.low, shares.high))
    curves = tuple(
        Shares(*(part[corner._replace(setup=setup, **line)] for part in parts))
        for setup in range(len(plan.setups))
    )
    limit = _hebbian_limit(plan) if plan.levels[corner.levels] == 2 else None
    return Panel(
        title=", ".join(text for axis, text in words.items() if axis != plan.along),
        measure=measure,
        along=plan.along,
        corner=corner,
        x=np.array(values[plan.along], float),
        curves=curves,
        capacity=limit if limit and _in_reach(plan, limit) else None,
    )
