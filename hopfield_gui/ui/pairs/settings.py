"""The grids and the training options, under the gallery."""

from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from hopfield_gui.document.pairs import PairsDocument, Side
from hopfield_gui.memory.pairs import ERRORS, RULES, PairOptions
from hopfield_gui.memory.pairs.options import MAX_RATE, MIN_RATE
from hopfield_gui.memory.pairs.pair_set import MAX_PAIRS
from hopfield_gui.memory.wording import counted
from hopfield_gui.ui.controls import (
    Choice,
    column,
    decimal_box,
    form,
    show_number,
    whole_number_box,
)
from hopfield_gui.ui.views.grid_size import GridSize
from hopfield_gui.ui.views.settings import more_settings, setters, show_unusual
from hopfield_gui.ui.workspace import Edit

MOST_EPOCHS = 100_000

# For each rate: its label, the order from which it matters, and what it does.
_RATES = {
    "rate": (
        "Rate (η)",
        0,
        "The learning rate: how strongly the delta rule corrects an error. With the thresholded "
        "error, only its ratio to the other rates matters.",
    ),
    "first_rate": (
        "First (β₁)",
        1,
        "The first-order rate: how strongly an input's own cells are tied to its target.",
    ),
    "second_rate": (
        "Second (β₂)",
        2,
        "The second-order rate: how strongly the cells that just two inputs share are tied to "
        "both of their targets.",
    ),
    "higher_rate": ("Higher orders (β)", 3, "The rate of every term from the third order up."),
}


class SettingsPanel(QWidget):
    def __init__(self, edit: Edit[PairsDocument]) -> None:
        super().__init__()
        self._edit = edit
        self._setter = setters(edit, PairsDocument.with_options)
        self.input_grid, self.target_grid = self._grid("inputs"), self._grid("targets")
        self.rule = self._choice("rule", RULES, "How the pairs become weights.")
        self.error = self._choice("error", ERRORS, "What the delta rule corrects.")
        self.error.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.order = whole_number_box(
            "Order",
            "The highest order of term that is added. 0 is the plain delta rule, 1 adds the cells "
            "that one input alone inks, 2 those that two share, and so on.",
            0,
            MAX_PAIRS,
            self._setter("order", "the order"),
        )
        self.order.setSpecialValueText("0: plain")
        self.max_epochs = whole_number_box(
            "Most epochs",
            "Training gives up after this many passes through the pairs.",
            1,
            MOST_EPOCHS,
            self._setter("max_epochs", "the most epochs"),
        )
        self.rates = {field: self._rate_box(field) for field in _RATES}
        rates: dict[str, QWidget] = {_RATES[field][0]: box for field, box in self.rates.items()}
        higher = _RATES["higher_rate"][0]
        rare = {higher: rates.pop(higher), "Error": self.error, "Most epochs": self.max_epochs}
        self.more = more_settings("The higher orders' rate, the error and the limit.", form(rare))
        common = {
            "Input grid": self.input_grid,
            "Target grid": self.target_grid,
            "Rule": self.rule,
            "Order": self.order,
            **rates,
        }
        self.setLayout(column(form(common), self.more))

    def show_document(self, document: PairsDocument) -> None:
        options, usual = document.options, PairOptions()
        trained = RULES[options.rule].trained
        self.input_grid.show_shape(document.inputs.shape)
        self.target_grid.show_shape(document.targets.shape)
        self.rule.show_choice(options.rule)
        self.error.show_choice(options.error)
        show_number(self.order, options.order)
        show_number(self.max_epochs, options.max_epochs)
        for control in (self.order, self.error, self.max_epochs):
            control.setEnabled(trained)
        for field, rate in self.rates.items():
            show_number(rate, getattr(options, field))
            rate.setEnabled(trained and options.order >= _RATES[field][1])
        unusual = {
            f"{ERRORS[options.error].label} error": options.error != usual.error,
            f"Higher β = {options.higher_rate:g}": options.higher_rate != usual.higher_rate,
            f"At most {counted(options.max_epochs, 'epoch')}": options.max_epochs
            != usual.max_epochs,
        }
        changed = [text for text, differs in unusual.items() if differs]
        show_unusual(self.more, [f"More: {len(changed)} changed"] if changed[1:] else changed)

    def _grid(self, side: Side) -> GridSize:
        name = f"Change the {side}' grid"
        made = GridSize(lambda shape: self._edit(lambda d: d.with_shape(side, shape), name))
        for box in (made.rows, made.columns):
            box.setAccessibleName(f"{box.accessibleName()} of the {side}")
        return made

    def _choice(self, field: str, table: Any, tip: str) -> Choice:
        labels = {key: entry.label for key, entry in table.items()}
        made = Choice(field.capitalize(), tip, labels, self._setter(field, f"the {field}"))
        for key, entry in table.items():
            made.explain(key, entry.tip)
        return made

    def _rate_box(self, field: str) -> QDoubleSpinBox:
        name, order, tip = _RATES[field]
        made = decimal_box(name, tip, 0, MAX_RATE, 0.25, self._setter(field, "a rate"))
        with QSignalBlocker(made):
            made.setDecimals(3)
            made.setMinimum(0 if order else MIN_RATE)
        made.setCorrectionMode(QDoubleSpinBox.CorrectionMode.CorrectToNearestValue)
        made.setMinimumWidth(60)
        return made
