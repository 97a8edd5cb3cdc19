"""A label for sentences that come and go."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel

from hopfield_gui.ui.controls import set_role


class Sentence(QLabel):
    """It keeps room for two lines, so that the pictures hold still as the words change."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)

    def say(self, text: str, role: str) -> None:
        set_role(self, role).setText(text)

    def heightForWidth(self, width: int) -> int:
        return max(super().heightForWidth(width), self.sizeHint().height())

    def sizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height() + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
