import numpy as np
import pytest

from hopfield_gui.memory.pairs import RULES, PairMemory
from hopfield_gui.ui.app import settle
from tests.ui.driving import click, enter, open_example, pick, press, slide
from tests.ui.pairs.looking import click_cell, expected_output, open_tab, stacks


def test_it_opens_trained_and_space_replays_from_zero(pairs, window, qtbot):
    assert pairs.status.text().startswith("After 1 epoch, every pair is right.")
    pairs.playback.speed = "60"
    press(window, "Space")
    assert pairs.playback.playing and pairs.playback.position == 0
    qtbot.waitUntil(lambda: pairs.playback.at_end)
    assert pairs.timeline.where.text() == "Presentation 3 of 3"


def test_stepping_shows_each_presentation_and_the_pad_follows(pairs, window):
    shown, targets = pairs.training.presentation, stacks(pairs.document)[1]
    press(window, "Home")
    settle(window)
    assert not pairs.pad.linear.values.any() and "undecided" in pairs.pad.sentence.text()
    press(window, ".")
    click_cell(pairs.pad.picture.view, (0, 1))
    assert shown.title.text() == "Epoch 1: A"
    assert np.array_equal(shown.error.values, 2.0 * targets[0] - 1)
    inputs = stacks(pairs.document)[0]
    # Cell (0, 1) is ink in both A's and B's targets, so each order adds its number of targets.
    terms = inputs[0] * inputs.sum(axis=0) * (inputs.sum(axis=0) < 3)
    assert np.array_equal(shown.added.values, 2.0 * inputs[0] - 1 + terms)
    slide(pairs.timeline.slider, 0.3, 0.7)
    settle(window)
    assert shown.title.text() == "Epoch 1: B"


def test_more_epochs_go_on_past_convergence(pairs, window):
    enter(pairs.more_epochs, 4)
    for _ in range(2):
        click(pairs.more_button)
    settle(window)
    assert pairs.status.text().startswith("After 9 epochs") and pairs.playback.at_end
    curves = pairs.curves()
    assert curves["presentation"].tolist() == list(range(28))
    assert curves["squared_error"][0] == 3 * 15 and curves["one_cell_share"][3] == 1


def test_a_training_that_never_ends_can_be_paused_and_continued(pairs, window, qtbot):
    pairs.edit(
        lambda d: (
            d.with_each(lambda s: s.duplicating(1))
            .with_drawing("targets", 4, np.ones((5, 3), np.uint8))
            .with_options(max_epochs=100_000)
        ),
        "Contradict",
    )
    for key in ("Space", "End"):
        reached = pairs.playback.position
        qtbot.waitUntil(lambda reached=reached: pairs.playback.position > reached)
        assert pairs.timeline.run_button.text() == "Pause"
        press(window, "Space")
        settle(window)
        assert not pairs.playback.playing and not pairs.playback.finished
        press(window, "End" if key == "Space" else "Home")
    assert pairs.playback.position == 0


def test_every_rule_and_rate_reaches_the_pad(pairs, window):
    click(pairs.pad.one_cell_button)
    enter(pairs.settings.rates["first_rate"], 2.5)
    enter(pairs.settings.order, 1)
    assert (pairs.document.options.first_rate, pairs.document.options.order) == (2.5, 1)
    assert not pairs.settings.rates["second_rate"].isEnabled()
    for name, rule in RULES.items():
        pick(pairs.settings.rule, name)
        settle(window)
        assert pairs.pad.linear.values == pytest.approx(expected_output(pairs.document))
        assert pairs.more_button.isEnabled() == pairs.settings.order.isEnabled() == rule.trained
        axis = pairs.training.error.item.getAxis("bottom").labelText
        assert pairs.timeline.where.text().startswith(axis)


def test_divergence_is_explained(pairs, window):
    pairs.edit(lambda document: document.with_options(error="linear"), "Linear error")
    enter(pairs.settings.rates["rate"], 50)
    settle(window)
    assert pairs.status.text().startswith("Training diverged")
    assert pairs.settings.more.text() == "Linear error" and not pairs.more_button.isEnabled()


def test_a_contradiction_does_not_hide_divergence(pairs, window):
    pairs.edit(
        lambda d: (
            d.with_each(lambda s: s.duplicating(1))
            .with_drawing("targets", 4, np.ones((5, 3), np.uint8))
            .with_options(error="linear", rate=50, max_epochs=30)
        ),
        "Contradict",
    )
    open_tab(pairs, "Compare")
    assert pairs.status.text().startswith("Training diverged")
    assert pairs.comparison.model.index(0, 1).data() == "diverged"
    assert pairs.settings.more.text() == "More: 2 changed"


def test_the_weights_of_the_picked_cell_are_split_by_order(pairs, window):
    open_example(pairs, "Faces")
    enter(pairs.settings.order, 6)
    open_tab(pairs, "Weights")
    click_cell(pairs.weights.picker.view, (1, 3))
    memory = PairMemory(*stacks(pairs.document), order=6)
    parts = [tile for tile in pairs.weights.parts if tile.isVisible()]
    assert [tile.caption.text() for tile in parts[:3]] == [
        "Delta part",
        "First order",
        "Second order",
    ]
    assert np.array_equal(pairs.weights.total.values.ravel(), memory.weights[8])
    assert np.array_equal(sum(tile.values for tile in parts), pairs.weights.total.values)
    pick(pairs.settings.rule, "dense")
    settle(window)
    assert pairs.weights.total.values is None and not pairs.weights.picker.isVisible()
    pick(pairs.settings.rule, "hebbian")
    settle(window)
    assert pairs.weights.picker.isVisible() and pairs.weights.total.caption.isVisible()
