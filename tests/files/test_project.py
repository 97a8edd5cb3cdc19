import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal, assert_equal

from hopfield_gui.document.project_file import load_project
from hopfield_gui.files import project
from hopfield_gui.files.convert import resize
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.importing import Patterns
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.files.project import read_project, write_project
from hopfield_gui.files.project_sets import recall_content
from tests.files.letters import LETTERS

VERSION_1 = Path(__file__).parents[1] / "data" / "version-1.hopfield"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.hopfield"


def forge(path, content, version=1):
    """The saved fixture's arrays under another tree."""
    tree = {"format": "hopfield-gui project", "version": version, "content": content}
    with zipfile.ZipFile(VERSION_1) as old, zipfile.ZipFile(path, "w") as new:
        new.writestr("project.json", json.dumps(tree))
        new.writestr("arrays/uint8.npy", old.read("arrays/uint8.npy"))


def test_a_tree_comes_back_with_its_arrays(path):
    arrays = [LETTERS, LETTERS[0].T, LETTERS[1] > 0, np.linspace(0, 1, 5), np.zeros((0, 3), int)]
    content = {"notes": "Übung <b>\n", "a": {"seed": 2**70, "none": None, "b": [0.1, *arrays]}}
    write_project(path, content)
    found = read_project(path)
    assert_equal(found, content)
    assert [array.dtype for array in found["a"]["b"][1:]] == [array.dtype for array in arrays]
    first = path.read_bytes()
    write_project(path, found)
    assert path.read_bytes() == first


def test_version_1_opens_for_good():
    found = read_patterns(VERSION_1)
    patterns = load_project(VERSION_1).snapshot.desks["recall"].mine.document.patterns
    assert (found.names, found.levels) == (["ramp", "=1+1", "<b>x"], 8)
    assert_array_equal(found.states, patterns.stack(patterns.stored))


def test_thousands_of_small_patterns_stay_small(path):
    states = np.random.default_rng(0).integers(2, size=(4096, 7, 5), dtype=np.uint8)
    write_project(path, recall_content(Patterns(states, 2, [f"p{n}" for n in range(4096)])))
    assert path.stat().st_size < 100_000
    assert_array_equal(read_patterns(path).states, states)


def test_absent_keys_take_their_defaults(path):
    write_project(path, {"recall": {"patterns": {"items": [{"picture": {"cells": LETTERS[0]}}]}}})
    assert_array_equal(read_patterns(path).states, resize(LETTERS[:1], 2, (16, 16)))


def test_a_newer_version_is_refused_before_its_arrays_are_touched(path):
    forge(path, {"a": {"$array": "something new"}}, version=2)
    with pytest.raises(FileError, match="newer hopfield-gui"):
        read_project(path)


@pytest.mark.parametrize(
    "leaf",
    [
        {"$array": "uint8", "start": 0, "shape": [10**9, 10**9]},
        {"$array": "uint8", "start": -5, "shape": [2]},
        {"$array": "uint8", "start": 0, "shape": [-1]},
        {"$array": "object", "start": 0, "shape": [1]},
        {"$array": [], "start": 0, "shape": [1]},
        {"$array": "uint8"},
    ],
)
def test_a_false_array_is_refused(path, leaf):
    forge(path, {"a": leaf})
    with pytest.raises(FileError, match="damaged"):
        read_project(path)


def test_a_zip_bomb_is_refused_by_its_declared_size(path):
    data = bytearray(VERSION_1.read_bytes())
    size_field = data.rindex(b"PK\x01\x02") + 24
    data[size_field : size_field + 4] = (2**31).to_bytes(4, "little")
    path.write_bytes(data)
    with pytest.raises(FileError, match="too large"):
        read_project(path)


def test_what_could_not_be_opened_again_is_not_saved(path, monkeypatch):
    write_project(path, {"notes": "old"})
    monkeypatch.setattr(project, "_MAX_JSON_BYTES", 1000)
    with pytest.raises(FileError, match="too large"):
        write_project(path, {"notes": "new" * 1000})
    assert read_project(path) == {"notes": "old"}


def test_another_file_is_not_a_project(path):
    path.write_text("#.#")
    with pytest.raises(FileError, match=r"work\.hopfield: it is not a project"):
        read_project(path)
