"""Runs an experiment's tasks, here or on an executor, and adds up what comes back."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, TypeAlias

from threadpoolctl import ThreadpoolController

from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.results import Results
from hopfield_gui.experiments.tally import Tally
from hopfield_gui.experiments.tasks import Task, count_successes, tasks_of
from hopfield_gui.experiments.trials import OwnPatterns, with_own

_Arrivals: TypeAlias = Generator[list[tuple[Task, Tally]], None, None]

_MOST_WAITING = 512
"""Tasks handed to an executor at a time: enough for a cluster, and a bound on memory."""
_PATIENCE_SECONDS = 0.1


def run_experiment(
    plan: Plan,
    patterns: OwnPatterns | None = None,
    *,
    names: Sequence[str] = (),
    earlier: Results | None = None,
    executor: Executor | None = None,
    progress: Callable[[Results], object] | None = None,
) -> Results:
    """Run a plan on random sets, or on sets picked from `patterns`.

    The results depend on the plan and the patterns alone, and not on the executor. Trials that
    `earlier` results already hold are not run again. `progress` gets the results so far as they
    grow, and ten times a second while an executor is busy; it can end the run by raising.
    """
    if not isinstance(plan, Plan):
        raise ValueError('plan must be a Plan, such as `Plan.preset("figure-7")`')
    plan, own = (plan, ()) if patterns is None else with_own(plan, patterns)
    results = Results.before_running(plan, own, tuple(names))
    return run_remaining(results.taking_over(earlier) if earlier else results, executor, progress)


def run_remaining(
    results: Results,
    executor: Executor | None = None,
    progress: Callable[[Results], object] | None = None,
    *,
    sketching: bool = False,
) -> Results:
    """Run the trials that these results still lack; `sketching` is for curves that are watched."""
    results.plan.check_size()
    tally, tasks = results.tally.copy(), tasks_of(results, sketching=sketching)
    arrivals = _run_here(tasks) if executor is None else _run_on(executor, tasks)
    early: list[tuple[Task, Tally]] = []
    with _one_blas_thread(), closing(arrivals):
        for finished in arrivals:
            if finished:
                early = _add_in_order(tally, early + finished)
                results = replace(results, tally=tally.copy())
            if progress:
                progress(results)
    return results


def _add_in_order(tally: Tally, parts: list[tuple[Task, Tally]]) -> list[tuple[Task, Tally]]:
    """Return the parts that must wait for earlier sets.

    A point then always holds its first so many sets, which are not merely the quickest to finish.
    """
    waiting = []
    for task, part in sorted(parts, key=lambda pair: pair[0].sets.start):
        if (tally.sets[task.place] == task.sets.start).all():
            tally.add(part, task.place)
        else:
            waiting.append((task, part))
    return waiting


def _run_here(tasks: Iterator[Task]) -> _Arrivals:
    return ([(task, count_successes(task))] for task in tasks)


def _run_on(executor: Executor, tasks: Iterator[Task]) -> _Arrivals:
    waiting: dict[Future[Tally], Task] = {}
    try:
        while True:
            for task in islice(tasks, _MOST_WAITING - len(waiting)):
                waiting[executor.submit(_work, task)] = task
            if not waiting:
                return
            done, _ = wait(waiting, _PATIENCE_SECONDS, FIRST_COMPLETED)
            yield [(waiting.pop(future), future.result()) for future in done]
    finally:
        for future in waiting:
            future.cancel()


def _work(task: Task) -> Tally:
    with _one_blas_thread():
        return count_successes(task)


def _one_blas_thread() -> AbstractContextManager[object]:
    """BLAS threads gain nothing on products this small, and would fight the executor's."""
    # A worker thread must not set it again: it could put 1 back after the caller's own number.
    held = all(library["num_threads"] == 1 for library in _blas().info())
    return nullcontext() if held else _blas().limit(limits=1)


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")
