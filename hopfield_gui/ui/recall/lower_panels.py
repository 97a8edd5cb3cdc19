"""The strip under the timeline: the plots and the inspector, or a look inside the memory."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.ui.controls import column, holder, row, toggle
from hopfield_gui.ui.jobs import JobRunner
from hopfield_gui.ui.recall.run_plots import RunPlots
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.workspace import Edit

if TYPE_CHECKING:
    from hopfield_gui.ui.memory_panel.census import CensusPage
    from hopfield_gui.ui.memory_panel.panel import MemoryPanel

FOLDS = {
    "Overlap": "Plot how alike the state and each stored pattern are.",
    "Inspector": "Show the inputs of the neuron that you click.",
    "Memory": "In place of the plots: the load, the overlaps between patterns, and the weights.",
    "Attractors": "In place of the plots: run many random cues, and count where they end.",
}
_PAGES = ("Memory", "Attractors")
_SHARE = 3
_ROOMY_LINES = 95
"""From this width up, in lines of text, the overlap plot and the inspector start unfolded."""


class LowerPanels(QWidget):
    """Whatever is folded away is made when it is first unfolded."""

    folds_changed = Signal()

    def __init__(
        self,
        session: RecallSession,
        jobs: JobRunner,
        edit: Edit[RecallDocument],
        inspector: QWidget,
    ) -> None:
        super().__init__()
        self._session, self._jobs, self._edit, self._inspector = session, jobs, edit, inspector
        self._chosen = False
        self._unfolded: set[str] = set()
        self.page: str | None = None
        """What stands in place of the plots, if anything."""
        self.plots = RunPlots(session)
        self.memory: MemoryPanel | None = None
        self.census: CensusPage | None = None
        self.toggles = {
            name: toggle(name, tip, partial(self.unfold, name)) for name, tip in FOLDS.items()
        }
        self._row = row(self.plots.energy, self.plots.convergence, inspector)
        for index in range(self._row.count()):
            self._row.setStretch(index, _SHARE)
        self._curves = holder(self._row)
        self._column = column(self._curves)
        self.setLayout(self._column)
        inspector.setMinimumWidth(310)
        inspector.hide()

    def unfold(self, name: str, shown: bool = True) -> None:
        if shown or name == self.page:
            self.page = name if shown and name in _PAGES else None
        if name not in _PAGES:
            self._chosen = True
            self._unfolded = self._unfolded | {name} if shown else self._unfolded - {name}
        self._arrange()

    def chosen_folds(self) -> list[str]:
        """Nothing until the user has chosen; the pages are for the moment, and are not kept."""
        return ["Plots", *sorted(self._unfolded)] if self._chosen else []

    def restore_folds(self, folds: Sequence[str]) -> None:
        self._chosen, self._unfolded, self.page = bool(folds), FOLDS.keys() & folds, None
        if folds:
            self._arrange()
        else:
            self._fit()

    def set_staged(self, staged: bool) -> None:
        """The inspector's type shrinks to fit, so on a projector it needs more of the width."""
        self._row.setStretchFactor(self._inspector, _SHARE + 2 * staged)

    def figures(self) -> dict[str, QWidget]:
        if self.page:
            return self.memory.figures() if self.memory else {}
        plots = [self.plots.energy, self.plots.convergence]
        plots += [self.plots.overlap] if self.toggles["Overlap"].isChecked() else []
        return {plot.title.text(): plot for plot in plots}

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._chosen:
            self._fit()

    def _fit(self) -> None:
        roomy = self.width() >= _ROOMY_LINES * self.fontMetrics().height()
        self._unfolded = {"Overlap", "Inspector"} if roomy else set()
        self._arrange()

    def _arrange(self) -> None:
        page, overlap = self.page, "Overlap" in self._unfolded
        for name, button in self.toggles.items():
            button.setChecked(name == page if page else name in self._unfolded)
        if overlap != (self._row.count() > 3 and not self.plots.overlap.isHidden()):
            self._row.insertWidget(2, self.plots.overlap, _SHARE)
            self.plots.overlap.setVisible(overlap)
            self.plots.show_runs()
        self._inspector.setVisible("Inspector" in self._unfolded)
        if page == "Memory" and self.memory is None:
            from hopfield_gui.ui.memory_panel.panel import MemoryPanel

            self.memory = MemoryPanel(self._session, self._jobs)
            self._column.addWidget(self.memory)
        if page == "Attractors" and self.census is None:
            from hopfield_gui.ui.memory_panel.census import CensusPage

            self.census = CensusPage(self._session, self._jobs, self._edit)
            self._column.addWidget(self.census)
        parts = {None: self._curves, "Memory": self.memory, "Attractors": self.census}
        # Hide first, or for a moment two pages would push the window taller.
        for shows, part in sorted(parts.items(), key=lambda item: item[0] == page):
            if part is not None:
                part.setVisible(shows == page)
        self.folds_changed.emit()
