import csv
import os

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image, ImageSequence

from hopfield_gui.files.disk import atomic_write
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.films import Reel, Shot, reels_of, write_filmstrip, write_gif
from hopfield_gui.files.importing import Patterns
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.files.project import write_project
from hopfield_gui.files.results import write_curves, write_table, write_weights
from hopfield_gui.files.writing import write_patterns
from hopfield_gui.memory.history import History
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.options import RecallOptions
from tests.files.letters import LETTERS

AWKWARD = [
    "=1+1",
    "<b>x",
    "'=2",
    "#",
    "0",
    "1 0 1",
    '"a", b;c',
    " x ",
    "猫",
    "nan",
    "-1",
    "levels=3",
]
names = st.sampled_from(AWKWARD) | st.text(
    st.characters(exclude_categories=["C", "Zl", "Zp"]), min_size=1
)
LETTER_PATTERNS = Patterns(LETTERS, 2, list("FJP"))


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def heated_run(iterations):
    options = RecallOptions(temperature=0.5, max_iterations=iterations)
    history = History(HopfieldNetwork(LETTERS), LETTERS[1], None, options)
    list(history.extend())
    return history.snapshot()


@pytest.mark.parametrize("suffix", [".txt", ".csv", ".json", ".npz", ".hopfield", ".png"])
@settings(max_examples=20)
@given(
    names=st.lists(names, min_size=1, max_size=4),
    shape=st.tuples(st.integers(1, 6), st.integers(1, 30)),
    levels=st.sampled_from([2, 3, 10, 11, 256]),
    tones=st.sampled_from([1, 2, 256]),
)
@example(names=AWKWARD, shape=(7, 5), levels=2, tones=2)
@example(names=AWKWARD, shape=(4, 1), levels=2, tones=2)
@example(names=AWKWARD, shape=(1, 1), levels=16, tones=256)
def test_exports_read_back_unchanged(tmp_path_factory, suffix, names, shape, levels, tones):
    generator = np.random.default_rng(levels + shape[1])
    palette = generator.integers(levels, size=tones, dtype=np.uint8)
    states = generator.choice(palette, (len(names), *shape))
    folder = tmp_path_factory.mktemp("export")
    write_patterns(folder / f"out{suffix}", Patterns(states, levels, names))
    found = read_patterns(folder)
    assert_array_equal(found.states, states, strict=True)
    assert (found.levels, found.names) == (levels, names)


@pytest.mark.parametrize("colour_map", ["grey", "cyclic"])
def test_an_enlarged_png_reads_back_cell_for_cell(tmp_path, colour_map):
    patterns = Patterns(LETTERS[:1] * 3 + 2, 8, ["F"])
    (path,) = write_patterns(tmp_path / "f.png", patterns, scale=10, colour_map=colour_map)
    with Image.open(path) as picture:
        assert picture.size == (50, 70)
    assert_array_equal(read_patterns(path).states, patterns.states)


def test_numpy_opens_the_array(tmp_path):
    write_patterns(tmp_path / "a.npy", LETTER_PATTERNS)
    assert_array_equal(np.load(tmp_path / "a.npy"), LETTERS, strict=True)


def test_patterns_do_not_replace_a_project_that_holds_more(tmp_path):
    path = tmp_path / "a.hopfield"
    write_patterns(path, LETTER_PATTERNS)
    write_patterns(path, LETTER_PATTERNS)
    write_project(path, {"notes": "Week 3"})
    with pytest.raises(FileError, match="holds more than patterns"):
        write_patterns(path, LETTER_PATTERNS)


def test_text_in_a_table_is_never_a_formula_and_numbers_stay_numbers(tmp_path):
    write_table(
        tmp_path / "t.csv", ["@a", "é"], [["=1+1", -1], [" +x", np.float32(0.5)], ["<b>x", None]]
    )
    expected = [["'@a", "é"], ["'=1+1", "-1"], ["' +x", "0.5"], ["<b>x", ""]]
    assert rows_of(tmp_path / "t.csv") == expected


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "kept.txt"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"kept.txt: it cannot be written \(No space"):
        write_patterns(path, LETTER_PATTERNS)
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_the_old_file_stays_whole_until_the_new_one_is(tmp_path):
    path = tmp_path / "kept"
    path.write_bytes(b"old")
    with atomic_write(path) as file:
        file.write(b"new")
        file.flush()
        assert path.read_bytes() == b"old"
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"new")


def test_weights_are_the_projection_matrix(tmp_path):
    states = np.random.default_rng(1).integers(8, size=(3, 12))
    write_weights(tmp_path / "w.npy", HopfieldNetwork(states, 8))
    columns = np.exp(2j * np.pi * states.T / 8)
    assert_allclose(np.load(tmp_path / "w.npy"), columns @ np.linalg.pinv(columns), atol=1e-9)
    with pytest.raises(ValueError, match="4,096 neurons"):
        write_weights(tmp_path / "w.npy", HopfieldNetwork(np.zeros((1, 65, 64), int)))


def test_curves_have_a_row_for_each_iteration(tmp_path):
    run = heated_run(4)
    write_curves(tmp_path / "c.csv", [run], ["=hot"], "FJP")
    header, *rows = rows_of(tmp_path / "c.csv")
    assert header[-1] == "overlap with P"
    assert [row[:2] for row in rows] == [["'=hot", str(at)] for at in range(5)]
    assert [float(row[2]) for row in rows] == run.energies.tolist()


def test_long_runs_are_sampled_in_step_from_cue_to_end():
    runs = heated_run(60), heated_run(2)
    long, short = reels_of(runs, "ab", most=8)
    moments = [shot.caption.splitlines()[0] for shot in long.shots]
    assert (len(moments), moments[0], moments[-1]) == (8, "cue", "iteration 60")
    assert_array_equal(long.shots[-1].state, runs[0].state)
    assert_array_equal(short.shots[-1].state, runs[1].state)


def test_a_gif_shows_reels_side_by_side_and_holds_the_shorter(tmp_path):
    paper, ink = np.zeros((4, 4), np.uint8), np.ones((4, 4), np.uint8)
    reels = [
        Reel("<b>x", [Shot(paper), Shot(ink), Shot(paper)]),
        Reel("b" * 99, [Shot(ink, "end")]),
    ]
    write_gif(tmp_path / "a.gif", reels, 2)
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [np.asarray(frame.convert("L")) for frame in ImageSequence.Iterator(gif)]
    height, width = frames[0].shape
    middles = [frame[height // 2, [width // 4, 3 * width // 4]].tolist() for frame in frames]
    assert middles == [[255, 0], [0, 0], [255, 0]]


def test_a_filmstrip_hatches_unknown_cells(tmp_path):
    ink = np.ones((4, 4), np.uint8)
    write_filmstrip(tmp_path / "a.png", [Reel("", [Shot(ink, known=ink == 0), Shot(ink)])], 2)
    with Image.open(tmp_path / "a.png") as strip:
        hatched, plain = np.hsplit(np.asarray(strip.convert("L"))[40:120], 2)
    assert len(np.unique(hatched[:, 40:120])) == 2
    assert not plain[:, 40:120].any()
