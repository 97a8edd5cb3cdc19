"""Two to four set-ups on one cue and seed: adding them, and the table of how they did."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from hopfield_gui.document.recall import MOST_RUNNERS, RecallDocument
from hopfield_gui.memory.options import METHODS, RULES, UPDATES
from hopfield_gui.ui.controls import GAP, Choice, ShortLabel, button, icon_button, label, set_role
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.recall.settings import SetupChoices
from hopfield_gui.ui.workspace import Edit

LETTERS = "ABCD"
_HEADINGS = ("Rule", "Method", "Update", "Verdict", "Iterations")


def race_button(edit: Edit[RecallDocument]) -> QPushButton:
    made = button(
        "Race",
        "Add another method or rule, and run them side by side on the same cue and seed.",
        lambda: edit(RecallDocument.with_rival, "Add a runner"),
    )
    set_icon(made, "add")
    return made


def runner_name(document: RecallDocument, runner: int) -> str:
    """Its letter, and whatever sets it apart from the others."""
    described = [
        (
            RULES[setup.rule].label,
            METHODS[setup.options(document.options).method or ""].label,
            UPDATES[setup.update].label,
        )
        for setup in document.setups
    ]
    differing = [parts[runner] for parts in zip(*described, strict=True) if len(set(parts)) > 1]
    return f"{LETTERS[runner]}: {', '.join(differing) or described[runner][1]}"


class RaceTable(QWidget):
    """A row for each runner: its settings, then its verdict and its iterations."""

    def __init__(self, edit: Edit[RecallDocument]) -> None:
        super().__init__()
        self._edit = edit
        self.choices = [SetupChoices(runner, edit) for runner in range(MOST_RUNNERS)]
        self.verdicts = [ShortLabel() for _ in self.choices]
        self.iterations = [label() for _ in self.choices]
        self.remove_buttons = [
            icon_button("close", "Remove", "take this runner out.", partial(self._remove, runner))
            for runner in range(MOST_RUNNERS)
        ]
        self._rows = [
            (label(letter, "heading"), chosen.rule, chosen.method, chosen.update, *rest)
            for letter, chosen, *rest in zip(
                LETTERS,
                self.choices,
                self.verdicts,
                self.iterations,
                self.remove_buttons,
                strict=True,
            )
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(1)
        self._headings = {text: label(text, "muted") for text in _HEADINGS}
        for place, heading in enumerate(self._headings.values(), 1):
            grid.addWidget(heading, 0, place)
        for line, cells in enumerate(self._rows, 1):
            for place, cell in enumerate(cells):
                grid.addWidget(cell, line, place)
                if isinstance(cell, Choice):
                    cell.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        grid.setColumnStretch(4, 1)

    def show_document(self, document: RecallDocument, *, brief: bool) -> None:
        """If `brief`, an update order that all share gives its room to the verdicts."""
        updates = not brief or len({setup.update for setup in document.setups}) > 1
        self._headings["Update"].setVisible(updates)
        for runner, cells in enumerate(self._rows):
            racing = runner < len(document.setups)
            for cell in cells:
                cell.setVisible(racing and (updates or cell is not self.choices[runner].update))
            if racing:
                self.choices[runner].show_document(document)

    def show_status(self, runner: int, text: str, role: str, iterations: int) -> None:
        set_role(self.verdicts[runner], role).setText(text)
        self.iterations[runner].setText(f"{iterations:,}")

    def _remove(self, runner: int) -> None:
        self._edit(
            lambda d: d.with_setups(d.setups[:runner] + d.setups[runner + 1 :]), "Remove a runner"
        )
