"""The panel that lists the lessons, and leads through one."""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QFrame

from hopfield_gui.document.lessons import Lesson, read_lesson
from hopfield_gui.files.errors import FileError
from hopfield_gui.ui.controls import (
    GAP,
    STRETCH,
    UNLIMITED,
    ShortLabel,
    button,
    column,
    describe,
    holder,
    icon_button,
    row,
    set_role,
)
from hopfield_gui.ui.files.dialogs import choose_to_read
from hopfield_gui.ui.jobs import Lane
from hopfield_gui.ui.lessons.contents import Contents
from hopfield_gui.ui.lessons.experiments_stage import ExperimentsStage
from hopfield_gui.ui.lessons.guide import Guide, Phase
from hopfield_gui.ui.lessons.highlight import Highlight
from hopfield_gui.ui.lessons.pairs_stage import PairsStage
from hopfield_gui.ui.lessons.recall_stage import RecallStage
from hopfield_gui.ui.lessons.stage import Stage
from hopfield_gui.ui.lessons.step_page import StepPage
from hopfield_gui.ui.notices import error_notice

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

_JOB = "lesson"
_LOOK_MS = 80
_LINES_ACROSS, _LINES_DOWN = 17, 9.5
_PRESSES_TO_MOVE_ON = 2
"""One to start a step's action and one to hurry it. No step can trap a clicker."""
_ACTIONS = {
    Phase.TO_TRY: ("Do it for me", "Make the change that this step asks for."),
    Phase.TO_OPEN: ("Show me", "Open the view that this step is about."),
    Phase.TO_RUN: ("Run", "Run it, as Space does."),
    Phase.TO_CHOOSE: ("Show the answer", "Go on without predicting."),
    Phase.RUNNING: ("Skip to the end", "Show how the run ends."),
    Phase.AWAY: ("Set it up again", "Put this step back as it began."),
}


@cache
def stages() -> Mapping[str, Stage[Any]]:
    return {"Recall": RecallStage(), "Pairs": PairsStage(), "Experiments": ExperimentsStage()}


