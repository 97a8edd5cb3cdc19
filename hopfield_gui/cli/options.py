"""Describing options, and finding out which were typed."""

import argparse
from collections.abc import Iterable, Mapping
from typing import Any


def table_help(table: Mapping[str, Any], default: str) -> str:
    """The `--help` of a choice, from a table whose entries have a `tip`."""
    tips = " ".join(f"{name}: {entry.tip}" for name, entry in table.items())
    return f"{tips} (default: {default})".replace("%", "%%")


def given(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Those of the options that were typed, which go over the defaults or a project's settings."""
    typed = {name: getattr(arguments, name, None) for name in names}
    return {name: value for name, value in typed.items() if value is not None}
