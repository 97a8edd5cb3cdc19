"""One output cell's weights, as pictures over the input grid."""

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame

from hopfield_gui.memory.arrays import Floats
from hopfield_gui.memory.pairs import RULES, WeightParts
from hopfield_gui.ui.controls import ShortLabel, column, lay_out_card, row
from hopfield_gui.ui.pairs.session import PairsSession
from hopfield_gui.ui.pairs.tiles import SIGNS, Tile, place, share_width, signed

_MOST_TERMS = 4
"""Past this many pictures of terms, the last holds all the orders that remain."""
_ORDINALS = {1: "First order", 2: "Second order", 3: "Third order"}


class WeightsCard(QFrame):
    def __init__(self, session: PairsSession) -> None:
        super().__init__()
        self.setAccessibleName("Weights")
        self._session = session
        self._pair_id: int | None = None
        self._shown: object = None
        self.title = ShortLabel("Weights", "heading")
        self.picker = Tile(
            "Pick a cell", "The output grid, with the chosen pair's target. Click a cell."
        )
        self.parts = [
            Tile("", f"One part of the weights, on the same scale as the rest. {SIGNS}")
            for _ in range(1 + _MOST_TERMS)
        ]
        self.total = Tile("Total", f"The weight from each input cell to the chosen cell. {SIGNS}")
        self._row = row(self.picker, *self.parts, self.total)
        layout = column(self.title, self._row, grow=self._row, gap=2)
        lay_out_card(self, layout)
        self.picker.view.cell_clicked.connect(session.choose_cell)
        session.sight_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def show_pair(self, pair_id: int | None) -> None:
        self._pair_id = pair_id
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        session, document = self._session, self._session.document
        sight, targets = session.sight, document.targets
        if self._pair_id in targets.positions:
            self.picker.show_ink(targets.cells(targets.by_id(self._pair_id).picture))
        else:
            self.picker.show_ink(np.zeros(targets.shape, bool))
        self.picker.view.set_selected(sight.cell if sight else None)
        shapes = dict.fromkeys((*self.parts, self.total), document.inputs.shape)
        share_width(self._row, {self.picker: targets.shape, **shapes})
        if sight and sight.weights:
            where, bias = place(sight.cell, targets.shape), signed(sight.weights.bias)
            self.title.setText(f"Weights into output cell {where}; its bias is {bias}")
            self._show_weights(sight.weights)
            return
        self._shown = None
        self.title.setText("Weights")
        reason = session.obstacle or (sight and "The dense rule has no weights.") or ""
        self.total.show_nothing(reason)
        if reason:
            self._offer_cells(False)
        for tile in self.parts:
            tile.show_nothing()
            if reason:
                tile.hide()

    def _offer_cells(self, offered: bool) -> None:
        self.picker.setVisible(offered)
        self.total.caption.setVisible(offered)

    def _show_weights(self, weights: WeightParts) -> None:
        if weights is self._shown:
            return
        self._shown = weights
        self._offer_cells(True)
        trained = RULES[self._session.document.options.rule].trained
        parts = {"Delta part": weights.delta, **_terms(weights)} if trained else {}
        total = weights.total
        scale = max(float(np.abs(part).max()) for part in (total, weights.delta, weights.terms))
        for index, tile in enumerate(self.parts):
            tile.setVisible(index < len(parts))
        for tile, (name, values) in zip(self.parts, parts.items(), strict=False):
            tile.set_caption(name)
            tile.show_values(values, scale)
        self.total.show_values(total, scale)


def _terms(weights: WeightParts) -> dict[str, Floats]:
    orders = weights.orders
    apart = orders if len(orders) <= _MOST_TERMS else orders[: _MOST_TERMS - 1]
    terms = {_ORDINALS.get(order, f"Order {order}"): weights.of_order(order) for order in apart}
    if rest := orders[len(apart) :]:
        higher = weights.accumulation >= rest[0]
        terms[f"Orders {rest[0]} to {rest[-1]}"] = np.where(higher, weights.terms, 0.0)
    return terms
