"""The plan's settings, beside the figure."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from hopfield_gui.document.experiments import ExperimentsDocument
from hopfield_gui.experiments.plans import (
    EXPERIMENTS,
    MOST_ITERATIONS,
    MOST_SETS,
    MOST_TRIALS,
    Plan,
)
from hopfield_gui.memory.limits import MAX_CELLS
from hopfield_gui.memory.options import METHODS, RULES, UPDATES, unsuitable
from hopfield_gui.ui.controls import (
    GAP,
    STRETCH,
    Choice,
    column,
    describe,
    form,
    label,
    show_number,
    switch,
    whole_number_box,
)
from hopfield_gui.ui.experiments.number_list import NumberList, parse_numbers
from hopfield_gui.ui.views.settings import MOST_SEED, more_settings, setters, show_unusual
from hopfield_gui.ui.workspace import Edit

_SOURCES = {"random": "Random", "own": "Those in Recall"}


class PlanSettings(QWidget):
    def __init__(
        self, edit: Edit[ExperimentsDocument], choose_source: Callable[[bool], object]
    ) -> None:
        super().__init__()
        self._edit = edit
        self._setter = setters(edit, ExperimentsDocument.with_settings)
        self._shown: object = None
        self.experiment = Choice(
            "Experiment",
            "What runs along the horizontal axis.",
            {name: experiment.label for name, experiment in EXPERIMENTS.items()},
            lambda name: edit(lambda d: d.with_experiment(name), "Change the experiment"),
        )
        for name, experiment in EXPERIMENTS.items():
            self.experiment.explain(name, experiment.tip)
        self.source = Choice(
            "Patterns",
            "Random sets, as in the paper, or sets picked from the patterns that Recall stores.",
            _SOURCES,
            lambda source: choose_source(source == "own"),
        )
        self.patterns = self._list("patterns", "Stored (P)", "How many patterns a set has.")
        self.levels = self._list(
            "levels", "Levels (K)", "How many states a neuron has. Your own patterns keep Recall's."
        )
        self.noise = self._list(
            "noise", "Noise rate", "The chance, from 0 to 1, that a cue's cell gets a random state."
        )
        self.neurons = self._box("neurons", "Neurons (N)", "The cells of a pattern.", MAX_CELLS)
        self.sets = self._box(
            "sets", "Sets", "How many sets of patterns. More narrow the intervals.", MOST_SETS
        )
        self.trials = self._box(
            "trials", "Trials a set", "How many cues each set gets.", MOST_TRIALS
        )
        self.limit = self._box(
            "max_iterations",
            "Iteration limit",
            "A run that takes longer has failed.",
            MOST_ITERATIONS,
        )
        self.seed = self._box(
            "seed", "Seed", "The same seed gives the same sets, cues and runs.", MOST_SEED, least=0
        )
        self.update_order = Choice(
            "Update order",
            "Whether the neurons take turns.",
            {name: update.label for name, update in UPDATES.items()},
            self._setter("update", "the update order"),
        )
        self.update_order.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        set_escape = self._setter("escape", "escape")
        self.escape = switch(
            "Escape from local minima",
            "Under the projection rule, add a little noise when stuck and go on, as in the paper.",
            lambda on: set_escape(None if on else 0.0),
        )
        in_papers_order = dict.fromkeys([*Plan.methods, *METHODS])
        self.methods = self._switches("methods", {name: METHODS[name] for name in in_papers_order})
        self.rules = self._switches("rules", RULES)
        rare = column(_labelled(self.seed, self.update_order), self.escape)
        self.more = more_settings("The seed, the update order and escape.", rare)
        rules = QGridLayout()
        for at, box in enumerate(self.rules.values()):
            rules.addWidget(box, *divmod(at, 2))
        lists = (self.patterns, self.levels, self.noise)
        counts = (self.neurons, self.sets, self.trials, self.limit)
        self.setLayout(
            column(
                _labelled(self.experiment, self.source, *lists, *counts),
                column(label("Methods", "heading"), *self.methods.values(), gap=GAP - 2),
                column(label("Rules", "heading"), rules, gap=GAP - 2),
                self.more,
                STRETCH,
                gap=GAP + 3,
            )
        )

    def show_document(self, document: ExperimentsDocument, *, always: bool) -> None:
        """Unless `always`, an unchanged plan leaves alone what is being typed."""
        plan = document.plan
        if not always and self._shown == (plan, document.own):
            return
        self._shown = plan, document.own
        self.experiment.show_choice(plan.experiment)
        self.source.show_choice("own" if document.own else "random")
        self.update_order.show_choice(plan.update)
        self.patterns.show_numbers(plan.patterns)
        self.levels.show_numbers(plan.levels)
        self.noise.show_numbers(plan.noise)
        show_number(self.neurons, plan.neurons)
        show_number(self.sets, plan.sets)
        show_number(self.trials, plan.trials)
        show_number(self.limit, plan.max_iterations)
        show_number(self.seed, plan.seed)
        for fixed_by_patterns in (self.levels, self.neurons):
            fixed_by_patterns.setEnabled(document.own is None)
        running = {setup.method for setup in plan.setups}
        for name, check in self.methods.items():
            reasons = [unsuitable(rule, name, plan.update) for rule in plan.rules]
            _show_switch(
                check, name in running, METHODS[name].tip, reasons[0] if all(reasons) else None
            )
        for name, check in self.rules.items():
            reason = RULES[name].too_large(plan.patterns[-1], plan.neurons)
            _show_switch(check, name in plan.rules, RULES[name].tip, reason)
        self.escape.setChecked(plan.escape != 0)
        unusual = [UPDATES[plan.update].label] * (plan.update != "sync")
        unusual += ["No escape"] * (plan.escape == 0) + [f"Seed {plan.seed}"] * (plan.seed != 1)
        show_unusual(self.more, unusual)

    def _box(self, field: str, name: str, tip: str, most: int, least: int = 1) -> QSpinBox:
        box = whole_number_box(name, tip, least, most, self._setter(field, f"“{name}”"))
        box.setMinimumWidth(60)
        return box

    def _list(self, field: str, name: str, tip: str) -> NumberList:
        def change(document: ExperimentsDocument, text: str) -> ExperimentsDocument:
            return document.with_settings(
                **{field: parse_numbers(text, fractions=field == "noise")}
            )

        return NumberList(
            name, tip, lambda text: self._edit(lambda d: change(d, text), f"Change “{name}”")
        )

    def _switches(self, field: str, table: Mapping[str, Any]) -> dict[str, QCheckBox]:
        def change(document: ExperimentsDocument) -> ExperimentsDocument:
            chosen = [name for name, check in checks.items() if check.isChecked()]
            if not chosen:
                raise ValueError(f"keep at least one of the {field}")
            return document.with_settings(**{field: chosen})

        checks = {
            name: switch(
                entry.label, entry.tip, lambda _: self._edit(change, f"Change the {field}")
            )
            for name, entry in table.items()
        }
        return checks


def _labelled(*controls: QWidget) -> QFormLayout:
    return form({control.accessibleName(): control for control in controls})


def _show_switch(check: QCheckBox, checked: bool, tip: str, obstacle: str | None) -> None:
    check.setChecked(checked)
    check.setEnabled(obstacle is None or checked)
    describe(check, check.text(), obstacle or tip)
