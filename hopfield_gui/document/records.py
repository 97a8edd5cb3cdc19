"""Frozen dataclasses to and from a tree of plain values and arrays, guided by their type hints."""

import math
from collections.abc import Callable, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import read_only

RecordT = TypeVar("RecordT")

_KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class RecordError(ValueError):
    """The message is the place in the tree, such as `patterns.items[2].name`, then the cause."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)


def to_tree(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: to_tree(getattr(value, field.name)) for field in fields(value)}
    return [to_tree(item) for item in value] if isinstance(value, tuple) else value


def from_tree(
    kind: type[RecordT], tree: object, place: str = "", check: Callable[[Any], None] | None = None
) -> RecordT:
    """A missing key takes its field's default, and an unknown key is ignored.

    `check` is shown each record as it is made, innermost first, and may raise `ValueError`.
    """

    def build(hint: Any, node: Any, place: str) -> Any:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            (present,) = (argument for argument in arguments if argument is not NoneType)
            return None if node is None else build(present, node, place)
        if origin is tuple:
            hints = _item_hints(arguments, node, place)
            return tuple(build(hints[at], item, f"{place}[{at}]") for at, item in enumerate(node))
        # NumPy's NDArray[X] expands to ndarray[..., dtype[X]] up to 2.4, and later stays as it is.
        if origin is NDArray:
            return _array(arguments[0], node, place)
        if origin is np.ndarray:
            return _array(get_args(arguments[1])[0], node, place)
        return record(hint, node, place) if is_dataclass(hint) else _plain(hint, node, place)

    def record(kind: Any, node: Any, place: str) -> Any:
        if not isinstance(node, Mapping):
            raise RecordError(place, "it must be a table of named values")
        values = {}
        for name, (hint, required) in _fields_of(kind).items():
            if name in node:
                values[name] = build(hint, node[name], f"{place}.{name}" if place else name)
            elif required:
                raise RecordError(place, f"{name} is missing")
        try:
            made = kind(**values)
            if check:
                check(made)
        except (ValueError, OverflowError) as error:
            raise RecordError(place, f"{error!s:.300}") from error
        return made

    built: RecordT = build(kind, tree, place)
    return built


@cache
def _fields_of(kind: Any) -> dict[str, tuple[Any, bool]]:
    """Each field's type, and whether it lacks a default."""
    hints = get_type_hints(kind)
    return {
        field.name: (hints[field.name], field.default is field.default_factory is MISSING)
        for field in fields(kind)
    }


def _item_hints(arguments: tuple[Any, ...], node: object, place: str) -> tuple[Any, ...]:
    if not isinstance(node, list):
        raise RecordError(place, "it must be a list")
    if arguments[-1] is Ellipsis:
        return arguments[:1] * len(node)
    if len(node) != len(arguments):
        raise RecordError(place, f"it must be a list of {len(arguments)}")
    return arguments


def _array(scalar: Any, node: object, place: str) -> Any:
    kind = get_origin(scalar) or scalar
    if not (isinstance(node, np.ndarray) and node.ndim and np.issubdtype(node.dtype, kind)):
        raise RecordError(place, f"it must be an array of {kind.__name__}")
    return read_only(node.view())


def _plain(kind: Any, node: Any, place: str) -> Any:
    if kind is float and type(node) is int and abs(node) < 2**63:
        return float(node)
    is_of_kind = type(node) is kind
    if not is_of_kind or (kind is float and not math.isfinite(node)):
        raise RecordError(place, f"it must be {_KINDS[kind]}")
    # JSON can hold half of a surrogate pair, which no file or label could take later.
    return node.encode(errors="replace").decode() if kind is str else node
