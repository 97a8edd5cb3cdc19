"""The test pad, and what the memory makes of it."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from hopfield_gui.document.pairs import PairsDocument
from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import Integers, Mask, States
from hopfield_gui.memory.pairs import Answer, SparseCue
from hopfield_gui.ui.controls import GAP, ShortLabel, button, column, lay_out_card, row
from hopfield_gui.ui.editor.canvas import Canvas
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.editor.tools import BRUSH
from hopfield_gui.ui.pairs.pair_card import describe_cell
from hopfield_gui.ui.pairs.sentence import Sentence
from hopfield_gui.ui.pairs.session import PairsSession
from hopfield_gui.ui.pairs.tiles import SIGNS, Tile, arrow, share_width
from hopfield_gui.ui.workspace import Edit

_LINEAR = "Linear (y)"
_HINT = "Click a striped cell: ink, then paper, then unknown."


class PadCard(QFrame):
    def __init__(self, session: PairsSession, toolbox: Toolbox, edit: Edit[PairsDocument]) -> None:
        super().__init__()
        self._session, self._toolbox, self._edit = session, toolbox, edit
        self._pair_id: int | None = None
        self._hovered = -1
        self._gesture: object = None
        self._before_stroke: tuple[States, Mask]
        self.canvas = Canvas(toolbox)
        self._cue = Tile("Cue", "", self.canvas)
        self.linear = Tile(
            _LINEAR,
            f"The weighted sum at each output cell. {SIGNS} Click a cell to see its weights.",
        )
        self.picture = Tile(
            "As a picture",
            "Ink where y is above 0 and paper where it is below. A striped cell with a question "
            "mark is undecided, which counts as wrong.",
        )
        self.sentence = Sentence("Answer")
        self.hint = ShortLabel(_HINT, "muted")
        self.one_cell_button = button(
            "One cell",
            "Ink a single cell that only the chosen input has, if it has any. Press again for "
            "the next.",
            self._load_own_cell,
        )
        self.whole_button = button(
            "Whole input", "Copy the chosen pair's input to the pad.", self._load_input
        )
        self.clear_button = button(
            "Clear", "Make every cell unknown, so that only the biases act.", self._clear
        )
        title = ShortLabel("Test pad", "heading")
        buttons = row(self.one_cell_button, self.whole_button, self.clear_button, gap=GAP - 2)
        self._pictures = row(self._cue, arrow(), self.linear, self.picture)
        layout = column(
            row(title, buttons, grow=title),
            self._pictures,
            self.sentence,
            self.hint,
            grow=self._pictures,
            gap=2,
        )
        lay_out_card(self, layout)
        self.canvas.stroke_started.connect(self._begin_stroke)
        self.canvas.edited.connect(self._take_drawing)
        self.canvas.cell_clicked.connect(self._cycle)
        self.canvas.cell_hovered.connect(self._hover)
        for tile in (self.linear, self.picture):
            tile.view.cell_clicked.connect(session.choose_cell)
        session.sight_changed.connect(self._show_answer)

    def show_pair(self, pair_id: int | None) -> None:
        document, self._pair_id = self._session.document, pair_id
        cells, known = document.cue
        self.canvas.edit(cells, 2, state_colours(2), known)
        count = int(known.sum())
        # On a large grid a lone cell is a speck, so it gets a ring.
        self.canvas.set_selected(int(known.argmax()) if count == 1 else None)
        self._cue.set_caption(f"Cue: {count:,} of {known.size:,} known")
        self.clear_button.setEnabled(count > 0)
        self.whole_button.setEnabled(pair_id is not None)
        outputs = dict.fromkeys((self.linear, self.picture), document.targets.shape)
        share_width(self._pictures, {self._cue: document.inputs.shape, **outputs})
        self._show_answer()

    def _show_answer(self) -> None:
        session, sight = self._session, self._session.sight
        self._hover(self._hovered)
        if session.pairs or session.obstacle:
            self.one_cell_button.setEnabled(len(self._own_cells()) > 0)
        if sight is None:
            self.linear.set_caption(_LINEAR)
            for tile in (self.linear, self.picture):
                tile.show_nothing("No output yet" if session.obstacle else "")
            waiting = "The pad answers once a pair is stored." if session.obstacle else ""
            self.sentence.say(waiting, "muted")
            return
        answer = sight.answer
        self.linear.show_readably(answer.output, _LINEAR, "y")
        self.picture.show_ink(answer.state, ~answer.undecided)
        self.picture.view.set_cell_texts(np.where(answer.undecided, "?", ""))
        self.sentence.say(answer.describe(session.document.names), _role(answer))

    def _hover(self, cell: int) -> None:
        self._hovered = cell
        self.hint.setText(describe_cell(self._session, cell) or _HINT)

    def _own_cells(self) -> Integers:
        pairs, stored = self._session.pairs, self._session.document.inputs.stored
        ids = [pattern.id for pattern in stored]
        if pairs is None or self._pair_id not in ids:
            return np.zeros(0, np.int64)
        return np.flatnonzero(pairs.inputs.pattern(ids.index(self._pair_id)))

    def _load_own_cell(self) -> None:
        if len(cells := self._own_cells()):
            ink = self._session.document.cue[0]
            turn = np.searchsorted(cells, ink.argmax(), "right") if ink.sum() == 1 else 0
            cue = SparseCue(ink.shape, (int(cells[turn % len(cells)]),))
            self._load(cue.state, cue.known, "Test one cell")

    def _load_input(self) -> None:
        if self._pair_id is not None:
            inputs = self._session.document.inputs
            self._load(inputs.cells(inputs.by_id(self._pair_id).picture), None, "Test an input")

    def _clear(self) -> None:
        cells, known = self._session.document.cue
        self._load(cells, np.zeros_like(known), "Clear the test pad")

    def _load(self, cells: States, known: Mask | None, name: str, gesture: object = None) -> None:
        self._edit(lambda document: document.with_cue(cells, known), name, gesture)

    def _begin_stroke(self) -> None:
        self._gesture, self._before_stroke = object(), self._session.document.cue

    def _take_drawing(self, cells: States, known: Mask | None, name: str) -> None:
        gesture = self._gesture if name == BRUSH.name else None
        self._load(cells, known, f"{name} on the test pad", gesture)

    def _cycle(self, cell: int, mouse_button: Qt.MouseButton) -> None:
        """A dab of the finest brush takes a known cell from ink to paper to unknown."""
        finest = self._toolbox.tool is BRUSH and self._toolbox.brush_size == 1
        if finest and mouse_button == Qt.MouseButton.LeftButton and self._gesture:
            cells, known = self._before_stroke[0].copy(), self._before_stroke[1].copy()
            if known.flat[cell]:
                known.flat[cell], cells.flat[cell] = cells.flat[cell], 0
                self._load(cells, known, f"{BRUSH.name} on the test pad", self._gesture)
        self._gesture = None


def _role(answer: Answer) -> str:
    """Only a cue that fits exactly one input has a right answer."""
    if not answer.known_cells or len(answer.fits) != 1:
        return "heading"
    return "right" if answer.match == answer.fits[0] else "wrong"
