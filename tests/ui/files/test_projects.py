import threading

import pytest
from PySide6.QtCore import Qt

from hopfield_gui.document.project_file import load_project
from hopfield_gui.files.patterns import read_patterns
from tests.document.filled import NAMES, NOTES
from tests.document.test_project import VERSION_1
from tests.ui.files.driving import (
    add_pattern,
    answer,
    drop,
    name_file,
    names,
    notice,
    open_example,
    pick,
    rest,
    showing,
)


@pytest.fixture
def path(window, tmp_path):
    """The file that the window's ten digits are saved in."""
    open_example(window, "digits")
    pick(window, "File", "Save")
    name_file(window, tmp_path / "lecture 1.2")
    return tmp_path / "lecture 1.2.hopfield"


def test_save_new_and_open_recent(window, path, qtbot):
    assert window.windowTitle().startswith("lecture 1.2")
    pick(window, "File", "Notes")
    qtbot.keyClicks(window.files.notes.editor, "Press Space")
    assert window.isWindowModified()
    seed = window.current.settings.seed
    seed.setFocus()
    seed.selectAll()
    qtbot.keyClicks(seed, "42")
    pick(window, "File", "Save")
    assert not window.isWindowModified()

    pick(window, "File", "New")
    assert (names(window), window.files.notes.isVisible()) == ((), False)
    pick(window, "File", "Open recent", "lecture")
    assert (len(names(window)), seed.value()) == (10, 42)
    assert window.files.notes.isVisible()
    assert window.files.notes.editor.toPlainText() == "Press Space"


def test_a_dropped_project_opens_in_every_workspace(window):
    drop(window, VERSION_1)
    assert window.current is window.workspace("Pairs")
    assert window.current.session.run.memory.options.order == 1
    assert window.files.notes.editor.toPlainText() == NOTES
    assert window.go_to("Experiments").document.shown.complete
    window.go_to("Recall")
    rest(window)
    assert not window.isWindowModified()
    window.scratch_bar.back_button.click()
    assert names(window) == NAMES[:3]


def test_a_slider_on_an_example_asks_nothing_on_closing(window):
    window.current.edit(lambda document: document.with_damage(noise=0.2), "Noise")
    assert window.close()


def test_closing_asks_and_each_answer_does_as_it_says(window, path):
    add_pattern(window)
    assert not window.close()
    assert "lecture 1.2.hopfield" in answer(window, "Cancel")
    assert window.isVisible()
    window.close()
    answer(window, "Save")
    assert not window.isVisible()
    assert len(read_patterns(path).names) == 11


def test_work_behind_an_example_is_asked_about(window):
    add_pattern(window)
    open_example(window, "digits")
    pick(window, "File", "New")
    assert "yours is behind “Digits”" in answer(window, "Save")
    showing(window).reject()
    rest(window)
    assert len(window.project.recall.desk.mine.document.names) == 8
    window.close()
    answer(window, "Discard")
    assert not window.isVisible()


def test_a_failed_save_keeps_the_window_open_and_the_work_unsaved(window, path):
    add_pattern(window)
    path.unlink()
    path.mkdir()
    window.close()
    answer(window, "Save")
    assert "cannot be written" in notice(window)
    assert window.isVisible()
    assert window.isWindowModified()


def test_reopening_the_same_file_after_saving_shows_what_was_saved(window, path):
    add_pattern(window)
    pick(window, "File", "Open project")
    name_file(window, path)
    answer(window, "Save")
    assert len(names(window)) == 11


def test_a_damaged_project_asks_nothing_and_changes_nothing(window, tmp_path):
    add_pattern(window)
    (tmp_path / "cut.hopfield").write_bytes(VERSION_1.read_bytes()[:900])
    drop(window, tmp_path / "cut.hopfield")
    assert "cut.hopfield" in notice(window)
    assert (showing(window), len(names(window))) == (None, 8)


def test_what_is_drawn_during_a_save_is_not_taken_as_saved(window, path):
    slow_disk = threading.Event()
    window.files.tasks.start("Waiting", lambda _: slow_disk.wait(10), lambda _: None)
    window.files.projects.save()
    add_pattern(window)
    assert not window.close()
    slow_disk.set()
    rest(window)
    answer(window, "Cancel")
    assert len(load_project(path).snapshot.desks["recall"].mine.document.names) == 10
    assert window.isWindowModified()


def test_a_name_without_its_suffix_replaces_nothing_unasked(window, tmp_path):
    (tmp_path / "a.hopfield").write_text("mine")
    pick(window, "File", "Save as")
    name_file(window, tmp_path / "a")
    assert "a.hopfield" in answer(window, "Cancel")
    assert (tmp_path / "a.hopfield").read_text() == "mine"


def test_cancel_stops_a_long_task_and_delivers_nothing(window, qtbot):
    def endless(progress):
        while not threading.Event().wait(0.005):
            progress(0.25)

    tasks, delivered = window.files.tasks, []
    tasks.start("Reading", endless, delivered.append)
    tasks.start("Exporting", lambda _: "next", delivered.append)
    qtbot.waitUntil(lambda: tasks.isVisible() and tasks.bar.value() == 25)
    qtbot.mouseClick(tasks.cancel_button, Qt.MouseButton.LeftButton)
    rest(window)
    assert (delivered, tasks.isVisible()) == (["next"], False)


def test_a_save_does_not_wait_for_exports(window, path, qtbot):
    slow, delivered = threading.Event(), []
    for _ in range(2):
        window.files.tasks.start("Exporting", lambda _: slow.wait(10), delivered.append, aside=True)
    add_pattern(window)
    window.files.projects.save()
    qtbot.waitUntil(lambda: not window.isWindowModified())
    assert (len(read_patterns(path).names), delivered) == (11, [])
    assert not window.close()
    slow.set()
    qtbot.waitUntil(lambda: not window.isVisible())
    assert delivered == [True, True]
