"""What the memory panel and the census share: working only while they are on view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hopfield_gui.memory.history import Run
from hopfield_gui.ui.controls import card, column, label
from hopfield_gui.ui.jobs import JobRunner
from hopfield_gui.ui.recall.session import RecallSession


class NetworkPage(QWidget):
    """It shows `contents` for the network that the wheel follows, and otherwise says why not."""

    job_names: tuple[str, ...]

    def __init__(self, session: RecallSession, jobs: JobRunner, contents: QWidget) -> None:
        super().__init__()
        self.session, self.jobs, self._contents = session, jobs, contents
        self._subject: object = None
        self._waiting = label(role="muted", wrap=True)
        self._waiting.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._waiting_card = card(column(self._waiting))
        self.setLayout(column(contents, self._waiting_card))
        self.wait("")
        session.runs_changed.connect(self.follow)
        session.sight_changed.connect(self.follow)

    def subject(self) -> object:
        """Equal for as long as what is shown still holds."""
        raise NotImplementedError

    def begin(self, run: Run) -> None:
        raise NotImplementedError

    def follow(self) -> None:
        session = self.session
        subject = self.subject() if self.isVisible() and not session.obstacle else None
        if subject is None or subject != self._subject:
            self.forget()
            self.wait(session.obstacle or "Looking at the network…")
            if subject is not None and session.runs:
                self._subject = subject
                self.begin(session.runs[session.viewpoint.runner])

    def forget(self) -> None:
        self._subject = None
        for name in self.job_names:
            self.jobs.stop(name)

    def wait(self, text: str) -> None:
        self._waiting.setText(text)
        self._contents.hide()
        self._waiting_card.show()

    def reveal(self) -> None:
        self._waiting_card.hide()
        self._contents.show()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self.forget()
