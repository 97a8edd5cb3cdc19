import csv
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from hopfield_gui.cli import experiment
from hopfield_gui.cli.main import main
from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.running import run_experiment, run_remaining
from hopfield_gui.files.bundled import resource_path

LETTERS = str(resource_path("examples", "letters.txt"))


def read(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_the_command_gives_the_apis_table_and_plots_with_no_display(tmp_path):
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    words = "recall-speed --patterns 10 20 --levels 16 --noise 0.3 --methods conventional fast "
    words += (
        "--sets 3 --trials 5 --max-iterations 9 --seed 4 --output t.csv --plot t.png --workers 1"
    )
    done = subprocess.run(
        [sys.executable, "-m", "hopfield_gui", "experiment", *words.split()],
        cwd=tmp_path,
        env={name: value for name, value in os.environ.items() if name not in screens},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert len(done.stdout.splitlines()) == 1 + 4
    rows = read(tmp_path / "t.csv")
    assert ",".join(rows[0]).startswith(
        "patterns,levels,noise,method,iteration,trials,global_minimum,exact,up_to_rotation,"
    )
    plan = Plan("recall-speed", (10, 20), 16, 0.3, ("conventional", "fast"), sets=3, trials=5,
                max_iterations=9, seed=4)  # fmt: skip
    table = run_experiment(plan).table()
    assert len(rows) == 2 * 2 * 10
    for name in ("iteration", "exact", "global_minimum_high"):
        assert [float(row[name]) for row in rows] == pytest.approx(table[name], abs=1e-6)
    with Image.open(tmp_path / "t.png") as picture:
        assert picture.width > 1500 and np.asarray(picture).std() > 10


@pytest.fixture
def in_this_process(monkeypatch):
    monkeypatch.setattr(
        experiment, "run_remaining", lambda results, _, show: run_remaining(results, None, show)
    )


def test_own_patterns_set_the_sizes(tmp_path, in_this_process):
    words = (
        f"capacity --take 1-4 --sets 2 --trials 3 --rules hebbian projection -o {tmp_path}/t.csv"
    )
    assert main(["experiment", *words.split(), "--own", LETTERS]) == 0
    rows = read(tmp_path / "t.csv")
    assert [row["patterns"] for row in rows] == list("11223344")
    assert {row["global_minimum"] for row in rows if row["rule"] == "hebbian"} == {""}
    assert {row["stable"] for row in rows if row["rule"] == "projection"} == {"1.0"}


def test_the_table_never_replaces_the_patterns(tmp_path, capsys):
    mine = tmp_path / "mine.csv"
    mine.write_text(text := "0,1,1,0\n1,1,0,0\n")
    assert main(["experiment", "figure-7", "--own", str(mine), "-o", str(mine)]) == 1
    assert "being read" in capsys.readouterr().err and mine.read_text() == text


@pytest.mark.parametrize(
    ("words", "caution"),
    [("--patterns 100", "every state stable"), ("--methods soft --rules hebbian", "runs fast")],
)
def test_results_that_could_mislead_come_with_a_caution(words, caution, in_this_process, capsys):
    assert main(f"experiment figure-3 --sets 1 --trials 1 --levels 4 {words}".split()) == 0
    assert caution in capsys.readouterr().err


def test_ctrl_c_keeps_what_is_done(tmp_path, monkeypatch, capsys):
    def interrupted(results, _, show):
        def press(so_far):
            signal.raise_signal(signal.SIGINT)
            show(so_far)

        return run_remaining(results, None, press)

    monkeypatch.setattr(experiment, "run_remaining", interrupted)
    assert main(["experiment", "figure-3", "-o", str(tmp_path / "t.csv")]) == 130
    (trials,) = {int(row["trials"]) for row in read(tmp_path / "t.csv")}
    assert (
        capsys.readouterr().err == f"hopfield-gui: stopped after {3 * trials:,} of 90,000 trials\n"
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("-o missing/t.csv", "folder is missing"),
        ("--plot t.jpg", ".png or .svg or .pdf"),
        ("--noise 30", "from 0 to 1"),
        ("--workers 0", "workers must be at least 1"),
        ("--shape 7x5", "need --own"),
        ("--rules hebbian --success global_minimum", "projection rule"),
        ("--own LETTERS --patterns 40", "at most 26"),
    ],
)
def test_a_mistake_is_refused_before_any_trial(words, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(experiment, "run_remaining", None)
    words = [LETTERS if word == "LETTERS" else word for word in words.split()]
    assert main(["experiment", "figure-3", *words]) == 1
    assert cause in capsys.readouterr().err
