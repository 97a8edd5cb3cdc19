"""The canvas, in one of two modes: damaging the cue, or editing a memory."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.memory.arrays import Mask, States
from hopfield_gui.ui.controls import (
    GAP,
    ShortLabel,
    Slider,
    button,
    column,
    describe,
    form,
    holder,
    label,
    lay_out_card,
    popup_button,
    row,
    set_role,
)
from hopfield_gui.ui.editor.canvas import Canvas, stamped_character
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.workspace import Edit

# For each field of `Damage`: its label, its greatest percentage, and what it does.
DAMAGES = {
    "noise": (
        "Noise (r)",
        100,
        "The paper's noise: each cell, with this probability, gets a state drawn from all K, its "
        "own included. So at K = 2 only half as many cells flip. Your drawing stays beneath it.",
    ),
    "jitter": (
        "Gaussian jitter",
        50,
        "Every cell moves round the circle by a random amount; this is its standard deviation, "
        "as a share of K.",
    ),
    "block": ("Painted-over block", 90, "A block of this share of the area becomes paper."),
    "hidden": (
        "Unknown cells",
        99,
        "This share of the cells is marked unknown: they give no input until they are filled in.",
    ),
}
_CUE_TITLE = "Damage the cue"


class CueCard(QFrame):
    mode_asked = Signal(bool)
    """True for editing the memory."""

    def __init__(self, toolbox: Toolbox, edit: Edit[RecallDocument]) -> None:
        super().__init__()
        self._toolbox, self._edit = toolbox, edit
        self._editing = False
        self.title = ShortLabel(role="heading")
        self.mode_button = button("", "", lambda: self.mode_asked.emit(not self._editing))
        self.canvas = Canvas(toolbox)
        self.canvas.edited.connect(self._take_drawing)
        self.sliders = {kind: self._slider(kind) for kind in DAMAGES}
        self._amounts = {kind: label() for kind in DAMAGES}
        for amount in self._amounts.values():
            amount.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        lines = {
            text: row(self.sliders[kind], self._amounts[kind], grow=self.sliders[kind], gap=2)
            for kind, (text, _, _) in DAMAGES.items()
        }
        noise_text = DAMAGES["noise"][0]
        noise = lines.pop(noise_text)
        self.blank_button = button(
            "Start from a blank cue",
            "Draw a cue of your own; it is judged against the nearest pattern.",
            self._blank,
        )
        others = form(lines)
        others.addRow(self.blank_button)
        self.more = popup_button("More", "Other kinds of damage, and a blank cue.", others)
        self._fit_type()
        self.footer = holder(row(label(noise_text), noise, self.more, grow=noise))
        layout = column(
            row(self.title, self.mode_button, grow=self.title),
            self.canvas,
            self.footer,
            grow=self.canvas,
            gap=GAP - 2,
        )
        lay_out_card(self, layout, bottom=GAP - 2)

    def show_document(self, document: RecallDocument, *, editing: bool) -> None:
        patterns, source = document.patterns, document.source
        colours = document.colours
        self._editing = editing
        self._toolbox.allow_unknown(not editing)
        set_role(self, "editing" if editing else "card")
        if editing and source:
            self.title.setText(f"Edit memory: {source.name}")
            self._show_mode_button("Done", "play", "Go back to damaging the cue.")
            self.canvas.edit(patterns.cells(source.picture), patterns.levels, colours)
        else:
            self.title.setText(_CUE_TITLE)
            tip = "Draw on the stored pattern itself, and not on the cue."
            self._show_mode_button("Edit memory", "edit", tip)
            cells, known = document.plain_cue
            # The canvas only ever asks for the layer over these same cells.
            self.canvas.edit(
                cells, patterns.levels, colours, known, lambda *_: document.damaged_cue
            )
        self.mode_button.setEnabled(source is not None)
        amounts = vars(document.cue.damage)
        for kind, slider in self.sliders.items():
            with QSignalBlocker(slider):
                slider.setValue(round(100 * amounts[kind]))
            self._amounts[kind].setText(f"{slider.value()}%")
        folded = sum(amounts[kind] > 0 for kind in DAMAGES if kind != "noise")
        self.more.setText(f"{folded} more" if folded else "More")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_mode_button()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.layout():
            self._fit_type()
        super().changeEvent(event)

    def _fit_type(self) -> None:
        metrics = self.fontMetrics()
        for amount in self._amounts.values():
            amount.setMinimumWidth(metrics.horizontalAdvance("100%") + 2)
        self.sliders["noise"].setMinimumWidth(3 * metrics.height())
        self.more.menu().setMinimumWidth(50 * metrics.averageCharWidth())

    def _show_mode_button(self, text: str, icon: str, tip: str) -> None:
        if text != self.mode_button.accessibleName():
            set_icon(describe(self.mode_button, text, tip), icon)
            self._fit_mode_button()

    def _fit_mode_button(self) -> None:
        """Where both cannot fit, the title that names the mode matters more."""
        text = self.mode_button.accessibleName()
        needed = 1.1 * self.fontMetrics().horizontalAdvance(_CUE_TITLE + text) + 11 * GAP
        self.mode_button.setText(text if self.width() >= needed else text.partition(" ")[0])

    def _slider(self, kind: str) -> Slider:
        text, most, tip = DAMAGES[kind]
        slider = Slider(text, tip)
        slider.setRange(0, most)

        def change(percent: int) -> None:
            amount = {kind: percent / 100}
            self._edit(lambda d: d.with_damage(**amount), f"Change {text}", slider.gesture)
            self.mode_asked.emit(False)

        slider.valueChanged.connect(change)
        return slider

    def _blank(self) -> None:
        self.more.menu().close()
        self._edit(lambda document: document.with_source(None), "Blank cue")

    def _take_drawing(self, cells: States, known: Mask | None, name: str) -> None:
        if not self._editing:
            self._edit(lambda document: document.with_drawn_cue(cells, known), name)
        else:
            stamp = stamped_character(name)
            self._edit(lambda document: document.with_drawn_source(cells, stamp), name)
