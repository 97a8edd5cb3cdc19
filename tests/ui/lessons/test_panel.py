import re

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from hopfield_gui.document.lesson_setups import RECIPES
from hopfield_gui.files.bundled import manual_path
from hopfield_gui.ui import scratch
from hopfield_gui.ui.lessons.guide import Phase
from hopfield_gui.ui.lessons.panel import stages
from tests.ui.driving import click, open_example, pick, press, run_to_end, slide, stroke
from tests.ui.files.driving import name_file
from tests.ui.lessons.learner import finish_step, page_down, rest, said, start

MANUAL = (manual_path() / "teaching.md").read_text(encoding="utf-8")


@pytest.fixture
def questions(monkeypatch):
    """Those that were asked. Each is answered with Cancel."""
    asked = []
    monkeypatch.setattr(scratch, "confirm", lambda _, question, verb: asked.append(question))
    return asked


def draw_a_memory(recall):
    recall.set_editing(True)
    stroke(recall.cue.canvas, (0, 0), (0, 9))


def open_file(window, path):
    window.show_lessons(True)
    click(window.lessons.contents.open_button)
    name_file(window, path)
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    rest(window)
    return window.lessons


def test_it_answers_what_the_learner_really_did(window, qtbot):
    panel, recall = start(window, 1, step=2), window.current
    run_to_end(window)
    qtbot.waitUntil(lambda: "before the change" in said(panel))

    slide(recall.cue.sliders["noise"], 0.1)
    run_to_end(window)
    rest(window)
    assert f"only {recall.session.runs[0].wrong[0]} of the 256" in said(panel)

    recall.playback.go_to(0)
    rest(window)
    assert "Be crueller" in said(panel)

    pick(recall.settings.setup.rule, "hebbian")
    run_to_end(window)
    rest(window)
    assert said(panel).startswith("You changed the rule")
    assert recall.verdict.sentence.text() in said(panel)

    click(panel.action_button)
    rest(window)
    assert (recall.document.rule, recall.document.cue.damage.noise) == ("projection", 0)
    assert not said(panel) and panel.guide.phase is Phase.TO_TRY


def test_a_prediction_is_fixed_by_the_answer_and_forgotten_on_starting_again(window):
    panel = start(window, 1)
    click(panel.page.choices[0])
    finish_step(window)
    click(panel.page.choices[1])
    assert panel.page.judgement.text() == "✗ Not what you predicted"
    click(panel.again_button)
    rest(window)
    assert not said(panel) and not panel.page.choices[0].isChecked()


def test_a_clicker_goes_from_the_list_into_a_lesson_and_on_to_the_next(window):
    press(window, "F4")
    panel = window.lessons
    assert panel.contents.buttons[0].hasFocus()
    page_down(window)
    for _ in panel.guide.lesson.steps:
        click(panel.next_button)
    assert not panel.active and panel.contents.buttons[1].hasFocus()
    press(window, "PgUp")
    assert panel.contents.upcoming is panel.contents.buttons[0]
    panel.contents.mark(1)
    page_down(window)
    assert panel.guide.lesson.title == "When memories collide"


def test_a_race_that_comes_back_does_not_push_the_window_past_a_small_screen(window):
    window.resize(1272, 680)
    recall = window.current
    for _ in range(3):
        click(recall.state.race_button)
    click(start(window, 1).leave_button)
    rest(window)
    for page in ("Attractors", "Memory"):
        click(recall.panels.toggles[page])
        rest(window)
    assert len(recall.document.setups) == 4 and window.size().toTuple() == (1272, 680)


def test_the_keyboard_alone_predicts_and_goes_on(window, qtbot):
    panel = start(window, 1)
    for _ in range(3):
        press(window, "Shift+Tab")
    press(window, "Return")
    qtbot.waitUntil(panel.page.choices[1].isChecked)
    window.current.settings.levels.setFocus()
    finish_step(window)
    assert panel.page.judgement.text() == "✓ As you predicted"


def test_own_work_and_views_come_back_and_a_scribble_raises_no_question(window, questions):
    recall = window.current
    recall.draw_your_own()
    draw_a_memory(recall)
    click(recall.state.mark_wrong, QPoint(7, 7))
    mine = recall.store.desk
    window.go_to("Pairs")
    panel = start(window, 1, step=4)
    assert not recall.state.mark_wrong.isChecked()
    stroke(recall.cue.canvas, (0, 0), (0, 9))
    run_to_end(window)
    rest(window)
    assert "All 10 damaged cells" in said(panel)
    click(panel.next_button)
    click(panel.close_button)
    assert not questions and not panel.isVisible()
    assert recall.store.desk == mine and recall.state.mark_wrong.isChecked()
    assert window.current is window.workspace("Pairs")


