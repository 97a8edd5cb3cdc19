import shutil

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from hopfield_gui.files.bundled import resource_path
from hopfield_gui.files.errors import FileError, ShapeNeededError
from hopfield_gui.files.importing import ImportOptions, convert_sources
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.files.reading import read_data, read_file, read_sources
from tests.files.letters import LETTERS, SAMPLES

STACK = SAMPLES / "stack.npy"
CAT = resource_path("examples", "photographs", "cat.png")


def converted(*paths, **options):
    return convert_sources([read_file(path) for path in paths], ImportOptions(**options))


def test_a_folder_comes_in_in_order_around_its_bad_files(tmp_path):
    copies = {"10.png": "transparent.png", "2.pbm": "plain.pbm", "3.png": "cut-short.png"}
    for name, sample in {**copies, ".hidden": "empty.txt", "README.md": "empty.txt"}.items():
        shutil.copy(SAMPLES / sample, tmp_path / name)
    sources, errors = read_sources([tmp_path, tmp_path / "missing.txt"])
    assert convert_sources(sources, ImportOptions()).patterns.names == ["2", "10"]
    assert [error.origin for error in errors] == [
        str(tmp_path / n) for n in ("3.png", "missing.txt")
    ]
    with pytest.raises(FileError, match="damaged"):
        read_patterns(tmp_path)


def test_a_file_that_needs_a_shape_does_not_hold_up_the_others():
    paths = SAMPLES / "bipolar-rows.csv", STACK
    first = converted(*paths)
    assert [type(error) for error in first.errors] == [ShapeNeededError]
    assert first.available == 3
    second = converted(*paths, flat_shape=first.flat_shapes[0])
    assert_array_equal(second.all_or_raise().states, [*LETTERS, *LETTERS])


def test_only_arrays_of_0_to_255_ask_whether_they_are_brightness():
    assert converted(SAMPLES / "label-first.csv", flat_shape=(7, 5)).may_be_brightness
    assert not converted(STACK, CAT).may_be_brightness


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"invert": True}, 1 - LETTERS),
        ({"take": [2, 0]}, LETTERS[[2, 0]]),
        ({"take": range(1, 9), "as_many_as_fit": True}, LETTERS[1:]),
        ({"orientation": "left"}, np.rot90(LETTERS, 1, (1, 2))),
        ({"orientation": "right"}, np.rot90(LETTERS, -1, (1, 2))),
        ({"orientation": "transposed"}, LETTERS.transpose(0, 2, 1)),
        ({"shape": (5, 5), "mode": "crop"}, LETTERS[:, 1:6]),
    ],
)
def test_options(options, expected):
    assert_array_equal(converted(STACK, **options).patterns.states, expected)


@pytest.mark.parametrize("mode", ["fit", "crop"])
def test_the_originals_give_the_preview_and_keep_their_greys(mode):
    found = converted(STACK, CAT, shape=(20, 16), levels=2, mode=mode, take=[3, 1])
    assert found.patterns.names == ["cat", "stack 2"]
    assert [original.levels for original in found.originals] == [256, 2]
    copies = [original.working_copy((20, 16), 2) for original in found.originals]
    assert_array_equal(found.patterns.states, copies)


def test_a_long_file_is_read_whole_but_only_so_many_are_taken():
    source = read_data("1,0,0,0,1,0,0,0,1\n" * 5000)
    with pytest.raises(FileError, match="at most 4,096 of that size fit; choose which"):
        convert_sources([source], ImportOptions())
    found = convert_sources([source], ImportOptions(as_many_as_fit=True))
    assert (found.available, len(found.patterns.names)) == (5000, 4096)
    assert convert_sources([source], ImportOptions(take=[4999])).patterns.names == ["Pasted 5000"]


@pytest.mark.parametrize("name", ["label-first.csv", "hash-and-dot.txt", "transparent.png"])
def test_progress_rises_and_can_cancel(name):
    shares = []
    read_sources([SAMPLES / name] * 2, shares.append)
    assert shares == sorted(shares) and 0.5 <= shares[-1] <= 1

    class Cancelled(ValueError):
        pass

    def cancel_at_last(share):
        shares.pop()
        if not shares:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_sources([SAMPLES / name] * 2, cancel_at_last)


def test_an_oversized_file_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(2**28 + 1)
    with pytest.raises(FileError, match="the most is 256 MB"):
        read_patterns(tmp_path / "big.csv")


@pytest.mark.parametrize(
    "options",
    [
        {"levels": 1},
        {"levels": 2.5},
        {"shape": (0, 5)},
        {"shape": 35},
        {"shape": (513, 2)},
        {"take": [3]},
    ],
)
def test_bad_options(options):
    with pytest.raises(ValueError, match=r"levels|shape|too large|only 3"):
        read_patterns(STACK, **options)
