import numpy as np
import pytest

from hopfield_gui import HopfieldNetwork
from hopfield_gui.document.verdicts import describe_run
from hopfield_gui.memory.history import History
from hopfield_gui.memory.options import RecallOptions

NAMES = ["cat", "rocket"]
PATTERNS = np.random.default_rng(1).integers(8, size=(2, 60))


def sentence(network, cue, until=None, **options):
    history = History(network, cue, options=RecallOptions(method="fast", **options), target=0)
    list(history.extend(until))
    return describe_run(history.snapshot(), NAMES)


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        (PATTERNS[0], "Recalled cat exactly, in 1 iteration"),
        (PATTERNS[1], "Wrong memory: reached rocket from cat"),
        ((PATTERNS[0] + 3) % 8, "Reached cat turned by 3 states"),
        ((PATTERNS[1] + 7) % 8, "Wrong memory: from cat, reached rocket turned by −1 state"),
    ],
)
def test_a_settled_run_is_judged_against_its_source(cue, expected):
    assert sentence(HopfieldNetwork(PATTERNS, 8), cue) == expected


def test_at_two_levels_a_turn_is_the_inverse():
    patterns = PATTERNS % 2
    assert sentence(HopfieldNetwork(patterns), 1 - patterns[0]) == "Reached the inverse of cat"


def test_a_cycle_says_how_far_off_it_is():
    network = HopfieldNetwork([[1, 0]], rule="hebbian")
    assert sentence(network, [1, 1]) == "Stuck in a 2-cycle, 1 cell from cat"


def test_neither_the_limit_nor_a_halt_is_called_convergence():
    network, cue = HopfieldNetwork(PATTERNS, 8), np.r_[PATTERNS[0, :-1], PATTERNS[0, -1] ^ 4]
    limited = "Stopped at the limit of 1 iteration without settling, equal to cat"
    assert sentence(network, cue, max_iterations=1) == limited
    assert sentence(network, cue, until=1) == "Still going after 1 iteration, equal to cat"


def test_a_full_network_says_that_nothing_is_recalled():
    assert sentence(HopfieldNetwork([[1, 1], [1, 0]]), [1, 1]).startswith("Nothing is recalled")


def test_soft_recall_says_when_it_gives_up():
    generator = np.random.default_rng(1)
    patterns, cue = generator.integers(32, size=(60, 100)), generator.integers(32, size=100)
    history = History(HopfieldNetwork(patterns, 32), cue, target=0)
    list(history.extend())
    assert describe_run(history.snapshot(), ["cat"] * 60).startswith("Gave up after 151 iterations")
