"""The network's state, or in a race the runners' states side by side."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLabel, QSizePolicy

from hopfield_gui.document.recall import MOST_RUNNERS, RecallDocument
from hopfield_gui.memory.verdicts import difference
from hopfield_gui.ui.controls import (
    GAP,
    STRETCH,
    UNLIMITED,
    ShortLabel,
    button,
    column,
    describe,
    holder,
    label,
    lay_out_card,
    row,
    set_role,
    switch,
)
from hopfield_gui.ui.editor.grid_view import GridView
from hopfield_gui.ui.recall.race import race_button, runner_name
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.workspace import Edit

_RACE_LINES = 12
_STAGED_LINES = 7
"""The least width of a runner on a projector, in lines of text: room for its caption."""


class StateCard(QFrame):
    neuron_clicked = Signal(int)

    def __init__(self, session: RecallSession, edit: Edit[RecallDocument]) -> None:
        super().__init__()
        self._session = session
        self.title = ShortLabel("Network state", "heading")
        self.race_button = race_button(edit)
        self.views: list[GridView] = []
        self._captions: list[QLabel] = []
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(GAP)
        self._grid.setVerticalSpacing(0)
        self._arrangement = (0, 0)
        self._staged = False
        self.mark_wrong = switch(
            "Mark wrong cells",
            "Highlight the cells that differ from the pattern that the cue came from.",
            lambda _: self.refresh(),
        )
        self.turn_back = switch(
            "Turn it back",
            "A stored pattern with every cell turned by the same number of states is just as "
            "stable. This shows the state with that turn taken off.",
            lambda _: self.refresh(),
        )
        self.neuron_button = button(
            "Next neuron",
            "Let one more neuron take its turn (Ctrl and full stop).",
            lambda: session.step_neuron(1),
        )
        self.neuron_button.setAutoRepeat(True)
        self.footer = holder(row(self.mark_wrong, self.turn_back, STRETCH, self.neuron_button))
        layout = column(
            row(self.title, self.race_button, grow=self.title),
            self._grid,
            self.footer,
            grow=self._grid,
            gap=GAP - 2,
        )
        lay_out_card(self, layout, bottom=GAP - 2)
        session.sight_changed.connect(self.refresh)
        session.findings_changed.connect(self.refresh)

    def refresh(self) -> None:
        session = self._session
        document, sight = session.document, session.sight
        runners, levels = len(document.setups), document.patterns.levels
        self._arrange(runners)
        self.race_button.setEnabled(runners < MOST_RUNNERS)
        colours = document.colours
        turns = [self._rotation(runner) for runner in range(runners)]
        self.turn_back.setVisible(any(turns))
        # They share their place: a run that has ended turned has no neuron left to visit.
        self.neuron_button.setVisible(document.asynchronous and not any(turns))
        for runner, view in enumerate(self.views[:runners]):
            followed = runner == session.viewpoint.runner
            if runners > 1:
                self._captions[runner].setText(runner_name(document, runner))
                set_role(self._captions[runner], "heading" if followed else "muted")
            if session.obstacle:
                view.show_placeholder("The recall appears here")
            elif sight is None:
                # Every run starts as the cue, so this is true even while it trains.
                view.show_cells(document.damaged_cue[0], colours, document.damaged_cue[1])
                view.set_marks(None)
            else:
                frame, run = sight.frames[runner], session.runs[runner]
                state = frame.state
                if turns[runner] and self.turn_back.isChecked():
                    state = difference(state, np.full_like(state, turns[runner]), levels)
                view.show_cells(state, colours, frame.known)
                marking = self.mark_wrong.isChecked()
                view.set_marks(state != run.network.patterns[run.target] if marking else None)
            view.set_selected(
                sight.reading.neuron if sight and sight.reading and followed else None
            )

    def set_staged(self, staged: bool) -> None:
        self._staged = staged
        self._arrange(len(self._session.document.setups))

    def resizeEvent(self, event: object) -> None:
        self._arrange(len(self._session.document.setups))

    def _rotation(self, runner: int) -> int:
        """Known only once the run has been played to its end."""
        finding = self._session.finding(runner, self._session.playback.reached)
        return finding.verdict.rotation if finding and finding.verdict.verdict == "rotated" else 0

    def _arrange(self, runners: int) -> None:
        while len(self.views) < runners:
            self._add_view()
        line = self.fontMetrics().height() if runners > 1 else 0
        # A set height, or two rows of pictures for a moment would push the window taller for good.
        self.setMinimumSize(self._staged * runners * _STAGED_LINES * line, _RACE_LINES * line)
        # As many across as gives the largest pictures.
        across = max(
            range(1, runners + 1),
            key=lambda n: min(self.width() / n, (self.height() - 60) / -(-runners // n) - 20),
        )
        rows, columns = self._session.document.patterns.shape
        tallest = self.width() // across * rows // columns if runners > 1 else UNLIMITED
        for view in self.views:
            # Otherwise a runner's picture would float away from its caption.
            view.setMaximumHeight(max(tallest, 60))
        if (runners, across) == self._arrangement:
            return
        self._arrangement = (runners, across)
        for runner, (view, caption) in enumerate(zip(self.views, self._captions, strict=True)):
            down, along = divmod(min(runner, runners - 1), across)
            self._grid.addWidget(caption, 2 * down + 2, along)
            self._grid.addWidget(view, 2 * down + 1, along)
            caption.setVisible(runner < runners and runners > 1)
            view.setVisible(runner < runners)
        for index in range(MOST_RUNNERS):
            self._grid.setColumnStretch(index, int(index < across))
            self._grid.setRowStretch(2 * index + 1, 100 * (index * across < runners))
        for margin in (0, 2 * MOST_RUNNERS + 1):
            self._grid.setRowStretch(margin, int(runners > 1))

    def _add_view(self) -> None:
        runner = len(self.views)
        view = describe(GridView(), "Network state", "")
        view.cell_clicked.connect(lambda cell, _: self._session.view(runner=runner, neuron=cell))
        view.cell_clicked.connect(self.neuron_clicked)
        caption = label(wrap=True)
        caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        caption.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.views.append(view)
        self._captions.append(caption)
