import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from hopfield_gui.files.convert import requantise, resize
from tests.files.letters import LETTERS

sides = st.integers(1, 40)
levels = st.integers(2, 256)


def random_states(shape, levels, seed=0):
    return np.random.default_rng(seed).integers(levels, size=shape, dtype=np.uint8)


def test_nothing_changes_when_nothing_is_asked():
    assert requantise(LETTERS, 2, 2) is LETTERS
    assert resize(LETTERS, 2, (7, 5)) is LETTERS


@given(levels, levels)
def test_more_levels_and_back_loses_nothing(one, other):
    few, many = sorted((one, other))
    states = np.arange(few, dtype=np.uint8)[None]
    finer = requantise(states, few, many)
    assert (finer[0, 0], finer[0, -1]) == (0, many - 1)
    assert_array_equal(requantise(finer, many, few), states)


@pytest.mark.parametrize("tones", [(0, 40), (200, 255)])
def test_a_faint_drawing_survives_two_levels(tones):
    assert_array_equal(requantise(np.array(tones, np.uint8)[LETTERS], 256, 2), LETTERS)


def test_going_down_averages_by_area():
    photo = random_states((2, 105, 70), 256)
    plain = photo.repeat(2, 1).repeat(2, 2).reshape(2, 42, 5, 28, 5).mean((2, 4))
    assert np.abs(resize(photo, 256, (42, 28)) - plain).max() <= 0.5001


def test_going_up_is_crisp_and_pads_with_paper():
    doubled = LETTERS.repeat(2, 1).repeat(2, 2)
    assert_array_equal(resize(LETTERS, 2, (14, 14)), np.pad(doubled, [(0, 0), (0, 0), (2, 2)]))


def test_crop_takes_the_middle():
    assert_array_equal(resize(LETTERS, 2, (5, 5), "crop"), LETTERS[:, 1:6])


@pytest.mark.parametrize("light_on_dark", [False, True])
@pytest.mark.parametrize("place", [37, 40, 99])
def test_hairlines_survive_one_cell_wide(place, light_on_dark):
    drawing = np.zeros((160, 160), np.uint8)
    drawing[place] = drawing[:, place] = 1
    expected = np.zeros((16, 16), np.uint8)
    expected[place // 10] = expected[:, place // 10] = 1
    assert_array_equal(resize(drawing ^ light_on_dark, 2, (16, 16)), expected ^ light_on_dark)


def test_a_smoothed_hairline_still_shows_at_two_levels():
    drawing = np.zeros((200, 200), np.uint8)
    drawing[104:107] = np.array([90, 255, 90])[:, None]
    assert requantise(resize(drawing, 256, (20, 20)), 256, 2).sum(1).tolist() == [
        20 * (row == 10) for row in range(20)
    ]


@given(sides, sides, sides, sides, levels, st.sampled_from(["fit", "crop"]))
def test_two_tone_stays_two_tone_and_a_stack_is_its_pictures(rows, columns, r, c, levels, mode):
    stack = random_states((3, rows, columns), 2) * np.uint8(levels - 1)
    resized = resize(stack, levels, (r, c), mode)
    assert (resized.shape, resized.dtype) == ((3, r, c), np.uint8)
    assert set(np.unique(resized)) <= {0, levels - 1}
    assert_array_equal(resized[1], resize(stack[1], levels, (r, c), mode))
