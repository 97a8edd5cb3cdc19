import cmath
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.ui.wheel.scene import REACH, TONES, compose_scene, squeeze
from tests.ui.wheel.samples import crowd, frame_of, on_circle


def totals(scene):
    return {marks.kind: marks.total for marks in scene.marks}


@given(st.integers(2, 256), st.integers(1, 200), st.booleans(), st.integers(0, 99))
def test_marks_and_ring_agree_with_a_plain_count(levels, cells, relative, seed):
    random = np.random.default_rng(seed)
    state, target = random.integers(0, levels, (2, cells)).astype(np.uint8)
    points = on_circle(target, levels) + random.normal(0, 3 / levels, (cells, 2)) @ [1, 1j]
    scene = compose_scene(frame_of(points, state), target, levels, relative)

    sectors = [math.floor(cmath.phase(p) * levels / math.tau + 0.5) % levels for p in points]
    wrong = [sector != wanted for sector, wanted in zip(sectors, target.tolist(), strict=True)]
    assert scene.wrong.tolist() == wrong
    assert totals(scene) == {"right": cells - sum(wrong), "wrong": sum(wrong)}
    assert [marks.counts.sum() for marks in scene.marks] == list(totals(scene).values())
    held = ((state.astype(int) - relative * target.astype(int)) % levels).tolist()
    assert scene.state_counts.tolist() == [held.count(s) for s in range(levels)]


@pytest.mark.parametrize("levels", [2, 6])
def test_wrong_points_are_the_cells_that_the_next_iteration_gets_wrong(levels):
    patterns = np.random.default_rng(2).integers(0, levels, (9, 6, 6)).astype(np.uint8)
    cue = np.where(np.arange(6) < 3, patterns[0], patterns[1])
    network = HopfieldNetwork(patterns, levels=levels, rule="projection")
    first, second, *_ = network.steps(cue, method="fast", escape=0)
    scene = compose_scene(first, patterns[0], levels, False)
    assert scene.wrong.any()
    assert scene.wrong.tolist() == (second.state != patterns[0]).ravel().tolist()


def test_a_zero_input_is_judged_by_the_state_that_it_keeps():
    scene = compose_scene(frame_of([0j, 0j], [3, 2]), np.array([3, 3], np.uint8), 8, False)
    assert scene.wrong.tolist() == [False, True]


def test_without_a_target_points_are_neutral_and_never_relative():
    scene = compose_scene(frame_of([1j, -1]), None, 4, True)
    assert totals(scene) == {"neutral": 2}
    assert not scene.relative


def test_the_ring_leaves_out_unknown_cells():
    frame = frame_of([1, 1, 1], [0, 0, 1], known=np.array([False, True, True]))
    assert compose_scene(frame, None, 3, False).state_counts.tolist() == [1, 1, 0]


@pytest.mark.parametrize("turn", [0, 3, 255])
def test_the_relative_view_collapses_a_turned_copy_onto_one_point(turn):
    target = np.arange(256, dtype=np.uint8)
    state = target + np.uint8(turn)
    scene = compose_scene(frame_of(on_circle(state, 256), state), target, 256, True)
    assert np.allclose(scene.places, on_circle(turn, 256), atol=1e-5)
    assert scene.state_counts[turn] == 256
    assert scene.place_input(64, 0.5j) == pytest.approx(0.5)


def test_squeezing_keeps_the_disc_the_angles_and_the_order_of_lengths():
    points = np.array([0, 0.4, 1, 1.1, 2, 30, 4000]) * np.exp(2j)
    drawn = squeeze(points)
    assert np.allclose(drawn[:3], points[:3])
    assert np.allclose(np.angle(drawn[1:]), 2)
    assert (np.diff(np.abs(drawn)) > 0).all()
    assert np.abs(drawn).max() < REACH


def test_one_wrong_neuron_in_a_density_keeps_its_cross_and_its_clicks():
    frame, target = crowd(65_536, 16, wrong=[777])
    scene = compose_scene(frame, target, 16, False)
    assert scene.density is not None
    assert scene.marks[1].places.tolist() == [scene.places[777]]
    assert scene.nearest(complex(scene.places[777]) + 0.01, within=0.15) == 777


def test_the_density_has_the_upper_half_plane_on_top_and_wrong_neurons_in_their_own_tones():
    frame, _ = crowd(20_000, 4)
    scene = compose_scene(frame, np.ones(20_000, np.uint8), 4, False)
    wrong, right = np.divmod(scene.density, TONES)
    middle = len(scene.density) // 2
    assert right[:middle].any() and not right[middle:].any()
    assert wrong[middle:].any() and not wrong[:middle, middle].any()


def test_thousands_that_coincide_are_one_marker():
    target = (np.arange(65_536) % 8).astype(np.uint8)
    scene = compose_scene(frame_of(on_circle(target, 8), target), target, 8, False)
    assert scene.density is None
    assert scene.marks[0].counts.tolist() == [8192] * 8


def test_two_levels_make_stems_right_up_and_wrong_down():
    frame = frame_of([0.5, 0.5, 0.5, -0.9, 0.5])
    scene = compose_scene(frame, np.array([0, 0, 0, 1, 1], np.uint8), 2, False)
    assert np.allclose(scene.places.real, frame.points)
    heights = scene.places.imag
    assert heights[0] > heights[3] > 0 > heights[4]
    assert scene.nearest(-0.9 + 0.01j, within=0.05) == 3
