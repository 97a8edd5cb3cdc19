"""When Qt cannot start it aborts, and blames libxcb-cursor0 whatever the cause."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler

from hopfield_gui.ui.libraries import missing_library_advice

_WITHOUT_SCREEN = "To work without a screen, as for --screenshot, set QT_QPA_PLATFORM=offscreen."


@contextmanager
def explained_start() -> Iterator[None]:
    """Turn Qt's fatal message into the real cause, and leave before it aborts."""
    said: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        said.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"hopfield-gui: {_cause(said)}", file=sys.stderr, flush=True)
            os._exit(1)

    previous = qInstallMessageHandler(listen)
    try:
        yield
    finally:
        qInstallMessageHandler(previous)


def _cause(said: list[str]) -> str:
    asked = os.environ.get("QT_QPA_PLATFORM", "")
    display, wayland = os.environ.get("DISPLAY"), os.environ.get("WAYLAND_DISPLAY")
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
    if asked not in ("", "xcb", "wayland"):
        return f"Qt cannot start the platform “{asked}”. Unset QT_QPA_PLATFORM, or correct it."
    if not (plugins / "libqxcb.so").exists():
        return f"Qt cannot start: {said[0]} Reinstalling PySide6-Essentials usually mends this."
    if not display and not wayland:
        return (
            "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set. Start it from a "
            f"desktop, or connect with ssh -X. {_WITHOUT_SCREEN}"
        )
    on_x11 = display and asked != "wayland"
    try:
        for plugin in plugins.glob("libqxcb.so" if on_x11 else "libqwayland*.so"):
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return missing_library_advice(error)
    return (
        f"the display “{display if on_x11 else wayland}” does not answer. Check that it is "
        f"running and that you may use it. {_WITHOUT_SCREEN}"
    )
