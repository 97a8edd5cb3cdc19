"""The rules and the kinds of error, as tables from which menus and help are made."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from hopfield_gui.memory.pairs.pair_set import PairSet
from hopfield_gui.memory.pairs.readouts import Layer, Nearest, Readout


def hebbian(pairs: PairSet) -> Layer:
    return Layer(pairs, pairs.wanted)


def least_squares(pairs: PairSet) -> Layer:
    """The smallest weights and biases with the least squared error."""
    return Layer(pairs, np.linalg.pinv(pairs.gram, rcond=1e-12, hermitian=True) @ pairs.wanted)


@dataclass(frozen=True)
class Choice:
    label: str
    tip: str


@dataclass(frozen=True)
class PairRule(Choice):
    solve: Callable[[PairSet], Readout] | None = None
    """None for the rule that is trained; the others need no order, error or rates."""

    @property
    def trained(self) -> bool:
        return self.solve is None


RULES: Mapping[str, PairRule] = {
    "differentiation": PairRule(
        "Differentiation",
        "The delta rule corrects each pair's error in turn. Added terms tie the cells that only "
        "one or two inputs ink to those inputs' targets, so that a cell or two can recall a pair.",
    ),
    "hebbian": PairRule(
        "Hebbian",
        "Adds each target times its input once and never looks at the error, so inputs that are "
        "alike disturb one another.",
        hebbian,
    ),
    "least_squares": PairRule(
        "Least squares",
        "Solves for the smallest weights that bring whole inputs closest to their targets. "
        "It gives no thought to cues with few known cells.",
        least_squares,
    ),
    "dense": PairRule(
        "Dense",
        "Has no weights: it compares the cue with every stored input and answers with the target "
        "of the closest. It recalls every cue that fits just one input.",
        Nearest,
    ),
}

ERRORS: Mapping[str, Choice] = {
    "thresholded": Choice(
        "Thresholded",
        "The target minus the sign of the output. A cell on the right side of zero has no error, "
        "so the delta rule leaves the added terms alone.",
    ),
    "linear": Choice(
        "Linear",
        "The target minus the output itself. The delta rule keeps working against the added "
        "terms, and a learning rate above 2 makes it diverge.",
    ),
}
