"""Reading and writing in the worker, with a progress bar and Cancel."""

from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from hopfield_gui.files.source import Progress
from hopfield_gui.ui.controls import button, describe, label, row
from hopfield_gui.ui.jobs import Job, JobRunner, Lane

ResultT = TypeVar("ResultT")

_QUICK_MS = 200
"""What is over sooner shows no bar."""


class _Task(NamedTuple):
    job: Job[Any]
    caption: str
    cancellable: bool


class Tasks(QWidget):
    def __init__(self, runner: JobRunner) -> None:
        super().__init__()
        self._runner = runner
        self._queue: list[_Task] = []
        self._afterwards: Callable[[], object] | None = None
        self.caption = label(role="muted")
        self.bar = describe(QProgressBar(textVisible=False), "Progress", "")
        self.bar.setFixedSize(120, 12)
        self.cancel_button = button("Cancel", "Stop. Your work stays as it is.", self._cancel)
        self.setLayout(row(self.caption, self.bar, self.cancel_button))
        self._delay = QTimer(self, singleShot=True, interval=_QUICK_MS)
        self._delay.timeout.connect(self.show)
        self.hide()

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def start(
        self,
        caption: str,
        work: Callable[[Progress], ResultT],
        done: Callable[[ResultT], object],
        *,
        cancellable: bool = True,
        aside: bool = False,
    ) -> None:
        """Tasks run in order, except that one set `aside` holds up no other, such as a save."""

        def finish(result: ResultT) -> None:
            self._remove(job)
            done(result)
            self._go_on()

        def fail(error: BaseException) -> None:
            # Nothing that was waiting, such as closing, may hide the message.
            self._afterwards = None
            self._remove(job)
            self._runner.failed.emit(error)

        def show_share(share: float) -> None:
            if self._queue[0].job is job:
                self.bar.setRange(0, 100)
                self.bar.setValue(round(100 * share))

        job = self._runner.start(
            Lane.LONG if aside else Lane.FILES,
            self._unused_name() if aside else "files",
            lambda job: work(job.report),
            finish,
            progress=show_share,
            failed=fail,
        )
        self._queue.append(_Task(job, caption, cancellable))
        if len(self._queue) == 1:
            self._show_first()
            self._delay.start()

    def when_idle(self, then: Callable[[], object]) -> None:
        """Go on once all is read and written, unless some of it fails. The latest request wins."""
        self._afterwards = then
        self._go_on()

    def _go_on(self) -> None:
        if not self._queue and (then := self._afterwards):
            self._afterwards = None
            then()

    def _cancel(self) -> None:
        job = self._queue[0].job
        job.stop()
        self._remove(job)
        self._go_on()

    def _unused_name(self) -> str:
        """In the long lane, a job would stop another of the same name."""
        names = (f"files aside {number}" for number in count())
        return next(name for name in names if not self._runner.busy(name))

    def _remove(self, job: Job[Any]) -> None:
        self._queue = [task for task in self._queue if task.job is not job]
        if self._queue:
            self._show_first()
        else:
            self._delay.stop()
            self.hide()

    def _show_first(self) -> None:
        self.caption.setText(f"{self._queue[0].caption}…")
        self.cancel_button.setVisible(self._queue[0].cancellable)
        self.bar.setRange(0, 0)
