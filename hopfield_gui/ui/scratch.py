"""Examples, lessons and replays open in front of the user's work, never over it."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QFrame, QWidget

from hopfield_gui.document.store import Store
from hopfield_gui.ui.controls import GAP, ShortLabel, button, row, set_role
from hopfield_gui.ui.questions import confirm


def may_leave_scratch(parent: QWidget, store: Store[Any]) -> bool:
    scratch = store.desk.scratch
    if scratch is None or not scratch.holds_work:
        return True
    question = f"Discard what you have changed in “{scratch.title}”? Undo brings it back."
    return confirm(parent, question, "Discard")


class ScratchBar(QFrame):
    def __init__(self, leave_lesson: Callable[[], bool]) -> None:
        """`leave_lesson` says whether there was one, which then sees to the way back itself."""
        super().__init__()
        self._leave_lesson = leave_lesson
        set_role(self, "note")
        self._store: Store[Any] | None = None
        self.text = ShortLabel()
        self.text.setMinimumWidth(120)
        self.back_button = button("Back to my work", "Your work is as you left it.", self._back)
        self.keep_button = button("Keep this", "Make this your work instead.", self._keep)
        layout = row(self.text, self.back_button, self.keep_button, grow=self.text)
        layout.setContentsMargins(2 * GAP, 1, 1, 1)
        self.setLayout(layout)
        self.hide()

    def show_store(self, store: Store[Any], *, wanted: bool) -> None:
        self._store = store
        scratch = store.desk.scratch
        self.setVisible(wanted and scratch is not None)
        if scratch:
            self.text.setText(f"“{scratch.title}”: your own work is put aside")

    def _back(self) -> None:
        if self._store and not self._leave_lesson() and may_leave_scratch(self, self._store):
            self._store.back_to_mine()

    def _keep(self) -> None:
        question = "Replace your own work with this? Undo brings it back."
        if self._store and (
            not self._store.desk.mine.holds_work or confirm(self, question, "Replace")
        ):
            self._store.keep_scratch()
