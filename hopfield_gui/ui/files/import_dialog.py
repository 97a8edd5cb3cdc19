"""The preview of an import: the patterns as they will be stored, and the choices that make them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QDialog, QLineEdit, QListView, QPlainTextEdit

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.files.convert import RESIZE_MODES
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.importing import ORIENTATIONS
from hopfield_gui.files.source import Source
from hopfield_gui.memory.limits import MAX_LEVELS, MIN_LEVELS
from hopfield_gui.memory.wording import counted
from hopfield_gui.ui.controls import (
    ENTER,
    GAP,
    STRETCH,
    Choice,
    button,
    card,
    column,
    describe,
    form,
    holder,
    label,
    row,
    set_role,
    show_number,
    switch,
    tooltip_text,
    whole_number_box,
)
from hopfield_gui.ui.files.import_plan import Choices, Plan, plan_import, workspace_of
from hopfield_gui.ui.jobs import Job, Lane
from hopfield_gui.ui.notices import error_notice
from hopfield_gui.ui.views.gallery_model import GalleryModel, Index, Role
from hopfield_gui.ui.views.grid_size import GridSize

if TYPE_CHECKING:
    from hopfield_gui.ui.window import Window

_JOB = "import preview"
_PICTURE = 108
_ON_SCREEN = 30
_INTO = {"patterns": "Recall", "inputs": "Pairs, as inputs", "targets": "Pairs, as targets"}
_ADDING = {"add": "Add to the set", "new": "Start a new set"}


class ImportDialog(QDialog):
    confirmed = Signal(object)
    """The `Plan` to carry out."""

    def __init__(
        self,
        window: "Window",
        sources: Sequence[Source],
        errors: Sequence[FileError],
        choices: Choices,
    ) -> None:
        super().__init__(window)
        self.setWindowTitle("Import patterns")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._sources, self._errors = window, sources, errors
        self._asked, self._confirming = choices, False
        self.plan = Plan(choices)
        self._make_controls()
        self._make_preview()
        self._lay_out()
        self._change()

    def accept(self) -> None:
        """Leaving a box asks for a new preview too, and that is the one to take."""
        self._confirming = self._window.runner.busy(_JOB)
        if not self._confirming and self.plan.incoming.items:
            super().accept()
            self.confirmed.emit(self.plan)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter in a box is for seeing what its value does.
        typing = isinstance(self.focusWidget(), QAbstractSpinBox | QLineEdit)
        if not (typing and event.key() in ENTER):
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._window.runner.stop(_JOB)
        super().done(result)

    def _make_controls(self) -> None:
        def setter(name: str, convert: Callable[[Any], object] = lambda value: value) -> Any:
            return lambda value: self._change(**{name: convert(value)})

        self.into = Choice("Into", "Where the patterns go.", _INTO, setter("into"))
        self.adding = Choice(
            "Set",
            "Keep the patterns that are there, or put these in their place.",
            _ADDING,
            setter("adding", lambda key: key == "add"),
        )
        self.flat_shape = Choice(
            "Shape in file",
            "How the file's numbers fold into the rows and columns of one pattern.",
            {},
            setter("flat_shape", lambda key: tuple(map(int, key.split("×")))),
        )
        self.grid = GridSize(setter("shape"))
        self.mode = Choice(
            "Fitting",
            "What happens to a picture of other proportions than the grid's. It is not stretched.",
            {str(mode): text for mode, text in RESIZE_MODES.items()},
            setter("mode"),
        )
        self.levels = whole_number_box(
            "Levels (K)",
            "2 suits drawings and about 32 suits photographs. Pictures keep their own levels "
            "underneath, so you can change this later.",
            MIN_LEVELS,
            MAX_LEVELS,
            setter("levels"),
        )
        turns = {name: orientation.label for name, orientation in ORIENTATIONS.items()}
        tip = "Tables from MATLAB often have rows and columns swapped."
        self.orientation = Choice("Orientation", tip, turns, setter("orientation"))
        tip = "For white on black, or for numbers that mean brightness."
        self.invert = switch("Swap ink and paper", tip, setter("invert"))
        tip = "Which patterns to take, by the numbers under them: 1-10, 15. Empty means all."
        self.take = describe(QLineEdit(placeholderText="all, or such as 1-10, 15"), "Take", tip)
        self.take.textEdited.connect(setter("take"))
        self.import_button = button("Import", "One Undo takes it back.", self.accept, "primary")
        self.import_button.setDefault(True)

    def _make_preview(self) -> None:
        self.heading = label("Preparing…", "heading")
        self.list = describe(set_role(QListView(), "gallery"), "Preview", "")
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.list.setUniformItemSizes(True)
        self.list.setIconSize(QSize(_PICTURE, _PICTURE))
        self.model = _PreviewModel(self.list)
        self.list.setModel(self.model)
        self.remarks = label(wrap=True)
        self.left_out = describe(QPlainTextEdit(readOnly=True), "Files left out", "")
        self.left_out.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.left_out.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 2 * GAP)

    def _lay_out(self) -> None:
        self._form = form(
            {
                "Into": self.into,
                "Set": self.adding,
                "Take": self.take,
                "Shape in file": self.flat_shape,
                "Grid": self.grid,
                "Fitting": self.mode,
                "Levels (K)": self.levels,
                "Orientation": self.orientation,
            }
        )
        self.orientation.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        cancel = button("Cancel", "Import nothing.", self.reject)
        side = column(
            card(column(self._form, self.invert)), STRETCH, row(STRETCH, cancel, self.import_button)
        )
        pictures = card(column(self.heading, self.list, grow=self.list))
        self._remark_card = card(column(self.remarks), "note")
        self._error_card = card(column(label("Left out", "wrong"), self.left_out, gap=0))
        for part in (self._remark_card, self._error_card):
            part.hide()
        main = column(pictures, self._remark_card, self._error_card, grow=pictures)
        layout = row(main, holder(side), grow=main)
        layout.setContentsMargins(*[2 * GAP] * 4)
        self.setLayout(layout)
        self.resize((QSize(68, 40) * self.fontMetrics().height()).boundedTo(self._window.size()))
        self.import_button.setFocus()

    def _change(self, **choices: Any) -> None:
        asked = self._asked = replace(self._asked, **choices)
        sources = self._sources
        sheet = self._window.project.store(workspace_of(asked.into)).desk.shown

        def work(job: Job[Plan]) -> Plan:
            plan = plan_import(sources, sheet, asked, job.report)
            for pattern in plan.incoming.items[:_ON_SCREEN]:
                job.report()
                plan.incoming.cells(pattern.picture)
            return plan

        def fail(error: BaseException) -> None:
            self._show(Plan(asked, obstacle=error_notice(error).text))

        self._window.runner.start(
            Lane.INTERACTIVE, _JOB, work, self._show, progress=self._show_share, failed=fail
        )

    def _show_share(self, share: float) -> None:
        self.heading.setText(f"Preparing… {share:.0%}")

    def _show(self, plan: Plan) -> None:
        self.plan = plan
        incoming = plan.incoming
        self._show_choices(plan)
        self.model.show_sets([incoming], state_colours(incoming.levels))
        count = len(incoming.items)
        share = f"{count:,} of " if count < plan.available else ""
        self.heading.setText(
            f"{share}{counted(plan.available, 'pattern')}, as {'they' if count > 1 else 'it'} "
            "will be stored"
            if count
            else "Nothing to import yet"
        )
        obstacle = plan.obstacle and error_notice(ValueError(plan.obstacle)).text
        self.remarks.setText(obstacle or "\n".join(plan.remarks))
        set_role(self._remark_card, "caution" if obstacle else "note")
        self._remark_card.setVisible(bool(self.remarks.text()))
        errors = [*self._errors, *plan.errors]
        self.left_out.setPlainText("\n".join(error.briefly() for error in errors))
        self._error_card.setVisible(bool(errors))
        self.import_button.setEnabled(count > 0)
        if self._confirming:
            self.accept()

    def _show_choices(self, plan: Plan) -> None:
        choices = plan.choices
        self.into.show_choice(choices.into)
        self.adding.show_choice("add" if choices.adding else "new")
        self.mode.show_choice(choices.mode)
        self.orientation.show_choice(choices.orientation)
        self.levels.setEnabled(choices.into == "patterns")
        if choices.shape and choices.levels:
            self.grid.show_shape(choices.shape)
            show_number(self.levels, choices.levels)
        if self._asked.take is None:
            self.take.setText(choices.take or "")
        self.flat_shape.clear()
        for shape in dict.fromkeys(filter(None, (choices.flat_shape, *plan.flat_shapes))):
            self.flat_shape.addItem(f"{shape[0]} × {shape[1]}", f"{shape[0]}×{shape[1]}")
        self._form.setRowVisible(self.flat_shape, self.flat_shape.count() > 1)


class _PreviewModel(GalleryModel):
    """The gallery's thumbnails, numbered, and with nothing to edit."""

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        pattern = self.pattern(index)
        match role:
            case Role.DisplayRole:
                return f"{pattern.id}: {' '.join(pattern.name.split())}"
            case Role.ToolTipRole:
                return tooltip_text(pattern.name)
            case Role.DecorationRole:
                return super().data(index, role)
            case Role.SizeHintRole:
                return QSize(_PICTURE + 2 * GAP, _PICTURE + 2 * self._view.fontMetrics().height())
        return None
