import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QInputDialog, QLineEdit

from hopfield_gui.ui import scratch
from hopfield_gui.ui.app import settle
from tests.ui.driving import (
    LEFT,
    click,
    click_row,
    enter,
    open_example,
    pick,
    press,
    run_to_end,
    slide,
    stroke,
)

LETTERS = {
    "L": [[(2, 4), (13, 4), (13, 11)]],
    "T": [[(2, 3), (2, 12)], [(2, 8), (13, 8)]],
    "H": [[(2, 4), (13, 4)], [(2, 11), (13, 11)], [(7, 4), (7, 11)]],
}


def names(recall):
    return [pattern.name for pattern in recall.document.patterns.items]


def draw_letters(recall):
    click(recall.draw_button)
    for number, strokes in enumerate(LETTERS.values()):
        if number:
            click(recall.gallery.new_button)
        for cells in strokes:
            stroke(recall.cue.canvas, *cells)


def test_draw_three_letters_add_noise_and_press_space(qtbot, window, recall):
    draw_letters(recall)
    patterns = recall.document.patterns
    assert (patterns.shape, patterns.levels, len(patterns.stored)) == ((16, 16), 2, 3)
    slide(recall.cue.sliders["noise"], 0, 0.3)
    assert recall.cue.title.text() == "Damage the cue"
    pick(recall.timeline.speed, "60")
    press(window, "Space")
    qtbot.waitUntil(lambda: recall.verdict.sentence.text().startswith("Recalled pattern 3 exactly"))
    assert recall.session.runs[0].wrong[0] > 20


def test_a_new_pattern_is_stored_once_it_is_drawn_on(window, recall):
    click(recall.draw_button)
    assert recall.verdict.sentence.text() == "Nothing is stored yet"
    assert not recall.timeline.isEnabled()
    QTest.keyClicks(window.focusWidget(), "A")
    click(recall.gallery.new_button)
    settle(window)
    assert len(recall.session.runs[0].network.patterns) == 1
    QTest.keyClicks(window.focusWidget(), "B")
    settle(window)
    assert len(recall.session.runs[0].network.patterns) == 2
    assert names(recall) == ["A", "B"]


def test_the_two_modes_say_what_they_change(window, recall):
    stored = recall.document.patterns
    stroke(recall.cue.canvas, (5, 5), (5, 90))
    assert recall.document.patterns is stored and recall.document.cue.drawn
    click(recall.cue.mode_button)
    assert recall.cue.title.text() == "Edit memory: cat"
    assert recall.cue.property("role") == "editing"
    stroke(recall.cue.canvas, (9, 5), (9, 90))
    assert (recall.document.source.picture.cells[9, 6:90] == 31).all()
    click_row(recall.gallery, 1)
    assert recall.cue.title.text() == "Damage the cue"
    assert recall.document.source.name == "rocket" and recall.document.cue.drawn is None


def test_noise_never_overwrites_the_drawn_cue_and_a_drag_is_one_step(window, recall):
    open_example(recall, "Digits")
    slide(recall.cue.sliders["noise"], 0.4, 0)
    stroke(recall.cue.canvas, (0, 0), (0, 15))
    drawn = recall.document.damaged_cue[0]
    slide(recall.cue.sliders["noise"], 0, 0.2, 0.5, 0.9)
    assert not np.array_equal(recall.document.damaged_cue[0], drawn)
    press(window, "Ctrl+Z")
    assert recall.cue.sliders["noise"].value() == 0
    assert np.array_equal(recall.document.damaged_cue[0], drawn) and drawn[0].all()


@pytest.mark.parametrize("kind", ["jitter", "block", "hidden"])
def test_each_other_kind_of_damage_is_recalled_from(window, recall, kind):
    slide(recall.cue.sliders["noise"], 0)
    recall.cue.sliders[kind].setValue(8)
    assert recall.cue.more.text() == "1 more"
    run_to_end(window)
    assert recall.session.runs[0].wrong[0] > 1000
    assert recall.verdict.sentence.text().startswith("Recalled cat exactly")


