import csv
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.experiments import workers
from hopfield_gui.experiments.plans import PRESETS
from hopfield_gui.experiments.running import run_experiment
from hopfield_gui.ui.app import settle
from hopfield_gui.ui.experiments.figure import Spot, keys_of
from hopfield_gui.ui.experiments.sweep import duration_text
from hopfield_gui.ui.theme import current_theme
from hopfield_gui.ui.views.export import picture_of
from tests.ui.places import share_place

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def threads(monkeypatch):
    """Starting processes would be most of each test's time."""
    monkeypatch.setattr(workers, "Workers", lambda yielding: ThreadPoolExecutor(1))


@pytest.fixture
def space(window):
    made = window.go_to("Experiments")
    made.edit(lambda d: d.with_settings(sets=4, trials=10), "Fewer")
    return made


@pytest.fixture
def finished(space):
    space.edit(lambda d: d.with_results(run_experiment(d.plan)), "Run")
    settle(space.window())
    return space


def type_into(qtbot, box, text):
    box.selectAll()
    qtbot.keyClicks(box, text)
    qtbot.keyClick(box, Qt.Key.Key_Return)


def choose(choice, key):
    choice.activated.emit(choice.findData(key))


def test_every_preset_shows_its_axes_before_it_runs(window):
    space = window.go_to("Experiments")
    assert [plot.title.text() for plot in space.figure.plots] == [
        f"P = 10, K = {levels}, noise 0.3" for levels in (16, 32, 64)
    ]
    assert space.hint.isVisible() and "100 sets" in space.hint.text()
    assert not space.header.export.isEnabled() and not space.readout.watch_button.isEnabled()
    layouts = []
    for name in PRESETS:
        choose(space.preset, name)
        assert space.preset.currentData() == name
        layouts.append((space.figure.rows, space.figure.columns))
        assert sum(plot.isVisible() for plot in space.figure.plots) == len(space.figure.panels)
    assert layouts == [(1, 3)] * 3 + [(1, 1)] * 2 + [(3, 3), (1, 2), (1, 2)]


def test_space_runs_it_in_other_processes_as_one_undo_step(qtbot, window, space):
    qtbot.keyClick(window, Qt.Key.Key_Space)
    assert space.run_button.text() == "Stop"
    settle(window)
    table, expected = space.document.shown.table(), run_experiment(space.document.plan).table()
    assert all(np.array_equal(table[name], expected[name]) for name in expected)
    assert len(space.document.results) == 1 and not space.hint.isVisible()
    assert not multiprocessing.active_children()
    space.store.undo()
    assert space.document.results == () and space.run_button.text() == "Run"


def test_stop_keeps_what_is_done_and_continue_adds_the_rest(qtbot, window, space, threads):
    space.store.listen(lambda: space.sweep and space.toggle_run())
    space.edit(lambda d: d.with_settings(sets=30), "More")
    qtbot.mouseClick(space.run_button, LEFT)
    settle(window)
    done = space.document.shown.trials_done
    assert 0 < done < space.document.plan.total_trials
    assert space.header.status.text().startswith(f"Stopped at {done:,}")
    assert space.run_button.text() == "Continue"
    qtbot.mouseClick(space.run_button, LEFT)
    settle(window)
    assert space.document.shown.trials_done > done


def test_a_run_follows_a_change_of_curves_and_stops_for_another_question(window, space, threads):
    space.toggle_run()
    space.settings.methods["soft"].click()
    assert space.sweep
    settle(window)
    assert space.document.shown.complete and len(space.figure.legend.keys) == 2
    space.toggle_run()
    assert space.sweep and space.document.plan.sets == 8
    choose(space.preset, "figure-4")
    settle(window)
    assert not space.sweep and not space.document.shown.trials_done


def test_closing_stops_the_run_before_it_asks_about_saving(window, finished, threads):
    finished.toggle_run()
    window.close()
    assert finished.sweep is None and finished.run_button.text() == "Continue"
    assert window.findChild(QMessageBox).isVisible()


