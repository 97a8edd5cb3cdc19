"""The Pairs workspace: lays out its cards, and joins them to the document."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hopfield_gui.document.pairs import PairsDocument, pair_examples
from hopfield_gui.document.patterns import PatternSet
from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import Floats
from hopfield_gui.memory.pairs import RULES, Contender, SparseCue
from hopfield_gui.ui.actions import Action
from hopfield_gui.ui.controls import (
    button,
    column,
    holder,
    row,
    whole_number_box,
)
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.pairs.comparison import ComparisonCard
from hopfield_gui.ui.pairs.damage import DamagePlot
from hopfield_gui.ui.pairs.pad_card import PadCard
from hopfield_gui.ui.pairs.pair_card import PairCard
from hopfield_gui.ui.pairs.panels import Panels
from hopfield_gui.ui.pairs.session import PairsSession
from hopfield_gui.ui.pairs.settings import SettingsPanel
from hopfield_gui.ui.pairs.training import TrainingPanel, TrainingStatus
from hopfield_gui.ui.pairs.weights import WeightsCard
from hopfield_gui.ui.views.gallery import Gallery
from hopfield_gui.ui.views.playback import Playback
from hopfield_gui.ui.views.sidebar import Sidebar
from hopfield_gui.ui.views.timeline import Timeline
from hopfield_gui.ui.workspace import Services, Workspace

_ROOMY = 114, 60
"""From this width and height up, in lines of text, every panel is on view at once."""
_STAGED_LINES = 18, 24
"""On a projector, the least widths of the pair and the test pad at which their texts are whole."""


class PairsWorkspace(Workspace[PairsDocument]):
    playback: Playback
    first_on_stage = ("Pair", "Test pad", "Timeline", "Training and results")

    def __init__(self, services: Services) -> None:
        super().__init__(services, services.project.pairs)
        self.current: int | None = None
        """The id of the pair on the canvases."""
        self.session = session = PairsSession(self, services.runner, self.document)
        self.playback = session.playback
        self.draw_button = button(
            "Draw your own", "Start with one empty pair.", self.draw_your_own, "primary"
        )
        set_icon(self.draw_button, "edit", "on_accent")
        self.examples = self.examples_button(pair_examples())
        self.gallery = Gallery("pair")
        self.settings = SettingsPanel(self.edit)
        self.toolbox = Toolbox()
        self.toolbox.allow_unknown(True)
        self.pair = PairCard(session, self.toolbox, self.edit)
        self.pad = PadCard(session, self.toolbox, self.edit)
        self.timeline = Timeline(self.playback, lambda: session.frame_noun, "Train")
        self.more_button = button(
            "Train more",
            "Go on for this many more epochs, even if every pair is already right.",
            self._train_more,
        )
        self.more_epochs = whole_number_box(
            "More epochs", "How many epochs “Train more” adds.", 1, 999, self._name_epochs
        )
        self.more_epochs.setValue(5)
        self.status = TrainingStatus(session)
        self.training = TrainingPanel(session)
        self.weights = WeightsCard(session)
        self.comparison = ComparisonCard(session)
        self.damage = DamagePlot(session)
        self.panels = Panels(self.status, self.training, self.weights, self.comparison, self.damage)
        self.sidebar = Sidebar(
            "Pairs", self.draw_button, self.examples, self.gallery, self.settings
        )
        self.settings_card = self.sidebar.settings_card
        self._lay_out()

        self.gallery.chosen.connect(self.choose)
        self.gallery.opened.connect(self._open_pair)
        self.gallery.edited.connect(self._edit_pairs)
        self.gallery.added.connect(self.pair.input.setFocus)
        self.pair.next_button.clicked.connect(lambda: self._turn(1))
        self.comparison.cue_chosen.connect(self._try_cue)
        self.pad.linear.view.cell_clicked.connect(lambda: self.panels.reveal(self.weights))
        session.run_changed.connect(self._offer_more)
        self.store.listen(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        document = self.document
        self.current = document.pair_to_show(self.session.document, self.current)
        self.session.show_document(document)
        self.gallery.show_sets([document.inputs, document.targets], state_colours(2), self.current)
        self.sidebar.show_stored(len(document.stored))
        self.settings.show_document(document)
        for view in (self.pair, self.pad, self.weights):
            view.show_pair(self.current)
        self.training.presentation.refresh()
        self.comparison.refresh()

    def menu_actions(self) -> Sequence[Action]:
        return [
            Action("File", "Draw your own pairs", self.draw_your_own),
            Action("Run", "Train more epochs", self._train_more, ("Ctrl+T",)),
            Action("Run", "Compare the trainings", lambda: self.panels.reveal(self.comparison)),
            Action("View", "Next pair", lambda: self._turn(1), ("Alt+Right",)),
            Action("View", "Previous pair", lambda: self._turn(-1), ("Alt+Left",)),
        ]

    def figures(self) -> dict[str, QWidget]:
        folded = {
            "Presentation": self.training.presentation,
            "Weights": self.weights,
            "Comparison": self.comparison,
            "Damaged inputs": self.damage,
        }
        return {
            "Squared error": self.training.error,
            "Cues recalled": self.training.cues,
            "Pair": self.pair,
            "Test pad": self.pad,
            **{name: view for name, view in folded.items() if view.isVisibleTo(self)},
        }

    def stage_panels(self) -> dict[str, QWidget]:
        # When room runs out they give way in this order.
        return {
            "Tools": self.toolbox,
            "Settings": self.settings_card,
            "Pairs": self.sidebar,
            "Training and results": self.panels,
            "Pair": self.pair,
            "Timeline": self.transport,
            "Test pad": self.pad,
        }

    def present(self, chosen: Collection[str] | None) -> None:
        super().present(chosen)
        for control in (self.timeline.speed, self.more_epochs):
            control.setVisible(chosen is None)
        self.sidebar.set_staged(chosen is not None)
        for part, lines in zip((self.pair, self.pad), _STAGED_LINES, strict=True):
            part.setMinimumWidth(0 if chosen is None else lines * self.fontMetrics().height())
        self.pair.stand_in_for_list(self.sidebar.isHidden())
        self.comparison.refresh()
        self._fit()

    def curves(self) -> dict[str, Floats]:
        """The training so far, as columns by name; a share is NaN if the set has no such cues."""
        if self.session.run is None:
            return {}
        curves = self.session.run.curves
        return {
            "presentation": curves.presentations,
            "squared_error": curves.squared_error,
            "one_cell_share": curves.one_cell,
            "two_cell_share": curves.two_cell,
        }

    def draw_your_own(self) -> None:
        if self.open_document(PairsDocument.for_drawing(), "New pairs"):
            self._open_pair(self.document.inputs.items[0].id)

    def choose(self, pair_id: int) -> None:
        self.current = pair_id
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        roomy = self.width() >= _ROOMY[0] * line and self.height() >= _ROOMY[1] * line
        self.panels.show_all(roomy)
        pictures = self.pair.isVisibleTo(self) or self.pad.isVisibleTo(self)
        self._stage.setStretchFactor(self._cards, (8 if roomy else 11) * pictures)
        self._stage.setStretchFactor(self.panels, 11 if roomy else 9)
        self.sidebar.fit_to(self)

    def _lay_out(self) -> None:
        self._cards = row(self.pair, self.pad)
        self._cards.setStretch(0, 3)
        self._cards.setStretch(1, 4)
        transport = row(self.timeline, self.more_button, self.more_epochs, grow=self.timeline)
        self.transport = holder(transport)
        self._stage = column(self.toolbox, self._cards, self.transport, self.panels)
        self.setLayout(row(self.sidebar, self._stage, grow=self._stage))

    def _turn(self, by: int) -> None:
        inputs = self.document.inputs
        if self.current is not None:
            self.choose(inputs.items[(inputs.positions[self.current] + by) % len(inputs.items)].id)

    def _open_pair(self, pair_id: int) -> None:
        self.choose(pair_id)
        self.pair.input.activate()
        self.pair.input.setFocus()

    def _edit_pairs(self, change: Callable[[PatternSet], PatternSet], name: str) -> None:
        self.edit(lambda document: document.with_each(change), name)

    def _name_epochs(self, epochs: int) -> None:
        self.more_epochs.setSuffix(" epoch" if epochs == 1 else " epochs")

    def _offer_more(self) -> None:
        for control in (self.more_button, self.more_epochs):
            control.setEnabled(self.session.can_train_more)

    def _train_more(self) -> None:
        self.session.train_more(self.more_epochs.value())

    def _try_cue(self, contender: Contender, cue: SparseCue) -> None:
        """The pad must show what the table counted, so the training becomes that column's."""
        options = contender.memory.options
        order = options.order if RULES[options.rule].trained else self.document.options.order
        inking = (set(contender.memory.pairs.inputs.inked_by(cell)) for cell in cue.cells)
        self.choose(self.document.inputs.stored[set.intersection(*inking).pop()].id)
        self.edit(
            lambda d: d.with_options(rule=options.rule, order=order).with_cue(cue.state, cue.known),
            "Test a cue from the table",
        )
        self.session.show_own_end()
