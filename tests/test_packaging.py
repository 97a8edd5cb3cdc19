import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

ROOT = Path(__file__).parent.parent
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


def launch(*arguments, **variables):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_SESSION_TYPE", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in unset}
    return subprocess.run(
        [sys.executable, "-m", "hopfield_gui", *arguments],
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    folders = {path.parent.relative_to(ROOT) for path in (ROOT / "hopfield_gui").rglob("*.py")}
    assert {".".join(folder.parts) for folder in folders} == set(listed) - {
        "hopfield_gui.docs",
        "hopfield_gui.resources",
    }


def test_the_api_loads_no_qt():
    code = "import sys; from hopfield_gui import *; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_screenshot_saves_the_drawn_example_and_exits(tmp_path):
    done = launch("--screenshot", tmp_path / "window.png", QT_QPA_PLATFORM="offscreen")
    assert done.returncode == 0, done.stderr
    with Image.open(tmp_path / "window.png") as picture:
        assert picture.size == (1280, 720)
        cue = picture.convert("L").crop((340, 220, 440, 320))
    assert len(cue.getcolors()) >= 30


@on_linux
def test_without_a_display_it_says_so_and_does_not_abort():
    done = launch()
    assert done.returncode == 1
    assert done.stderr.startswith("hopfield-gui: there is no display")
    assert len(done.stderr.splitlines()) == 1


@on_linux
def test_a_library_that_will_not_load_is_named(tmp_path):
    (tmp_path / "libEGL.so.1").write_text("not a library")
    done = launch(LD_LIBRARY_PATH=str(tmp_path))
    assert done.returncode == 1
    assert "provides libEGL.so.1" in done.stderr
