"""Every lesson, played by Page Down alone, with each of its claims checked."""

import pytest

from hopfield_gui.document.lessons import bundled_lessons
from hopfield_gui.ui.lessons.guide import Phase
from tests.ui.driving import click
from tests.ui.lessons.learner import finish_step, page_down, said, start


def untrue(conditions, guide):
    return [(c, guide.fact(c.fact)) for c in conditions if not c.holds(guide.fact)]


@pytest.mark.parametrize("number", range(1, 8))
def test_a_lesson_tells_the_truth(window, number):
    stores = window.project.recall, window.project.pairs, window.project.experiments
    mine = [store.desk for store in stores]
    panel = start(window, number)
    guide = panel.guide
    for step in guide.lesson.steps:
        assert guide.step is step
        assert not untrue(step.claims, guide), step.title
        assert "…" not in panel.page.text.text()
        assert panel.highlight.isVisible(), step.title
        if step.has_action:
            assert guide.phase is not Phase.DONE and not said(panel), step.title
        if step.choices:
            click(panel.page.choices[0])

        finish_step(window)

        if step.responses:
            assert step.responses[0].when, "the expected response must state its claims"
            assert not untrue(step.responses[0].when, guide), step.title
            assert guide.reply.response is step.responses[0]
            assert said(panel) == guide.reply.text
            assert not set("{}…") & set(said(panel))
        if step.choices:
            (true,) = guide.reply.true_choices
            assert panel.page.choices[true].mark.text() == "✓"
            assert panel.page.judgement.text().startswith("✗" if true else "✓")
        assert panel.highlight.isVisible(), step.title
        assert window.size().toTuple() == (1280, 720), step.title
        page_down(window)
    assert not panel.active and not panel.highlight.isVisible()
    assert [store.desk for store in stores] == mine
    assert window.tabs.currentIndex() == 0


def test_all_of_them_are_played():
    assert len(bundled_lessons()) == 7
