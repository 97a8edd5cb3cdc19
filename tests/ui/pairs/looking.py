"""What a user sees in the Pairs workspace, and what they ought to."""

import numpy as np
from PySide6.QtTest import QTest

from hopfield_gui.memory.pairs import PairMemory
from hopfield_gui.ui.app import settle
from tests.ui.driving import click
from tests.ui.places import cell_centre


def stacks(document):
    inputs, targets = zip(*document.stored, strict=True)
    return document.inputs.stack(inputs), document.targets.stack(targets)


def expected_output(document):
    memory = PairMemory(*stacks(document), **vars(document.options))
    return memory.recall(*document.cue).output


def cell_inked_by(document, *pairs):
    inputs = stacks(document)[0]
    wanted = np.isin(np.arange(len(inputs)), pairs)[:, None, None]
    return tuple(np.argwhere((inputs == wanted).all(axis=0))[0].tolist())


def click_cell(view, cell, **how):
    click(view, cell_centre(view, *cell), **how)
    settle(view.window())


def point_at(view, cell):
    QTest.mouseMove(
        view.window().windowHandle(), view.mapTo(view.window(), cell_centre(view, *cell))
    )


def open_tab(workspace, name):
    tabs = workspace.panels.tabs
    place = [tabs.tabText(index) for index in range(tabs.count())].index(name)
    click(tabs, tabs.tabRect(place).center())
    settle(workspace.window())
