"""The manual's examples run as they stand, among files with the names that they use."""

import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import hopfield_gui as hg
from hopfield_gui.cli.main import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(code, id=f"{page.name}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```(?:{language})\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
        )
        if language == "python" or "hopfield-gui " in code
    ]


@pytest.fixture(autouse=True)
def a_users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples, data = ROOT / "resources" / "examples", ROOT / "tests" / "data"
    shutil.copytree(examples / "photographs", "photos")
    shutil.copytree(examples, "resources/examples")
    shutil.copy(data / "samples" / "one-long-line.dat", "letters.dat")
    shutil.copy(data / "version-1.hopfield", "lecture.hopfield")
    for side in ("inputs", "targets"):
        shutil.copy(examples / "pairs" / f"abc-{side}.txt", f"{side}.txt")
    digits = np.tile(hg.read_patterns(examples / "digits.txt").states.reshape(10, -1), (10, 1))
    for name in ("digits.csv", "mnist_train.csv"):
        np.savetxt(name, np.c_[np.arange(100) % 10, digits * 255], "%d", ",")
    one_cell = Image.new("L", (7, 9), "white")
    one_cell.putpixel((2, 1), 0)
    one_cell.save("one-cell.png")


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code):
    """Most carry their own assertions."""
    exec(code, {"__name__": "__main__"})


@pytest.mark.parametrize("session", blocks("sh|console"))
def test_commands_run_and_print_what_is_shown(session, capsys):
    for line in session.replace("\\\n", " ").splitlines():
        if line.removeprefix("$ ").startswith("hopfield-gui "):
            words = shlex.split(line.removeprefix("$ "))[1:]
            # The later option wins, so a full-size experiment takes a moment.
            small = ["--sets", "2", "--trials", "2"] * (words[0] == "experiment")
            assert main(words + small) == 0
            printed = capsys.readouterr().out
        elif session.startswith("$ "):
            assert line in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
