import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSpinBox

from hopfield_gui.document.drawing import ellipse, line, rectangle
from tests.ui.editor.conftest import LEFT, Desk, seen
from tests.ui.places import cell_centre

Key, Held = Qt.Key, Qt.KeyboardModifier
RIGHT = Qt.MouseButton.RightButton
BLACK, WHITE = (0, 0, 0), (255, 255, 255)


def keys(desk, *pressed):
    for key in pressed:
        QTest.keyClick(desk.canvas, key)


def shift_drag(desk, *arrows):
    for arrow in arrows:
        QTest.keyPress(desk.canvas, arrow, Held.ShiftModifier)
    QTest.keyRelease(desk.canvas, Key.Key_Shift)


def test_a_fast_stroke_has_no_gaps_and_is_one_edit(desk, qtbot):
    with qtbot.waitSignal(desk.canvas.stroke_started, timeout=0):
        desk.press((1, 0), (1, 11), (8, 11))
    assert seen(desk.canvas, 1, 5) == BLACK and not desk.edits
    desk.release((8, 11))
    assert desk.inked() == {(1, c) for c in range(12)} | {(r, 11) for r in range(1, 9)}
    assert desk.edits == ["Brush"] and desk.cells.max() == 3 and desk.known is None


def test_a_stroke_may_leave_the_grid_and_return(desk):
    desk.drag((1, 2), (-3, 2), (-3, 7), (1, 7))
    assert desk.inked() == {(0, 2), (1, 2), (0, 7), (1, 7)}


def test_an_edit_that_changes_nothing_is_not_reported(desk):
    desk.drag((1, 1), (5, 5), button=RIGHT)
    desk.choose("Clear")
    desk.choose("Fill")
    desk.drag((4, -1))
    assert not desk.edits


def test_an_edit_that_the_owner_ignores_is_not_shown(desk):
    desk.canvas.edited.disconnect()
    desk.drag((2, 2))
    assert seen(desk.canvas, 2, 2) == WHITE


@pytest.mark.parametrize(
    ("tool", "button"), [("Brush", RIGHT), ("Eraser", LEFT), ("Picker", RIGHT)]
)
def test_erasing(desk, tool, button):
    desk.give(np.full((9, 12), 2))
    desk.choose(tool)
    desk.toolbox.findChild(QSpinBox).setValue(3)
    desk.drag((4, 4), button=button)
    assert np.argwhere(desk.cells == 0).tolist() == [[3, 4], [4, 3], [4, 4], [4, 5], [5, 4]]


@pytest.mark.parametrize("figure", [line, rectangle, ellipse])
def test_a_figure_follows_the_drag_and_leaves_no_trail(desk, figure):
    desk.choose(figure.__name__.title())
    desk.press((1, 1), (1, 11))
    assert seen(desk.canvas, 1, 6) == BLACK
    desk.release((7, 9))
    assert np.array_equal(desk.cells > 0, figure((9, 12), (1, 1), (7, 9)))


@pytest.mark.parametrize("figure", [line, rectangle, ellipse])
def test_figures_from_the_keyboard(desk, figure):
    desk.choose(figure.__name__.title())
    keys(desk, Key.Key_Up, Key.Key_Left)
    shift_drag(desk, *[Key.Key_Right] * 5, *[Key.Key_Down] * 4)
    assert np.array_equal(desk.cells > 0, figure((9, 12), (3, 5), (7, 10)))
    assert len(desk.edits) == 1


def test_brush_fill_and_erase_from_the_keyboard(desk):
    keys(desk, Key.Key_Return, Key.Key_Up)
    shift_drag(desk, Key.Key_Up, Key.Key_Left)
    keys(desk, Key.Key_Delete)
    assert desk.inked() == {(4, 6), (3, 6), (2, 6)}
    desk.choose("Fill")
    keys(desk, Key.Key_Return)
    assert desk.cells.all() and desk.edits == ["Brush", "Brush", "Eraser", "Fill"]


def test_escape_cancels(desk):
    desk.press((1, 1), (1, 8))
    keys(desk, Key.Key_Escape)
    desk.release((5, 8))
    assert not desk.edits and seen(desk.canvas, 1, 4) == WHITE


def test_losing_the_focus_keeps_what_was_drawn(desk):
    QTest.keyPress(desk.canvas, Key.Key_Right, Held.ShiftModifier)
    desk.control("Clear").setFocus()
    assert desk.inked() == {(4, 6), (4, 7)}


def test_the_same_picture_in_mid_stroke_keeps_the_stroke(desk):
    desk.press((0, 0), (0, 2))
    desk.give(desk.cells.copy())
    assert seen(desk.canvas, 0, 1) == BLACK
    desk.release((0, 3))
    assert desk.inked() == {(0, c) for c in range(4)}


