import numpy as np
import pytest
from PySide6.QtCore import Qt

import hopfield_gui as hg
from hopfield_gui.document.patterns import PatternSet, Picture
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.ui.app import settle
from hopfield_gui.ui.memory_panel.survey import phase_colours
from tests.ui.driving import click, enter, open_example, pick, press, run_to_end
from tests.ui.places import cell_centre


def stored(recall):
    return recall.document.patterns.stack(recall.document.patterns.stored)


def open_rows(recall, rows, **settings):
    named = [(f"p{index}", Picture(np.array([row]), 2)) for index, row in enumerate(rows)]
    document = RecallDocument(PatternSet((1, len(rows[0]))).adding(named)).with_source(1)
    recall.open_document(document.with_settings(**settings), "rows")
    settle(recall.window())


def test_soft_recall_is_the_default_and_the_papers_example_opens_on_fast(recall):
    assert recall.settings.setup.method.currentData() == "soft"
    open_example(recall, "paper")
    assert recall.settings.setup.method.currentText() == "Fast (paper)"


def test_a_combination_that_makes_no_sense_is_disabled_with_its_reason(window, recall):
    setup = recall.settings.setup
    pick(setup.rule, "hebbian")
    soft = setup.method.model().item(setup.method.findData("soft"))
    assert not soft.isEnabled() and "projection" in soft.toolTip()
    assert setup.method.currentData() == "fast"
    assert not recall.settings.escape.isEnabled()
    storkey = setup.rule.model().item(setup.rule.findData("storkey"))
    assert not storkey.isEnabled() and "4,096" in storkey.toolTip()
    pick(setup.rule, "projection")
    assert setup.method.currentData() == "soft" and recall.settings.escape.isChecked()


def test_a_race_runs_each_setup_on_the_same_cue_and_seed(window, recall):
    open_example(recall, "paper")
    for _ in range(3):
        click(recall.state.race_button)
    assert not recall.state.race_button.isEnabled()
    table = recall.verdict.race
    pick(table.choices[3].update, "async")
    run_to_end(window)
    assert (window.width(), window.height()) == (1280, 720)
    assert len(set(recall.document.setups)) == 4
    for runner, setup in enumerate(recall.document.setups):
        network = hg.HopfieldNetwork(stored(recall), 32, setup.rule)
        result = network.recall(
            recall.document.damaged_cue[0], None, setup.method, setup.update, max_iterations=300
        )
        assert np.array_equal(recall.session.sight.frames[runner].state, result.state)
        assert table.iterations[runner].text() == str(result.iterations)
        assert recall.state.views[runner].isVisible()
    assert [key.name for key in recall.plots.convergence.legend.keys] == list("ABCD")
    view = recall.state.views[3]
    click(view, cell_centre(view, 1, 1))
    settle(window)
    assert recall.phases.title.text().startswith("Phase wheel of D")
    for _ in range(3):
        click(table.remove_buttons[0])
    assert recall.document.options.update == "async" and not table.isVisible()


def test_asynchronous_updating_steps_one_neuron_at_a_time(window, recall):
    open_example(recall, "paper")
    more = recall.settings.more.menu()
    more.popup(window.pos())
    pick(recall.settings.setup.update, "async")
    more.close()
    window.activateWindow()
    settle(window)
    before, visited = recall.session.sight.frames[0].state, []
    for _ in range(12):
        click(recall.state.neuron_button)
        settle(window)
        frame = recall.session.sight.frames[0]
        assert set(np.flatnonzero(frame.state != before)) <= {frame.neuron}
        before = frame.state
        visited.append(recall.session.sight.reading.neuron)
    assert len(set(visited)) == 12 and frame.changed > 0
    assert "neuron 12 of 100" in recall.verdict.sentence.text()
    for _ in range(89):
        press(window, "Ctrl+.")
    settle(window)
    viewpoint = recall.session.sight.viewpoint
    assert (viewpoint.position, viewpoint.visited) == (1, 1)


def test_unstable_letters_are_flagged_explained_and_cured(window, recall):
    open_example(recall, "Letters")
    first_row = recall.gallery.model.index(0)
    assert "not stable" not in first_row.data()
    pick(recall.settings.setup.rule, "hebbian")
    settle(window)
    assert first_row.data() == "A\nnot stable"
    signs = 1.0 - 2 * stored(recall).reshape(26, -1)
    weights = signs.T @ signs - 26 * np.eye(256)
    assert np.array_equal(recall.session.flips[1].ravel(), weights @ signs[0] * signs[0] < 0)
    run_to_end(window)
    assert "too like" in recall.verdict.detail.text()
    recall.playback.speed = "300"
    click(recall.verdict.remedy_button)
    assert recall.playback.playing and recall.document.rule == "projection"
    run_to_end(window)
    assert recall.verdict.sentence.text().startswith("Recalled A exactly")
    assert not recall.session.flips and not recall.verdict.remedy_button.isVisible()