def test_a_memory_drawn_in_a_lesson_is_not_dropped_unasked(window, questions):
    panel, recall = start(window, 1), window.current
    draw_a_memory(recall)
    drawn = recall.document
    for button in (panel.next_button, panel.again_button, panel.leave_button, panel.close_button):
        click(button)
    assert len(questions) == 4
    assert recall.document is drawn and panel.guide.place == 0 and panel.isVisible()


def test_an_example_in_front_comes_back_and_one_drawn_in_is_asked_about(window, questions):
    recall = window.current
    recall.draw_your_own()
    draw_a_memory(recall)
    open_example(recall, "Digits")
    example = recall.store.desk
    panel = start(window, 2)
    click(panel.leave_button)
    assert recall.store.desk == example and not questions

    draw_a_memory(recall)
    drawn = recall.store.desk
    click(panel.contents.buttons[0])
    rest(window)
    assert len(questions) == 1 and not panel.active and recall.store.desk == drawn


def test_going_back_to_ones_work_in_mid_lesson(window):
    mine = window.current.document
    panel = start(window, 1, step=3)
    window.current.store.back_to_mine()
    rest(window)
    assert window.current.document is mine
    assert "no longer on view" in said(panel) and not panel.highlight.isVisible()
    page_down(window)
    assert window.current.document is panel.guide.step.document and panel.highlight.isVisible()
    press(window, "PgUp")
    assert panel.guide.place == 1
    click(window.scratch_bar.back_button)
    assert not panel.active and window.current.store.desk.scratch is None


def test_the_highlight_follows_the_layout_and_hides_with_its_target(window):
    panel, energy = start(window, 1, step=3), window.current.plots.energy

    def fits():
        target = QRect(energy.mapTo(window, QPoint()), energy.size())
        frame = panel.highlight.geometry()
        return frame.contains(target) and frame.width() < target.width() + 20

    assert fits()
    window.resize(1500, 900)
    window.current.panels.unfold("Inspector")
    rest(window)
    assert fits()
    window.go_to("Pairs")
    assert not panel.highlight.isVisible()
    window.go_to("Recall")
    assert panel.highlight.isVisible()
    window.show_lessons(False)
    assert not panel.highlight.isVisible()


def test_presenting_makes_it_a_strip_and_shows_the_panels_that_a_step_needs(window):
    panel, recall = start(window, 1, step=2), window.current
    window.presenter.enter()
    try:
        rest(window)
        assert panel.width() > 3 * panel.height()
        assert recall.cue.isVisible() and not recall.panels.isVisible()
        click(panel.next_button)
        rest(window)
        assert recall.plots.energy.isVisible()
    finally:
        window.presenter.leave()
    rest(window)
    assert panel.height() > panel.width() and recall.sidebar.isVisible()


def test_the_manuals_lesson_plays_with_a_teachers_own_patterns(window, tmp_path):
    (lesson,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    (tmp_path / "mine.toml").write_text(lesson.replace("Two letters are", "<b>Two</b> are"))
    rows = {"H": ["#" * 8 + "." * 8] * 16, "O": ["#" * 16] * 8 + ["." * 16] * 8}
    (tmp_path / "letters.txt").write_text("\n\n".join("\n".join([n, *r]) for n, r in rows.items()))
    panel = open_file(window, tmp_path / "mine.toml")
    assert window.current.document.plain_cue[0].sum() == 128
    assert panel.page.text.text().startswith("<b>Two</b>")
    assert panel.page.text.textFormat() == Qt.TextFormat.PlainText
    finish_step(window)
    assert re.fullmatch(r"Yes: \d+ wrong cells were mended, at 50% noise\.", said(panel))


def test_a_faulty_lesson_says_where_and_changes_nothing(window, tmp_path):
    path = tmp_path / "week 3.toml"
    path.write_text(
        'title = "T"\nsetups.a.random = 2\nsteps = [{title = "Go", text = "x", point = "whel"}]'
    )
    before = window.current.store.desk
    panel = open_file(window, path)
    assert panel.contents.message.isVisible() and not panel.active
    assert panel.contents.message.text() == (
        "week 3.toml: step 1 (“Go”): there is no place to point at “whel”; did you mean “wheel”?"
    )
    assert window.current.store.desk is before


@pytest.mark.parametrize("name", RECIPES)
def test_every_name_works_and_is_in_the_manual(window, name):
    stage, recipe, workspace = stages()[name], RECIPES[name], window.go_to(name)
    for view in stage.views.values():
        view.turn(workspace, True)
        assert view.is_on(workspace)
    assert all(workspace.isAncestorOf(find(workspace)) for find in stage.places.values())
    for fact in stage.facts.values():
        assert isinstance(fact.read(workspace), str | int | float | None)
    in_families = r".*_([bcd]|plain|first|second|dense|last|limit|stable)"
    names = {*stage.facts, *stage.places, *stage.views, *recipe.sources, *recipe.controls}
    assert not [n for n in names if f"`{n}`" not in MANUAL and not re.fullmatch(in_families, n)]