def test_gallery_edits_and_undoing_them_all(window, recall):
    start, gallery = recall.document, recall.gallery
    click_row(gallery, 1)
    click(gallery.duplicate_button)
    assert names(recall)[1:3] == ["rocket", "rocket copy 1"]
    gallery.list.setFocus()
    press(window, "F2")
    editor = gallery.list.findChild(QLineEdit)
    QTest.keyClicks(editor, "<b>x y")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    settle(window)
    gallery.list.setFocus()
    press(window, "Ctrl+Up")
    assert names(recall)[:3] == ["cat", "<b>x y", "rocket"]
    assert "&lt;b&gt;x y" in gallery.model.index(1).data(Qt.ItemDataRole.ToolTipRole)
    press(window, "Ctrl+L")
    assert len(recall.document.patterns.stored) == 7
    click(gallery.delete_button)
    assert recall.document.source.name == "rocket"
    gallery.menu.actions()[-1].trigger()
    gallery.findChild(QInputDialog).accept()
    assert names(recall)[7:] == [f"random {number}" for number in range(1, 6)]
    end = recall.document
    while window.undo_button.isEnabled():
        click(window.undo_button)
    assert recall.document is start
    while window.redo_button.isEnabled():
        click(window.redo_button)
    assert recall.document is end


def test_a_cue_from_a_pattern_that_is_left_out_is_never_a_success(window, recall):
    open_example(recall, "Digits")
    recall.gallery.list.setFocus()
    press(window, "Ctrl+L")
    run_to_end(window)
    assert recall.verdict.sentence.text().startswith("4 is not stored.")
    assert recall.verdict.sentence.property("role") == "wrong"


def test_raising_the_levels_of_two_tone_drawings_offers_two_again(window, recall):
    enter(recall.settings.levels, 64)
    assert not window.notices.isVisible()
    open_example(recall, "Digits")
    enter(recall.settings.levels, 64)
    assert "recall badly" in window.notices.text.text()
    settle(window)
    click(window.notices.offer_button)
    assert recall.settings.levels.value() == recall.document.patterns.levels == 2
    assert not window.notices.isVisible()


def test_a_grid_past_the_limit_is_refused_and_the_box_goes_back(window, recall):
    open_example(recall, "random")
    recall.gallery.add_random(2000)
    recall.settings.grid.rows.setValue(512)
    enter(recall.settings.grid.columns, 512)
    assert "at most 256 of that size fit" in window.notices.text.text()
    assert recall.settings.grid.columns.value() == 10


def test_an_example_opens_in_front_of_the_users_work(window, recall, monkeypatch):
    open_example(recall, "Digits")
    assert not window.scratch_bar.isVisible()
    draw_letters(recall)
    mine = recall.document
    open_example(recall, "Colour")
    click(window.scratch_bar.back_button)
    assert recall.document is mine

    open_example(recall, "Digits")
    stroke(recall.cue.canvas, (0, 0), (0, 15))
    drawn_on = recall.document
    monkeypatch.setattr(scratch, "confirm", lambda *_: False)
    click(window.scratch_bar.back_button)
    open_example(recall, "Colour")
    assert recall.document is drawn_on
    monkeypatch.setattr(scratch, "confirm", lambda *_: True)
    click(window.scratch_bar.keep_button)
    assert recall.store.desk.mine.document is drawn_on and not window.scratch_bar.isVisible()


@pytest.mark.parametrize("way", ["F2", "double-click"])
def test_renaming_just_after_a_stroke_never_stamps_the_name(window, recall, way):
    draw_letters(recall)
    picture, view = recall.document.source.picture, recall.gallery.list
    if way == "F2":
        press(window, "F2")
    else:
        click_row(recall.gallery, 2)
        QTest.mouseDClick(view.viewport(), LEFT, pos=view.visualRect(view.currentIndex()).center())
    QTest.keyClicks(window.focusWidget(), "Ant")
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    settle(window)
    assert (recall.document.source.name, recall.document.source.picture) == ("Ant", picture)


def test_the_first_ink_shows_on_the_colour_circle(recall):
    open_example(recall, "Colour")
    assert recall.toolbox.ink(8) == 4


def test_unknown_cells_are_not_called_wrong(window, recall):
    slide(recall.cue.sliders["noise"], 0)
    recall.cue.sliders["hidden"].setValue(50)
    settle(window)
    unknown = np.count_nonzero(~recall.document.damaged_cue[1])
    expected = f"The cue is 0 cells from cat, with {unknown:,} more unknown"
    assert recall.verdict.sentence.text() == expected


def test_a_letter_is_stamped_on_an_empty_page_even_when_the_ink_is_paper(window, recall):
    click(recall.draw_button)
    recall.toolbox.take_ink(0, 2)
    QTest.keyClicks(window.focusWidget(), "E")
    assert recall.document.names == ("E",)
