"""Where the program's own data lies, in a checkout or a wheel alike."""

from importlib.resources import files
from pathlib import Path


def manual_path() -> Path:
    return Path(str(files("hopfield_gui.docs")))


def resource_path(*parts: str) -> Path:
    return Path(str(files("hopfield_gui.resources"))).joinpath(*parts)
