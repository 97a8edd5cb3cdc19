import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from tests.ui.editor.conftest import LEFT


def pick(desk, state):
    palette = desk.control("Ink")
    QTest.mouseClick(palette, LEFT, pos=palette.swatch(state).center().toPoint())


def test_it_fits_one_short_row(desk):
    desk.toolbox.allow_unknown(True)
    # The limits are for a usual font; a machine may have a wider one, or none.
    extra = max(0, desk.fontMetrics().horizontalAdvance("Size 64") - 48)
    assert desk.toolbox.sizeHint().width() <= 560 + extra
    assert desk.toolbox.sizeHint().height() <= 30


def test_every_button_has_an_icon_a_name_and_a_tip(desk):
    buttons = desk.toolbox.findChildren(QToolButton)
    assert len(buttons) == 12
    assert all(b.accessibleName() and b.toolTip() and not b.icon().isNull() for b in buttons)
    assert desk.control("Mark unknown").isHidden()


@pytest.mark.parametrize("levels", [2, 7, 32])
def test_each_swatch_chooses_its_state(desk, levels):
    desk.give(np.zeros((9, 12)), levels)
    for state in range(levels):
        pick(desk, state)
        assert desk.toolbox.ink(levels) == state


def test_ink_keeps_its_look_when_the_levels_change(desk):
    palette = desk.control("Ink")
    assert palette.value() == 3
    pick(desk, 1)
    for levels, state in [(256, 85), (2, 1), (16, 5), (4, 1)]:
        desk.give(np.zeros((9, 12)), levels)
        assert palette.value() == state


def test_choosing_an_ink_puts_the_eraser_down(desk):
    desk.choose("Eraser")
    pick(desk, 3)
    desk.drag((2, 2))
    assert desk.edits == ["Brush"]


def test_it_works_from_the_keyboard(desk):
    desk.control("Brush").setFocus()
    for _ in range(2):
        QTest.keyClick(desk.focusWidget(), Qt.Key.Key_Right)
    assert desk.toolbox.tool.name == "Line"
    desk.control("Invert").setFocus()
    QTest.keyClick(desk.focusWidget(), Qt.Key.Key_Return)
    assert desk.edits == ["Invert"]
    QTest.keyClick(desk.control("Ink"), Qt.Key.Key_Left)
    assert desk.toolbox.ink(4) == 2
