"""What a terminal shows while a command works: progress bars, and none of a library's noise."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path

from tqdm import tqdm

from hopfield_gui.files.source import Progress


class Bar(tqdm):  # type: ignore[type-arg]
    monitor_interval = 0
    """No thread to watch it: the work itself reports often."""


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Shown only on a terminal, and only once the work has taken a second."""
    layout = "{l_bar}{bar}| {remaining}"
    with Bar(desc=label, total=1.0, bar_format=layout, disable=None, leave=False, delay=1) as bar:
        yield lambda share: bar.update(share - bar.n)


@contextmanager
def libraries_silenced() -> Iterator[None]:
    """libtiff prints its own lines about a damaged file, where Python cannot catch them."""
    with os.fdopen(os.dup(2), "w") as terminal, Path(os.devnull).open("w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            with redirect_stderr(terminal):
                yield
        finally:
            os.dup2(terminal.fileno(), 2)
