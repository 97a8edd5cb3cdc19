import string

import numpy as np
import pytest
from PySide6.QtGui import QFontDatabase

from hopfield_gui.ui.editor.stamp import character_coverage


@pytest.mark.parametrize("shape", [(7, 5), (16, 16)])
def test_capitals_fill_the_height_and_all_differ(shape):
    letters = [character_coverage(letter, shape) > 0.5 for letter in string.ascii_uppercase]
    assert len({letter.tobytes() for letter in letters}) == 26
    assert min(letter.any(axis=1).mean() for letter in letters) >= 0.8


def test_the_smallest_e_is_an_e():
    rows = [
        "".join(".#"[int(cell)] for cell in row) for row in character_coverage("E", (7, 5)) > 0.5
    ]
    assert rows == ["#####", "#....", "#....", "#####", "#....", "#....", "#####"]


def test_narrow_and_flat_characters_do_not_become_slabs():
    assert character_coverage("I", (16, 16)).mean() < 0.25
    assert character_coverage("-", (16, 16)).mean() < 0.25


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1), (512, 3)])
@pytest.mark.parametrize("character", "W_Ж")
def test_any_grid_takes_a_stamp(shape, character):
    coverage = character_coverage(character, shape)
    assert coverage.shape == shape and 0 <= coverage.min() <= coverage.max() <= 1


def test_other_scripts_come_from_the_system_fonts():
    if not QFontDatabase.families(QFontDatabase.WritingSystem.Cyrillic):
        pytest.skip("no Cyrillic font is installed")
    pe, te = (character_coverage(letter, (16, 16)) > 0.5 for letter in "ПТ")
    assert np.array_equal([pe[10, 8], te[10, 8], pe[1, 8]], [False, True, True])
