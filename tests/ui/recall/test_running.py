import threading

import numpy as np
import pytest
from PySide6.QtCore import QPointF

import hopfield_gui as hg
from hopfield_gui.document.examples import build_recall, recall_examples
from hopfield_gui.ui.app import settle
from hopfield_gui.ui.recall import work
from tests.ui.driving import (
    click,
    click_row,
    enter,
    open_example,
    pick,
    press,
    run_to_end,
    slide,
    stroke,
    tick,
)
from tests.ui.places import cell_centre, neuron_place


def open_random(recall, patterns, noise, **settings):
    settings = {"shape": (10, 10), "levels": 32, "method": "fast"} | settings
    recipe = {"random": patterns, "settings": settings, "damage": {"noise": noise}}
    recall.open_document(build_recall(recipe), "random")
    settle(recall.window())


def test_space_brings_the_opening_photograph_back(qtbot, window, recall):
    cat = recall.document.patterns.cells(recall.document.source.picture)
    assert np.mean(recall.session.sight.frames[0].state != cat) > 0.5
    pick(recall.timeline.speed, "60")
    press(window, "Space")
    qtbot.waitUntil(lambda: recall.verdict.sentence.text().startswith("Recalled cat exactly, in"))
    assert np.array_equal(recall.session.sight.frames[0].state, cat)
    assert not recall.playback.playing


@pytest.mark.parametrize("title", [example.title for example in recall_examples().values()])
def test_every_example_works_as_it_opens(window, recall, title):
    open_example(recall, title)
    assert recall.session.runs[0].wrong[0] > 0
    run_to_end(window)
    assert recall.verdict.sentence.text().startswith(
        f"Recalled {recall.document.source.name} exactly"
    )


def test_space_runs_and_pauses_whatever_has_the_focus(window, recall):
    document = recall.document
    for control in (
        recall.draw_button,
        recall.settings.escape,
        recall.settings.levels,
        recall.gallery.list,
        recall.settings.setup.method,
        recall.cue.canvas,
    ):
        control.setFocus()
        press(window, "Space")
        assert recall.playback.playing
        press(window, "Space")
        assert not recall.playback.playing
    assert recall.document is document


def test_the_window_shows_the_run_that_the_api_gives(window, recall):
    open_random(recall, 25, 0.3)
    enter(recall.settings.seed, 7)
    run_to_end(window)
    patterns = recall.document.patterns.stack(recall.document.patterns.stored)
    cue = hg.add_noise(patterns[0], 0.3, levels=32, seed=7)
    frames = list(hg.HopfieldNetwork(patterns, 32).steps(cue, method="fast", seed=7))
    assert recall.playback.position == len(frames) - 1 > 4

    def shown():
        settle(window)
        return recall.session.sight.frames[0]

    click(recall.timeline.back_button)
    assert np.array_equal(shown().state, frames[-2].state)
    click(recall.timeline.reset_button)
    assert np.array_equal(shown().state, cue)
    click(recall.timeline.forward_button)
    assert np.array_equal(shown().points, frames[1].points)
    slide(recall.timeline.slider, 0, 3 / recall.playback.last)
    assert shown().iteration == 3
    plot = recall.plots.energy
    place = plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(2, frames[2].energy)))
    click(plot.view.viewport(), place)
    assert shown().iteration == recall.timeline.slider.value() == 2


def test_a_long_run_halts_at_300_and_continues(window, recall):
    open_random(recall, 60, 0.5)
    run_to_end(window)
    assert recall.verdict.sentence.text().startswith("Still going after 300 iterations")
    assert recall.timeline.run_button.text() == "Continue"
    assert {"floor", "escape"} <= {key.name for key in recall.plots.energy.legend.keys}
    click(recall.timeline.run_button)
    settle(window)
    assert recall.session.runs[0].iterations == 600


def test_without_escape_the_run_stops_where_it_sticks(window, recall):
    open_random(recall, 40, 0.4, method="conventional")
    tick(recall.settings.escape)
    run_to_end(window)
    assert recall.verdict.sentence.text().startswith("Stuck in a local minimum")


