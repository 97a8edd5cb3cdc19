"""A pattern set as the gallery's rows: a tick, a thumbnail, a name and a note."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractListModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QListView

from hopfield_gui.document.patterns import Pattern, PatternSet, Picture
from hopfield_gui.memory.arrays import Colours, Mask
from hopfield_gui.ui.controls import (
    tooltip_text,
)
from hopfield_gui.ui.theme import current_theme, theme_changed
from hopfield_gui.ui.views.thumbnails import thumbnail

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

THUMBNAIL = 36
_MOST_KEPT = 200


class GalleryModel(QAbstractListModel):
    """Only the rows on screen are ever drawn, so thousands of patterns cost nothing."""

    edited = Signal(object, str)

    def __init__(self, view: QListView) -> None:
        super().__init__(view)
        self._view = view
        self.sets: Sequence[PatternSet] = (PatternSet(),)
        self.flips: Mapping[int, Mask] = {}
        self._colours: Colours = np.zeros((2, 3), np.uint8)
        self._icons: dict[int, tuple[list[Picture], QIcon]] = {}
        theme_changed().connect(self.repaint)

    def pattern(self, index: Index) -> Pattern:
        return self.sets[0].items[index.row()]

    def show_sets(self, sets: Sequence[PatternSet], colours: Colours) -> None:
        if list(map(id, sets)) == list(map(id, self.sets)) and colours is self._colours:
            return
        resized = len(sets[0].items) != self.rowCount()
        if resized:
            self.beginResetModel()
        grids = [[(s.shape, s.levels) for s in some] for some in (sets, self.sets)]
        if grids[0] != grids[1] or colours is not self._colours:
            self._icons.clear()
        self.sets, self._colours = sets, colours
        if resized:
            self.endResetModel()
        self._view.viewport().update()

    def repaint(self) -> None:
        self._icons.clear()
        self._view.viewport().update()

    def include(self, index: Index, included: bool) -> None:
        pattern_id = self.pattern(index).id
        name = "Put back in training" if included else "Leave out of training"
        self.edited.emit(lambda s: s.including(pattern_id, included), name)

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.sets[0].items)

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid():
            return flag.ItemIsDropEnabled
        usable = flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsDragEnabled
        return usable | flag.ItemIsEditable | flag.ItemIsUserCheckable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        pattern = self.pattern(index)
        match role:
            case Role.DisplayRole:
                return "\n".join(filter(None, (pattern.name, self._note(pattern))))
            case Role.EditRole:
                return pattern.name
            case Role.CheckStateRole:
                return Qt.CheckState.Checked if pattern.included else Qt.CheckState.Unchecked
            case Role.DecorationRole:
                return self._icon(pattern.id)
            case Role.ForegroundRole if self._note(pattern):
                theme = current_theme()
                return QColor(theme.wrong if pattern.id in self.flips else theme.muted)
            case Role.ToolTipRole:
                return tooltip_text(self._tip(pattern))
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        pattern = self.pattern(index)
        if role == Role.CheckStateRole:
            self.include(index, not pattern.included)
        elif name := " ".join(value.split()):
            self.edited.emit(lambda s: s.renaming(pattern.id, name), "Rename")
        return True

    def _note(self, pattern: Pattern) -> str:
        if not pattern.stored:
            return "empty" if pattern.included else "left out"
        return "not stable" if pattern.id in self.flips else ""

    def _tip(self, pattern: Pattern) -> str:
        lines = [pattern.name]
        if pattern.id in self.flips:
            flipping = np.count_nonzero(self.flips[pattern.id])
            lines.append(f"Not stable: the marked cells ({flipping:,}) would change at once.")
        elif not pattern.picture.has_ink:
            lines.append("It is stored once you have drawn on it.")
        lines.append(
            "Double-click the picture to draw on it, or the name to change it. "
            "Drag to reorder; untick to leave it out."
        )
        return "\n".join(lines)

    def _icon(self, pattern_id: int) -> QIcon:
        """An edit redraws only the thumbnail that it changed."""
        pictures = [patterns.by_id(pattern_id).picture for patterns in self.sets]
        if pattern_id not in self._icons or self._icons[pattern_id][0] != pictures:
            if len(self._icons) > _MOST_KEPT:
                self._icons.clear()
            self._icons[pattern_id] = pictures, self._thumbnail(pattern_id)
        return self._icons[pattern_id][1]

    def _thumbnail(self, pattern_id: int) -> QIcon:
        pictures = [self._colours[s.cells(s.by_id(pattern_id).picture)] for s in self.sets]
        if pattern_id in self.flips:
            wrong = QColor(current_theme().wrong)
            pictures[0][self.flips[pattern_id]] = wrong.red(), wrong.green(), wrong.blue()
        return thumbnail(pictures, THUMBNAIL)
