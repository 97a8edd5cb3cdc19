"""The table of cues recalled under four kinds of training."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTableView

from hopfield_gui.memory.pairs import (
    RULES,
    Contender,
    CueCount,
    CueRow,
    PairOptions,
    PairSet,
    comparison_steps,
)
from hopfield_gui.memory.pairs.comparison import CONTENDERS
from hopfield_gui.ui.controls import (
    GAP,
    ShortLabel,
    column,
    describe,
    lay_out_card,
    row,
    tooltip_text,
)
from hopfield_gui.ui.jobs import Lane
from hopfield_gui.ui.pairs.session import PairsSession
from hopfield_gui.ui.theme import current_theme

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_JOB = "compare pairs"
_HEADINGS = ("", *(label for label, _, _ in CONTENDERS))
_SUMMARY = ("Epochs taken", "All one-cell cues", "All two-cell cues")


class ComparisonModel(QAbstractTableModel):
    """A column for each training; the summary's rows, and then one for each kind of cue."""

    def __init__(self, view: QTableView, session: PairsSession) -> None:
        super().__init__(view)
        self._session = session
        self.contenders: Sequence[Contender] = ()

    def show_contenders(self, contenders: Sequence[Contender]) -> None:
        self.beginResetModel()
        self.contenders = contenders
        self.endResetModel()

    def contender(self, index: Index) -> Contender | None:
        place = index.column() - 1
        return self.contenders[place] if 0 <= place < len(self.contenders) else None

    def count(self, index: Index) -> CueCount | None:
        if (contender := self.contender(index)) is None or not index.row():
            return None
        scores = contender.scores
        return (scores.one_cell, scores.two_cell, *scores.rows)[index.row() - 1]

    def rowCount(self, parent: Index | None = None) -> int:
        return len(_SUMMARY) + sum(len(first.scores.rows) for first in self.contenders[:1])

    def columnCount(self, parent: Index | None = None) -> int:
        return len(_HEADINGS)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Role.FontRole and section:
            return _bold() if self._is_in_use(section) else None
        return _HEADINGS[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        match role:
            case Role.DisplayRole:
                return self._text(index)
            case Role.ToolTipRole:
                return tooltip_text(self._tip(index))
            case Role.TextAlignmentRole if index.column():
                return Qt.AlignmentFlag.AlignCenter
            case Role.FontRole if 0 < index.row() < len(_SUMMARY):
                return _bold()
            case Role.ForegroundRole if (count := self.count(index)) and count.total:
                theme = current_theme()
                return QColor(theme.right if count.recalled == count.total else theme.wrong)
        return None

    def _is_in_use(self, column: int) -> bool:
        options, (_, rule, order) = self._session.document.options, CONTENDERS[column - 1]
        return options.rule == rule and (options.order == order or not RULES[rule].trained)

    def _kind(self, index: Index) -> CueRow | None:
        place = index.row() - len(_SUMMARY)
        return self.contenders[0].scores.rows[place] if place >= 0 else None

    def _text(self, index: Index) -> str:
        if not index.column():
            kind = self._kind(index)
            return (
                _short_label(kind, self._session.document.names) if kind else _SUMMARY[index.row()]
            )
        if (contender := self.contender(index)) is None:
            return "" if self._session.obstacle else "…"
        if count := self.count(index):
            return f"{count.recalled:,} of {count.total:,}" if count.total else "no such cue"
        memory = contender.memory
        if not RULES[memory.options.rule].trained:
            return "none needed" if memory.converged else "failed"
        if memory.stop == "diverged":
            return "diverged"
        return f"{memory.epochs:,}" if memory.converged else f"{memory.epochs:,}, failed"

    def _tip(self, index: Index) -> str:
        text, count = self._text(index), self.count(index)
        if not index.column() and (kind := self._kind(index)):
            return kind.label(self._session.document.names)
        if not count or not count.example:
            return text
        which = "one of these cues" if count.recalled == count.total else "a cue that fails"
        return f"{text}. Click to put {which} on the test pad, with this training."


def _short_label(kind: CueRow, names: Sequence[str]) -> str:
    cells = "One cell" if kind.example and len(kind.example.cells) == 1 else "Two cells"
    partners = ", ".join(f"with {names[partner]}" for partner in kind.partners)
    return f"{cells} of {names[kind.pair]}{': ' * bool(partners)}{partners}"


def _bold() -> QFont:
    font = QFont()
    font.setWeight(QFont.Weight.DemiBold)
    return font


class ComparisonCard(QFrame):
    """It trains only while it is on view."""

    cue_chosen = Signal(object, object)
    """The `Contender`, and the `SparseCue` behind the count that was clicked."""

    def __init__(self, session: PairsSession) -> None:
        super().__init__()
        self.setAccessibleName("Comparison")
        self._session = session
        self._key: tuple[PairSet | None, PairOptions] | None = None
        self._started = False
        self._names: Sequence[str] = ()
        self.table = describe(QTableView(), "Cues recalled by each training", "")
        self.model = ComparisonModel(self.table, session)
        self.table.setModel(self.model)
        self.table.setFrameShape(QFrame.Shape.NoFrame)
        self.table.setShowGrid(False)
        self.table.setWordWrap(False)
        self.table.setAlternatingRowColors(True)
        self.table.setTabKeyNavigation(False)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self.table.verticalHeader().setMinimumSectionSize(1)
        header = self.table.horizontalHeader()
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(len(_SUMMARY))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.geometriesChanged.connect(self._share_width)
        self.table.clicked.connect(self._choose)
        self.table.activated.connect(self._choose)
        title = ShortLabel("Cues recalled by each training", "heading")
        hint = ShortLabel("Click a count to try one of its cues.", "muted")
        hint.setAlignment(Qt.AlignmentFlag.AlignRight)
        heading = row(title, hint)
        layout = column(heading, self.table, grow=self.table, gap=2)
        lay_out_card(self, layout)
        session.run_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if self._session.jobs.busy(_JOB):
            self._session.jobs.stop(_JOB)
            self._started = False

    def refresh(self) -> None:
        session, pairs = self._session, self._session.pairs
        # The table sets the rule and the order itself, so it outlives a change to either.
        options = replace(session.document.options, rule=PairOptions.rule, order=0)
        if (key := (pairs, options)) != self._key:
            self._key, self._started = key, False
            session.jobs.stop(_JOB)
            self.model.show_contenders(())
        if pairs and self.isVisible() and not self._started:
            self._started = True
            session.jobs.start(
                Lane.LONG,
                _JOB,
                lambda job: job.follow(comparison_steps(pairs, options)),
                self._take,
                progress=self._take,
            )
        self.table.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + GAP)
        if session.document.names != self._names:
            self._names = session.document.names
            self._share_width()
        self.table.horizontalHeader().viewport().update()
        self.table.viewport().update()

    def _take(self, contenders: Sequence[Contender]) -> None:
        if len(contenders) > len(self.model.contenders):
            self.model.show_contenders(contenders)
            self._share_width()

    def _share_width(self) -> None:
        """Counts are never cut short; the labels get the rest, but stay near their counts."""
        table, header = self.table, self.table.horizontalHeader()
        room, columns = table.viewport().width(), range(1, len(_HEADINGS))
        if self._key is None or self._key[0] is not self._session.pairs:
            return  # The rows are of pairs that have gone, and `refresh` is on its way.
        metrics, model = self.fontMetrics(), self.model
        labels = [model.index(line, 0).data() for line in range(model.rowCount())]
        longest = metrics.horizontalAdvance(max(labels, key=len)) + 4 * GAP
        spare = (room - max(longest, 44 * metrics.averageCharWidth())) // len(columns)
        for place in columns:
            heading = metrics.horizontalAdvance(_HEADINGS[place]) * 6 // 5
            header.resizeSection(place, max(table.sizeHintForColumn(place) + GAP, heading, spare))
            room -= header.sectionSize(place)
        header.resizeSection(0, max(room, metrics.horizontalAdvance(_SUMMARY[-1]) * 4 // 3))

    def _choose(self, index: QModelIndex) -> None:
        if (count := self.model.count(index)) and count.example:
            self.cue_chosen.emit(self.model.contender(index), count.example)
