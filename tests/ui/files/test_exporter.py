import csv

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from hopfield_gui.files.patterns import read_patterns
from tests.document.filled import NAMES, recall_document
from tests.ui.files.driving import answer, name_file, notice, pick, rest, showing


@pytest.fixture
def export(window, tmp_path):
    window.current.open_document(recall_document(), "A race")
    rest(window)

    def run(*titles, name, kind=None):
        pick(window, "File", "Export", *titles)
        name_file(window, tmp_path / name, kind)
        return tmp_path / name

    return run


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_patterns_read_back_as_they_were(window, export, tmp_path):
    patterns = window.current.document.patterns
    export("Patterns", name="set", kind="CSV")
    (tmp_path / "pictures").mkdir()
    export("Patterns", name="pictures/p.png")
    assert notice(window) == "Exported p-1.png to p-3.png."
    for path in (tmp_path / "set.csv", export("Patterns", name="set.txt"), tmp_path / "pictures"):
        found = read_patterns(path)
        assert (tuple(found.names), found.levels) == (NAMES[:3], 8)
        assert (found.states == patterns.stack(patterns.stored)).all()
    export("Patterns", name="pictures/p.png")
    assert "p-1.png and 2 other files" in answer(window, "Cancel")


def test_a_race_is_exported_to_its_end_before_it_is_played(window, export):
    rows = rows_of(export("Race's curves", name="curves.csv"))
    gif = export("Race as an animation", name="race.gif")
    strip = export("Race as a filmstrip", name="strip.png")
    assert window.current.playback.position == 0
    window.current.playback.skip_to_end()
    rest(window)
    runs = window.current.session.runs
    assert [float(row["energy"]) for row in rows] == [e for run in runs for e in run.energies]
    with Image.open(gif) as film, Image.open(strip) as picture:
        assert film.n_frames == max(run.iterations for run in runs) + 1
        assert picture.width > picture.height


def test_the_weights_hold_the_patterns_or_the_refusal_says_why(window, export):
    weights = np.load(export("Weights", name="w.npy"))
    patterns = window.current.document.patterns
    stored = np.exp(2j * np.pi * patterns.stack(patterns.stored).reshape(3, -1) / 8)
    np.testing.assert_allclose(weights @ stored.T, stored.T, atol=1e-9)
    window.undo_button.click()
    rest(window)
    pick(window, "File", "Export", "Weights")
    assert showing(window) is None
    assert "too large" in notice(window)


def test_pairs_are_exported_with_their_training(window, export):
    pairs = window.go_to("Pairs")
    rest(window)
    inputs, targets = (
        read_patterns(export(side, name=f"{side}.txt")).states.reshape(3, -1)
        for side in ("Inputs", "Targets")
    )
    weights, biases = (np.load(export(part, name=f"{part}.npy")) for part in ("Weights", "Biases"))
    outputs = [
        pairs.session.run.memory.recall(cue.reshape(pairs.document.inputs.shape)) for cue in inputs
    ]
    np.testing.assert_allclose(
        (2.0 * inputs - 1) @ weights.T + biases, [a.output.ravel() for a in outputs], atol=1e-9
    )
    assert ([a.state.ravel() for a in outputs] == targets).all()
    rows = rows_of(export("Training curves", name="training.csv"))
    assert [float(row["squared_error"]) for row in rows] == pairs.curves()["squared_error"].tolist()


def test_a_figure_is_saved_or_copied(window, export):
    assert b"<svg" in export("Save a figure", "Energy", name="energy.svg").read_bytes()
    wheel = window.current.phases.wheel
    middle = wheel.rect().center()
    click = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, middle, wheel.mapToGlobal(middle))
    QApplication.sendEvent(wheel, click)
    menu = QApplication.activePopupWidget()
    menu.actions()[0].trigger()
    menu.close()
    assert QGuiApplication.clipboard().image().size() == wheel.size() * 3
    QGuiApplication.clipboard().clear()
