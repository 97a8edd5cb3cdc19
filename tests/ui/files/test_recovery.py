import os
import subprocess
import sys

import pytest

from hopfield_gui.document.project import Snapshot
from hopfield_gui.document.project_file import ProjectFile, save_project
from hopfield_gui.ui.files.profile import Profile
from tests.ui.files.driving import add_pattern, answer, names, notice, pick, rest, showing

OTHER_COPY = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from hopfield_gui.document.examples import recall_examples
from hopfield_gui.ui.files.profile import Profile
from hopfield_gui.ui.window import Window

app = QApplication([])
window = Window(Profile(Path(sys.argv[1])))
window.files.begin([])
window.current.gallery.add_random(1)
window.current.open_document(recall_examples()["digits"].load(), "Digits")
window.current.gallery.add_random(2)
window.project.write_notes("half done")
app.exec()
"""


@pytest.fixture
def kept(window, tmp_path):
    """Lists the recovery files of the window's profile."""
    window.profile = Profile(tmp_path)
    return lambda: list(tmp_path.glob("recovery/*/*.hopfield"))


def test_a_killed_copys_work_comes_back_but_a_living_ones_is_left(window, kept, tmp_path, qtbot):
    with subprocess.Popen([sys.executable, "-c", OTHER_COPY, tmp_path]) as other:
        try:
            qtbot.waitUntil(lambda: bool(kept()), timeout=60_000)
            window.files.begin([])
            assert showing(window) is None
        finally:
            other.kill()
    pick(window, "File", "Recover")
    answer(window, "Not now")
    pick(window, "File", "Recover")
    answer(window, "Bring it back")
    desk = window.project.recall.desk
    assert (len(desk.mine.document.names), len(names(window))) == (8, 12)
    assert (desk.scratch.title, desk.scratch.holds_work) == ("Digits", True)
    assert (window.project.notes, window.isWindowModified()) == ("half done", True)
    assert len(kept()) == 1
    window.close()
    answer(window, "Discard")
    assert not list((tmp_path / "recovery").iterdir())


def test_work_is_kept_only_while_it_is_unsaved(window, kept, tmp_path, qtbot):
    window.files.recovery.timer.setInterval(1)
    add_pattern(window)
    qtbot.waitUntil(lambda: bool(kept()))
    window.files.projects.save_to(tmp_path / "saved.hopfield")
    qtbot.waitUntil(lambda: not kept())
    assert window.close()


@pytest.mark.parametrize("saved_since", [False, True])
def test_recovered_work_belongs_to_its_file_unless_that_is_newer(
    window, kept, tmp_path, saved_since
):
    origin, left = tmp_path / "talk.hopfield", tmp_path / "recovery" / "old" / "work.hopfield"
    left.parent.mkdir(parents=True)
    save_project(left, ProjectFile(Snapshot.for_drawing(), origin=origin), recovering=True)
    origin.touch()
    os.utime(origin, (0, left.stat().st_mtime + (60 if saved_since else -60)))
    window.files.begin([])
    answer(window, "Bring it back")
    assert window.project.path == (None if saved_since else origin)
    assert window.isWindowModified()


def test_a_damaged_recovery_file_is_reported_and_can_be_discarded(window, kept, tmp_path):
    (tmp_path / "recovery" / "old").mkdir(parents=True)
    (tmp_path / "recovery" / "old" / "work.hopfield").write_text("junk")
    window.files.begin([])
    answer(window, "Bring it back")
    assert "not a project" in notice(window)
    pick(window, "File", "Recover")
    answer(window, "Discard it")
    assert not kept()


def test_the_user_is_told_if_work_cannot_be_kept(window, kept, tmp_path, qtbot):
    (tmp_path / "recovery").write_text("in the way")
    window.files.recovery.timer.setInterval(1)
    add_pattern(window)
    qtbot.waitUntil(lambda: window.notices.notice is not None)
    rest(window)
    assert "would not survive a crash" in notice(window)


def test_a_screenshot_imports_files_and_leaves_the_users_folders_alone(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (tmp_path / "empty.txt").touch()
    (tmp_path / "one.txt").write_text("#.#\n.#.\n#.#\n")
    places = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(home))
    words = ["one.txt", "--screenshot", "out.png", "empty.txt"]
    ended = subprocess.run(
        [sys.executable, "-m", "hopfield_gui", *words],
        cwd=tmp_path,
        env=os.environ | places,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert ended.returncode == 1
    assert "Imported 1 pattern. Left out empty.txt: it holds no pattern." in ended.stderr
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")
    assert not list(home.iterdir())
