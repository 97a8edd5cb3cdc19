import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

import hopfield_gui as hg
from hopfield_gui.files.importing import Patterns
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.files.project import write_project
from hopfield_gui.files.project_sets import recall_content
from tests.cli.running import command, refusal, report
from tests.files.letters import LETTERS, SAMPLES

NAMED = SAMPLES / "named-no-extension"


def test_from_files_to_a_verdict_and_pictures(capsys, tmp_path):
    files = {
        "output": "o.png",
        "gif": "a.gif",
        "filmstrip": "f.png",
        "curves": "c.csv",
        "weights": "w.npy",
    }
    words = [f"--{option}={tmp_path / name}" for option, name in files.items()]
    status, output, _ = command(capsys, "recall", NAMED, "--from", "J", "--noise", 0.2, *words)
    assert status == 0 and output.startswith("Recalled J exactly")
    assert_array_equal(read_patterns(tmp_path / "o.png").states, LETTERS[1:2])
    assert np.load(tmp_path / "w.npy").shape == (35, 35)
    with Image.open(tmp_path / "a.gif") as gif, Image.open(tmp_path / "f.png") as strip:
        assert gif.n_frames == len((tmp_path / "c.csv").read_text().splitlines()) - 1
        assert strip.width > strip.height


@pytest.mark.parametrize("rule", ["projection", "hebbian"])
def test_the_run_is_that_of_the_python_api(capsys, rule):
    found = report(
        capsys, "recall", NAMED, "--from", 3, "--noise", 0.6, "--seed", 4, "--rule", rule
    )
    cue = hg.add_noise(LETTERS[2], 0.6, seed=4)
    result = hg.HopfieldNetwork(LETTERS, rule=rule).recall(cue, seed=4)
    assert found["state"] == result.state.tolist()
    assert found["energies"] == pytest.approx(result.energies.tolist())
    assert (found["stop"], found["verdict"]) == (result.stop, result.verdict)


def test_a_cue_file_of_another_size_and_form(capsys, tmp_path):
    Image.fromarray(255 - 255 * LETTERS[2].repeat(9, 0).repeat(9, 1)).save(tmp_path / "cue.jpg")
    found = report(capsys, "recall", NAMED, "--cue", tmp_path / "cue.jpg")
    assert (found["verdict"], found["match_name"]) == ("stored", "P")


def test_a_project_gives_the_run_that_was_saved_unless_told_otherwise(capsys, tmp_path):
    path = tmp_path / "lecture.hopfield"
    content = recall_content(Patterns(LETTERS, 2, list("FJP")))
    cue = {"source": 3, "damage": {"noise": 0.6}}
    content["recall"] |= {
        "cue": cue,
        "options": {"seed": 4, "method": "conventional", "escape": 0.1},
    }
    write_project(path, content)
    typed = "--from", "P", "--noise", 0.6, "--seed", 4
    same = report(capsys, "recall", NAMED, *typed, "--method", "conventional", "--escape", 0.1)
    assert report(capsys, "recall", path) == same
    changed = report(capsys, "recall", path, "--rule", "hebbian", "--noise", 0)["settings"]
    assert (changed["rule"], changed["seed"], changed["escape"]) == ("hebbian", 4, 0)


def test_a_cue_picked_from_several(capsys):
    found = report(capsys, "recall", NAMED, "--cue", SAMPLES / "bipolar-rows.csv", "--from", 2)
    assert found["match_name"] == "J"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--from", "Q"], "no pattern is called 'Q'; give one of F, J, P"),
        (["--cue", NAMED], "it holds 3 cues; pick with --from"),
        (["--noise", 30], "noise"),
        (["--rule", "hebbian", "--escape", 0.1], "Escape needs the projection rule"),
        (["--gif", "run.png"], "must end in .gif"),
    ],
)
def test_errors_are_one_line(capsys, words, cause):
    assert cause in refusal(capsys, "recall", NAMED, *words)
