"""What an audience sees on a 1024×768 projector."""

from itertools import pairwise
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel

from hopfield_gui.ui.app import settle
from hopfield_gui.ui.controls import Paragraph
from tests.ui.driving import click
from tests.ui.lessons.learner import finish_step, rest, start

PROJECTOR = QSize(1024, 768)


@pytest.fixture
def presenter(window, monkeypatch):
    monkeypatch.setattr(window, "screen", lambda: SimpleNamespace(size=lambda: PROJECTOR))
    monkeypatch.setattr(window, "showFullScreen", lambda: window.resize(PROJECTOR))
    window.presenter.enter()
    settle(window)
    yield window.presenter
    window.presenter.leave()


def on_view(window):
    return {name for name, panel in window.current.stage_panels().items() if panel.isVisible()}


def assert_whole(window):
    needs = window.page.minimumSizeHint()
    assert needs.boundedTo(PROJECTOR) == needs
    for text in window.current.findChildren(Paragraph):
        if text.isVisible() and text.text():
            assert text.height() >= QLabel.heightForWidth(text, text.width()), text.text()


def show_step(window, lesson, step):
    assert window.lessons.leave()
    start(window, lesson, step)
    finish_step(window)
    window.presenter.make_room()
    rest(window)
    assert_whole(window)
    return window.current


def test_each_kind_of_step_gets_the_room_that_it_needs(window, presenter):
    chosen = on_view(window)
    recall = show_step(window, 2, 1)
    assert not window.scratch_bar.isVisible()
    gallery = recall.gallery.list
    assert gallery.viewport().rect().contains(gallery.visualRect(gallery.model().index(2)).center())
    assert recall.cue.sliders["noise"].width() > 50
    assert gallery.sizeHintForRow(1) > 2 * gallery.fontMetrics().height()

    matrix = show_step(window, 2, 2).panels.memory.matrix
    places = [place for place, _ in matrix.item.getAxis("bottom")._tickLevels[0]]
    apart = min(b - a for a, b in pairwise(places)) / 256 * matrix.item.vb.width()
    assert apart > matrix.fontMetrics().horizontalAdvance("255")

    ends = show_step(window, 2, 5).panels.census.list
    assert ends.viewport().rect().contains(ends.visualItemRect(ends.item(6)))

    show_step(window, 4, 1)
    assert on_view(window) >= {"Settings", "Phase wheel", "State"}

    pairs = show_step(window, 7, 5)
    assert pairs.panels.height() > 0.85 * pairs.height()
    assert window.lessons.leave()
    window.show_lessons(False)
    assert on_view(window) == chosen


def test_the_panels_chosen_last_stay_and_the_settings_come_and_go_with_the_patterns(
    window, presenter
):
    presenter.choose("Settings", True)
    presenter.choose("Phase wheel", True)
    settle(window)
    assert on_view(window) >= {"Patterns", "Settings", "Phase wheel", "State"}
    assert_whole(window)
    presenter.choose("Patterns", False)
    assert on_view(window) == set(window.current.first_on_stage)


def test_a_race_has_whole_captions_and_gives_its_room_back(qtbot, window, presenter):
    state = window.current.state
    for _ in range(3):
        click(state.race_button)
    qtbot.waitUntil(lambda: "Phase wheel" not in on_view(window))
    settle(window)
    assert_whole(window)
    assert state.views[2].width() > state.fontMetrics().horizontalAdvance("Conventional")
    for _ in range(3):
        window.undo()
    qtbot.waitUntil(lambda: "Phase wheel" in on_view(window))


def test_quitting_in_mid_talk_remembers_the_ordinary_window(window, request):
    usual = window.saveGeometry()
    request.getfixturevalue("presenter")
    assert window.close()
    assert window.profile.settings().value("geometry") == usual


def test_sizes_follow_the_type_there_and_back(window, presenter):
    recall = window.current
    assert recall.timeline.reset_button.iconSize().width() == 24
    pairs = window.go_to("Pairs")
    presenter.leave()
    window.resize(1280, 720)
    settle(window)
    assert pairs.timeline.reset_button.iconSize().width() == 18
    assert window.size() == QSize(1280, 720)
    window.go_to("Recall")
    settle(window)
    assert recall.sidebar.width() == recall.sidebar.minimumSizeHint().width()