def test_a_rotated_result_can_be_turned_back(window, recall):
    open_random(recall, 5, 0)
    pattern = recall.document.plain_cue[0]
    recall.edit(lambda d: d.with_drawn_cue((pattern + 3) % 32, None), "Turn")
    assert not recall.state.turn_back.isVisible()
    run_to_end(window)
    assert recall.verdict.sentence.text() == "Reached random 1 turned by 3 states"
    turned = recall.state.views[0].grab().toImage()
    tick(recall.state.turn_back)
    turned_back = recall.state.views[0].grab().toImage()
    click_row(recall.gallery, 0)
    settle(window)
    assert turned != turned_back == recall.state.views[0].grab().toImage()


def test_clicking_a_cell_or_a_point_inspects_that_neuron(window, recall):
    open_random(recall, 10, 0.3)
    view, wheel = recall.state.views[0], recall.phases.wheel
    click(view, cell_centre(view, 2, 7))
    settle(window)
    assert recall.session.sight.reading.neuron == 27
    assert recall.phases.inspector.isVisible()
    outermost = int(np.abs(recall.session.sight.frames[0].points).argmax())
    click(wheel, neuron_place(wheel, outermost))
    settle(window)
    assert recall.session.sight.reading.neuron == outermost
    enter(recall.settings.grid.rows, 3)
    settle(window)
    assert recall.session.sight.reading is None


def test_an_edit_in_mid_run_drops_the_result_at_once(qtbot, window, recall):
    open_random(recall, 60, 0.5)
    press(window, "Space")
    qtbot.waitUntil(lambda: recall.playback.position > 0)
    enter(recall.settings.levels, 4)
    assert recall.session.runs == () and recall.session.sight is None
    assert not recall.playback.playing
    settle(window)
    assert recall.session.runs[0].network.levels == 4
    assert recall.session.runs[0].iterations == 0


def test_slow_training_holds_up_nothing_and_its_late_answer_is_dropped(
    qtbot, window, recall, monkeypatch
):
    entered, release, threads = threading.Event(), threading.Event(), []

    def slow_network(*arguments):
        threads.append(threading.current_thread())
        entered.set()
        release.wait(10)
        return hg.HopfieldNetwork(*arguments)

    monkeypatch.setattr(work, "HopfieldNetwork", slow_network)
    seen = []
    recall.session.runs_changed.connect(
        lambda: seen.extend(run.network.levels for run in recall.session.runs)
    )
    enter(recall.settings.levels, 8)
    qtbot.waitUntil(entered.is_set)
    enter(recall.settings.levels, 4)
    stroke(recall.cue.canvas, (1, 1), (9, 9))
    release.set()
    settle(window)
    assert set(seen) == {4}
    assert threading.main_thread() not in threads


def test_an_engine_error_is_a_message_and_the_work_stays(window, recall, monkeypatch):
    def broken(*_):
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(work, "HopfieldNetwork", broken)
        enter(recall.settings.levels, 8)
        settle(window)
    assert "not enough memory" in window.notices.text.text()
    assert len(recall.document.patterns.items) == 7
    press(window, "Ctrl+Z")
    run_to_end(window)
    assert recall.verdict.sentence.text().startswith("Recalled cat")
    assert not window.notices.isVisible()


def test_closing_in_mid_run_leaves_no_job(window, recall):
    open_random(recall, 60, 0.5)
    press(window, "Space")
    assert window.close()
    assert not window.runner.busy()


def test_the_wheel_has_room_on_a_small_screen(window, recall):
    assert (window.width(), window.height()) == (1280, 720)
    assert min(recall.phases.wheel.width(), recall.phases.wheel.height()) >= 300
    assert not recall.phases.inspector.isVisible()
    click(recall.panels.toggles["Overlap"])
    assert recall.plots.overlap.isVisible()
    assert recall.plots.overlap.legend.keys[0].name == "cat"
