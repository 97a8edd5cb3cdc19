import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from hopfield_gui.files.colour_maps import COLOUR_MAPS, state_colours
from hopfield_gui.ui.editor.grid_view import GridView
from hopfield_gui.ui.theme import LIGHT
from tests.ui.editor.conftest import LEFT, seen
from tests.ui.places import cell_centre

PLAIN = Qt.KeyboardModifier.NoModifier
NO_BUTTON = Qt.MouseButton.NoButton


@pytest.fixture
def view(qtbot):
    made = GridView()
    qtbot.addWidget(made)
    made.resize(301, 233)
    made.show()
    made.clicks = []
    made.cell_clicked.connect(lambda index, button: made.clicks.append((index, button)))
    return made


def show_numbered(view, rows, columns):
    """Each cell's row is its red, and its column its green."""
    view.show_rgb(np.dstack([*np.indices((rows, columns)), np.full((rows, columns), 255)]))


def show_blank(view, shape, known=None):
    view.show_cells(np.zeros(shape, np.uint8), state_colours(2), known)


def wheel(view, point, notches):
    turn = QPoint(0, 120 * notches)
    event = QWheelEvent(
        point, point, QPoint(), turn, NO_BUTTON, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    )
    QApplication.sendEvent(view, event)


def colours_in(view):
    image = view.grab().toImage()
    return np.frombuffer(image.constBits(), np.uint32).copy()


@pytest.mark.parametrize("notches", [0, 3])
@pytest.mark.parametrize("shape", [(5, 13), (17, 4), (41, 67), (90, 120)])
def test_a_click_lands_on_the_cell_whose_pixel_it_hits(view, shape, notches):
    show_numbered(view, *shape)
    wheel(view, QPoint(140, 100), notches)
    view.findChild(QPushButton).hide()
    view.clearFocus()
    image = view.grab().toImage()
    scale = float(os.environ.get("QT_SCALE_FACTOR", 1))
    assert image.devicePixelRatio() == scale
    pixels = [(x, image.height() // 2 + 3) for x in range(image.width())]
    pixels += [(image.width() // 2 + 3, y) for y in range(image.height())]
    expected = []
    for x, y in pixels:
        row, column, blue, _ = image.pixelColor(x, y).getRgb()
        if blue == 255 and row < shape[0]:
            expected.append((row * shape[1] + column, LEFT))
            point = QPointF(x, y) / scale
            for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
                QApplication.sendEvent(view, QMouseEvent(kind, point, point, LEFT, LEFT, PLAIN))
    assert len(expected) > 200 and view.clicks == expected


def test_clicks_land_at_display_scale_one_and_a_half():
    """Qt reads the scale once, when it starts."""
    test = f"{__file__}::{test_a_click_lands_on_the_cell_whose_pixel_it_hits.__name__}"
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", test]
    scaled = os.environ | {"QT_SCALE_FACTOR": "1.5"}
    run = subprocess.run(command, env=scaled, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_the_margin_and_a_placeholder_take_no_clicks(view):
    show_blank(view, (9, 3))
    QTest.mouseClick(view, LEFT, pos=QPoint(10, 100))
    view.show_placeholder("Nothing yet")
    QTest.mouseClick(view, LEFT)
    QTest.keyClick(view, Qt.Key.Key_Return)
    assert not view.clicks


def test_zoom_keeps_the_cell_under_the_pointer_and_fit_undoes_it(view):
    show_numbered(view, 60, 80)
    fit, point = view.findChild(QPushButton), cell_centre(view, 20, 55)
    neighbour = cell_centre(view, 20, 56)
    assert fit.isHidden()
    for _ in range(8):
        wheel(view, point, 1)
    QTest.mouseClick(view, LEFT, pos=point)
    assert view.clicks == [(20 * 80 + 55, LEFT)]
    assert cell_centre(view, 20, 56).x() - cell_centre(view, 20, 55).x() > 15 and fit.isVisible()
    QTest.mouseClick(fit, LEFT)
    assert cell_centre(view, 20, 56) == neighbour and fit.isHidden()


@pytest.mark.parametrize("button", [LEFT, Qt.MouseButton.MiddleButton])
def test_a_drag_pans_and_is_no_click(view, button):
    show_numbered(view, 20, 20)
    QTest.keyClicks(view, "+++++")
    start = cell_centre(view, 10, 10)
    end = start + QPoint(30, -20)
    QTest.mousePress(view, button, pos=start)
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, button, pos=end)
    assert cell_centre(view, 10, 10) == end and not view.clicks


def test_the_cursor_stops_at_the_edge_stays_in_view_and_clicks(view):
    show_numbered(view, 20, 30)
    hovered = []
    view.cell_hovered.connect(hovered.append)
    QTest.keyClicks(view, "++++++")
    for _ in range(3):
        QTest.keyClick(view, Qt.Key.Key_Left, Qt.KeyboardModifier.ControlModifier)
    QTest.keyClick(view, Qt.Key.Key_Down)
    QTest.keyClick(view, Qt.Key.Key_Return)
    assert view.clicks == [(11 * 30, LEFT)] and seen(view, 11, 0) == (11, 0, 255)
    QApplication.sendEvent(view, QEvent(QEvent.Type.Leave))
    assert hovered == [307, 300, 330, -1]


@pytest.mark.parametrize("side", [4, 512])
def test_unknown_cells_look_like_no_state(view, side):
    show_blank(view, (side, side), np.zeros((side, side), bool))
    image = view.grab().toImage()
    looks = {image.pixelColor(x, 100).getRgb()[:3] for x in range(160, 180)}
    states = np.concatenate([state_colours(256, name) for name in COLOUR_MAPS]).astype(int)
    assert len(looks) == 2
    assert min(np.linalg.norm(states - look, axis=1).min() for look in looks) > 30


def test_marks_are_crosses_on_large_cells_and_solid_on_small(view):
    wrong = QColor(LIGHT.wrong)
    for side, least, most in [(4, 0.05, 0.5), (57, 1, 1)]:
        show_blank(view, (side, side))
        view.set_marks(np.eye(side, dtype=bool))
        size = cell_centre(view, 0, 1).x() - cell_centre(view, 0, 0).x()
        assert seen(view, 2, 2) == wrong.getRgb()[:3] and seen(view, 0, 3) == (255, 255, 255)
        assert least <= (colours_in(view) == wrong.rgb()).sum() / (side * size**2) <= most


def test_overlay_text_and_selection_come_and_go(view):
    show_blank(view, (3, 4))
    bare = colours_in(view)
    tint = np.full((3, 4, 4), (0, 0, 255, 51), np.uint8)
    layers = [(view.set_overlay, tint), (view.set_selected, 5)]
    if view.fontInfo().family():
        layers.append((view.set_cell_texts, np.full((3, 4), "AB")))
    for setter, value in layers:
        setter(value)
        assert not np.array_equal(colours_in(view), bare)
        setter(None)
        assert np.array_equal(colours_in(view), bare)
    view.set_overlay(tint)
    assert seen(view, 1, 1) == (204, 204, 255)


def test_layers_left_from_another_grid_are_not_drawn(view):
    show_blank(view, (3, 4))
    bare = colours_in(view)
    view.set_marks(np.ones((9, 9), bool))
    view.set_overlay(np.full((9, 9, 4), 200, np.uint8))
    view.set_cell_texts(np.full((9, 9), "A"))
    view.set_selected(80)
    assert np.array_equal(colours_in(view), bare)