def test_no_setting_loses_results(qtbot, finished):
    soft, history = finished.settings.methods["soft"], finished.header.history.menu()
    soft.click()
    assert [key.name for key in finished.figure.legend.keys] == ["Conventional", "Fast"]
    soft.click()
    assert finished.document.shown.complete
    type_into(qtbot, finished.settings.noise, "0,4")
    assert finished.document.plan.noise == (0.4,) and not finished.document.shown.trials_done
    assert finished.preset.currentText() == "Your own settings"
    history.aboutToShow.emit()
    history.actions()[0].trigger()
    assert finished.document.shown.complete and finished.settings.noise.text() == "0.3"


@pytest.mark.parametrize("setup", range(3))
def test_a_click_on_a_point_replays_a_trial_that_had_failed_there(qtbot, window, finished, setup):
    plot, step = finished.figure.plots[2], (9, 9, 2)[setup]
    mine, results = window.project.recall.document, finished.document.shown
    qtbot.mouseClick(plot.view.viewport(), LEFT, pos=share_place(plot, setup, step))
    assert finished.figure.spot == Spot(2, setup, step)
    recall = window.current
    assert recall is window.workspace("Recall") and recall.store.desk.mine.document is mine
    recall.playback.skip_to_end()
    qtbot.waitUntil(lambda: bool(recall.session.runs and recall.session.runs[0].stop))
    settle(window)
    (run,) = recall.session.runs
    slowest = results.tally.slowest[finished.figure.point[:-1]][0]
    when = dict(slowest.tolist())[run.options.trial]
    assert when > step and run.options.method == results.plan.methods[setup]
    assert (run.stop, run.iterations) == (("global_minimum", when) if when <= 40 else ("limit", 40))
    assert np.array_equal(
        run.state, results.trial(finished.figure.point, run.options.trial).run().state
    )


def test_the_keyboard_reaches_every_point(qtbot, window, finished):
    figure = finished.figure
    figure.point_at(Spot(0, 0, 40))
    qtbot.keyClick(figure, Qt.Key.Key_Return)
    assert window.notices.notice.name == "no-failure" and window.current is finished
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Down):
        qtbot.keyClick(figure, key)
    assert finished.readout.title.text() == "At P = 10, K = 32, noise 0.3, by iteration 1"
    qtbot.keyClick(figure, Qt.Key.Key_Return)
    assert window.project.recall.document.options.method == "fast"


@pytest.mark.parametrize(
    ("box", "text", "cause"),
    [("levels", "300", "2 to 256"), ("patterns", "few", "not a number"), ("noise", "5", "0 to 1")],
)
def test_a_bad_entry_is_explained_and_put_back(qtbot, window, space, box, text, cause):
    field, plan = getattr(space.settings, box), space.document.plan
    before = field.text()
    type_into(qtbot, field, text)
    assert cause in window.notices.notice.text
    assert (field.text(), space.document.plan) == (before, plan)


def test_the_last_rule_stays_and_a_measure_that_no_rule_has_is_not_shown(window, space):
    rules = space.settings.rules
    choose(space.header.measure, "global_minimum")
    rules["projection"].click()
    assert rules["projection"].isChecked() and "at least one" in window.notices.notice.text
    rules["hebbian"].click()
    rules["projection"].click()
    assert space.header.measure.currentData() == "exact"
    assert not space.settings.methods["soft"].isEnabled()


