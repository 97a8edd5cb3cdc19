"""A box for one number or several."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from PySide6.QtWidgets import QLineEdit

from hopfield_gui.ui.controls import describe

_MOST_NUMBERS = 5000
_LEAST_RUN = 4
_RANGE = re.compile(r"(\S+) to (\S+)(?: by (\S+))?|(\S+)")


def parse_numbers(text: str, *, fractions: bool) -> list[float]:
    """Read "10, 20 30" or "0 to 0.5 by 0.1". Among `fractions`, 0,3 is a decimal."""
    if fractions and "." not in text:
        text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    numbers: list[float] = []
    for first, last, step, single in _RANGE.findall(re.sub(r"[\s,;]+", " ", text.lower())):
        if single:
            numbers.append(_number(single))
            continue
        start, stride = _number(first), _number(step) if step else 0.1 if fractions else 1
        steps = (_number(last) - start) / stride if stride > 0 else -1
        if not 0 <= steps < _MOST_NUMBERS:
            raise ValueError(f"a range must rise, in fewer than {_MOST_NUMBERS:,} steps")
        numbers += [round(start + at * stride, 9) for at in range(math.floor(steps + 1e-9) + 1)]
    return numbers


def numbers_text(numbers: Sequence[float]) -> str:
    """What `parse_numbers` reads back, with even runs as ranges."""
    parts, rest = [], list(numbers)
    while rest:
        steps = [round(after - before, 9) for before, after in pairwise(rest)]
        run = 1 + next((at for at, step in enumerate(steps) if step != steps[0]), len(steps))
        if run < _LEAST_RUN:
            parts.append(f"{rest.pop(0):.9g}")
        else:
            by = "" if steps[0] == 1 else f" by {steps[0]:.9g}"
            parts.append(f"{rest[0]:.9g} to {rest[run - 1]:.9g}{by}")
            del rest[:run]
    return ", ".join(parts)


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        raise ValueError(f"“{word}” is not a number; type 10, 20, 30 or 10 to 30 by 5") from None


class NumberList(QLineEdit):
    """It commits on Enter or on leaving."""

    def __init__(self, name: str, tip: str, changed: Callable[[str], object]) -> None:
        super().__init__()
        describe(self, name, f"{tip} Give one value, several, or a range: 10 to 30 by 5.")
        self._shown = ""
        self.editingFinished.connect(lambda: self.text() != self._shown and changed(self.text()))

    def show_numbers(self, numbers: Sequence[float]) -> None:
        self._shown = numbers_text(numbers)
        self.setText(self._shown)
        self.setCursorPosition(0)
