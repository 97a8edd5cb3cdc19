"""What the sessions of Recall and Pairs share: the frame on view, and why there is none."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from hopfield_gui.ui.jobs import JobRunner, Lane
from hopfield_gui.ui.notices import error_notice

SightT = TypeVar("SightT")


class Session(QObject, Generic[SightT]):
    """A change that matters stops every job first, so nothing stale can arrive."""

    sight_changed = Signal()

    def __init__(self, parent: QObject, jobs: JobRunner, sight_job: str) -> None:
        super().__init__(parent)
        self.jobs, self._sight_job = jobs, sight_job
        self.sight: SightT | None = None
        self.obstacle = ""
        """Why nothing can run, if so."""

    def _forget(self, obstacle: str) -> None:
        """Stop the jobs, and drop all that they have delivered."""
        raise NotImplementedError

    def _look(self) -> None:
        """Call `_fetch_sight`, unless the sight on view is the one that is wanted."""
        raise NotImplementedError

    def _fail(self, error: BaseException) -> None:
        self._forget(error_notice(error).text)
        self.jobs.failed.emit(error)

    def _fetch_sight(self, work: Callable[[], SightT]) -> None:
        """One frame at a time is on its way: if the latest always won, a slow one never would."""
        if not self.jobs.busy(self._sight_job):
            self.jobs.start(
                Lane.INTERACTIVE,
                self._sight_job,
                lambda _: work(),
                self._take_sight,
                failed=self._fail,
            )

    def _take_sight(self, sight: SightT) -> None:
        self.sight = sight
        self._look()
        self.sight_changed.emit()
