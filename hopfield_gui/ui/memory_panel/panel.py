"""The load and rank, the overlaps between patterns, and the weights."""

import cmath
import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hopfield_gui.memory import structure
from hopfield_gui.memory.arrays import Colours
from hopfield_gui.memory.history import Run
from hopfield_gui.memory.wording import counted
from hopfield_gui.ui.controls import ShortLabel, card, column, describe, holder, label, row
from hopfield_gui.ui.editor.grid_view import GridView
from hopfield_gui.ui.jobs import JobRunner, Lane
from hopfield_gui.ui.memory_panel.matrix_plot import MatrixPlot
from hopfield_gui.ui.memory_panel.page import NetworkPage
from hopfield_gui.ui.memory_panel.survey import (
    Survey,
    Weights,
    neuron_picture,
    overlap_colours,
    phase_colours,
    survey,
)
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.recall.work import network_key
from hopfield_gui.ui.theme import current_theme, theme_changed
from hopfield_gui.ui.views.plots import Plot

_RAMP = np.linspace(0, 1, 64)


class MemoryPanel(NetworkPage):
    job_names = ("survey", "neuron weights")

    def __init__(self, session: RecallSession, jobs: JobRunner) -> None:
        self.summary = ShortLabel(role="heading")
        self.overlaps = MatrixPlot(
            "Overlaps between patterns",
            "How alike each two stored patterns are: 1 for copies, about 1/√N for random ones.",
            "Pattern",
        )
        self.overlaps.show_key("0", overlap_colours(_RAMP), "1")
        self.matrix = MatrixPlot(
            "Weight matrix (W)",
            "Each weight is a complex number: its phase is the hue, and its size the brightness. "
            "At K = 2, blue says that two cells should agree and orange that they should differ.",
            "Neuron",
        )
        self.histogram = Plot(
            "Histogram of the weights",
            "The weights between different neurons in the matrix beside it.",
            "Weight",
            "Count",
        )
        self._bars = pg.BarGraphItem(x0=[0], x1=[1], height=[0])
        self.histogram.item.addItem(self._bars)
        self.neuron_title = ShortLabel(role="heading")
        self.neuron_view = describe(
            GridView(),
            "One neuron's weights",
            "The weight from each cell into the ringed neuron, coloured as in the matrix. "
            "Click a cell to choose another.",
        )
        self.neuron_view.cell_clicked.connect(lambda cell, _: session.view(neuron=cell))
        neuron_card = card(column(self.neuron_title, self.neuron_view, grow=self.neuron_view))
        self._of_weights = (self.matrix, self.histogram, neuron_card)
        self.no_matrix = label(role="muted", wrap=True)
        self.no_matrix.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._no_matrix_card = card(column(self.no_matrix))
        cards = row(self.overlaps, *self._of_weights, self._no_matrix_card)
        for index in range(cards.count()):
            cards.setStretch(index, 1)
        self._survey: Survey | None = None
        self._neuron: int | None = None
        super().__init__(session, jobs, holder(column(self.summary, cards, grow=cards)))
        theme_changed().connect(self._colour_bars)
        self._colour_bars()

    def figures(self) -> dict[str, QWidget]:
        plots = (self.overlaps, self.matrix, self.histogram)
        return {plot.title.text(): plot for plot in plots if plot.isVisible()}

    def subject(self) -> object:
        document = self.session.document
        return network_key(document, self.session.viewpoint.runner), document.names

    def begin(self, run: Run) -> None:
        self.jobs.start(Lane.LONG, "survey", lambda _: survey(run.network), self._show_survey)

    def follow(self) -> None:
        super().follow()
        self._follow_neuron()

    def forget(self) -> None:
        super().forget()
        self._survey = self._neuron = None

    def _show_survey(self, found: Survey) -> None:
        self._survey = found
        network, values = found.network, found.overlaps.values.real
        names = [self.session.document.names[index] for index in found.overlaps.indices]
        count = len(network.patterns)
        self.summary.setText(
            f"{counted(count, 'pattern')} in {counted(network.cells, 'neuron')}: "
            f"load (P/N) {count / network.cells:.3g}, rank {found.rank:,}"
        )
        self.overlaps.show_matrix(
            overlap_colours(values),
            names,
            lambda a, b: f"{names[a]} and {names[b]}: {values[a, b]:.2f}",
        )
        first, second = np.unravel_index((values - 2 * np.eye(len(names))).argmax(), values.shape)
        closest = f"{names[first]:.14} and {names[second]:.14}, {values[first, second]:.2f}"
        among = "" if found.overlaps.complete else f" of a sample of {len(names)}"
        self.overlaps.note.setText(f"Closest{among}: {closest}" if count > 1 else "")
        for part in self._of_weights:
            part.setVisible(found.weights is not None)
        self._no_matrix_card.setVisible(found.weights is None)
        self.no_matrix.setText(structure.no_matrix(network) or "")
        if found.weights:
            self._show_weights(found.weights, network.levels)
        self.reveal()
        self._follow_neuron()

    def _show_weights(self, weights: Weights, levels: int) -> None:
        sample = weights.sample
        if levels == 2:
            self.matrix.show_key("differ", phase_colours(2 * _RAMP - 1, 1), "agree")
        else:
            self.matrix.show_key("0°", phase_colours(np.exp(2j * np.pi * _RAMP), 1), "360°")

        def describe_weight(into: int, out_of: int) -> str:
            size, angle = cmath.polar(sample.values[into, out_of])
            ends = f"From neuron {sample.indices[out_of]} to {sample.indices[into]}"
            return f"{ends}: {size:.3g} at {math.degrees(angle) % 360:.0f}°"

        self.matrix.show_matrix(weights.picture, list(map(str, sample.indices)), describe_weight)
        sampled = "" if sample.complete else f"{len(sample.indices)} sampled; "
        self.matrix.note.setText(f"{sampled}brightest at {weights.brightest:.2g}".capitalize())
        # In units of 1/N the numbers are short, and compare between grids.
        assert self._survey
        edges = weights.edges * self._survey.network.cells
        self._bars.setOpts(x0=edges[:-1], x1=edges[1:], height=weights.counts)
        self.histogram.set_labels("Weight × N" if levels == 2 else "Size of weight × N", "Count")
        self.histogram.item.setRange(
            xRange=(edges[0], edges[-1]), yRange=(0, 1.05 * max(weights.counts.max(), 1)), padding=0
        )

    def _follow_neuron(self) -> None:
        if self._survey is None or self._survey.weights is None:
            return
        network, neuron = self._survey.network, self.session.viewpoint.neuron
        rows, columns = network.shape
        chosen = rows // 2 * columns + columns // 2 if neuron is None else neuron
        if chosen == self._neuron:
            return
        if self._neuron is None:
            self.neuron_view.show_placeholder("")
        self._neuron = chosen

        def show(picture: Colours) -> None:
            down, along = divmod(chosen, columns)
            self.neuron_title.setText(f"Weights into row {down + 1}, column {along + 1}")
            self.neuron_view.show_rgb(picture)
            self.neuron_view.set_selected(chosen)

        self.jobs.start(
            Lane.INTERACTIVE, "neuron weights", lambda _: neuron_picture(network, chosen), show
        )

    def _colour_bars(self) -> None:
        self._bars.setOpts(brush=current_theme().accent, pen=pg.mkPen(None))
