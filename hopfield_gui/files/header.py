"""The words by which our exports carry their shape and levels, and keep names as text."""

import re

from hopfield_gui.files.errors import FileError
from hopfield_gui.memory.arrays import Shape
from hopfield_gui.memory.limits import MAX_LEVELS, MIN_LEVELS

PNG_KEY = "hopfield-gui"
NAME_PREFIX = "name:"
MOST_DIGIT_LEVELS = 10
"""Up to here a text row has one character for each cell; above it, numbers and spaces."""

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def describe(shape: Shape, levels: int) -> str:
    return f"shape={shape[0]}x{shape[1]} levels={levels}"


def stated_shape(text: str) -> Shape | None:
    found = re.search(r"shape=([1-9]\d{0,5})x([1-9]\d{0,5})", text, re.I)
    return (int(found[1]), int(found[2])) if found else None


def stated_levels(text: str) -> int | None:
    found = re.search(r"levels=(\d{1,9})", text, re.I)
    return checked_levels(int(found[1])) if found else None


def checked_levels(levels: object) -> int:
    if not isinstance(levels, int) or not MIN_LEVELS <= levels <= MAX_LEVELS:
        raise FileError(
            f"it gives {levels!s:.20} levels; {MIN_LEVELS} to {MAX_LEVELS} are possible"
        )
    return levels


def as_text_cell(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula."""
    return "'" + text if text.lstrip(" ").startswith(_FORMULA_STARTS) else text


def from_text_cell(cell: str) -> str:
    return cell[1:] if cell == as_text_cell(cell[1:]) else cell