def test_recalls_patterns_are_used_and_a_change_to_them_is_noticed(window, space, threads):
    recall = window.project.recall
    recall.edit(RecallDocument(), "Empty")
    choose(space.settings.source, "own")
    assert "no stored pattern" in window.notices.notice.text and space.document.own is None
    patterns = replace(recall.document.patterns, shape=(5, 7)).adding_random(9, seed=1)
    recall.edit(recall.document.with_patterns(patterns), "Add")
    choose(space.settings.source, "own")
    assert (space.document.plan.patterns, space.document.plan.neurons) == ((9,), 35)
    space.toggle_run()
    settle(window)
    space.figure.point_at(Spot(0, 0, 1))
    space.watch_failure()
    assert recall.desk.scratch and recall.document.names == recall.desk.mine.document.names
    recall.back_to_mine()
    recall.edit(recall.document.with_patterns(patterns.without({1})), "Delete")
    window.go_to("Experiments")
    window.notices.offer_button.click()
    assert space.document.plan.patterns == (8,) and len(space.document.results[0].own[0]) == 9


def test_the_table_is_exported(window, finished, tmp_path):
    menu = finished.header.export.menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    dialog = window.findChild(QFileDialog)
    dialog.selectFile(str(tmp_path / "table.csv"))
    dialog.accept()
    settle(window)
    rows = list(csv.DictReader((tmp_path / "table.csv").read_text().splitlines()))
    assert [float(row["exact"]) for row in rows] == list(finished.document.shown.table()["exact"])


def test_the_figure_is_exported_on_white_whatever_the_windows_theme_and_size(window, finished):
    light = picture_of(finished.figure)
    window.appearance.choose("dark")
    window.resize(window.width() + 200, window.height() + 100)
    settle(window)
    menu = finished.header.export.menu()
    menu.aboutToShow.emit()
    entries = {action.text(): action for action in menu.actions() if action.text()}
    assert list(entries) == ["Table…", "Copy the figure", "Save the figure…"]
    entries["Copy the figure"].trigger()
    copied = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    assert copied == light and copied.pixelColor(0, 0).name() == "#ffffff"
    assert current_theme().name == "dark"


def test_the_ring_on_the_chosen_point_follows_the_theme(window, finished):
    window.appearance.choose("dark")
    ring = finished.figure.plots[finished.figure.spot.panel]._ring
    assert ring.opts["pen"].color().name() == current_theme().text


def test_on_stage_a_preset_can_be_chosen_and_run(qtbot, window, space, threads):
    settle(window)
    places = [control.geometry() for control in (space.run_button, space.preset)]
    space.present(space.first_on_stage)
    settle(window)
    assert not space.sidebar.isVisible()
    assert space.run_button.isVisible() and space.preset.isVisible()
    qtbot.mouseClick(space.run_button, LEFT)
    assert space.header.status.text().endswith("working out the time left")
    settle(window)
    assert space.document.shown.complete and space.header.status.isVisible()
    space.present(None)
    settle(window)
    assert space.sidebar.isAncestorOf(space.preset) and space.header.export.isVisible()
    assert [control.geometry() for control in (space.run_button, space.preset)] == places


def test_no_preset_pushes_the_figure_or_its_controls_off_the_stage(window, space):
    window.presenter.enter()
    for name in ("recall-speed", "figure-7", "capacity"):
        choose(space.preset, name)
        window.presenter.make_room()
        assert space.figure.isVisible() and space.preset.isVisible()
        # What 1024×768 leaves under a lesson's strip.
        assert space.minimumSizeHint().height() <= 24 * space.fontMetrics().height()
    window.presenter.leave()


def test_time_left_is_rounded_as_people_say_it():
    assert [duration_text(seconds) for seconds in (0.2, 43, 200, 7300)] == [
        "about 1 s",
        "about 45 s",
        "about 3 min",
        "about 2 h",
    ]


def test_a_plot_that_becomes_one_of_many_rows_may_be_lower_under_the_same_labels(space):
    plot = space.figure.plots[0]
    keys, heights = keys_of(space.document.plan), []
    for rows in (1, 2, 1):
        plot.show_panel(plot.panel, keys, "Iteration", rows, lowest=True)
        heights.append(plot.view.minimumHeight())
    assert heights[1] < heights[0] == heights[2]
