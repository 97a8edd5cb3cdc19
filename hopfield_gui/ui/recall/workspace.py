"""The Recall workspace: lays out its cards, and joins them to the document."""

from collections.abc import Callable, Collection, Sequence

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from hopfield_gui.document.examples import recall_examples
from hopfield_gui.document.patterns import PatternSet
from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.memory.remedies import Remedy
from hopfield_gui.ui.actions import Action
from hopfield_gui.ui.controls import (
    GAP,
    button,
    column,
    holder,
    row,
)
from hopfield_gui.ui.editor.toolbox import Toolbox
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.notices import Notice
from hopfield_gui.ui.recall.cue_card import CueCard
from hopfield_gui.ui.recall.lower_panels import LowerPanels
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.recall.settings import SettingsPanel
from hopfield_gui.ui.recall.state_card import StateCard
from hopfield_gui.ui.recall.verdict_card import VerdictCard
from hopfield_gui.ui.recall.wheel_card import WheelCard
from hopfield_gui.ui.views.gallery import Gallery
from hopfield_gui.ui.views.playback import Playback
from hopfield_gui.ui.views.sidebar import Sidebar
from hopfield_gui.ui.views.timeline import Timeline
from hopfield_gui.ui.workspace import Services, Workspace


class RecallWorkspace(Workspace[RecallDocument]):
    playback: Playback
    first_on_stage = ("Cue", "State", "Phase wheel", "Verdict", "Timeline", "Plots")

    def __init__(self, services: Services) -> None:
        super().__init__(services, services.project.recall)
        self.editing = False
        self.session = RecallSession(self, services.runner, self.document)
        self.playback = self.session.playback
        self.gallery = Gallery()
        self.settings = SettingsPanel(self.edit)
        self.toolbox = Toolbox()
        self.cue = CueCard(self.toolbox, self.edit)
        self.state = StateCard(self.session, self.edit)
        self.verdict = VerdictCard(self.session, self.edit)
        self.phases = WheelCard(self.session)
        self.panels = LowerPanels(
            self.session, services.runner, self.edit, self.phases.inspector_card
        )
        self.plots = self.panels.plots
        self.timeline = Timeline(self.playback, lambda: "Iteration")
        self.draw_button = button(
            "Draw your own",
            "Start an empty 16×16 set in black and white.",
            self.draw_your_own,
            "primary",
        )
        set_icon(self.draw_button, "edit", "on_accent")
        self.examples = self.examples_button(recall_examples())
        self.sidebar = Sidebar(
            "Patterns", self.draw_button, self.examples, self.gallery, self.settings
        )
        self.settings_card = self.sidebar.settings_card
        self._lay_out()

        self.gallery.chosen.connect(self.choose)
        self.gallery.opened.connect(self.open_memory)
        self.gallery.edited.connect(self._edit_patterns)
        self.gallery.added.connect(self._open_newest)
        self.cue.mode_asked.connect(self.set_editing)
        self.playback.changed.connect(self._leave_editing_to_run)
        for view in (self.phases.wheel.neuron_clicked, self.state.neuron_clicked):
            view.connect(self._inspect)
        self.panels.folds_changed.connect(self._share_height)
        self.session.flips_changed.connect(self._show_flips)
        self.verdict.remedy_chosen.connect(self._apply_remedy)
        self.store.listen(self.refresh)
        self.refresh()
        self.cue.canvas.setFocus()

    def refresh(self) -> None:
        document, before = self.document, self.session.document
        patterns = document.patterns
        if document.cue.source != before.cue.source or document.source is None:
            # Another memory comes under the brush unasked only if there is nothing on it to spoil.
            self.editing = bool(document.source and not document.source.picture.has_ink)
        if self.session.failed and document is not before:
            self.services.notices.withdraw("error")
        self.session.show_document(document)
        self.gallery.show_sets([patterns], document.colours, document.cue.source)
        self.sidebar.show_stored(len(patterns.stored))
        self.settings.show_document(document)
        self.cue.show_document(document, editing=self.editing)
        self.verdict.show_document(editing=self.editing)
        self._show_flips()
        self.state.refresh()
        self.phases.refresh()
        self._place_cards()
        self._advise_on_levels(before)

    def menu_actions(self) -> Sequence[Action]:
        tip = "Needs the update order “One at a time”, under More settings."
        step = self.session.step_neuron
        return [
            Action("File", "Draw your own", self.draw_your_own),
            Action(
                "Edit",
                "Edit the memory",
                lambda: self.set_editing(not self.editing),
                ("Ctrl+E",),
                enabled=lambda: self.document.source is not None,
                checked=lambda: self.editing,
            ),
            Action("Run", "Next neuron", lambda: step(1), ("Ctrl+.",), tip, self._asynchronous),
            Action(
                "Run", "Previous neuron", lambda: step(-1), ("Ctrl+,",), tip, self._asynchronous
            ),
        ]

    def figures(self) -> dict[str, QWidget]:
        return {"Phase wheel": self.phases.wheel, **self.panels.figures()}

    def stage_panels(self) -> dict[str, QWidget]:
        # When room runs out they give way in this order.
        return {
            "Tools": self.toolbox,
            "Settings": self.settings_card,
            "Patterns": self.sidebar,
            "Phase wheel": self.phases,
            "Plots": self.panels,
            "Cue": self.cue,
            "Timeline": self.transport,
            "Verdict": self.verdict,
            "State": self.state,
        }

    def present(self, chosen: Collection[str] | None) -> None:
        super().present(chosen)
        self.timeline.speed.setVisible(chosen is None)
        self._folds.setVisible(not self.panels.isHidden())
        self.sidebar.set_staged(chosen is not None)
        for part in (self.state, self.verdict, self.panels):
            part.set_staged(chosen is not None)
        self._place_cards()
        self._share_height()
        self._fit()

    def chosen_folds(self) -> list[str]:
        return self.panels.chosen_folds()

    def restore_folds(self, folds: Sequence[str]) -> None:
        self.panels.restore_folds(folds)

    def draw_your_own(self) -> None:
        if self.open_document(RecallDocument.for_drawing(), "A new drawing"):
            self.set_editing(True)

    def choose(self, pattern_id: int) -> None:
        self.edit(lambda document: document.with_source(pattern_id), "Choose a cue")
        self.set_editing(not self.document.patterns.by_id(pattern_id).picture.has_ink, focus=False)

    def open_memory(self, pattern_id: int) -> None:
        if pattern_id != self.document.cue.source:
            self.choose(pattern_id)
        self.set_editing(True)

    def set_editing(self, editing: bool, *, focus: bool = True) -> None:
        if editing != self.editing:
            self.editing = editing
            if editing:
                self.playback.pause()
            self.refresh()
        if editing and focus:
            self.cue.canvas.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        # Equal footers make the two pictures equal.
        self.state.footer.setFixedHeight(self.cue.footer.sizeHint().height())
        self.sidebar.fit_to(self)

    def _lay_out(self) -> None:
        self._cards = QGridLayout()
        self._cards.setSpacing(GAP)
        self._cards.setRowStretch(1, 1)
        self._placement: object = None
        self._cards.addWidget(self.toolbox, 0, 0, 1, 2)
        self._cards.addWidget(self.cue, 1, 0)
        self._cards.addWidget(self.state, 1, 1)
        self._folds = holder(row(*self.panels.toggles.values(), gap=0))
        self.transport = holder(row(self.timeline, self._folds, grow=self.timeline))
        self._stage = column(self._cards, self.transport, self.panels)
        self.setLayout(row(self.sidebar, self._stage, grow=self._stage))
        self._share_height()

    def _share_height(self) -> None:
        pictures = any(card.isVisibleTo(self) for card in (self.cue, self.state, self.phases))
        self._stage.setStretchFactor(self._cards, 5 * pictures)
        self._stage.setStretchFactor(self.panels, 4 if self.panels.page == "Memory" else 2)

    def _place_cards(self) -> None:
        """A race's table runs under the wheel too, and its pictures get more of the width."""
        racing = bool(self.document.rivals)
        shown = [not card.isHidden() for card in (self.cue, self.state, self.phases)]
        if (racing, shown) != self._placement:
            self._placement = racing, shown
            wide = racing or not any(shown[:2])
            self._cards.addWidget(self.phases, 0, 2, 2 if wide else 3, 1)
            self._cards.addWidget(self.verdict, 2, 0, 1, 3 if wide else 2)
            for index, stretch in enumerate((2, 4, 3) if racing else (1, 1, 1)):
                self._cards.setColumnStretch(index, stretch * shown[index])

    def _asynchronous(self) -> bool:
        return self.document.asynchronous

    def _edit_patterns(self, change: Callable[[PatternSet], PatternSet], name: str) -> None:
        self.edit(lambda document: document.with_patterns(change(document.patterns)), name)

    def _open_newest(self) -> None:
        self.open_memory(self.document.patterns.items[-1].id)

    def _leave_editing_to_run(self) -> None:
        if self.playback.playing:
            self.set_editing(False)

    def _inspect(self, neuron: int) -> None:
        # The memory panel follows the chosen neuron too, and stays.
        if neuron >= 0 and self.panels.page != "Memory":
            self.panels.unfold("Inspector")

    def _show_flips(self) -> None:
        flips, source = self.session.flips, self.document.cue.source
        self.gallery.show_flips(flips)
        self.cue.canvas.set_marks(
            flips.get(source) if self.editing and source is not None else None
        )

    def _apply_remedy(self, remedy: Remedy, runner: int) -> None:
        if remedy.turn_back:
            self.state.turn_back.setChecked(True)
            self.state.refresh()
        else:
            self.edit(lambda document: document.with_remedy(remedy, runner), remedy.label)
            self.playback.play()

    def _advise_on_levels(self, before: RecallDocument) -> None:
        document, notices = self.document, self.services.notices
        levels, same_set = (
            document.patterns.levels,
            document.patterns.items == before.patterns.items,
        )
        if same_set and levels > before.patterns.levels and document.is_two_tone():
            text = (
                f"At K = {levels} white and black are neighbours on the circle, so two-tone "
                "drawings can recall badly, above all by the paper's methods."
            )
            notices.post(Notice("two-tone", text, True, "Use K = 2", self._use_two_levels))
        elif levels == 2 or not same_set:
            notices.withdraw("two-tone")

    def _use_two_levels(self) -> None:
        self.edit(lambda document: document.with_settings(levels=2), "Change the levels")
