"""What a learner does with the panel."""

from hopfield_gui.document.lessons import bundled_lessons
from hopfield_gui.ui.app import settle
from hopfield_gui.ui.lessons.guide import Phase
from tests.ui.driving import click, press


def rest(window):
    """Until the program is idle, and the panel has looked at it."""
    settle(window)
    window.lessons.refresh()


def start(window, number, step=1):
    """Open a lesson from the list, and go to one of its steps."""
    window.show_lessons(True)
    panel = window.lessons
    click(panel.contents.buttons[number - 1])
    rest(window)
    assert panel.guide.lesson.title == bundled_lessons()[number - 1].title
    for _ in range(step - 1):
        click(panel.next_button)
    rest(window)
    return panel


def page_down(window):
    press(window, "PgDown")
    rest(window)


def finish_step(window):
    for _ in range(2):
        if window.lessons.guide.phase is not Phase.DONE:
            page_down(window)
    assert window.lessons.guide.phase is Phase.DONE


def said(panel):
    return panel.page.response.text() if panel.page.response.isVisible() else ""
