"""Messages that appear beside the tabs and block nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from hopfield_gui.ui.controls import GAP, button, icon_button, label, row, set_role

_NOTE_MS = 8000


@dataclass(frozen=True)
class Notice:
    name: str
    """What kind of message it is, for withdrawing it once it no longer holds."""
    text: str
    serious: bool = False
    """It stays until it is dismissed or withdrawn."""
    offer: str = ""
    accept: Callable[[], object] | None = None
    in_background: bool = False


def error_notice(error: BaseException) -> Notice:
    """A `ValueError` of ours already names the cause and the fix."""
    if isinstance(error, MemoryError):
        text = "There is not enough memory for this. Try a smaller grid or fewer patterns."
    elif isinstance(error, ValueError | OSError):
        text = str(error)[:1].upper() + str(error)[1:]
    else:
        text = f"Something went wrong ({type(error).__name__}: {error}). Your work is still here."
    return Notice("error", text, serious=True)


class NoticeBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.notice: Notice | None = None
        self.text = label(wrap=True)
        self.offer_button = button("", "Do what this message suggests.", self._accept)
        close = icon_button("close", "Dismiss", "close this message.", self.dismiss)
        layout = row(self.text, self.offer_button, close, grow=self.text)
        layout.setContentsMargins(2 * GAP, 1, 2, 1)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._timer.timeout.connect(self.dismiss)
        self.hide()

    def post(self, notice: Notice) -> None:
        # What failed at the user's own request matters more than a warning that follows from it.
        if notice.in_background and self.notice and self.notice.name == "error":
            return
        self.notice = notice
        set_role(self, "caution" if notice.serious else "note")
        self.text.setText(notice.text)
        self.offer_button.setText(notice.offer)
        self.offer_button.setAccessibleName(notice.offer)
        self.offer_button.setVisible(notice.accept is not None)
        if notice.serious:
            self._timer.stop()
        else:
            self._timer.start()
        self.show()

    def withdraw(self, name: str) -> None:
        if self.notice and self.notice.name == name:
            self.dismiss()

    def dismiss(self) -> None:
        self.notice = None
        self.hide()

    def _accept(self) -> None:
        notice = self.notice
        self.dismiss()
        if notice and notice.accept:
            notice.accept()
