"""The views under the timeline: behind tabs in a small window, and all at once in a large one."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from hopfield_gui.ui.controls import GAP, column, describe, holder, row, tooltip_text

_TABS = {
    "Training": "The pair being presented, and the curves of the whole training.",
    "Weights": "The weights into one output cell, split into their parts.",
    "Compare": "Train plain, first-order, second-order and dense memories side by side.",
    "Damage": "How recall falls as more of an input is unknown or flipped.",
}
_LEAST_LINES = 11


class Panels(QWidget):
    def __init__(self, status: QWidget, *panels: QWidget) -> None:
        """`panels` are in the order of the tabs."""
        super().__init__()
        self._panels = panels
        self._all = False
        self.tabs = describe(QTabBar(expanding=False), "Views of the memory", "")
        self.tabs.setUsesScrollButtons(False)
        for name, tip in _TABS.items():
            self.tabs.setTabToolTip(self.tabs.addTab(name), tooltip_text(tip))
        first, *rest = panels
        lower = row(*rest)
        for index, stretch in enumerate((13, 14, 7)):
            lower.setStretch(index, stretch)
        self._lower = holder(lower)
        heading = row(self.tabs, status, grow=status, gap=2 * GAP)
        layout = column(heading, first, self._lower)
        for part in (first, self._lower):
            layout.setStretchFactor(part, 1)
            # The same height whichever is in front, so that the pictures above hold still.
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(layout)
        self._fit_type()
        self.tabs.currentChanged.connect(self._arrange)
        self._arrange()

    def reveal(self, panel: QWidget) -> None:
        self.tabs.setCurrentIndex(self._panels.index(panel))

    def show_all(self, shown: bool) -> None:
        if shown != self._all:
            self._all = shown
            self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.layout():
            self._fit_type()

    def _fit_type(self) -> None:
        for part in (self._panels[0], self._lower):
            part.setMinimumHeight(_LEAST_LINES * self.fontMetrics().height())

    def _arrange(self) -> None:
        front = self.tabs.currentIndex()
        self.tabs.setVisible(not self._all)
        for index, panel in enumerate(self._panels):
            panel.setVisible(self._all or index == front)
        self._lower.setVisible(self._all or front > 0)
