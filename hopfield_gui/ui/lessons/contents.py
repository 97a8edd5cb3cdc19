"""The list of lessons."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QGridLayout, QWidget

from hopfield_gui.document.lessons import bundled_lessons
from hopfield_gui.ui.controls import GAP, STRETCH, card, column, label, set_role
from hopfield_gui.ui.lessons.parts import Scroller, WrappedButton

_ACROSS = 3


class Contents(QWidget):
    def __init__(self, start: Callable[[Path], None], browse: Callable[[], None]) -> None:
        super().__init__()
        tip = "Start this lesson. Your own work is put aside, and comes back when you leave."
        listed = bundled_lessons()
        self._paths = [entry.path for entry in listed]
        self.buttons = [
            WrappedButton(f"{at}. {entry.title}", tip, partial(start, entry.path), entry.summary)
            for at, entry in enumerate(listed, 1)
        ]
        self.open_button = WrappedButton(
            "Open a lesson file…",
            "A lesson is a short text file. The manual's page on teaching shows how to write one.",
            browse,
        )
        self.message = label(wrap=True)
        self._message_card = card(column(self.message), "caution")
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        self._scroller = Scroller("Lessons", column(self._message_card, self._grid, STRETCH))
        self.setLayout(column(self._scroller))
        self.say("")
        self.mark(0)

    def mark(self, place: int) -> None:
        """Choose the lesson that Page Down starts; one past the last is none."""
        self.marked = min(max(place, 0), len(self.buttons))
        for at, button in enumerate(self.buttons):
            set_role(button, "next" * (at == self.marked))

    def mark_after(self, path: Path) -> None:
        paths = self._paths
        self.mark(paths.index(path) + 1 if path in paths else len(paths))

    @property
    def upcoming(self) -> WrappedButton | None:
        return self.buttons[self.marked] if self.marked < len(self.buttons) else None

    def say(self, message: str) -> None:
        self.message.setText(message)
        self._message_card.setVisible(bool(message))
        self._scroller.keep_at_end(False)

    def set_wide(self, wide: bool) -> None:
        for at, button in enumerate((*self.buttons, self.open_button)):
            self._grid.addWidget(button, *divmod(at, _ACROSS if wide else 1))
            button.summary.setVisible(not wide and bool(button.summary.text()))
