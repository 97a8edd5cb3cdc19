"""What is happening, or how it turned out."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.document.verdicts import describe_progress
from hopfield_gui.memory.diagnosis import Diagnosis
from hopfield_gui.memory.remedies import Remedy
from hopfield_gui.ui.controls import (
    GAP,
    Paragraph,
    ShortLabel,
    button,
    column,
    row,
    set_role,
)
from hopfield_gui.ui.recall.race import LETTERS, RaceTable
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.workspace import Edit

_EVENTS = {"local_minimum": "a local minimum", "cycle": "a 2-cycle"}


class VerdictCard(QFrame):
    remedy_chosen = Signal(object, int)
    """A `Remedy`, and the runner that it is for."""

    def __init__(self, session: RecallSession, edit: Edit[RecallDocument]) -> None:
        super().__init__()
        set_role(self, "card")
        self._session, self._edit = session, edit
        self.editing = self._staged = False
        self.race: RaceTable | None = None
        self.sentence = ShortLabel(role="heading")
        self.sentence.setAccessibleName("Verdict")
        self.detail = Paragraph(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        # Room for a diagnosis is kept, so that the pictures do not jump when one comes.
        self.detail.least_lines = 2
        self.detail.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.remedy_button = button("", "Make this change, and run again.", self._remedy, "primary")
        advice = row(self.detail, self.remedy_button, grow=self.detail)
        self._column = column(self.sentence, advice, gap=1)
        self._column.setContentsMargins(GAP + 4, GAP, GAP + 2, GAP)
        self.setLayout(self._column)
        for signal in (session.sight_changed, session.findings_changed, session.playback.changed):
            signal.connect(self.refresh)

    def show_document(self, *, editing: bool) -> None:
        document = self._session.document
        self.editing = editing
        if document.rivals and self.race is None:
            self.race = RaceTable(self._edit)
            self._column.insertWidget(0, self.race)
        if self.race:
            self.race.setVisible(bool(document.rivals))
            self.race.show_document(document, brief=self._staged)
        self.sentence.setVisible(not document.rivals)
        self.refresh()

    def set_staged(self, staged: bool) -> None:
        if staged != self._staged:
            self._staged = staged
            self.show_document(editing=self.editing)

    def refresh(self) -> None:
        session = self._session
        runners = len(session.document.setups)
        if self.race and runners > 1:
            for runner in range(runners):
                text, role = self._status(runner)
                shown = session.sight.frames[runner].iteration if session.sight else 0
                self.race.show_status(runner, text, role, shown)
        else:
            text, role = self._status(0)
            set_role(self.sentence, role).setText(text)
        runner, diagnosis = self._diagnosis()
        whose = f"{LETTERS[runner]}: " if runners > 1 else ""
        self.detail.setText(whose + diagnosis.text if diagnosis else self._detail())
        set_role(self.detail, "" if diagnosis else "muted")
        remedy = diagnosis.remedy if diagnosis else None
        if remedy and runners > 1 and self._is_racing(remedy, runner):
            remedy = None
        self.remedy_button.setVisible(remedy is not None)
        if remedy:
            self.remedy_button.setText(remedy.label)
            self.remedy_button.setAccessibleName(remedy.label)

    def _diagnosis(self) -> tuple[int, Diagnosis | None]:
        """The followed runner's if it has failed, or else that of the first that has."""
        session, sight = self._session, self._session.sight
        if sight and session.diagnoses and not self.editing:
            for runner in (session.viewpoint.runner, *range(len(session.diagnoses))):
                if session.diagnoses[runner] and session.finding(runner, sight.viewpoint.position):
                    return runner, session.diagnoses[runner]
        return 0, None

    def _is_racing(self, remedy: Remedy, runner: int) -> bool:
        """Whether the remedy would only make this runner a copy of another."""
        cured = self._session.document.with_remedy(remedy, runner)
        runs = [(setup.rule, setup.options(cured.options)) for setup in cured.setups]
        return not remedy.turn_back and runs.count(runs[runner]) > 1

    def _remedy(self) -> None:
        runner, diagnosis = self._diagnosis()
        if diagnosis:
            self.remedy_chosen.emit(diagnosis.remedy, runner)

    def _status(self, runner: int) -> tuple[str, str]:
        session, sight = self._session, self._session.sight
        source = session.document.source
        if self.editing and source and not session.obstacle:
            if not source.picture.has_ink:
                return f"{source.name} is empty, and is stored once you draw on it", "heading"
            return f"{source.name} is {'stored' if source.stored else 'left out'}", "heading"
        if session.obstacle:
            return ("This cannot run" if session.failed else "Nothing is stored yet"), "heading"
        if sight is None:
            return "Getting ready…", "muted"
        if finding := session.finding(runner, sight.viewpoint.position):
            return finding.sentence, "right" if finding.success else "wrong"
        frame, run = sight.frames[runner], session.runs[runner]
        if frame.neuron is not None:
            turn = f"neuron {sight.viewpoint.visited:,} of {run.network.cells:,}"
            return (
                f"Sweep {frame.iteration + 1}, {turn}: {frame.changed:,} changed so far",
                "heading",
            )
        where = describe_progress(run, session.document.names, frame.iteration)
        if not frame.iteration:
            return f"The cue is {where}", "heading"
        escape = f"; escaping from {_EVENTS[frame.event]}" if frame.escaped and frame.event else ""
        stage = f" ({frame.stage})" if frame.stage else ""
        return f"Iteration {frame.iteration:,}{stage}: {where}{escape}", "heading"

    def _detail(self) -> str:
        session, playback = self._session, self._session.playback
        if self.editing:
            return (
                "Draw, or type a character to stamp it. New adds another pattern. "
                "Then add noise and press Space."
            )
        if session.obstacle:
            return session.obstacle
        if playback.at_halt:
            return "It has not settled. Continue runs on from here."
        if playback.at_end:
            return "Drag the timeline to look back, or click a cell to inspect its neuron."
        return "Space pauses." if playback.playing else "Press Space to run."
