from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtSvg import QSvgGenerator

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.ui.theme import DARK, LIGHT, apply_theme
from hopfield_gui.ui.wheel.arrows import ITSELF, OTHERS
from hopfield_gui.ui.wheel.scene import compose_scene
from hopfield_gui.ui.wheel.wheel import PhaseWheel
from tests.ui.places import neuron_place
from tests.ui.wheel.samples import crowd, frame_of, on_circle, painted_in, pixels_of, reading_of


@pytest.fixture
def wheel(qtbot):
    made = PhaseWheel()
    qtbot.addWidget(made)
    made.resize(320, 310)
    made.show()
    made.picked = []
    made.neuron_clicked.connect(made.picked.append)
    return made


def show(wheel, frame, target, levels, colour_map="grey", relative=False):
    wheel.set_levels(levels, state_colours(levels, colour_map), colour_map)
    wheel.show_scene(compose_scene(frame, target, levels, relative))


def near(mask, position, distance=4):
    rows, columns = np.nonzero(mask)
    return (np.hypot(columns - position.x(), rows - position.y()) <= distance).any()


def as_svg(wheel, path):
    generator = QSvgGenerator()
    generator.setFileName(str(path))
    generator.setSize(wheel.size())
    wheel.render(generator)
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize(("cells", "levels"), [(9, 3), (400, 2), (4096, 256), (65_536, 16)])
def test_a_single_wrong_neuron_is_seen_and_can_be_clicked(qtbot, wheel, cells, levels, relative):
    show(wheel, *crowd(cells, levels, wrong=[5]), levels, relative=relative)
    assert near(painted_in(wheel, LIGHT.wrong), neuron_place(wheel, 5))
    assert wheel.accessibleDescription() == f"{cells - 1:,} right, 1 wrong"
    qtbot.mouseClick(wheel, Qt.MouseButton.LeftButton, pos=neuron_place(wheel, 5))
    qtbot.mouseClick(wheel, Qt.MouseButton.LeftButton, pos=QPoint(2, 2))
    assert wheel.picked == [5, -1]


def test_a_crowd_that_is_mostly_right_looks_mostly_right(wheel):
    frame, target = crowd(1400, 8, wrong=range(280))
    show(wheel, replace(frame, points=frame.points / 4), target, 8)
    middle = np.s_[120:190, 125:195]
    right, wrong = (painted_in(wheel, c)[middle].sum() for c in (LIGHT.right, LIGHT.wrong))
    assert right > 2 * wrong > 0


def test_states_run_anticlockwise_and_only_held_ones_have_a_bar(wheel):
    show(wheel, frame_of([1j], [1]), None, 4, "cyclic")
    top = neuron_place(wheel, 0)
    assert abs(top.x() - 160) <= 1 and top.y() < 100
    areas = [
        painted_in(wheel, "#" + bytes(colour).hex()) for colour in state_colours(4, "cyclic")[1:]
    ]
    assert np.nonzero(areas[0])[0].max() < 155 < np.nonzero(areas[2])[0].mean()
    assert areas[0].sum() > 2 * areas[2].sum()


def test_the_unit_circle_stays_still_when_inputs_are_huge(wheel):
    show(wheel, frame_of([1, 0.5j]), None, 8)
    before = neuron_place(wheel, 0)
    show(wheel, frame_of([1, 900j]), None, 8)
    assert neuron_place(wheel, 0) == before
    assert wheel.rect().contains(neuron_place(wheel, 1))


def test_arrows_end_at_the_neuron_in_the_relative_view_too(wheel):
    for relative in (False, True):
        show(wheel, frame_of([0.9j]), np.array([2], np.uint8), 8, relative=relative)
        wheel.show_reading(reading_of(0.6j + 0.4, 0.3j - 0.4))
        assert near(painted_in(wheel, ITSELF.colour), neuron_place(wheel, 0))
        assert painted_in(wheel, OTHERS.colour).any()
    wheel.show_reading(None)
    assert not painted_in(wheel, ITSELF.colour).any()


def test_keys_step_through_the_wrong_neurons(qtbot, wheel):
    show(wheel, *crowd(50, 8, wrong=[4, 30]), 8)
    qtbot.keyClick(wheel, Qt.Key.Key_Right)
    wheel.show_reading(reading_of(0j, 0j, neuron=30))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Left, Qt.Key.Key_Escape):
        qtbot.keyClick(wheel, key)
    assert wheel.picked == [4, 4, 4, -1]


def test_a_scene_of_another_k_shows_the_bare_wheel(qtbot, wheel):
    wheel.set_levels(4, state_colours(4), "grey")
    bare = pixels_of(wheel)
    show(wheel, *crowd(50, 8), 8)
    wheel.set_levels(4, state_colours(4), "grey")
    assert np.array_equal(pixels_of(wheel), bare)
    qtbot.mouseClick(wheel, Qt.MouseButton.LeftButton)
    assert wheel.picked == [-1]


def test_the_cached_dial_follows_the_theme(qapp, wheel):
    assert painted_in(wheel, LIGHT.panel)[60, 8]
    apply_theme(qapp, DARK)
    assert painted_in(wheel, DARK.panel)[60, 8]


@pytest.mark.parametrize(
    ("levels", "colour_map", "relative", "seam"),
    [
        (16, "grey", False, True),
        (2, "grey", False, False),
        (16, "cyclic", False, False),
        (16, "grey", True, False),
    ],
)
def test_an_export_is_vectors_with_the_right_captions(
    wheel, tmp_path, levels, colour_map, relative, seam
):
    show(wheel, *crowd(100, levels), levels, colour_map, relative)
    svg = as_svg(wheel, tmp_path / "wheel.svg")
    assert "<image" not in svg
    assert ("black meets white" in svg) == seam
    assert ("state − target" in svg) == relative


def test_the_relative_view_spells_out_a_turn_too_small_to_see(wheel, tmp_path):
    target = np.arange(1, 201, dtype=np.uint8)
    show(wheel, frame_of(on_circle(target - 1, 256), target - 1), target, 256, relative=True)
    assert "100% of cells at −1" in as_svg(wheel, tmp_path / "wheel.svg")
