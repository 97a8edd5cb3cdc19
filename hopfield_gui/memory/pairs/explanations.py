"""Why a set of pairs cannot be learnt, or cannot be recalled from one cell."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hopfield_gui.memory.pairs.memory import MemoryState
from hopfield_gui.memory.pairs.options import PairOptions
from hopfield_gui.memory.pairs.pair_set import PairSet, pair_names
from hopfield_gui.memory.pairs.readouts import wrong_pairs
from hopfield_gui.memory.pairs.rules import RULES, least_squares
from hopfield_gui.memory.pairs.trainer import STABLE_RATE
from hopfield_gui.memory.wording import counted, listed


@dataclass(frozen=True)
class Problem:
    kind: Literal["contradiction", "no_own_cell", "not_converged", "diverged"]
    pairs: tuple[int, ...]
    """The pairs concerned."""
    message: str


def explain_pairs(pairs: PairSet, names: Sequence[str] | None = None) -> tuple[Problem, ...]:
    """What can be seen before training, contradictions first."""
    names = pair_names(names, len(pairs))
    problems = [
        Problem(
            "contradiction",
            equal,
            f"{_named(equal, names)} have the same input but different targets, so no memory "
            "can tell which is meant. Change an input or remove a pair.",
        )
        for equal in pairs.contradictions
    ]
    has_own = pairs.inputs.members[pairs.inputs.orders == 1].any(axis=0)
    if lacking := tuple(np.flatnonzero(~has_own).tolist()):
        has, its, them = ("has", "its", "it") if len(lacking) == 1 else ("have", "their", "them")
        message = (
            f"{_named(lacking, names)} {has} no cell of {its} own, so no one inked cell can "
            f"name {them}. Add ink where no other input has any."
        )
        problems.append(Problem("no_own_cell", lacking, message))
    return tuple(problems)


def explain_training(memory: MemoryState, names: Sequence[str] | None = None) -> Problem | None:
    """Why training stopped without learning every pair; None if it did, or has not stopped."""
    if memory.stop in (None, "converged"):
        return None
    names = pair_names(names, len(memory.pairs))
    wrong, options = memory.wrong_pairs, memory.options
    if memory.stop == "diverged":
        message = (
            f"Training diverged: with the linear error, a learning rate of {options.rate:g} "
            "overshoots by more than the error it corrects, so the error grows without end. "
            f"Use a rate below {STABLE_RATE:g}, or the thresholded error."
        )
        return Problem("diverged", wrong, message)
    when = (
        f"After {counted(memory.epochs, 'epoch')}"
        if memory.stop == "limit"
        else f"Under the rule “{RULES[options.rule].label}”"
    )
    verb = "does not give its target" if len(wrong) == 1 else "do not give their targets"
    message = f"{when}, {_named(wrong, names)} {verb}. {_cause(memory, names)}"
    return Problem("not_converged", wrong, message)


def _cause(memory: MemoryState, names: Sequence[str]) -> str:
    options = memory.options
    if equal := memory.pairs.contradictions:
        return f"{_named(equal[0], names)} have the same input but different targets."
    if wrong_pairs(least_squares(memory.pairs)):
        return (
            "Some inputs are sums and differences of others while their targets are not, so one "
            "layer may be unable to learn them all. Give each input a cell of its own, or use "
            "the dense rule."
        )
    if memory.stop == "inexact":
        return "The inputs are alike enough to disturb one another. Least squares learns them all."
    remedies = ["train for more epochs"]
    if options.order:
        # The terms are added in every epoch, so they can outgrow the corrections for good.
        place = 0 if memory.epochs >= PairOptions.max_epochs else 1
        remedies.insert(place, "lower the rates of the added terms")
    if options.error == "linear":
        remedies.append("use the thresholded error")
    return f"One layer can learn these pairs: {', or '.join(remedies)}."


def _named(indices: Sequence[int], names: Sequence[str]) -> str:
    return listed([names[index] for index in indices])