class LessonPanel(QFrame):
    closed = Signal()

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        set_role(self, "card").setAccessibleName("Lessons")
        self._window = window
        self.guide: Guide | None = None
        self._wide = False
        self._presses = 0
        self._path = Path()
        self._pointed: object = None
        self.highlight = Highlight(window)
        self.title = ShortLabel("Lessons", "heading")
        self.leave_button = button(
            "End lesson", "Leave the lesson, and go back to your work.", self.leave
        )
        self.close_button = icon_button("close", "Close", "close the lessons.", self._close)
        self.contents = Contents(self.open_lesson, self._browse)
        self.page = StepPage(self._choose)
        self.action_button = button("", "", self._act, "primary")
        self.back_button = button("Back", "The step before (Page Up).", lambda: self._turn(-1))
        self.again_button = icon_button(
            "reset", "Start again", "put this step back as it began.", lambda: self._turn(0)
        )
        self.next_button = button("Next", "The next step.", lambda: self._turn(1))
        turning = row(self.back_button, self.again_button, STRETCH, self.next_button)
        self._buttons = column(self.action_button, turning)
        self._footer = holder(self._buttons)
        self._header = row(self.title, self.leave_button, self.close_button, grow=self.title)
        self._column = column(self._header, self.contents, self.page)
        for body in (self.contents, self.page):
            self._column.setStretchFactor(body, 1)
        self._column.setContentsMargins(GAP + 4, GAP, GAP + 2, GAP + 2)
        self.setLayout(self._column)
        # Facts come from every part of the program. Looking is cheap, and misses none of them.
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self.refresh)
        self.set_wide(False)
        window.installEventFilter(self)

    @property
    def active(self) -> bool:
        return self.guide is not None

    def open_lesson(self, path: Path) -> None:
        names, self._path = stages(), path
        self._window.runner.start(
            Lane.INTERACTIVE,
            _JOB,
            lambda _: read_lesson(path, names),
            self._start,
            failed=self._fail,
        )

    def leave(self) -> bool:
        """Back to the list, and to the user's work; False if they would rather stay."""
        self._window.runner.stop(_JOB)
        if self.guide and not self.guide.leave():
            return False
        self._show_guide(None)
        return True

    def advance(self, direction: int) -> None:
        """Forwards, do what is left of the step before going on.

        At the list, start the marked lesson, or mark the one before.
        """
        if self.guide is None:
            if direction < 0:
                self.contents.mark(self.contents.marked - 1)
                self._show_guide(None)
            elif self.contents.upcoming:
                self.contents.upcoming.click()
            return
        self.refresh()
        pending = self.guide.phase is not Phase.DONE
        if direction > 0 and pending and self._presses < _PRESSES_TO_MOVE_ON:
            self._presses += 1
            self._act()
        else:
            self._turn(direction)

    def take_focus(self) -> None:
        if self.isVisible():
            listed = self.contents.upcoming or self.contents.open_button
            (self.next_button if self.guide else listed).setFocus()

    def set_wide(self, wide: bool) -> None:
        self._wide, self._pointed = wide, None
        flow = self._buttons.Direction
        self._buttons.setDirection(flow.LeftToRight if wide else flow.TopToBottom)
        if wide:
            self._header.insertWidget(1, self._footer)
        else:
            self._column.addWidget(self._footer)
        self.contents.set_wide(wide)
        self.page.set_wide(wide)
        # Moving a widget to another layout sends it to the end of the tab order.
        buttons = self.action_button, self.back_button, self.again_button, self.next_button
        for first, second in pairwise((self.close_button, *self.page.choices, *buttons)):
            self.setTabOrder(first, second)
        self._fit()
        self.refresh()

    def refresh(self) -> None:
        guide = self.guide
        self.contents.setVisible(guide is None)
        for part in (self.page, self._footer, self.leave_button):
            part.setVisible(guide is not None)
        if guide is None or self.isHidden():
            upcoming = self._wide and self.contents.upcoming
            hint = f": Page Down starts “{upcoming.caption.text()}”" if upcoming else ""
            self.title.setText(f"Lessons{hint}")
            self._timer.stop()
            self._point(None)
            return
        self._timer.start()
        guide.look()
        progress = f"{guide.place + 1} of {len(guide.lesson.steps)}"
        self.title.setText(f"{progress}: {guide.step.title}" if self._wide else f"Step {progress}")
        self.page.show_step(guide)
        self._show_buttons(guide)
        self._point(guide)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._timer.stop()
        self._point(None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()
        super().changeEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._fit()
        return False

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        self.setMinimumSize(0, 0)
        self.setMaximumSize(UNLIMITED, UNLIMITED)
        if self._wide:
            self.setFixedHeight(round(_LINES_DOWN * line))
        else:
            self.setFixedWidth(max(_LINES_ACROSS * line, self._window.width() // 6))

    def _show_buttons(self, guide: Guide) -> None:
        astray = guide.off_course
        action = _ACTIONS.get(Phase.AWAY if astray else guide.phase)
        if guide.phase is Phase.RUNNING and not guide.workspace.playback:
            action = None
        if action and action[0] != self.action_button.text():
            describe(self.action_button, *action).setText(action[0])
        if not action and self.action_button.hasFocus():
            self.next_button.setFocus()
        self.action_button.setVisible(action is not None)
        self.back_button.setEnabled(guide.place > 0)
        verb = "Finish" if guide.step is guide.lesson.steps[-1] else "Next"
        self.next_button.setText(verb)
        self.next_button.setAccessibleName(verb)
        set_role(self.next_button, "primary" if guide.phase is Phase.DONE and not astray else "")

    def _point(self, guide: Guide | None) -> None:
        """Only when the place changes, so that the user can fold a view away again."""
        pointed = guide and (guide.step, guide.point)
        if pointed != self._pointed:
            self._pointed = pointed
            self.highlight.point_at(guide.reveal_point() if guide else None)
            if guide is None:
                self._window.presenter.direct({})

    def _browse(self) -> None:
        mode, kinds = QFileDialog.FileMode.ExistingFile, {"Lessons": [".toml"]}
        choose_to_read(
            self._window, "Open a lesson", mode, kinds, lambda paths: self.open_lesson(*paths)
        )

    def _start(self, lesson: Lesson) -> None:
        self.contents.say("")
        if self.leave() and (guide := Guide(self._window, lesson, stages())).go_to(0):
            self._show_guide(guide)

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, FileError) and not self.active:
            self.contents.say(str(error))
        else:
            self._window.notices.post(error_notice(error))

    def _show_guide(self, guide: Guide | None) -> None:
        """At the start of a step, or with None at the list."""
        self.guide, self._presses, self._pointed = guide, 0, ()
        self.refresh()
        self.take_focus()

    def _turn(self, direction: int) -> None:
        if not (guide := self.guide) or (place := guide.place + direction) < 0:
            return
        if place == len(guide.lesson.steps):
            self.contents.mark_after(self._path)
            self.leave()
        elif guide.go_to(place):
            self._show_guide(guide)

    def _choose(self, choice: int) -> None:
        if self.guide:
            self.guide.choose(choice)
            self.refresh()

    def _act(self) -> None:
        if self.guide and self.guide.off_course:
            self._turn(0)
        elif self.guide:
            self.guide.act()
            self.refresh()

    def _close(self) -> None:
        if self.leave():
            self.closed.emit()
