"""What edits keep true of a document, and so what a file must be checked for."""

from functools import singledispatch

import numpy as np

from hopfield_gui.document.experiments import ExperimentsDocument, OwnSet
from hopfield_gui.document.pairs import Pad
from hopfield_gui.document.patterns import PatternSet, Picture
from hopfield_gui.document.recall import MOST_RUNNERS, RecallDocument, Setup
from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.results import Results
from hopfield_gui.files.colour_maps import COLOUR_MAPS
from hopfield_gui.memory.arrays import States
from hopfield_gui.memory.checks import choice, whole_number
from hopfield_gui.memory.limits import check_levels, check_size
from hopfield_gui.memory.options import METHODS, RULES, UPDATES, RecallOptions
from hopfield_gui.memory.pairs import PairOptions

_MOST_IN_A_BOX = 2**31 - 1
"""The window's number boxes hold no more."""


@singledispatch
def check_record(record: object) -> None:
    """Raise `ValueError` if it is unsound. Its parts are checked already, as are its own rules."""


def _check_stack(states: States, levels: int) -> None:
    check_levels(levels)
    if states.ndim != 3 or not states.size:
        raise ValueError("cells must come in rows and columns")
    check_size(len(states), states.shape[1:])
    if states.max() >= levels:
        raise ValueError(f"a cell is {states.max()}, but there are only {levels} levels")


@check_record.register
def _picture(picture: Picture) -> None:
    _check_stack(picture.cells[None], picture.levels)


@check_record.register
def _pattern_set(patterns: PatternSet) -> None:
    for side in patterns.shape:
        whole_number(side, "a side of the grid", 1)
    for pattern in patterns.items:
        whole_number(pattern.id, "an id", 0, _MOST_IN_A_BOX // 2)
    if len(patterns.positions) < len(patterns.items):
        raise ValueError("two patterns have the same id")


@check_record.register
def _setup(setup: Setup) -> None:
    choice(setup.rule, "rule", RULES)
    choice(setup.update, "update", UPDATES)
    if setup.method is not None:
        choice(setup.method, "method", METHODS)


@check_record.register
def _recall_options(options: RecallOptions) -> None:
    whole_number(options.max_iterations or 0, "max_iterations", most=_MOST_IN_A_BOX)


@check_record.register
def _recall(document: RecallDocument) -> None:
    choice(document.rule, "rule", RULES)
    choice(document.colour_map, "colour_map", COLOUR_MAPS)
    if len(document.setups) > MOST_RUNNERS:
        raise ValueError(f"a race has at most {MOST_RUNNERS} runners")
    if document.cue.source not in (None, *document.patterns.positions):
        raise ValueError("the cue comes from a pattern that is not there")


@check_record.register
def _pad(pad: Pad) -> None:
    if any(marks.levels != 2 for marks in (pad.ink, pad.paper) if marks):
        raise ValueError("the test pad has two levels")


@check_record.register
def _pair_options(options: PairOptions) -> None:
    for name in ("order", "max_epochs"):
        whole_number(getattr(options, name), name, most=_MOST_IN_A_BOX)


@check_record.register
def _plan(plan: Plan) -> None:
    plan.check_size()
    whole_number(plan.max_iterations, "max_iterations", most=_MOST_IN_A_BOX)


@check_record.register
def _own_set(own: OwnSet) -> None:
    _check_stack(own.states, own.levels)
    if len(own.names) != len(own.states):
        raise ValueError("each pattern needs one name")


@check_record.register
def _results(results: Results) -> None:
    plan, tally = results.plan, results.tally
    for states, levels in zip(results.own, plan.levels, strict=False):
        _check_stack(states, levels)
    counts = (tally.sets, tally.successes, tally.squares)
    if any(array.dtype != np.int64 for array in vars(tally).values()):
        raise ValueError("the counts must be arrays of int64")
    most = tally.sets[..., None, None] * max(plan.trials, plan.patterns[-1])
    too_many = tally.sets.max() > plan.sets or (tally.successes > most).any()
    if too_many or min(array.min() for array in counts) < 0:
        raise ValueError("the counts do not fit the number of trials")


@check_record.register
def _experiments(document: ExperimentsDocument) -> None:
    own, plan = document.own, document.plan
    if own and (plan.levels, plan.neurons) != ((own.levels,), own.states[0].size):
        raise ValueError("the plan does not fit its patterns")
