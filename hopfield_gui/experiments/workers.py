"""A process for each core, which drop their tasks the moment that nobody waits for them."""

import _thread
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from hopfield_gui.memory.checks import whole_number

ResultT = TypeVar("ResultT")

_MOST_BY_DEFAULT = 32

# These two are a worker's own.
_working = threading.Event()
_dismissed = threading.Event()


class Workers(ProcessPoolExecutor):
    """Processes, because threads of small NumPy calls would hold up each other and the window.

    Leaving a `with` block does not wait for the tasks in hand, which can take many seconds.
    """

    def __init__(self, count: int | None = None, *, yielding: bool = False) -> None:
        """`yielding` workers take only the time that the rest of the program leaves."""
        count = _cores() if count is None else whole_number(count, "workers", 1)
        # Or each would start a BLAS thread for every core, only to leave them spinning.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Forking a process that has threads, as the window has, is not safe.
        context = multiprocessing.get_context("spawn")
        self._their_end, self._our_end = context.Pipe(duplex=False)
        super().__init__(count, context, _prepare, (self._their_end, yielding))

    def submit(self, fn: Callable[..., ResultT], /, *args: Any, **kwargs: Any) -> Future[ResultT]:
        # This may start a worker, which must not hear a Ctrl-C before it is ready for one.
        with _holding_interrupts():
            return super().submit(_until_dismissed, fn, *args, **kwargs)

    def __exit__(self, *_: object) -> None:
        self._our_end.close()
        self.shutdown(cancel_futures=True)
        self._their_end.close()


def _cores() -> int:
    """Those that this process may use, which on a cluster are few of those there are."""
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(len(allowed) if allowed else os.cpu_count() or 1, _MOST_BY_DEFAULT)


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """A process that is started meanwhile inherits the hold."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare(line: Connection, yielding: bool) -> None:
    if yielding and hasattr(os, "nice"):
        os.nice(10)
    signal.signal(signal.SIGINT, _drop_task)
    threading.Thread(target=_listen, args=(line,), daemon=True).start()


def _listen(line: Connection) -> None:
    """The line closes when the pool is done with, and also if its owner is killed."""
    wait([line])
    _dismissed.set()
    _thread.interrupt_main()
    if owner := multiprocessing.parent_process():
        owner.join()
    os._exit(1)


def _drop_task(*_: object) -> None:
    # Ctrl-C reaches the workers too, but what it means is for their owner to say.
    if _dismissed.is_set() and _working.is_set():
        raise CancelledError


def _until_dismissed(work: Callable[..., ResultT], /, *args: Any, **kwargs: Any) -> ResultT:
    try:
        _working.set()
        _drop_task()
        return work(*args, **kwargs)
    finally:
        _working.clear()
