"""The presentation on view, the training's curves and how it stands."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from hopfield_gui.document.pair_verdicts import describe_presentation, describe_training
from hopfield_gui.memory.pairs import RULES
from hopfield_gui.ui.controls import (
    ShortLabel,
    column,
    holder,
    label,
    lay_out_card,
    row,
)
from hopfield_gui.ui.pairs.overlay import FIRST_ORDER, SECOND_ORDER
from hopfield_gui.ui.pairs.sentence import Sentence
from hopfield_gui.ui.pairs.session import PairsSession
from hopfield_gui.ui.pairs.tiles import SIGNS, Tile, place, share_width
from hopfield_gui.ui.pairs.work import measured
from hopfield_gui.ui.views.legend import Key
from hopfield_gui.ui.views.plots import Curve, CurvePlot

_ERROR_AXIS, _CUES_AXIS = "Squared error", "Recalled (%)"
_ONE_CELL = Key("one cell", FIRST_ORDER.series)
_TWO_CELLS = Key("two cells", SECOND_ORDER.series, dashes=1)


class PresentationCard(QFrame):
    def __init__(self, session: PairsSession) -> None:
        super().__init__()
        self._session = session
        self.title = ShortLabel(role="heading")
        self.input = Tile("Input", "The input that is presented.")
        self.target = Tile("Target", "What the output should be.")
        self.error = Tile(
            "Error (e)",
            f"The target minus the output, before the correction. {SIGNS} "
            "Click a cell to see what was added to its weights.",
        )
        self.added = Tile(
            "Added",
            "What this presentation added to the weights of the ringed output cell: the error "
            f"times the input, and the differentiation terms. {SIGNS}",
        )
        self.sentence = ShortLabel(role="muted")
        self._cell = label(role="muted")
        self._note = label(role="muted", wrap=True)
        self._note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._row = row(self.input, self.target, self.error, self.added)
        self._pictures = holder(column(self._row, self.sentence, grow=self._row, gap=2))
        layout = column(
            row(self.title, self._cell, grow=self.title),
            self._pictures,
            self._note,
            grow=self._pictures,
            gap=2,
        )
        layout.setStretchFactor(self._note, 1)
        lay_out_card(self, layout)
        self.error.view.cell_clicked.connect(session.choose_cell)
        session.sight_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible():
            return
        session, document = self._session, self._session.document
        rule = RULES[document.options.rule]
        note = "The pairs are presented here, one at a time." if session.obstacle else ""
        self._note.setText(note or rule.tip)
        self._note.setVisible(bool(note) or not rule.trained)
        self._pictures.setVisible(self._note.isHidden())
        inputs, targets = document.inputs.shape, document.targets.shape
        shapes = {self.input: inputs, self.target: targets, self.error: targets, self.added: inputs}
        share_width(self._row, shapes)
        if session.sight is None or not rule.trained:
            self.title.setText("Presentation" if rule.trained else f"{rule.label}: one step")
            self.sentence.clear()
            self._cell.clear()
            for tile in shapes:
                tile.show_nothing()
            return
        sight = session.sight
        frame, pair = sight.frame, sight.frame.pair or 0
        self.input.show_ink(frame.memory.pairs.inputs.picture(pair))
        self.target.show_ink(frame.memory.pairs.targets.picture(pair))
        self.sentence.setText(describe_presentation(frame))
        self._cell.setText(f"Added for {place(sight.cell, targets)}")
        self.error.view.set_selected(sight.cell)
        if frame.error is None or sight.added is None:
            self.title.setText(f"First up: {document.names[pair]}")
            self.error.show_nothing("None yet")
            self.added.show_values(np.zeros(inputs))
        else:
            self.title.setText(f"Epoch {frame.epoch:,}: {document.names[pair]}")
            self.error.show_values(frame.error)
            self.added.show_values(sight.added.total)


class TrainingPanel(QWidget):
    def __init__(self, session: PairsSession) -> None:
        super().__init__()
        self._session, self._noun = session, "Presentation"
        self.presentation = PresentationCard(session)
        self.error = CurvePlot(
            "Error on the stored pairs",
            "The squared error, summed over every output cell of every stored pair.",
            self._noun,
            _ERROR_AXIS,
            spans=(0,),
        )
        self.cues = CurvePlot(
            "Cues recalled",
            "Of all the cues with one first-order cell, and all with two second-order cells that "
            "together fit one input, the share that gives exactly the right target. A set with no "
            "such cues has no curve.",
            self._noun,
            _CUES_AXIS,
            empty_range=(0, 100),
            spans=(0, 100),
        )
        layout = row(self.presentation, self.error, self.cues)
        for index, stretch in enumerate((3, 2, 2)):
            layout.setStretch(index, stretch)
        self.setLayout(layout)
        for plot in (self.error, self.cues):
            plot.scrubbed.connect(session.playback.go_to)
        session.run_changed.connect(self._show_curves)
        session.sight_changed.connect(self._show_cursor)

    def _show_curves(self) -> None:
        if self._noun != self._session.frame_noun:
            self._noun = self._session.frame_noun
            self.error.set_labels(self._noun, _ERROR_AXIS)
            self.cues.set_labels(self._noun, _CUES_AXIS)
        errors, cues = [], []
        if run := self._session.run:
            errors = [Curve(Key(""), measured(run, run.curves.squared_error))]
            shares = {_ONE_CELL: run.curves.one_cell, _TWO_CELLS: run.curves.two_cell}
            cues = [
                Curve(key, measured(run, 100 * share))
                for key, share in shares.items()
                if not np.isnan(share[0])
            ]
        self._show_cursor()
        self.error.show_curves(errors)
        self.cues.show_curves(cues)
        self.cues.title.setText("Cues recalled" if cues or not run else "No one- or two-cell cues")

    def _show_cursor(self) -> None:
        playback = self._session.playback
        for plot in (self.error, self.cues):
            plot.show_cursor(playback.position, playback.reached)


class TrainingStatus(Sentence):
    def __init__(self, session: PairsSession) -> None:
        super().__init__("Training")
        self._session = session
        for signal in (session.sight_changed, session.problems_changed, session.playback.changed):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        session, playback = self._session, self._session.playback
        # How training ended is told only at its end.
        problem = next(
            (
                problem
                for problem in session.problems
                if playback.at_end or problem.kind in ("contradiction", "no_own_cell")
            ),
            None,
        )
        if problem and problem.kind != "no_own_cell":
            self.say(problem.message, "wrong")
        elif session.sight is None:
            self.say(session.obstacle or "Getting ready…", "muted")
        else:
            state = describe_training(session.sight.frame, session.document.names)
            advice = "Space pauses." if playback.playing else "Press Space to go on."
            if playback.at_end:
                advice = problem.message if problem else "Space replays the training from zero."
            self.say(f"{state} {advice}", "")
