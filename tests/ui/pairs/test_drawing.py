from dataclasses import replace

import numpy as np
from PySide6.QtTest import QTest

from hopfield_gui.ui.app import settle
from tests.ui.driving import LEFT, RIGHT, click, click_row, enter, open_example, pick, press, stroke
from tests.ui.pairs.looking import cell_inked_by, click_cell, expected_output, point_at, stacks
from tests.ui.places import cell_centre


def test_the_overlay_counts_each_inputs_cells(pairs, window):
    inputs = stacks(pairs.document)[0]
    total = inputs.sum(axis=0)
    for position, ink in enumerate(inputs):
        click_row(pairs.gallery, position)
        settle(window)
        assert np.array_equal(pairs.pair.input.accumulation, total)
        assert [key.name for key in pairs.pair.legend.keys] == [
            f"first order: {ink[total == 1].sum()}",
            f"second order: {ink[total == 2].sum()}",
        ]
    pick(pairs.pair.overlay, "none")
    assert pairs.pair.input.accumulation is None


def test_the_overlay_changes_before_the_stroke_ends(pairs):
    canvas, cell = pairs.pair.input, cell_inked_by(pairs.document, 1)
    QTest.mousePress(canvas, LEFT, pos=cell_centre(canvas, *cell))
    assert pairs.pair.hint.text() != "only B has ink here"
    assert canvas.accumulation[cell] == 2 and pairs.store.undo_name is None
    QTest.mouseRelease(canvas, LEFT, pos=cell_centre(canvas, *cell))
    assert canvas.accumulation[cell] == 2 and pairs.store.undo_name == "Brush"


def test_pointing_says_whose_cell_it_is(pairs):
    point_at(pairs.pair.input, cell_inked_by(pairs.document, 0))
    assert pairs.pair.hint.text() == "only A has ink here"
    point_at(pairs.pad.canvas, cell_inked_by(pairs.document, 0, 1))
    assert pairs.pad.hint.text() == "A and B only"


def test_a_stroke_retrains_and_undo_shows_the_pair_it_was_on(pairs, window):
    before = pairs.pad.linear.values
    stroke(pairs.pair.target, (1, 1), (3, 1))
    assert pairs.pad.linear.values is None and not pairs.curves()
    click_row(pairs.gallery, 2)
    settle(window)
    assert np.array_equal(pairs.pad.linear.values, expected_output(pairs.document))
    assert not np.array_equal(pairs.pad.linear.values, before)
    press(window, "Ctrl+Z")
    settle(window)
    assert pairs.pair.title.text() == "Draw the pair: A"
    assert np.array_equal(pairs.pad.linear.values, before)


def test_a_newcomer_draws_two_pairs_and_recalls_one(pairs, window):
    click(pairs.draw_button)
    assert "Nothing is stored" in pairs.status.text() and not pairs.timeline.isEnabled()
    QTest.keyClicks(window.focusWidget(), "T")
    stroke(pairs.pair.target, (0, 0), (4, 4))
    click(pairs.gallery.new_button)
    QTest.keyClicks(window.focusWidget(), "O")
    stroke(pairs.pair.target, (0, 4), (4, 0))
    settle(window)
    click(pairs.pad.one_cell_button)
    settle(window)
    assert pairs.document.names == ("T", "O")
    assert pairs.pad.sentence.text().startswith("Recalled the target of O")


def test_each_side_has_a_grid_of_its_own(pairs, window):
    click_cell(pairs.pad.picture.view, (4, 2))
    enter(pairs.settings.target_grid.rows, 2)
    enter(pairs.settings.input_grid.columns, 12)
    settle(window)
    assert pairs.pad.linear.values.shape == (2, 3)
    assert pairs.pair.input.accumulation.shape == (9, 12)
    enter(pairs.settings.input_grid.columns, 64)
    settle(window)
    assert pairs.pair.hint.text().startswith("Point at a cell")


def test_deleting_every_pair_and_undoing_it(pairs, window):
    start = pairs.document
    for _ in range(3):
        click(pairs.gallery.delete_button)
    settle(window)
    assert not pairs.pad.one_cell_button.isEnabled() and not pairs.more_button.isEnabled()
    click_cell(pairs.pad.canvas, (0, 0))
    assert pairs.pad.linear.values is None
    for _ in range(4):
        press(window, "Ctrl+Z")
    settle(window)
    assert pairs.document == start
    assert np.array_equal(pairs.pad.linear.values, expected_output(start))


def test_a_pair_that_is_left_out_is_not_counted(pairs, window):
    pairs.gallery.list.setFocus()
    press(window, "Ctrl+L")
    settle(window)
    assert np.array_equal(pairs.pair.input.accumulation, stacks(pairs.document)[0].sum(axis=0))
    assert pairs.pair.input.own_cells == 0 and not pairs.pad.one_cell_button.isEnabled()
    assert pairs.pair.hint.text().startswith("Left out of training")


def test_the_hint_says_why_there_is_no_one_cell_to_try(pairs):
    open_example(pairs, "Faces")
    assert not pairs.pad.one_cell_button.isEnabled()
    assert pairs.pair.hint.text() == "No cell is this input's alone."


def test_every_pair_can_be_reached_while_the_list_is_off_stage(pairs, window):
    pairs.present(pairs.first_on_stage)
    click(pairs.pair.next_button)
    seen = [pairs.pair.title.text()]
    for keys in ("Alt+Right", "Alt+Right", "Alt+Left"):
        press(window, keys)
        seen.append(pairs.pair.title.text())
    assert seen == ["B", "C", "A", "C"]
    pairs.present(None)
    assert pairs.pair.title.text() == "Draw the pair: C" and pairs.pair.next_button.isHidden()


def test_equal_inputs_with_different_targets_are_named(pairs, window):
    pairs.edit(lambda document: document.with_options(max_epochs=5), "Shorten")
    click(pairs.gallery.duplicate_button)
    click_cell(pairs.pair.target, (0, 1), button=RIGHT)
    press(window, "Home")
    settle(window)
    assert "A and A copy 1 have the same input but different targets" in pairs.status.text()


def test_random_targets_are_not_copies_of_their_inputs(window):
    workspace = window.go_to("Pairs")
    workspace.edit(lambda d: replace(d, targets=replace(d.targets, shape=d.inputs.shape)), "Grid")
    workspace.gallery.add_random(1)
    document = workspace.document
    newest = [side.items[-1].picture.cells for side in (document.inputs, document.targets)]
    assert (newest[0] != newest[1]).any()
