"""The list of patterns, with thumbnails and the edits to the list itself."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import Any

from PySide6.QtCore import (
    QModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QInputDialog, QListView, QMenu, QWidget

from hopfield_gui.document.patterns import PatternSet
from hopfield_gui.memory.arrays import Colours, Mask
from hopfield_gui.memory.limits import most_patterns
from hopfield_gui.ui.controls import (
    STRETCH,
    button,
    column,
    describe,
    icon_button,
    row,
    set_role,
)
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.views.gallery_model import THUMBNAIL, GalleryModel

_TICK_WIDTH = 28


class Gallery(QWidget):
    """It can show sets that share their ids side by side, as Pairs does."""

    chosen = Signal(int)
    opened = Signal(int)
    """The user wants to draw on the pattern with this id."""
    edited = Signal(object, str)
    """A function from one `PatternSet` to the next, and the edit's name."""
    added = Signal()
    """Follows the edit that adds an empty pattern."""

    def __init__(self, noun: str = "pattern") -> None:
        super().__init__()
        self._noun = noun
        self._current: int | None = None
        self._showing = False
        self.list = _List(self)
        self.model = GalleryModel(self.list)
        self.model.edited.connect(self.edited)
        describe(self.list, f"{noun.capitalize()}s", "")
        self.list.setModel(self.model)
        self.list.selectionModel().selectionChanged.connect(self._choose_selected)
        self.list.pressed.connect(self._press)
        self.list.activated.connect(lambda index: self.opened.emit(self.model.pattern(index).id))

        self.new_button = button("New", f"Add an empty {noun} and draw on it.", self._add_blank)
        set_icon(self.new_button, "add")
        self.duplicate_button = icon_button(
            "duplicate", "Duplicate", f"copy this {noun}.", self._duplicate
        )
        self.delete_button = icon_button(
            "delete", "Delete", f"remove this {noun}; Undo brings it back.", self._delete
        )
        self.menu = self._make_menu()
        more = icon_button("more", "More", f"rename, reorder, or add random {noun}s.")
        more.setMenu(self.menu)
        more.setPopupMode(more.ToolButtonPopupMode.InstantPopup)
        self.list.customContextMenuRequested.connect(self._pop_menu)
        tools = row(
            self.new_button, STRETCH, self.duplicate_button, self.delete_button, more, gap=2
        )
        self.setLayout(column(self.list, tools, grow=self.list))

    def show_sets(self, sets: Sequence[PatternSet], colours: Colours, current: int | None) -> None:
        self._showing = True
        moved = current != self._current
        self._current = current
        self.list.setIconSize(QSize(THUMBNAIL * len(sets), THUMBNAIL))
        self.model.show_sets(sets, colours)
        if current is None:
            self.list.clearSelection()
        elif moved or self.list.selectedIndexes() != [self._current_index()]:
            self.list.setCurrentIndex(self._current_index())
        self.duplicate_button.setEnabled(current is not None)
        self.delete_button.setEnabled(current is not None)
        for action in self._needing_current:
            action.setEnabled(current is not None)
        self._showing = False

    def show_flips(self, flips: Mapping[int, Mask]) -> None:
        """Mark the patterns, by id, that are not stable, and the cells that would change."""
        if flips or self.model.flips:
            self.model.flips = flips
            self.model.repaint()

    def move_current(self, position: int) -> None:
        self._edit_current(lambda s, current: s.moving(current, position), "Move")

    def add_random(self, number: int) -> None:
        # A seed for each set, or random targets would be copies of their inputs.
        seeds = count(1)
        self.edited.emit(
            lambda s: s.adding_random(number, next(seeds)), f"Add random {self._noun}s"
        )

    def _make_menu(self) -> QMenu:
        menu = QMenu(self)
        entries: list[tuple[str, str, Callable[[], object]]] = [
            ("Draw on it", "", lambda: self.opened.emit(self._current)),
            ("Rename", "F2", self._rename),
            ("Duplicate", "Ctrl+D", self._duplicate),
            ("Leave out of training, or put back", "Ctrl+L", self._switch_included),
            ("Move up", "Ctrl+Up", lambda: self.move_current(self._current_index().row() - 1)),
            ("Move down", "Ctrl+Down", lambda: self.move_current(self._current_index().row() + 1)),
            ("Delete", "Del", self._delete),
        ]
        for text, key, run in entries:
            action = menu.addAction(text)
            action.setShortcut(key)
            # The others work from the canvas too, where the letters of a name would be stamped.
            if key == "Del":
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _=False, run=run: run())
        self._needing_current = menu.actions()
        self.list.addActions(self._needing_current)
        menu.addSeparator()
        menu.addAction(f"Add random {self._noun}s…").triggered.connect(self._ask_random)
        return menu

    def _pop_menu(self, point: QPoint) -> None:
        self.menu.popup(self.list.viewport().mapToGlobal(point))

    def _current_index(self) -> QModelIndex:
        assert self._current is not None
        return self.model.index(self.model.sets[0].positions[self._current])

    def _choose_selected(self) -> None:
        if not self._showing and (indexes := self.list.selectedIndexes()):
            self.chosen.emit(self.model.pattern(indexes[0]).id)

    def _press(self, index: QModelIndex) -> None:
        # A click on the selected thumbnail changes no selection, but still asks for a fresh cue.
        if self.list.pressed_selected:
            self.chosen.emit(self.model.pattern(index).id)

    def _edit_current(self, edit: Callable[[PatternSet, int], PatternSet], verb: str) -> None:
        if (current := self._current) is not None:
            self.edited.emit(lambda patterns: edit(patterns, current), f"{verb} {self._noun}")

    def _add_blank(self) -> None:
        before = self.model.rowCount()
        self.edited.emit(lambda patterns: patterns.adding_blank(self._noun), f"New {self._noun}")
        if self.model.rowCount() > before:
            self.added.emit()

    def _rename(self) -> None:
        self.list.setFocus()
        self.list.edit(self._current_index())

    def _duplicate(self) -> None:
        self._edit_current(PatternSet.duplicating, "Duplicate")

    def _delete(self) -> None:
        self._edit_current(lambda patterns, current: patterns.without({current}), "Delete")

    def _switch_included(self) -> None:
        included = self.model.pattern(self._current_index()).included
        self.model.include(self._current_index(), not included)

    def _ask_random(self) -> None:
        patterns = self.model.sets[0]
        room = most_patterns(patterns.shape[0] * patterns.shape[1]) - len(patterns.items)
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(f"Add random {self._noun}s")
        dialog.setLabelText("How many?")
        dialog.setIntRange(1, max(room, 1))
        dialog.setIntValue(5)
        dialog.intValueSelected.connect(self.add_random)
        dialog.open()


class _List(QListView):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__()
        self._gallery = gallery
        self.pressed_selected = False
        set_role(self, "gallery")
        self.setUniformItemSizes(True)
        self.setDragDropMode(QListView.DragDropMode.InternalMove)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)

    def mousePressEvent(self, event: Any) -> None:
        under = self.indexAt(event.position().toPoint())
        left = event.button() == Qt.MouseButton.LeftButton
        self.pressed_selected = left and under in self.selectedIndexes()
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: Any) -> None:
        """On the name it renames, as in a file manager; on the picture it opens."""
        point = event.position().toPoint()
        name_starts = self.iconSize().width() + _TICK_WIDTH
        if self.indexAt(point).isValid() and point.x() > name_starts:
            self.edit(self.indexAt(point))
        else:
            super().mouseDoubleClickEvent(event)

    def dropEvent(self, event: QDropEvent) -> None:
        under = self.indexAt(event.position().toPoint())
        self._gallery.move_current(under.row() if under.isValid() else self.model().rowCount())
        event.setDropAction(Qt.DropAction.IgnoreAction)
        self.stopAutoScroll()
        self.setState(QListView.State.NoState)