def test_a_cycle_is_blamed_on_synchronous_updating(window, recall):
    open_rows(recall, [(1, 0)], rule="hebbian")
    click(recall.cue.canvas, cell_centre(recall.cue.canvas, 0, 1))
    run_to_end(window)
    assert recall.verdict.sentence.text() == "Stuck in a 2-cycle, 1 cell from p0"
    click(recall.verdict.remedy_button)
    run_to_end(window)
    assert recall.session.runs[0].stop == "local_minimum"
    assert recall.settings.more.text() == "One at a time"


def test_the_memory_panel_follows_the_network_and_the_chosen_neuron(window, recall):
    open_example(recall, "Digits")
    click(recall.panels.toggles["Memory"])
    settle(window)
    panel = recall.panels.memory
    assert panel.summary.text() == "10 patterns in 256 neurons: load (P/N) 0.0391, rank 10"
    assert (panel.matrix.low.text(), panel.matrix.high.text()) == ("differ", "agree")
    click(recall.state.views[0], cell_centre(recall.state.views[0], 3, 4))
    settle(window)
    assert panel.neuron_title.text() == "Weights into row 4, column 5"
    click(recall.gallery.duplicate_button)
    assert not panel.summary.isVisible()
    settle(window)
    assert panel.summary.text().startswith("11 patterns") and "rank 10" in panel.summary.text()
    assert panel.overlaps.note.text() == "Closest: 4 and 4 copy 1, 1.00"
    pick(recall.settings.setup.rule, "dense")
    settle(window)
    assert panel.no_matrix.isVisible() and not panel.matrix.isVisible()


@pytest.mark.parametrize("rows", [[(1,)], [(1, 1, 1)], [(1, 1), (1, 0)]])
@pytest.mark.parametrize("page", ["Memory", "Attractors"])
def test_the_panels_cope_with_the_smallest_networks(window, recall, rows, page):
    open_rows(recall, rows)
    click(recall.panels.toggles[page])
    settle(window)
    assert (recall.panels.memory or recall.panels.census).summary.isVisible()
    assert not window.notices.isVisible()


def test_weights_show_phase_as_hue_and_size_as_brightness():
    blue, orange, dim = phase_colours(np.array([1, -1, 0.5]), 1).astype(int)
    assert blue[2] > blue[1] > blue[0] and orange[0] > orange[1] > orange[2]
    assert np.abs(dim - blue / 2).max() <= 1


def test_the_census_counts_every_cue_and_an_attractor_becomes_the_cue(window, recall):
    open_example(recall, "Digits")
    enter(recall.settings.seed, 5)
    click(recall.panels.toggles["Attractors"])
    settle(window)
    page = recall.panels.census
    assert sum(a.runs for a in page.census.attractors) + page.census.unsettled == 200
    commonest = page.census.attractors[0]
    assert page.list.item(0).text().endswith(f"{commonest.runs} cues\n{commonest.turned} inverted")
    click(page.list.viewport(), page.list.visualItemRect(page.list.item(0)).center())
    assert np.array_equal(recall.document.damaged_cue[0], commonest.state)
    assert page.list.isVisible()
    assert "Click to make it the cue" in page.list.item(0).data(Qt.ItemDataRole.ToolTipRole)


def test_a_failing_rule_races_the_best_setup_and_no_remedy_copies_it(window, recall):
    open_example(recall, "Letters")
    pick(recall.settings.setup.rule, "hebbian")
    click(recall.state.race_button)
    run_to_end(window)
    assert recall.verdict.race.verdicts[1].text().startswith("Recalled A exactly")
    assert "too like" in recall.verdict.detail.text()
    assert not recall.verdict.remedy_button.isVisible()
    assert "floor" not in [key.name for key in recall.plots.energy.legend.keys]


def test_under_soft_recall_the_wheel_agrees_with_the_cells_wrong(recall):
    scene = recall.session.sight.scene
    assert (scene.noun, scene.wrong.sum()) == ("beliefs", recall.session.runs[0].wrong[0])
