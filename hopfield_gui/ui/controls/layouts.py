"""Rows, columns, forms and cards, evenly spaced."""

from collections.abc import Mapping
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QVBoxLayout,
    QWidget,
)

from hopfield_gui.ui.controls.texts import (
    Paragraph,
    label,
    set_role,
)

GAP = 6
UNLIMITED = 2**24 - 1
"""The greatest size of a widget that has been given none."""
STRETCH = None
"""Stands for spare room among the parts of a `row` or `column`."""
LayoutT = TypeVar("LayoutT", bound=QBoxLayout)
Part = QWidget | QLayout | None


def row(*parts: Part, grow: Part = None, gap: int = GAP) -> QHBoxLayout:
    layout = _fill(QHBoxLayout(), parts, grow, gap)
    if isinstance(grow, Paragraph):
        # Unless they are aligned, controls hold the row down to their height and cut the text off.
        for part in parts:
            if isinstance(part, QWidget) and part is not grow:
                layout.setAlignment(part, Qt.AlignmentFlag.AlignVCenter)
    return layout


def column(*parts: Part, grow: Part = None, gap: int = GAP) -> QVBoxLayout:
    return _fill(QVBoxLayout(), parts, grow, gap)


def form(rows: Mapping[str, QWidget | QLayout]) -> QFormLayout:
    layout = QFormLayout()
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(GAP - 1)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, part in rows.items():
        layout.addRow(label(text), part)
    return layout


def card(layout: QLayout, role: str = "card") -> QFrame:
    return set_role(lay_out_card(QFrame(), layout), role)


def lay_out_card(frame: QFrame, layout: QLayout, *, top: int = GAP, bottom: int = GAP) -> QFrame:
    """Give a frame a card's look and margins, and these contents."""
    layout.setContentsMargins(GAP + 2, top, GAP + 2, bottom)
    frame.setLayout(layout)
    return set_role(frame, "card")


def holder(layout: QLayout) -> QWidget:
    """A bare widget around a layout, for showing and hiding its parts together."""
    made = QWidget()
    made.setLayout(layout)
    return made


def _fill(layout: LayoutT, parts: tuple[Part, ...], grow: Part, gap: int) -> LayoutT:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))
    return layout
