"""Phrases that the messages about files share."""

from pathlib import Path

from hopfield_gui.files.errors import FileError


def briefly(error: FileError) -> str:
    """The file without its folder, which the user has just chosen, then the cause."""
    return f"{Path(error.origin).name}: {error.cause}" if error.origin else error.cause
