import shutil

import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QGraphicsView

from tests.ui.files.driving import (
    SAMPLES,
    add_pattern,
    answer,
    choose,
    confirm,
    drop,
    name_file,
    names,
    notice,
    open_example,
    pick,
    rest,
    showing,
)

LETTERS = SAMPLES / "hash-and-dot.txt"


@pytest.fixture
def clipboard(qapp):
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()


def test_an_import_replaces_an_example_adds_to_work_and_is_one_undo_step(window):
    example = window.current.document
    pick(window, "File", "Import patterns")
    name_file(window, LETTERS)
    assert window.current.document is example
    confirm(window)
    assert (len(names(window)), window.current.document.patterns.shape) == (3, (7, 5))
    drop(window, LETTERS)
    confirm(window)
    assert len(names(window)) == 6
    preview = drop(window, LETTERS)
    choose(window, preview.adding, "new")
    assert "take the place of your patterns" in preview.remarks.text()
    confirm(window)
    for count in (3, 6, 3):
        assert len(names(window)) == count
        window.undo_button.click()
    assert window.current.document is example


def test_files_can_be_dropped_anywhere(window):
    recall = window.current
    plot = recall.plots.energy.findChild(QGraphicsView) or recall.plots.energy
    for place in (recall.gallery.list, recall.cue.canvas, plot, recall.phases, window.tabs):
        drop(window, LETTERS, onto=place).reject()
        rest(window)
    assert window.current.store.undo_name is None


def test_what_the_preview_shows_is_what_is_stored(window, qtbot):
    preview = drop(window, LETTERS)
    upright = preview.plan.incoming.stack(preview.plan.incoming.items)
    choose(window, preview.orientation, "transposed")
    preview.invert.click()
    qtbot.keyClicks(preview.take, "4")
    rest(window)
    assert "from 1 to 3" in preview.remarks.text()
    assert not preview.import_button.isEnabled()
    preview.take.selectAll()
    qtbot.keyClicks(preview.take, "2-3")
    rest(window)
    assert preview.heading.text().startswith("2 of 3 patterns")
    with qtbot.waitActive(preview):
        preview.activateWindow()
    preview.levels.setFocus()
    preview.levels.selectAll()
    qtbot.keyClicks(preview.levels, "4")
    qtbot.keyClick(preview.levels, Qt.Key.Key_Return)
    confirm(window)
    patterns = window.current.document.patterns
    assert (patterns.stack(patterns.items) == 3 * (1 - upright[1:].mT)).all()


def test_a_bad_file_is_named_and_the_rest_of_the_folder_comes_in(window, tmp_path):
    shutil.copy(SAMPLES / "cut-short.png", tmp_path)
    assert drop(window, tmp_path) is None
    assert notice(window) == "Could not import cut-short.png: the picture is damaged."
    drop(window, tmp_path, SAMPLES / "pickled.pkl")
    window.notices.offer_button.click()
    assert "pickled.pkl: pickles are never loaded" in answer(window, "Close")
    assert window.current.store.undo_name is None
    shutil.copy(LETTERS, tmp_path)
    pick(window, "File", "Import a folder")
    name_file(window, tmp_path)
    assert "cut-short.png" in showing(window).left_out.toPlainText()
    confirm(window)
    assert len(names(window)) == 3


def test_inputs_and_then_targets_make_pairs(window):
    choose(window, drop(window, LETTERS).into, "inputs")
    confirm(window)
    assert window.current is window.workspace("Pairs")
    preview = drop(window, LETTERS)
    assert preview.into.currentData() == "targets"
    preview.invert.click()
    confirm(window)
    pairs = window.current.document
    inputs, targets = (side.stack(side.items) for side in (pairs.inputs, pairs.targets))
    assert inputs.shape == (3, 7, 5)
    assert (inputs + targets == 1).all()


def test_pasting_a_picture_and_cells_and_nothing(window, clipboard):
    clipboard.clear()
    pick(window, "Edit", "Paste")
    assert "nothing to paste" in notice(window)

    image = QImage(3, 2, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    image.setPixelColor(2, 0, Qt.GlobalColor.black)
    clipboard.setImage(image)
    pick(window, "Edit", "Paste")
    confirm(window)
    assert window.current.document.source.picture.cells.tolist() == [[0, 0, 1], [0, 0, 0]]

    from_spreadsheet = QMimeData()
    from_spreadsheet.setImageData(image)
    from_spreadsheet.setText("1\t0\t1\r\n0\t1\t0\r\n")
    clipboard.setMimeData(from_spreadsheet)
    pick(window, "Edit", "Paste")
    confirm(window)
    assert window.current.document.source.picture.cells.tolist() == [[1, 0, 1], [0, 1, 0]]


def test_a_new_set_does_not_go_by_the_title_of_the_example_it_replaced(window):
    add_pattern(window)
    open_example(window, "digits")
    drop(window, LETTERS)
    confirm(window)
    assert "“Imported patterns”" in window.scratch_bar.text.text()
    window.undo_button.click()
    assert "“Digits”" in window.scratch_bar.text.text()


def test_the_chooser_shows_a_phones_own_photographs_and_says_how_to_convert_them(window, tmp_path):
    (tmp_path / "IMG_1.HEIC").write_bytes(b"\0\0\0\x18ftypheic")
    pick(window, "File", "Import patterns")
    assert "*.heic" in showing(window).selectedNameFilter()
    name_file(window, tmp_path / "IMG_1.HEIC")
    assert "export it as JPEG" in notice(window)
