"""Reading the tables of a lesson file strictly: a misspelt name is a mistake, never ignored."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from hopfield_gui.document.records import from_tree

_MOST_LISTED = 12


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put the place in front of the message of any mistake found here."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error


def known(name: str, what: str, names: Collection[str]) -> str:
    if name in names:
        return name
    if close := get_close_matches(name[:100], list(names), 1):
        hint = f"did you mean “{close[0]}”?"
    elif 0 < len(names) <= _MOST_LISTED:
        hint = f"there are: {', '.join(names)}"
    else:
        hint = "check its spelling"
    raise ValueError(f"there is no {what} “{name:.60}”; {hint}")


def as_table(node: object) -> dict[str, Any]:
    if not isinstance(node, dict):
        raise ValueError("it must be a table, such as { name = value }")
    return node


def read_table(
    node: object, kinds: Mapping[str, Any], what: str = "key", required: Collection[str] = ()
) -> dict[str, Any]:
    """Each value as its kind: a type hint, `dict`, `list`, or `object` for anything."""
    values = {}
    for key, value in as_table(node).items():
        kind = kinds[known(key, what, kinds)]
        with within(key):
            values[key] = _read_value(kind, value)
    for key in required:
        if not values.get(key):
            raise ValueError(f"{key} is missing")
    return values


def _read_value(kind: Any, value: object) -> Any:
    if kind is object:
        return value
    if kind is dict:
        return as_table(value)
    if kind is list:
        if not isinstance(value, list):
            raise ValueError("it must be a list of tables, each under [[double brackets]]")
        return value
    # One name is as good as a list of one.
    return from_tree(kind, [value] if kind == tuple[str, ...] and isinstance(value, str) else value)
