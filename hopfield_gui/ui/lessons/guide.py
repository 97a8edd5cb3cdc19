"""Leads the real program through a lesson, and gives the user's work back afterwards."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from PySide6.QtWidgets import QWidget

from hopfield_gui.document.lesson_facts import fill_in, quoted_in
from hopfield_gui.document.lesson_replies import Reply, is_tried, reply_to
from hopfield_gui.document.lesson_setups import RECIPES
from hopfield_gui.document.lessons import Lesson, Step
from hopfield_gui.document.store import Sheet
from hopfield_gui.ui.lessons.stage import Stage
from hopfield_gui.ui.scratch import may_leave_scratch
from hopfield_gui.ui.workspace import Workspace

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window


class Phase(Enum):
    AWAY = auto()
    """Another document has taken the step's place."""
    TO_TRY = auto()
    TO_OPEN = auto()
    TO_RUN = auto()
    TO_CHOOSE = auto()
    RUNNING = auto()
    WAITING = auto()
    """For a fact that is being worked out."""
    DONE = auto()


@dataclass
class _Loan:
    """A workspace that the lesson is using, and how it was before."""

    workspace: Workspace[Any]
    restore_views: Callable[[], None]
    put_aside: Sheet[Any] | None = None


class Guide:
    def __init__(self, window: "Window", lesson: Lesson, stages: Mapping[str, Stage[Any]]) -> None:
        self.lesson, self._window, self._stages = lesson, window, stages
        self._home = window.tabs.currentIndex()
        self._loan: _Loan | None = None
        self._opened: dict[str, Step] = {}
        """By the title of its scratch document. Undo can bring any of them back."""
        self._begin(0)

    def _begin(self, place: int) -> None:
        self.place = place
        self.chosen: int | None = None
        self.reply: Reply | None = None
        self.phase = Phase.WAITING
        self.text = fill_in(self.step.text, lambda _: None)
        self._committed = self._text_is_whole = False
        self._replied_to: object = None

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place]

    @property
    def workspace(self) -> Workspace[Any]:
        return self._window.workspace(self.step.workspace)

    @property
    def stage(self) -> Stage[Any]:
        return self._stages[self.step.workspace]

    def fact(self, name: str) -> Any:
        return self.stage.facts[name].read(self.workspace)

    def go_to(self, place: int) -> bool:
        """False if the user would rather stay with what they have made."""
        step, title = self.lesson.steps[place], self._title(place)
        workspace, loan = self._window.workspace(step.workspace), self._loan
        in_front = workspace.store.desk.scratch
        foreign = self._step_in(workspace) is None
        if not self._may_leave() or (foreign and not may_leave_scratch(workspace, workspace.store)):
            return False
        stage = self._stages[step.workspace]
        if loan is None or loan.workspace is not workspace:
            self._give_back()
            self._loan = loan = _Loan(workspace, stage.remember(workspace))
        if foreign:
            loan.put_aside = in_front if in_front and not in_front.holds_work else None
        self._window.go_to(step.workspace)
        stage.stop(workspace)
        self._opened[title] = step
        # Not `open_document`, which would ask about what the lesson itself had them draw.
        workspace.store.open(step.document, title, as_scratch=True)
        for name, view in stage.views.items():
            if name not in step.show:
                view.turn(workspace, False)
        stage.prepare(workspace, step.select)
        for name in step.show:
            stage.views[name].turn(workspace, True)
        self._begin(place)
        return True

    def leave(self) -> bool:
        if not self._may_leave():
            return False
        self._give_back()
        self._window.tabs.setCurrentIndex(self._home)
        return True

    def choose(self, choice: int) -> None:
        """A prediction cannot be changed once the answer is out."""
        if self.reply is None or self.reply.astray:
            self.chosen, self._committed = choice, True

    def act(self) -> None:
        """Do what is left of the step for the learner; during a run, skip to its end."""
        step, stage, workspace, phase = self.step, self.stage, self.workspace, self.phase
        self._window.go_to(step.workspace)
        self._committed = True
        if phase is Phase.TO_TRY:
            recipe = RECIPES[step.workspace]
            workspace.edit(lambda document: recipe.vary(document, step.change), step.title)
        if step.open:
            stage.views[step.open].turn(workspace, True)
        if phase in (Phase.RUNNING, Phase.WAITING) and workspace.playback:
            workspace.playback.skip_to_end()
        elif step.run and not stage.ended(workspace):
            stage.start(workspace)

    def look(self) -> None:
        """Bring `text`, `phase` and `reply` up to date with the workspace."""
        step, document = self.step, self.workspace.document
        if document is step.document and not self._text_is_whole:
            self.text = fill_in(step.text, self.fact)
            self._text_is_whole = all(self.fact(name) is not None for name in quoted_in(step.text))
        phase = self._pending()
        reply = None if phase else reply_to(step, document, self.fact)
        if reply:
            self._replied_to = document
        elif self.reply and self._replied_to is document and phase is not Phase.AWAY:
            return  # Looking back along the timeline does not unsay what happened.
        self.reply, self.phase = reply, phase or (Phase.DONE if reply else Phase.WAITING)

    @property
    def off_course(self) -> bool:
        return self.phase is Phase.AWAY or bool(self.reply and self.reply.astray)

    @property
    def point(self) -> str:
        response = self.reply and self.reply.response
        return "" if self.phase is Phase.AWAY else (response and response.point) or self.step.point

    def reveal_point(self) -> QWidget | None:
        """What is pointed at now, brought on view."""
        if view := self.stage.views.get(self.point):
            view.turn(self.workspace, True)
        self._set_stage()
        return self.stage.places[self.point](self.workspace) if self.point else None

    def _set_stage(self) -> None:
        """Under the lesson's strip a projector has room for large pictures, or for all panels."""
        step, stage, workspace = self.step, self.stage, self.workspace

        def holding(*names: str) -> list[QWidget]:
            places = [stage.places[name](workspace) for name in names if name in stage.places]
            panels = workspace.stage_panels().values()
            return [panel for place in places for panel in panels if panel.isAncestorOf(place)]

        needed = holding(*step.show, step.open or "", step.point, self.point)
        spare = stage.spare_panels(workspace, self.point)
        # What the expected answer will point at should not give way in the meantime.
        later = holding(*(response.point for response in step.responses[:1]))
        self._window.presenter.direct(
            dict.fromkeys(spare, False) | dict.fromkeys(needed, True), later + needed
        )

    def _pending(self) -> Phase | None:
        step, stage, workspace = self.step, self.stage, self.workspace
        if self._step_in(workspace) is not step:
            return Phase.AWAY
        if not is_tried(step, workspace.document):
            return Phase.TO_TRY
        if step.open and not stage.views[step.open].is_on(workspace):
            return Phase.TO_OPEN
        if step.run and not stage.ended(workspace):
            return Phase.RUNNING if stage.running(workspace) else Phase.TO_RUN
        # An open view is no sign of the learner's: a large window has them all open.
        if step.choices and not (self._committed or step.run or step.change):
            return Phase.TO_CHOOSE
        return None

    def _title(self, place: int) -> str:
        return f"{self.lesson.title}, step {place + 1}"

    def _step_in(self, workspace: Workspace[Any]) -> Step | None:
        scratch = workspace.store.desk.scratch
        return self._opened.get(scratch.title) if scratch else None

    def _may_leave(self) -> bool:
        if self._loan is None or (step := self._step_in(workspace := self._loan.workspace)) is None:
            return True
        made = RECIPES[step.workspace].holds_work(workspace.document, step.document, step.free)
        return not made or may_leave_scratch(workspace, workspace.store)

    def _give_back(self) -> None:
        loan, self._loan = self._loan, None
        if loan is None:
            return
        store = loan.workspace.store
        if step := self._step_in(loan.workspace):
            self._stages[step.workspace].stop(loan.workspace)
            if loan.put_aside:
                store.open(loan.put_aside.document, loan.put_aside.title, as_scratch=True)
            else:
                store.back_to_mine()
        loan.restore_views()
