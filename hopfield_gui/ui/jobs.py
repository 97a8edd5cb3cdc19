"""Runs work off the window's thread, and brings its results back."""

import threading
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

ResultT = TypeVar("ResultT")

_POLL_MS = 3
_PROGRESS_SECONDS = 0.015
_LONGEST_FRAME = 0.02
_NOTHING = object()


class Lane(Enum):
    INTERACTIVE = auto()
    """Answers to what the user just did: the latest request of a name wins."""
    LONG = auto()
    """Sweeps and censuses: the latest of a name wins, and progress is shown less often."""
    FILES = auto()
    """In order, and finished even when the window closes."""


class Stopped(BaseException):
    """Unwinds a job that nobody waits for any more, past any `except Exception` in it."""


class _RightOfWay:
    """Lets the window finish a frame in peace.

    Qt gives up the interpreter at each of a frame's hundreds of calls, and a worker of small
    steps takes it each time, which triples the frame. So such a worker waits for the frame's end.
    """

    def __init__(self) -> None:
        self._window_free = threading.Event()
        self._seen_at = time.monotonic()

    def window_is_free(self) -> None:
        self._window_free.set()
        self._window_free, self._seen_at = threading.Event(), time.monotonic()

    def give_way(self) -> None:
        free, overdue = self._window_free, time.monotonic() - self._seen_at
        if _POLL_MS / 1000 < overdue < _LONGEST_FRAME:
            free.wait(_LONGEST_FRAME - overdue)


class Job(Generic[ResultT]):
    """The work's end of a job is `report`; the window's end is `stop`."""

    future: Future[ResultT]

    def __init__(
        self,
        lane: Lane,
        name: str,
        done: Callable[[ResultT], None],
        progress: Callable[[Any], None] | None,
        failed: Callable[[BaseException], None],
        right_of_way: _RightOfWay,
    ) -> None:
        self._right_of_way = right_of_way
        self.lane, self.name = lane, name
        self.stopped = False
        self._done, self._progress, self._failed = done, progress, failed
        self._latest: object = _NOTHING
        self._delivered: object = _NOTHING
        self._next_progress = 0.0

    def report(self, partial: object = _NOTHING) -> None:
        """Leave a partial result for the window to fetch, and end here if the job was stopped."""
        if self.stopped:
            raise Stopped
        if partial is not _NOTHING:
            self._latest = partial
        self._right_of_way.give_way()

    def follow(self, steps: Iterable[ResultT]) -> ResultT:
        """Report each step as a partial result, and return the last."""
        for step in steps:
            self.report(step)
        return step

    def stop(self) -> None:
        """Nothing more is delivered, even if the work cannot leave its present step yet."""
        self.stopped = True
        self.future.cancel()

    def deliver_progress(self) -> None:
        latest, now = self._latest, time.monotonic()
        if self._progress and latest is not self._delivered and now >= self._next_progress:
            self._delivered = latest
            self._next_progress = now + _PROGRESS_SECONDS * (10 if self.lane is Lane.LONG else 1)
            self._progress(latest)

    def deliver_outcome(self) -> None:
        if error := self.future.exception():
            self._failed(error)
        else:
            self._done(self.future.result())


class JobRunner(QObject):
    """A timer fetches what is new: a signal for every step would flood the window."""

    failed = Signal(object)
    """The exception of a job that has no handler of its own."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads: dict[tuple[Lane, str], ThreadPoolExecutor] = {}
        self._jobs: list[Job[Any]] = []
        self._closed = False
        self._right_of_way = _RightOfWay()
        self._timer = QTimer(self, interval=_POLL_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._deliver)

    def start(
        self,
        lane: Lane,
        name: str,
        work: Callable[[Job[Any]], ResultT],
        done: Callable[[ResultT], None],
        *,
        progress: Callable[[Any], None] | None = None,
        failed: Callable[[BaseException], None] | None = None,
    ) -> Job[ResultT]:
        """`work` runs in a thread and must touch no Qt object; the others run in the window's.

        Jobs of one name never overlap, so they can share state that the window leaves alone.
        """
        job = Job(lane, name, done, progress, failed or self.failed.emit, self._right_of_way)
        if self._closed:
            job.future = Future()
            job.stop()
            return job
        if lane is not Lane.FILES:
            self.stop(name)
        queue = (lane, "" if lane is Lane.FILES else name)
        if queue not in self._threads:
            self._threads[queue] = ThreadPoolExecutor(1, f"{lane.name} {name}")
        job.future = self._threads[queue].submit(work, job)
        self._jobs.append(job)
        if not self._timer.isActive():
            self._timer.start()
        return job

    def stop(self, name: str) -> None:
        for job in self._jobs:
            if job.name == name:
                job.stop()

    def busy(self, name: str | None = None) -> bool:
        """Whether anything (of this name) has yet to be delivered."""
        return any(not job.stopped and name in (None, job.name) for job in self._jobs)

    def close(self) -> None:
        """Returns at once; Python waits for the threads' last steps when it exits."""
        self._closed = True
        self._timer.stop()
        for job in self._jobs:
            if job.lane is not Lane.FILES:
                job.stop()
        self._jobs.clear()
        for thread in self._threads.values():
            thread.shutdown(wait=False)

    def _deliver(self) -> None:
        for job in list(self._jobs):
            # A handler may open a dialog, whose event loop comes back here.
            if job not in self._jobs:
                continue
            if job.stopped:
                self._jobs.remove(job)
            elif job.future.done():
                self._jobs.remove(job)
                job.deliver_outcome()
            else:
                job.deliver_progress()
        self._right_of_way.window_is_free()
        if not self._jobs:
            self._timer.stop()
