"""Small widgets, made one way: labelled, with a tooltip, and with users' text kept as text."""

from hopfield_gui.ui.controls.buttons import (
    button,
    icon_button,
    popup_button,
    rest_after_menu,
    switch,
    toggle,
)
from hopfield_gui.ui.controls.layouts import GAP, STRETCH, card, column, form, holder, row
from hopfield_gui.ui.controls.texts import (
    Paragraph,
    ShortLabel,
    describe,
    label,
    set_role,
    tooltip_text,
)
from hopfield_gui.ui.controls.values import (
    Choice,
    Slider,
    decimal_box,
    show_number,
    whole_number_box,
)

__all__ = [
    "GAP",
    "STRETCH",
    "Choice",
    "Paragraph",
    "ShortLabel",
    "Slider",
    "button",
    "card",
    "column",
    "decimal_box",
    "describe",
    "form",
    "holder",
    "icon_button",
    "label",
    "popup_button",
    "rest_after_menu",
    "row",
    "set_role",
    "show_number",
    "switch",
    "toggle",
    "tooltip_text",
    "whole_number_box",
]
