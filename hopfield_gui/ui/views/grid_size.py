"""Two number boxes for a grid's rows and columns."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from hopfield_gui.memory.arrays import Shape
from hopfield_gui.memory.limits import MAX_SIDE
from hopfield_gui.ui.controls import label, row, show_number, whole_number_box


class GridSize(QWidget):
    def __init__(self, changed: Callable[[Shape], object]) -> None:
        super().__init__()
        tip = "The grid's {}. Pictures are fitted to it unstretched; going back loses nothing."
        self.rows, self.columns = (
            whole_number_box(
                name, tip.format(name.lower()), 1, MAX_SIDE, lambda _: changed(self._shape())
            )
            for name in ("Rows", "Columns")
        )
        layout = row(self.rows, label("×"), self.columns, gap=2)
        for box in (self.rows, self.columns):
            box.setMinimumWidth(self.fontMetrics().horizontalAdvance("512") + 28)
            layout.setStretchFactor(box, 1)
        self.setLayout(layout)

    def show_shape(self, shape: Shape) -> None:
        show_number(self.rows, shape[0])
        show_number(self.columns, shape[1])

    def _shape(self) -> Shape:
        return self.rows.value(), self.columns.value()
