import numpy as np
import pytest

from hopfield_gui.ui.app import settle
from tests.ui.driving import RIGHT, click, click_row, press, stroke
from tests.ui.pairs.looking import cell_inked_by, click_cell, expected_output, stacks


def test_the_empty_pad_shows_the_biases(pairs):
    assert not pairs.document.cue[1].any()
    assert np.array_equal(pairs.pad.linear.values.ravel(), pairs.session.run.memory.bias)
    assert "only the biases" in pairs.pad.sentence.text()


def test_clicks_go_from_ink_to_paper_to_unknown_one_undo_step_each(pairs, window):
    cell, seen = cell_inked_by(pairs.document, 2), []
    for _ in range(3):
        click_cell(pairs.pad.canvas, cell)
        cells, known = pairs.document.cue
        seen.append((cells[cell], known.sum(), pairs.pad.sentence.text()))
        assert np.array_equal(pairs.pad.linear.values, expected_output(pairs.document))
    assert [state[:2] for state in seen] == [(1, 1), (0, 1), (0, 0)]
    assert seen[0][2].startswith("Recalled the target of C")
    assert seen[1][2].startswith("The cue fits A and B")
    for _ in range(3):
        press(window, "Ctrl+Z")
    assert pairs.store.undo_name is None


def test_the_pad_works_by_keys_drags_and_the_right_button(pairs, window):
    pairs.pad.canvas.setFocus()
    press(window, "Return")
    press(window, "Return")
    stroke(pairs.pad.canvas, (0, 0), (0, 3))
    click_cell(pairs.pad.canvas, (0, 0), button=RIGHT)
    cells, known = pairs.document.cue
    assert np.argwhere(cells).tolist() == [[0, 1], [0, 2], [0, 3]]
    assert np.argwhere(known & (cells == 0)).tolist() == [[0, 0], [4, 3]]


def test_the_buttons_load_the_chosen_input_without_retraining(pairs, window):
    run, inputs, tried = pairs.session.run, stacks(pairs.document)[0], set()
    click_row(pairs.gallery, 2)
    own = inputs[2] & (inputs.sum(axis=0) == 1)
    for _ in range(own.sum()):
        click(pairs.pad.one_cell_button)
        tried.add(int(pairs.document.cue[0].argmax()))
    assert tried == set(np.flatnonzero(own))
    click(pairs.pad.whole_button)
    assert np.array_equal(pairs.document.cue[0], inputs[2]) and pairs.document.cue[1].all()
    click(pairs.pad.clear_button)
    settle(window)
    assert not pairs.document.cue[1].any() and pairs.session.run is run


def test_a_new_name_is_shown_as_text(pairs, window):
    run = pairs.session.run
    pairs.gallery.model.setData(pairs.gallery.model.index(0), "<b>x")
    click(pairs.pad.one_cell_button)
    settle(window)
    assert "target of <b>x," in pairs.pad.sentence.text() and pairs.session.run is run


@pytest.mark.parametrize(
    ("options", "caption", "factor"),
    [
        ({}, "Linear (y)", 1),
        ({"rate": 0.001, "order": 0}, "y × 10,000", 1e4),
        ({"error": "linear"}, "y × 1,000", 1e3),
        ({"rule": "least_squares"}, "y × 1,000", 1e3),
        ({"error": "linear", "rate": 1000}, "y ÷ 1e7", 1e-7),
    ],
)
def test_linear_values_of_any_size_are_short_enough_to_show(pairs, options, caption, factor):
    pairs.edit(lambda document: document.with_options(**options), "Options")
    settle(pairs.window())
    texts = pairs.pad.linear.view._layers.texts
    assert pairs.pad.linear.caption.text() == caption and max(map(len, texts.flat)) <= 5
    written = np.char.replace(texts, "−", "-").astype(float)
    assert written == pytest.approx(factor * expected_output(pairs.document), rel=0.05, abs=0.005)
