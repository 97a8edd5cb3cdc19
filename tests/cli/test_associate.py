import numpy as np
from numpy.testing import assert_array_equal

from hopfield_gui.document.project_file import load_project
from hopfield_gui.files.patterns import read_patterns
from tests.cli.running import command, refusal, report
from tests.files.letters import LETTERS, SAMPLES
from tests.files.test_project import VERSION_1

NAMED = SAMPLES / "named-no-extension"


def test_one_inked_cell_recalls_its_pair(capsys, tmp_path):
    cue = np.zeros((7, 5), int)
    cue[6, 1] = 1
    np.save(tmp_path / "cue.npy", cue)
    np.save(tmp_path / "targets.npy", np.eye(3, 4).reshape(3, 2, 2))
    files = "--cue", tmp_path / "cue.npy", "-o", tmp_path / "o.png", "--weights", tmp_path / "w.npy"
    found = report(capsys, "associate", NAMED, tmp_path / "targets.npy", "--ink-only", *files)
    assert (found["known_cells"], found["fits"]) == (1, [1])
    assert_array_equal(read_patterns(tmp_path / "o.png").states[0] > 0, found["state"])
    weights = np.load(tmp_path / "w.npy")
    assert_array_equal(weights[:, 31] + weights[:, -1] > 0, np.ravel(found["state"]))


def test_the_pairs_of_a_project(capsys):
    found = report(capsys, "associate", VERSION_1, "--from", "A", "--rule", "least_squares")
    targets = load_project(VERSION_1).snapshot.desks["pairs"].mine.document.targets
    assert (found["match_name"], found["state"]) == ("A", targets.stack(targets.items)[0].tolist())


def test_undecided_cells_are_grey(capsys, tmp_path):
    np.save(tmp_path / "all.npy", np.ones((7, 5)))
    words = "--rule", "dense", "--unknown", tmp_path / "all.npy", "-o", tmp_path / "o.txt"
    np.save(tmp_path / "two.npy", LETTERS[::2])
    pairs = [tmp_path / "two.npy"] * 2
    assert command(capsys, "associate", *pairs, *words)[1].startswith("No cell is known")
    assert_array_equal(read_patterns(tmp_path / "o.txt").states[0], LETTERS[0] + LETTERS[2])


def test_errors_are_one_line(capsys):
    assert "give the targets" in refusal(capsys, "associate", NAMED)
    assert "needs one target" in refusal(capsys, "associate", NAMED, SAMPLES / "plain.pbm")
    assert "--target-shape" in refusal(capsys, "associate", NAMED, SAMPLES / "bipolar-rows.csv")
