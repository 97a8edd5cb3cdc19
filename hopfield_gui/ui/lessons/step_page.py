"""One step: its text, the prediction, and the answer to what happened."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QWidget

from hopfield_gui.document.lesson_facts import fill_in
from hopfield_gui.document.lessons import MOST_CHOICES
from hopfield_gui.ui.controls import GAP, STRETCH, card, column, holder, label, row, set_role
from hopfield_gui.ui.lessons.guide import Guide, Phase
from hopfield_gui.ui.lessons.parts import Scroller, WrappedButton


class StepPage(QWidget):
    """One column at the side of the window; across its top, the text and the rest side by side."""

    def __init__(self, choose: Callable[[int], None]) -> None:
        super().__init__()
        self._wide = False
        self._shown: object = None
        self.lesson = label(role="muted", wrap=True)
        self.title = label(role="heading", wrap=True)
        self.text = label(wrap=True)
        tip = "Choose what you expect, and then find out."
        self.choices = [WrappedButton("", tip, partial(choose, at)) for at in range(MOST_CHOICES)]
        for choice in self.choices:
            choice.setCheckable(True)
        self._choices = holder(column(*self.choices, gap=GAP - 2))
        self.judgement = label(wrap=True)
        self.response = label(wrap=True)
        self.response.setAccessibleDescription("What happened")
        self._reply = card(column(self.judgement, self.response, gap=2), "note")
        self._rest = holder(column(self._choices, self._reply, gap=2 * GAP))
        for paragraph in (self.text, self.response):
            paragraph.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._first = column(self.lesson, self.title, self.text, STRETCH, gap=GAP)
        self._second = column(STRETCH)
        self._scrollers = Scroller("The step", self._first), Scroller("The answer", self._second)
        self.setLayout(row(*self._scrollers, gap=3 * GAP))
        self.set_wide(False)

    def set_wide(self, wide: bool) -> None:
        self._wide, self._shown = wide, None
        home: QBoxLayout = self._second if wide else self._first
        for layout in (self._first, self._second):
            layout.removeWidget(self._rest)
        home.insertWidget(home.count() - 1, self._rest)
        self._rest.setContentsMargins(0, 0 if wide else GAP, 0, 0)
        self._scrollers[1].setVisible(wide)
        for heading in (self.lesson, self.title):
            heading.setVisible(not wide)

    def show_step(self, guide: Guide) -> None:
        step, reply = guide.step, guide.reply
        said = _said(guide)
        shown = step, guide.text, said, reply, guide.chosen
        if shown == self._shown:
            return
        self._shown = shown
        self.lesson.setText(guide.lesson.title)
        self.title.setText(step.title)
        self.text.setText(guide.text)
        answered = reply is not None and not reply.astray
        true = reply.true_choices if reply else ()
        for at, button in enumerate(self.choices):
            if at < len(step.choices):
                mark = "✓" if at in true else "●" if at == guide.chosen else "○"
                mark = "✗" if true and mark == "●" else mark
                button.show_text(mark, fill_in(step.choices[at].text, guide.fact))
            button.setVisible(at < len(step.choices))
            button.setChecked(at == guide.chosen)
            settled = answered and at not in true
            button.setEnabled(not settled)
            set_role(button.caption, "muted" * settled)
        self._choices.setVisible(bool(step.choices) and not (self._wide and said))
        judged = bool(true) and guide.chosen is not None
        right = guide.chosen in true
        self.judgement.setText("✓ As you predicted" if right else "✗ Not what you predicted")
        set_role(self.judgement, "right" if right else "wrong").setVisible(judged)
        self.response.setText(said)
        self._reply.setVisible(bool(said))
        set_role(self._reply, "note" if answered else "caution")
        self._scrollers[0].keep_at_end(bool(said) and not self._wide)
        self._scrollers[1].keep_at_end(False)


def _said(guide: Guide) -> str:
    if guide.phase is Phase.AWAY:
        return "This step's set-up is no longer on view."
    if guide.phase is Phase.TO_TRY and guide.step.run and (outcome := guide.fact("outcome")):
        return f"{outcome} That was before the change: make it, and run again."
    return guide.reply.text if guide.reply else ""
