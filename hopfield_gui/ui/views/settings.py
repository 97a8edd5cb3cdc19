"""What the workspaces' panels of settings share."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QLayout, QToolButton

from hopfield_gui.document.store import DocumentT
from hopfield_gui.ui.controls import popup_button
from hopfield_gui.ui.workspace import Edit

MOST_SEED = 2**31 - 1
"""A number box holds no more."""

_MORE = "More settings"


def setters(
    edit: Edit[DocumentT], change: Callable[..., DocumentT]
) -> Callable[[str, str], Callable[[Any], None]]:
    """Given a field and its name for Undo, a slot that passes its value to `change` by keyword."""

    def setter(field: str, name: str) -> Callable[[Any], None]:
        return lambda value: edit(lambda d: change(d, **{field: value}), f"Change {name}")

    return setter


def more_settings(tip: str, contents: QLayout) -> QToolButton:
    return popup_button(_MORE, tip, contents)


def show_unusual(more: QToolButton, unusual: Sequence[str]) -> None:
    """What is folded away must not change a run unseen."""
    more.setText(", ".join(unusual) or _MORE)
