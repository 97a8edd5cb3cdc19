"""Where many random cues end, as a gallery with counts."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QEvent, QModelIndex, QSize, Qt
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem

from hopfield_gui.document.recall import RecallDocument
from hopfield_gui.memory.census import Attractor, Census, take_census
from hopfield_gui.memory.history import Run
from hopfield_gui.memory.options import RecallOptions
from hopfield_gui.memory.wording import counted
from hopfield_gui.ui.controls import (
    GAP,
    Choice,
    button,
    card,
    column,
    describe,
    label,
    row,
    set_role,
    tooltip_text,
)
from hopfield_gui.ui.jobs import Job, JobRunner, Lane
from hopfield_gui.ui.memory_panel.page import NetworkPage
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.recall.work import network_key
from hopfield_gui.ui.views.thumbnails import thumbnail
from hopfield_gui.ui.workspace import Edit

_MOST_LISTED = 40
_THUMBNAIL = 72
_PICTURE_LINES, _CAPTION_LINES = 5, 3


class CensusPage(NetworkPage):
    job_names = ("census",)

    def __init__(self, session: RecallSession, jobs: JobRunner, edit: Edit[RecallDocument]) -> None:
        self._edit = edit
        self.census: Census | None = None
        self.summary = label(wrap=True)
        self.cues = Choice(
            "Random cues",
            "How many evenly random states to start from. Escape is off, so that each stays "
            "where it ends, and fast recall stands in for soft, which needs a cue to trust.",
            {str(number): f"{number:,} cues" for number in (200, 1000, 10_000)},
            lambda _: self.follow(),
        )
        self.cues.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        self.stop_button = button("Stop", "Keep the counts so far.", self._stop)
        self.list = set_role(describe(QListWidget(), "Attractors", ""), "gallery")
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setSpacing(4)
        self.list.pressed.connect(self._make_cue)
        self.list.activated.connect(self._make_cue)
        heading = row(
            label("Attractors", "heading"),
            self.summary,
            self.stop_button,
            self.cues,
            grow=self.summary,
        )
        super().__init__(session, jobs, card(column(heading, self.list, grow=self.list)))
        self._fit_type()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange and self.layout():
            self._fit_type()

    def _fit_type(self) -> None:
        """One row of pictures always shows whole, with its counts."""
        line = self.fontMetrics().lineSpacing()
        self.list.setIconSize(QSize(_PICTURE_LINES * line, _PICTURE_LINES * line))
        self.list.setMinimumHeight((_PICTURE_LINES + _CAPTION_LINES + 1) * line + GAP)

    def subject(self) -> object:
        document, runner = self.session.document, self.session.viewpoint.runner
        looks = document.names, document.colour_map
        return network_key(document, runner), self._options(), self.cues.currentData(), looks

    def begin(self, run: Run) -> None:
        options, cues = self._options(), int(self.cues.currentData())

        def count(job: Job[Census]) -> Census:
            return job.follow(take_census(run.network, options, cues))

        self.list.clear()
        self.jobs.start(Lane.LONG, "census", count, self._show_census, progress=self._show_census)

    def _options(self) -> RecallOptions:
        options = self.session.document.options_of(self.session.viewpoint.runner)
        return replace(options, method=None) if options.method == "soft" else options

    def _stop(self) -> None:
        self.jobs.stop("census")
        self.stop_button.hide()

    def _show_census(self, census: Census) -> None:
        self.census = census
        document = self.session.document
        colours = document.colours
        listed = census.attractors[:_MOST_LISTED]
        while self.list.count() < len(listed):
            self.list.addItem(QListWidgetItem())
        for place, attractor in enumerate(listed):
            item = self.list.item(place)
            if item.data(Qt.ItemDataRole.UserRole) != id(attractor.state):
                item.setData(Qt.ItemDataRole.UserRole, id(attractor.state))
                item.setIcon(thumbnail([colours[attractor.state]], _THUMBNAIL))
            name = document.names[attractor.match]
            turned = f"{attractor.turned:,} {'inverted' if len(colours) == 2 else 'turned'}"
            item.setText(f"{_kind(attractor, name)}\n{counted(attractor.runs, 'cue')}\n{turned}")
            item.setToolTip(tooltip_text(_tip(attractor, name, document.patterns.levels)))
        self.summary.setText(_summary(census, listed, len(colours)))
        self.stop_button.setVisible(census.done < census.total)
        self.reveal()

    def _make_cue(self, index: QModelIndex) -> None:
        assert self.census
        state = self.census.attractors[index.row()].state
        self._edit(lambda document: document.with_bare_cue(state), "Choose a cue")


def _kind(attractor: Attractor, name: str) -> str:
    if attractor.cycle:
        return "2-cycle"
    return "spurious" if attractor.distance else f"{name:.14}"


def _copy(levels: int) -> str:
    return "its inverse" if levels == 2 else "a turned copy"


def _tip(attractor: Attractor, name: str, levels: int) -> str:
    what = f"{counted(attractor.distance, 'cell')} from {name}" if attractor.distance else name
    return (
        f"{what}. {attractor.turned:,} of these ended in {_copy(levels)}. Click to make it the cue."
    )


def _summary(census: Census, listed: Sequence[Attractor], levels: int) -> str:
    stored = sum(a.runs for a in census.attractors if not a.distance and not a.cycle)
    spurious = census.done - stored - census.unsettled
    text = (
        f"Of {counted(census.done, 'random cue')}, {stored:,} ended in a stored pattern or "
        f"{_copy(levels)}, and {spurious:,} elsewhere"
    )
    if census.unsettled:
        text += f"; {census.unsettled:,} did not settle"
    if len(listed) < len(census.attractors):
        text += f". These are the commonest {len(listed)} of {len(census.attractors):,} ends"
    return f"{text}."
