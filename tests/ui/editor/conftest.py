import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import read_only
from hopfield_gui.ui.controls import column
from hopfield_gui.ui.editor.canvas import Canvas
from hopfield_gui.ui.editor.toolbox import Toolbox
from tests.ui.places import cell_centre

LEFT = Qt.MouseButton.LeftButton


class Desk(QWidget):
    """A toolbox and a canvas, with an owner that keeps the picture as a workspace would."""

    def __init__(self, toolbox=None):
        super().__init__()
        self.toolbox = toolbox or Toolbox()
        self.canvas = Canvas(self.toolbox)
        self.setLayout(column(*([] if toolbox else [self.toolbox]), self.canvas))
        self.resize(560, 330)
        self.edits = []
        self.canvas.edited.connect(self.keep)
        self.give(np.zeros((9, 12)))

    def give(self, cells, levels=4, known=None, layer=None):
        self.cells = read_only(np.array(cells, np.uint8))
        self.known = None if known is None else read_only(known.copy())
        self.levels, self.layer = levels, layer
        self.canvas.edit(self.cells, levels, state_colours(levels), self.known, layer)

    def keep(self, cells, known, name):
        self.edits.append(name)
        self.give(cells, self.levels, known, self.layer)

    def control(self, name):
        widgets = self.toolbox.findChildren(QWidget)
        return next(widget for widget in widgets if widget.accessibleName() == name)

    def choose(self, name):
        QTest.mouseClick(self.control(name), LEFT)

    def press(self, *cells, button=LEFT):
        QTest.mousePress(self.canvas, button, pos=cell_centre(self.canvas, *cells[0]))
        for cell in cells[1:]:
            QTest.mouseMove(self.canvas, cell_centre(self.canvas, *cell))

    def release(self, cell, button=LEFT):
        QTest.mouseRelease(self.canvas, button, pos=cell_centre(self.canvas, *cell))

    def drag(self, *cells, button=LEFT):
        self.press(*cells, button=button)
        self.release(cells[-1], button)

    def inked(self):
        return set(map(tuple, np.argwhere(self.cells).tolist()))


@pytest.fixture
def desk(qtbot):
    made = Desk()
    qtbot.addWidget(made)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    made.canvas.setFocus()
    return made


def seen(view, row, column):
    """The colour on screen in the middle of a cell."""
    return view.grab().toImage().pixelColor(cell_centre(view, row, column)).getRgb()[:3]
