"""The network's settings, under the gallery."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from hopfield_gui.document.recall import RecallDocument, Setup
from hopfield_gui.files.colour_maps import COLOUR_MAPS
from hopfield_gui.memory.limits import MAX_LEVELS, MIN_LEVELS
from hopfield_gui.memory.options import METHODS, RULES, UPDATES, unsuitable
from hopfield_gui.ui.controls import (
    Choice,
    column,
    decimal_box,
    describe,
    form,
    show_number,
    switch,
    whole_number_box,
)
from hopfield_gui.ui.views.grid_size import GridSize
from hopfield_gui.ui.views.settings import MOST_SEED, more_settings, setters, show_unusual
from hopfield_gui.ui.workspace import Edit

_ESCAPE_TIP = (
    "At a local minimum or a cycle, add a little noise and go on, as the paper does. "
    "Switched off, the run stops there."
)


class SetupChoices:
    """The rule, method and update order of one runner, each disabled where it makes no sense."""

    def __init__(self, runner: int, edit: Edit[RecallDocument]) -> None:
        self._runner, self._edit = runner, edit
        self.rule = self._choice("rule", RULES, "How the patterns become weights.")
        self.method = self._choice("method", METHODS, "How a neuron picks its next state.")
        self.update = self._choice("update", UPDATES, "Whether the neurons take turns.")

    def show_document(self, document: RecallDocument) -> None:
        setup = document.setups[self._runner]
        options = document.options_of(self._runner)
        rows, columns = document.patterns.shape
        for name, rule in RULES.items():
            reason = rule.too_large(len(document.patterns.stored), rows * columns)
            self.rule.explain(name, reason or rule.tip, enabled=not reason)
        for name, method in METHODS.items():
            reason = unsuitable(setup.rule, name, setup.update, options.temperature)
            self.method.explain(name, reason or method.tip, enabled=not reason)
        for name, update in UPDATES.items():
            self.update.explain(name, update.tip)
        self.rule.show_choice(setup.rule)
        self.method.show_choice(options.method or "")
        self.update.show_choice(setup.update)

    def _choice(self, field: str, table: Any, tip: str) -> Choice:
        def change(document: RecallDocument, key: str) -> RecallDocument:
            setups: list[Setup] = list(document.setups)
            setups[self._runner] = replace(setups[self._runner], **{field: key})
            return document.with_setups(tuple(setups))

        labels = {name: entry.label for name, entry in table.items()}
        return Choice(
            field.capitalize(),
            tip,
            labels,
            lambda key: self._edit(lambda document: change(document, key), f"Change the {field}"),
        )


class SettingsPanel(QWidget):
    def __init__(self, edit: Edit[RecallDocument]) -> None:
        super().__init__()
        setter = setters(edit, RecallDocument.with_settings)
        self.levels = whole_number_box(
            "Levels (K)",
            "How many states a neuron has: 2 is the classical black-and-white network. "
            "Lowering it loses nothing until you draw.",
            MIN_LEVELS,
            MAX_LEVELS,
            setter("levels", "the levels"),
        )
        self.grid = GridSize(setter("shape", "the grid"))
        self.setup = SetupChoices(0, edit)
        self.seed = whole_number_box(
            "Seed",
            "Every random draw follows from this number: the damage, the escapes and the order "
            "of updates. The same seed gives the same run.",
            0,
            MOST_SEED,
            setter("seed", "the seed"),
        )
        set_escape = setter("escape", "escape")
        self.escape = switch(
            "Escape from local minima", _ESCAPE_TIP, lambda on: set_escape(None if on else 0.0)
        )
        self.temperature = decimal_box(
            "Temperature (T)",
            "Above 0, a neuron draws its state at random, favouring those near its input. "
            "The run then never settles, and ends at its iteration limit.",
            0,
            100,
            0.05,
            setter("temperature", "the temperature"),
        )
        self.colour_map = Choice(
            "Colours",
            "Greys suit photographs. The colour circle shows that the last state lies next to "
            "the first.",
            COLOUR_MAPS,
            setter("colour_map", "the colours"),
        )
        rare = {
            "Update order": self.setup.update,
            "Temperature (T)": self.temperature,
            "Colours": self.colour_map,
        }
        for choice in (self.setup.method, self.setup.update, self.colour_map):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.more = more_settings("Update order, temperature and colours.", form(rare))
        common = {
            "Levels (K)": self.levels,
            "Grid": self.grid,
            "Rule": self.setup.rule,
            "Method": self.setup.method,
            "Seed": self.seed,
        }
        for box in (self.levels, self.seed):
            box.setMinimumWidth(60)
        self.setLayout(column(form(common), self.escape, self.more))

    def show_document(self, document: RecallDocument) -> None:
        options = document.options_of(0)
        show_number(self.levels, document.patterns.levels)
        show_number(self.seed, options.seed)
        show_number(self.temperature, options.temperature)
        self.grid.show_shape(document.patterns.shape)
        self.setup.show_document(document)
        self.colour_map.show_choice(document.colour_map)
        reasons = [
            unsuitable(setup.rule, None, setup.update, options.temperature, escape=1)
            for setup in document.setups
        ]
        self.escape.setEnabled(not all(reasons))
        self.escape.setChecked(not all(reasons) and document.options.escape != 0)
        describe(self.escape, self.escape.text(), (all(reasons) and reasons[0]) or _ESCAPE_TIP)
        unusual = [UPDATES[options.update].label] * (options.update != "sync")
        unusual += [f"T = {options.temperature:g}"] * (options.temperature > 0)
        show_unusual(self.more, unusual)
