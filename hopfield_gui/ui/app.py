"""Starts Qt, opens the window and runs it until it closes."""

import gc
import signal
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from hopfield_gui.ui.files.profile import Profile
from hopfield_gui.ui.shell.appearance import SMALLEST_START
from hopfield_gui.ui.startup import explained_start
from hopfield_gui.ui.window import Window

_FIRST_PAINT_MS = 50
_SETTLED_MS = 200


@contextmanager
def running_window(*, as_user: bool = False) -> Iterator[Window]:
    """The program's window, not yet shown, with Python tuned so that workers cannot stall it.

    Only `as_user` does it touch the user's settings and recovery files.
    """
    with explained_start():
        app = QApplication(["hopfield-gui"])
    app.setStyle("Fusion")
    # A worker otherwise holds the interpreter for 5 ms at a time, several times a frame.
    sys.setswitchinterval(0.0002)
    # A collection that began in a worker would destroy Qt objects there, and crash.
    gc.disable()
    window = Window(Profile.of_user() if as_user else None)
    gc.freeze()
    collector = QTimer(window, interval=500)
    collector.timeout.connect(_collect_garbage)
    collector.start()
    window.appearance.restore_layout()
    QTimer.singleShot(_SETTLED_MS, window, _use_one_blas_thread)
    try:
        yield window
    finally:
        window.runner.close()
        # pyqtgraph's scenes must go before the interpreter does.
        window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def run(screenshot: Path | None = None, files: Sequence[Path] = ()) -> int:
    with running_window(as_user=not screenshot) as window:
        if screenshot:
            window.resize(SMALLEST_START)
            window.show()
            errors: list[BaseException] = []
            window.runner.failed.connect(errors.append)
            if files:
                window.files.open_paths(files, preview=False)
            save_screenshot(window, screenshot)
            if errors:
                raise errors[0]
            return 0

        def report(
            kind: type[BaseException], error: BaseException, _: TracebackType | None
        ) -> None:
            traceback.print_exception(error)
            window.report_error(error)

        sys.excepthook = report
        signal.signal(signal.SIGINT, lambda *_: window.close())
        window.show()
        QTimer.singleShot(_FIRST_PAINT_MS, window, lambda: window.files.begin(files))
        return QApplication.exec()


def settle(window: Window) -> None:
    """Return once every job has been delivered and drawn."""
    loop = QEventLoop()
    check = QTimer(loop, interval=2)
    check.timeout.connect(lambda: None if window.runner.busy() else loop.quit())
    check.start()
    while True:
        loop.exec()
        QApplication.processEvents()
        if not window.runner.busy():
            return check.stop()


def save_screenshot(window: Window, path: Path) -> None:
    settle(window)
    if not window.grab().save(str(path)):
        raise OSError(f"cannot write {path}: name a .png file in a folder that you can write to")


def _use_one_blas_thread() -> None:
    """More would spin on the window's core. Finding the libraries is too slow for start-up."""
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)


def _collect_garbage() -> None:
    due = [count >= limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)]
    if due[0]:
        gc.collect(2 if due[2] else 1 if due[1] else 0)
