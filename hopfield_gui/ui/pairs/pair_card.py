"""The two canvases of the chosen pair."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QFrame

from hopfield_gui.document.pairs import PairsDocument, Side
from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import Integers, Mask, States
from hopfield_gui.ui.controls import (
    Choice,
    ShortLabel,
    column,
    icon_button,
    lay_out_card,
    row,
    set_role,
)
from hopfield_gui.ui.editor.canvas import Canvas, stamped_character
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.jobs import Lane
from hopfield_gui.ui.pairs.overlay import FIRST_ORDER, SECOND_ORDER, OverlaidCanvas
from hopfield_gui.ui.pairs.session import PairsSession
from hopfield_gui.ui.pairs.tiles import Tile, arrow, share_width
from hopfield_gui.ui.pairs.work import accumulate
from hopfield_gui.ui.views.legend import Legend
from hopfield_gui.ui.workspace import Edit

_MOST_NUMBERED = 16
"""On a longer side the overlay's numbers may not fit, so the hint does not speak of them."""


def describe_cell(session: PairsSession, cell: int) -> str:
    """Which inputs ink a cell of the input grid; empty for no cell, or while it is not known."""
    pairs = session.pairs
    if pairs is None or not 0 <= cell < pairs.inputs.group_of.size:
        return ""
    return pairs.inputs.describe(cell, session.document.names)


class PairCard(QFrame):
    def __init__(self, session: PairsSession, toolbox: Toolbox, edit: Edit[PairsDocument]) -> None:
        super().__init__()
        self._session, self._edit = session, edit
        self._pair_id: int | None = None
        self._hovered = -1
        self._others: Integers | None = None
        self._others_key: object = None
        self.input, self.target = OverlaidCanvas(toolbox), Canvas(toolbox)
        self._canvases: dict[Side, Canvas] = {"inputs": self.input, "targets": self.target}
        self._tiles = (Tile("Input", "", self.input), Tile("Target", "", self.target))
        self.title = ShortLabel(role="heading")
        self.next_button = icon_button("folded", "Next pair", "show the next one (Alt+Right).")
        self.next_button.hide()
        self.overlay = Choice(
            "Overlay",
            "Each number is the accumulation: how many inputs have ink in that cell. A first-order "
            "cell (1) belongs to one input alone, so it can name it; a second-order cell (2) "
            "belongs to two. Pale cells are the other inputs' ink.",
            {"own": "This input's cells", "all": "Accumulation of all", "none": "No overlay"},
            lambda _: self._show_overlay(),
        )
        self.overlay.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.legend = Legend()
        self.hint = ShortLabel(role="muted")
        self.hint.setAccessibleName("About the cell")
        self._pictures = row(self._tiles[0], arrow(), self._tiles[1])
        layout = column(
            row(self.title, self.next_button, self.overlay, grow=self.title),
            self._pictures,
            self.legend,
            self.hint,
            grow=self._pictures,
            gap=2,
        )
        lay_out_card(self, layout)
        for side, canvas in self._canvases.items():
            canvas.edited.connect(partial(self._take_drawing, side))
        self.input.cell_hovered.connect(self._hover)
        self.input.overlay_changed.connect(self._show_legend)
        self.input.overlay_changed.connect(self._show_hint)
        session.run_changed.connect(self._show_hint)

    def show_pair(self, pair_id: int | None) -> None:
        document, self._pair_id = self._session.document, pair_id
        for side, canvas in self._canvases.items():
            patterns = document.side(side)
            if pair_id is None:
                canvas.show_placeholder("Press New to add a pair.")
            else:
                canvas.edit(patterns.cells(patterns.by_id(pair_id).picture), 2, state_colours(2))
        self._show_title()
        shapes = document.inputs.shape, document.targets.shape
        share_width(self._pictures, dict(zip(self._tiles, shapes, strict=True)))
        self._count_others()
        self._show_overlay()

    def stand_in_for_list(self, standing_in: bool) -> None:
        """With the list out of sight, the heading goes from pair to pair."""
        self.next_button.setVisible(standing_in)
        self._show_title()

    def _show_title(self) -> None:
        if self._pair_id is None:
            self.title.setText("Draw the pair")
        else:
            name = self._session.document.inputs.by_id(self._pair_id).name
            self.title.setText(f"Draw the pair: {name}" if self.next_button.isHidden() else name)

    def _count_others(self) -> None:
        """Drawing on this input changes none of the others, so the overlay never has to wait."""
        inputs = self._session.document.inputs
        pictures = [pattern.picture for pattern in inputs.stored if pattern.id != self._pair_id]
        if (key := (inputs.shape, pictures)) != self._others_key:
            self._others_key, self._others = key, None
            self._session.jobs.start(
                Lane.INTERACTIVE,
                "accumulate",
                lambda job: accumulate(job, pictures, inputs.shape),
                self._take_others,
            )

    def _take_others(self, others: Integers) -> None:
        self._others = others
        self._show_overlay()

    def _show_overlay(self) -> None:
        kind = self.overlay.currentData()
        if self._pair_id is not None and kind != "none":
            included = self._session.document.inputs.by_id(self._pair_id).included
            self.input.show_others(self._others, included=included, everywhere=kind == "all")
        else:
            self.input.show_others(None)

    def _show_legend(self) -> None:
        counts = {FIRST_ORDER: self.input.own_cells, SECOND_ORDER: self.input.shared_cells}
        keys = [replace(key, name=f"{key.name}: {count:,}") for key, count in counts.items()]
        self.legend.show_keys([] if self.input.accumulation is None else keys)

    def _hover(self, cell: int) -> None:
        self._hovered = cell
        self._show_hint()

    def _show_hint(self) -> None:
        document, pair_id = self._session.document, self._pair_id
        about = "" if self._is_being_drawn_on() else describe_cell(self._session, self._hovered)
        if pair_id not in document.inputs.positions:
            hint = ""
        elif not document.inputs.by_id(pair_id).picture.has_ink:
            hint = "Draw the input, or type a character to stamp it."
        elif not document.targets.by_id(pair_id).picture.has_ink:
            hint = "Now draw its target. New adds another pair."
        elif not document.inputs.by_id(pair_id).included:
            hint = "Left out of training. Tick it in the list."
        elif self.input.accumulation is not None and not self.input.own_cells:
            hint = "No cell is this input's alone."
        elif self.overlay.currentData() == "none" or max(document.inputs.shape) > _MOST_NUMBERED:
            hint = "Point at a cell to see which inputs ink it."
        else:
            hint = "Numbers count the inputs that ink a cell."
        set_role(self.hint, "heading" if about else "muted").setText(about or hint)

    def _is_being_drawn_on(self) -> bool:
        """What the stored inputs say of a cell does not hold under an unfinished stroke."""
        inputs = self._session.document.inputs
        if self._pair_id not in inputs.positions or self.input.ink is None:
            return False
        return not np.array_equal(self.input.ink, inputs.cells(inputs.by_id(self._pair_id).picture))

    def _take_drawing(self, side: Side, cells: States, known: Mask | None, name: str) -> None:
        if (pair_id := self._pair_id) is not None:
            # A stored picture has no unknown cells, so here that tool erases.
            drawn = cells if known is None else cells * known
            stamp = stamped_character(name)
            self._edit(lambda document: document.with_drawing(side, pair_id, drawn, stamp), name)
