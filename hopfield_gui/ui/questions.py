"""Questions in a box, in which users' text stays text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QPushButton, QWidget

from hopfield_gui.ui.controls import set_role

Role = QMessageBox.ButtonRole


class Answer(NamedTuple):
    text: str
    role: QMessageBox.ButtonRole
    run: Callable[[], object] = lambda: None


CANCEL = Answer("Cancel", Role.RejectRole)


def ask(parent: QWidget, question: str, *answers: Answer, default: int = 0) -> None:
    """It returns at once, and the answer runs when it is given."""
    box, buttons = _box(parent, question, answers, default)

    def answer() -> None:
        box.deleteLater()
        clicked = box.clickedButton()
        answers[buttons.index(clicked) if clicked in buttons else -1].run()

    # Queued, because a window cannot close while a dialog of its own is still closing.
    box.finished.connect(answer, Qt.ConnectionType.QueuedConnection)
    box.open()


def confirm(parent: QWidget, question: str, verb: str) -> bool:
    """It waits for the answer, which is Cancel unless the verb is chosen."""
    box, (agree, _) = _box(parent, question, (Answer(verb, Role.DestructiveRole), CANCEL), -1)
    box.exec()
    box.deleteLater()
    return box.clickedButton() is agree


def _box(
    parent: QWidget, question: str, answers: Sequence[Answer], default: int
) -> tuple[QMessageBox, list[QPushButton]]:
    """Enter gives the default answer, and Escape the last."""
    box = QMessageBox(QMessageBox.Icon.Question, "hopfield-gui", question, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    buttons = [box.addButton(answer.text, answer.role) for answer in answers]
    box.setDefaultButton(set_role(buttons[default], "primary"))
    box.setEscapeButton(buttons[-1])
    return box, buttons
