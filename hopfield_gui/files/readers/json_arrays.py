"""JSON: nested lists, a dictionary of them, or a list of records with names."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

from hopfield_gui.files.errors import FileError
from hopfield_gui.files.readers.grids import INK, PAPER, read_grids
from hopfield_gui.files.readers.named_arrays import from_array, from_named, is_label_key
from hopfield_gui.files.source import Numbers, Source, no_progress

MAX_JSON_CHARACTERS = 64 * 2**20
"""Parsed JSON takes up to twenty times the room of its text."""

_NAME_KEYS = ("name", "label", "title", "class", "id")
_MARKS = (INK | PAPER | {" "}, frozenset("01 "))


def read_json(text: str, strict: bool) -> Source | None:
    """None if it is not JSON after all; `strict` makes that an error."""
    if len(text) > MAX_JSON_CHARACTERS:
        raise FileError(f"JSON is read up to {MAX_JSON_CHARACTERS // 2**20} MB; save it as .npy")
    try:
        tree = json.loads(text)
    except json.JSONDecodeError as error:
        if strict or text.lstrip().startswith('{"'):
            raise FileError(f"line {error.lineno} is not valid JSON ({error.msg})") from None
        return None
    except (RecursionError, ValueError):
        raise FileError("its JSON is nested too deeply, or has an endless number") from None
    return _source(tree)


def _source(tree: Any) -> Source:
    for _ in range(10):
        if not isinstance(tree, dict):
            break
        if _is_numbered(tree) and all(map(_is_numbered, tree.values())):
            # As pandas writes a table: by columns.
            return from_array(_array([list(column.values()) for column in tree.values()]).T)
        # Look inside wrappers such as {"version": 1, "data": {...}}.
        inner = [value for value in tree.values() if isinstance(value, dict) or _is_records(value)]
        if not inner:
            return from_named({key: _entry(key, value) for key, value in tree.items()})
        if len(inner) > 1 and all(isinstance(value, dict) for value in tree.values()):
            tree = [{"name": key} | value for key, value in tree.items()]
        elif arrays := [value for value in tree.values() if isinstance(value, list)]:
            tree = max(arrays, key=lambda value: len(str(value)))
        else:
            tree = inner[-1]
    if _is_records(tree):
        return _from_parts([_cells_of(record) for record in tree], list(map(_name_of, tree)))
    if isinstance(tree, list) and _are_grids_of_many_sizes(tree):
        return _from_parts(tree, [""] * len(tree))
    return from_array(_array(tree))


def _is_numbered(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(map(str.isdigit, value))


def _is_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _are_grids_of_many_sizes(parts: list[Any]) -> bool:
    if not all(isinstance(part, list) and part and isinstance(part[0], list) for part in parts):
        return False
    return len({(len(part), len(part[0])) for part in parts}) > 1


def _cells_of(record: dict[str, Any]) -> Any:
    """A record's longest list, or else its numbers, as a table exported by rows has them."""
    lists = [value for value in record.values() if isinstance(value, list)]
    if lists:
        return max(lists, key=lambda value: len(str(value)))
    return [value for key, value in record.items() if key.lower() not in _NAME_KEYS]


def _name_of(record: dict[str, Any]) -> str:
    by_key = {key.lower(): value for key, value in record.items()}
    return next((str(by_key[key]) for key in _NAME_KEYS if key in by_key), "")


def _from_parts(parts: list[Any], names: list[str]) -> Source:
    sources = [from_array(_array(part)) for part in parts]
    stacks = tuple(source.stacks[0] for source in sources)
    source = replace(sources[0], stacks=stacks)
    return replace(source, names=names) if source.count == len(names) else source


def _entry(key: str, value: Any) -> Numbers:
    if key.lower() == "levels" and re.fullmatch(r"\d{1,9}(\.0)?", str(value)):
        return np.array(int(float(value)))
    if is_label_key(key) and isinstance(value, list) and list not in map(type, value):
        return np.array([str(name) for name in value], object)
    return _array(value)


def _array(value: Any) -> Numbers:
    if not isinstance(value, list):
        return np.array(str(value)[:20])
    try:
        # As objects first: one long string among many short ones would otherwise widen them all.
        items = np.array(value, object)
        leaves = items.ravel().tolist()
    except (ValueError, RuntimeError):
        raise FileError("its lists are not all of one length") from None
    kinds = set(map(type, leaves))
    if list in kinds:
        raise FileError("its lists are not all of one length")
    if kinds == {str} and _are_rows(leaves):
        drawings = items.reshape(-1, items.shape[-1]).tolist()
        lines = [row for drawing in drawings for row in (*drawing, "")]
        stacks = read_grids(lines, None, None, no_progress).stacks
        if len(stacks) > 1:
            raise FileError("its drawings are not all of one size")
        return stacks[0] if items.ndim > 1 else stacks[0][0]
    if not kinds <= {int, float, bool, str}:
        raise FileError("it has a null, or something else that is not a number, in a list")
    try:
        return items.astype(np.float64)
    except (ValueError, OverflowError):
        return items.astype("U1")


def _are_rows(strings: list[str]) -> bool:
    """Rows of a drawing, such as "#..#" or "0110", and not numbers in quotes."""
    return max(map(len, strings)) > 2 and any(set("".join(strings)) <= marks for marks in _MARKS)
