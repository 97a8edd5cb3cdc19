import numpy as np
import pytest

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.ui.theme import DARK, LIGHT, apply_theme
from hopfield_gui.ui.wheel.arrows import ITSELF
from hopfield_gui.ui.wheel.inspector import Inspector
from tests.ui.wheel.samples import painted_in, reading_of

LABELS = {"fast": "Fast", "conventional": "Conventional"}


@pytest.fixture
def inspector(qtbot):
    made = Inspector()
    qtbot.addWidget(made)
    made.resize(330, 165)
    made.show()
    return made


def show(inspector, reading, levels=4, target=1):
    inspector.show_reading(reading, levels, state_colours(levels), (3, 5), target, LABELS)
    inspector.repaint()
    return inspector.accessibleDescription().splitlines()


def test_it_gives_the_numbers_and_judges_each_method(inspector):
    assert show(inspector, reading_of(0.3j, 0.4, neuron=7)) == [
        "Row 2, column 3: state 0, target 1",
        "Ĩ: 0.300 at 90.0°",
        "wⱼⱼxⱼ: 0.400 at 0.0°",
        "I: 0.500 at 36.9°",
        "wⱼⱼxⱼ moves the input from state 1 to 0.",
        "Fast picks 1 right",
        "Conventional picks 0 wrong",
    ]


def test_without_a_target_nothing_is_judged(inspector):
    assert show(inspector, reading_of(1j, 0.1), target=None)[-1] == "Conventional picks 0"


@pytest.mark.parametrize(
    ("reading", "levels", "effect"),
    [
        (reading_of(1j, 0.01), 4, "wⱼⱼxⱼ turns it 0.57°, within state 1."),
        (reading_of(1j, 1e-5), 256, "wⱼⱼxⱼ turns it < 0.01°, within state 64."),
        (reading_of(-0.5, 0.1), 2, "With or without wⱼⱼxⱼ, the state is 1."),
        (reading_of(0j, 1), 4, "With or without wⱼⱼxⱼ, the state is 0."),
        (reading_of(0j, 0j), 4, "This neuron has no self-connection."),
        (reading_of(1j, 0j, state=None), 4, "An unknown cell gives itself no input."),
    ],
)
def test_it_says_what_the_self_connection_does(inspector, reading, levels, effect):
    assert effect in show(inspector, reading, levels)


def test_a_tiny_self_connection_is_magnified(inspector):
    show(inspector, reading_of(1j, 1e-5))
    assert np.ptp(np.nonzero(painted_in(inspector, ITSELF.colour)[:, 250:])[1]) > 20


@pytest.mark.parametrize("levels", [2, 16, 256])
def test_the_belief_has_its_bar_at_the_likely_state(inspector, levels):
    middles = []
    for state in (0, levels - 1):
        show(inspector, reading_of(1j, 0.1, belief=np.eye(levels)[state]), levels, target=None)
        middles.append(np.nonzero(painted_in(inspector, LIGHT.accent))[1].mean())
    assert middles[1] - middles[0] > 40


def test_clearing_asks_for_a_click_and_nothing_changes_its_size(qapp, inspector):
    hint = inspector.sizeHint()
    show(inspector, reading_of(1j, 0.1))
    assert inspector.sizeHint() == hint
    assert show(inspector, None)[0].startswith("Click a cell")
    apply_theme(qapp, DARK)
    assert painted_in(inspector, DARK.panel)[0, 0]
