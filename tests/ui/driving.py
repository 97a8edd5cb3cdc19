"""Mouse and keys, as a user works them."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hopfield_gui.ui.app import settle
from tests.ui.places import cell_centre

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def click(widget, point=None, button=LEFT):
    assert widget.isVisible() and widget.isEnabled()
    QTest.mouseClick(widget, button, pos=point or widget.rect().center())


def tick(check_box):
    click(check_box, QPoint(7, check_box.height() // 2))


def press(window, keys):
    """A key or a shortcut, sent to whatever has the focus."""
    QTest.keySequence(window.focusWidget() or window, keys)


def drag(widget, *points, button=LEFT):
    QTest.mousePress(widget, button, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, button, pos=points[-1])


def stroke(canvas, *cells, button=LEFT):
    drag(canvas, *(cell_centre(canvas, *cell) for cell in cells), button=button)


def slide(slider, *shares):
    ends = (QPoint(7 + round(s * (slider.width() - 14)), slider.height() // 2) for s in shares)
    drag(slider, *ends)


def enter(box, text):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, str(text))
    QTest.keyClick(box, Qt.Key.Key_Return)


def pick(choice, key):
    choice.showPopup()
    view = choice.view()
    view.setCurrentIndex(view.model().index(choice.findData(key), 0))
    QTest.keyClick(view, Qt.Key.Key_Return)
    choice.hidePopup()
    window = choice
    while window.parentWidget():
        window = window.parentWidget()
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)


def open_example(workspace, title):
    next(a for a in workspace.examples.menu().actions() if title in a.text()).trigger()
    settle(workspace.window())


def click_row(gallery, position):
    index = gallery.model.index(position)
    gallery.list.scrollTo(index)
    click(gallery.list.viewport(), gallery.list.visualRect(index).center())


def run_to_end(window):
    window.current.setFocus()
    press(window, "End")
    settle(window)
