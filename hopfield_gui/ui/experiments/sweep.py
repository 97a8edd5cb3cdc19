"""A running experiment, as the window sees it."""

import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor

from hopfield_gui.experiments.results import Results
from hopfield_gui.ui.jobs import Job, JobRunner, Lane

_JOB = "experiment"
_SECONDS_TO_JUDGE = 2


class Sweep:
    def __init__(
        self,
        runner: JobRunner,
        start: Results,
        grew: Callable[[Results], None],
        ended: Callable[[BaseException | None], None],
    ) -> None:
        self.plan = start.plan
        self._began, self._first = time.monotonic(), start.trials_done

        def finish(results: Results) -> None:
            grew(results)
            ended(None)

        self._job = runner.start(
            Lane.LONG, _JOB, lambda job: _run(job, start), finish, progress=grew, failed=ended
        )

    def stop(self) -> None:
        self._job.stop()

    def time_left(self, results: Results) -> str:
        """In words. The first trials are the quickest, and would promise too much."""
        spent, done = time.monotonic() - self._began, results.trials_done - self._first
        if done <= 0 or spent < _SECONDS_TO_JUDGE:
            return "working out the time left"
        seconds = spent / done * (results.plan.total_trials - results.trials_done)
        return f"{duration_text(seconds)} left"


def duration_text(seconds: float) -> str:
    if seconds < 100:
        return f"about {max(1, round(seconds if seconds < 15 else 5 * round(seconds / 5)))} s"
    return f"about {seconds / 60:.0f} min" if seconds < 6000 else f"about {seconds / 3600:,.0f} h"


def _run(job: Job[Results], start: Results) -> Results:
    from hopfield_gui.experiments.running import run_remaining
    from hopfield_gui.experiments.workers import Workers

    try:
        with Workers(yielding=True) as workers:
            return run_remaining(start, workers, job.report, sketching=True)
    except BrokenExecutor as error:
        raise OSError(
            "the system ended a worker, perhaps for lack of memory. What is done is kept."
        ) from error