@pytest.mark.parametrize(
    "change",
    [
        lambda desk: desk.give(np.zeros((3, 3))),
        lambda desk: desk.give(desk.cells, levels=2),
        lambda desk: desk.give(np.ones((9, 12))),
        lambda desk: desk.canvas.show_placeholder("Nothing"),
    ],
)
def test_another_picture_in_mid_stroke_cancels_it(desk, change):
    desk.press((0, 0), (8, 11))
    change(desk)
    QTest.mouseMove(desk.canvas, cell_centre(desk.canvas, 1, 1))
    desk.release((2, 2))
    assert not desk.edits


def test_a_layer_is_shown_but_never_drawn_in(desk):
    calls = []

    def blot(cells, known):
        calls.append(cells)
        return np.where(np.arange(12) == 0, 3, cells).astype(np.uint8), known

    desk.give(desk.cells, layer=blot)
    desk.press((2, 4), (2, 5), (2, 6))
    assert seen(desk.canvas, 7, 0) == seen(desk.canvas, 2, 5) == BLACK and len(calls) == 1
    desk.release((2, 6))
    assert desk.inked() == {(2, 4), (2, 5), (2, 6)}


def test_marking_unknown_and_painting_it_back(desk):
    desk.toolbox.allow_unknown(True)
    desk.choose("Mark unknown")
    desk.drag((3, 3), (3, 4))
    assert np.argwhere(~desk.known).tolist() == [[3, 3], [3, 4]]
    desk.drag((3, 3), button=RIGHT)
    assert np.argwhere(~desk.known).tolist() == [[3, 4]]
    desk.toolbox.allow_unknown(False)
    desk.drag((3, 4))
    assert desk.known is None and desk.inked() == {(3, 4)}


def test_the_picker_takes_an_ink_and_hands_back_the_tool(desk):
    desk.give(np.eye(9, 12) * 2)
    desk.choose("Line")
    desk.choose("Picker")
    desk.drag((3, 3))
    desk.drag((8, 0), (8, 1))
    assert desk.edits == ["Line"] and desk.cells[8, :2].tolist() == [2, 2]


def test_a_typed_character_replaces_the_last_but_not_the_drawing(desk):
    desk.drag((0, 0))
    QTest.keyClicks(desk.canvas, "L")
    first = desk.inked()
    QTest.keyClicks(desk.canvas, "0L")
    assert desk.inked() == first > {(0, 0)}
    assert desk.edits == ["Brush", "Stamp L", "Stamp 0", "Stamp L"]


def test_signs_zoom_unless_the_text_tool_is_chosen(desk):
    QTest.keyClicks(desk.canvas, "+0")
    assert not desk.edits
    desk.control("Clear").setFocus()
    desk.choose("Text stamp")
    QTest.keyClicks(desk.focusWidget(), "+")
    assert desk.edits == ["Stamp +"]


def test_the_window_keeps_its_keys_and_the_canvas_its_own(desk):
    fired = []
    for name in ("Space", ",", ".", "Home", "PgDown", "Ctrl+Z", "Esc", "Del", "Left", "A"):
        QShortcut(name, desk, lambda name=name: fired.append(name))
    desk.choose("Text stamp")
    keys(desk, Key.Key_Space, Key.Key_Comma, Key.Key_Period, Key.Key_Home, Key.Key_PageDown)
    QTest.keyClick(desk.canvas, Key.Key_Z, Held.ControlModifier)
    keys(desk, Key.Key_Escape, Key.Key_Delete, Key.Key_Left, Key.Key_A)
    assert fired == ["Space", ",", ".", "Home", "PgDown", "Ctrl+Z", "Esc"]


def test_control_and_drag_pans_without_drawing(desk):
    keys(desk, *[Key.Key_Plus] * 3)
    start, end = cell_centre(desk.canvas, 4, 6), cell_centre(desk.canvas, 5, 6)
    QTest.mousePress(desk.canvas, LEFT, Held.ControlModifier, start)
    QTest.mouseMove(desk.canvas, end)
    QTest.mouseRelease(desk.canvas, LEFT, Held.ControlModifier, end)
    assert cell_centre(desk.canvas, 4, 6) == end and not desk.edits


def test_operations_go_to_the_canvas_used_last(desk, qtbot):
    other = Desk(desk.toolbox)
    qtbot.addWidget(other)
    other.give(np.zeros((4, 4)), levels=2)
    other.show()
    desk.choose("Invert")
    other.drag((0, 0))
    desk.choose("Invert")
    desk.canvas.activate()
    desk.choose("Clear")
    assert desk.edits == ["Invert", "Clear"] and other.edits == ["Brush", "Invert"]
    assert other.cells.sum() == 15


def test_shifts_and_flips(desk):
    desk.drag((1, 2))
    places = {}
    for action in desk.control("Shift or flip").menu().actions():
        if not action.isSeparator():
            action.trigger()
            (places[action.text()],) = desk.inked()
    assert places == {
        "Shift left": (1, 1),
        "Shift right": (1, 2),
        "Shift up": (0, 2),
        "Shift down": (1, 2),
        "Flip left to right": (1, 9),
        "Flip top to bottom": (7, 9),
    }
    QTest.keyClick(desk.canvas, Key.Key_Up, Held.AltModifier)
    assert desk.inked() == {(6, 9)}
