"""Where the program's own data lies, in a checkout or a wheel alike."""

from functools import cache
from importlib.resources import files
from pathlib import Path


def manual_path() -> Path:
    return _folder("hopfield_gui.docs")


def resource_path(*parts: str) -> Path:
    return _folder("hopfield_gui.resources").joinpath(*parts)


@cache
def _folder(package: str) -> Path:
    return Path(str(files(package)))
