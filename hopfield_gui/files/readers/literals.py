"""Arrays copied from Python or MATLAB. They are rewritten as JSON, and nothing is run."""

import json
import re

from hopfield_gui.files.errors import FileError
from hopfield_gui.files.header import stated_shape
from hopfield_gui.files.readers.json_arrays import read_json
from hopfield_gui.files.source import Source

_ARRAY = re.compile(
    r"^[ \t]*+(?:(\w++)[ \t]*+=[ \t]*+(?:[\w.]++\()?|(?:[\w.]++\())(\[[-+.,;\s\deE\[\]]*+)", re.M
)
_COMMENT = re.compile(r"[#%].*|(?<=[\s,;])\.\.\.[ \t]*+\n")
"""And MATLAB's three dots, which carry a line on."""
_OPENING = 4000


def read_literals(text: str) -> Source | None:
    """None if the text is not of that kind."""
    opening = text[:_OPENING].replace("\r", "\n")
    if stated_shape(opening[:200]) or not _ARRAY.search(opening):
        return None
    records = [
        f'{{"name": {json.dumps(found[1] or "")}, "cells": {_as_json(found[2])}}}'
        for found in _ARRAY.finditer(_COMMENT.sub("", "\n".join(text.splitlines())))
        if re.search(r"\d", found[2])
    ]
    if not records:
        return None
    if source := read_json(f"[{','.join(records)}]", strict=False):
        return source
    raise FileError("an array in it is cut short, or holds more than plain numbers")


def _as_json(array: str) -> str:
    array = array[: array.rfind("]") + 1] or "["
    is_matlab = ";" in array or not re.search(r"[,\[]", array[1:])
    if is_matlab and array.endswith("]"):
        rows = [row for row in re.split(r"[;\n]", array.strip("[]")) if row.strip()]
        array = "[[" + "],[".join(rows) + "]]"
    array = re.sub(r"(?<=[\d.\]])\s++(?=[-+\d\[])", ",", array)
    # JSON has no +1, no 1. and no comma after the last item.
    return re.sub(r"\+|(?<=\d)\.(?!\d)|,(?=\s*+\])", "", array)
