"""Where the cells of a grid lie in a widget, at any zoom and display scale."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QWidget

from hopfield_gui.document.drawing import Cell
from hopfield_gui.memory.arrays import Shape

_MARGIN = 2
"""Room for the border."""

_FEWEST_CELLS_ACROSS = 4


class Viewport:
    """Places are in the widget's logical pixels, but fall on whole pixels of the screen."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self.shape: Shape = (1, 1)
        self.fit()

    def fit(self) -> None:
        self._zoom = 1.0
        self._middle = QPointF(self.shape[1], self.shape[0]) / 2

    @property
    def zoomed(self) -> bool:
        return self._zoom > 1

    @property
    def pixel(self) -> float:
        """One pixel of the screen."""
        return 1 / self._widget.devicePixelRatioF()

    @property
    def room(self) -> QRectF:
        return QRectF(self._widget.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    @property
    def cell_size(self) -> float:
        exact = self._fitted_size() * self._zoom / self.pixel
        # Whole pixels make every cell alike, which is worth up to a tenth of the picture's size.
        whole = math.floor(exact)
        return (whole if whole >= 0.9 * exact else exact) * self.pixel

    @property
    def picture(self) -> QRectF:
        """The whole grid, seen or not."""
        size, pixel = self.cell_size, self.pixel
        corner = self.room.center() - self._held(self._middle) * size
        corner = QPointF((corner / pixel).toPoint()) * pixel
        height, width = (max(1, round(cells * size / pixel)) * pixel for cells in self.shape)
        return QRectF(corner.x(), corner.y(), width, height)

    def visible(self) -> tuple[slice, slice]:
        """Rows and columns that cover the room, and begin and end on whole pixels."""
        pixels = self.cell_size / self.pixel
        if not math.isclose(pixels, round(pixels)):
            return slice(0, self.shape[0]), slice(0, self.shape[1])
        top, left = self.nearest(self.cell_at(self.room.topLeft()))
        bottom, right = self.nearest(self.cell_at(self.room.bottomRight()))
        return slice(top, bottom + 1), slice(left, right + 1)

    def area(self, corner: Cell, shape: Shape = (1, 1)) -> QRectF:
        return self._placing().mapRect(QRectF(corner[1], corner[0], shape[1], shape[0]))

    def cell_at(self, point: QPointF) -> Cell:
        """It may lie outside the grid."""
        # A pixel shows the cell under its middle, and the earlier cell if that is a boundary.
        place = self._place_of(point + QPointF(0.499, 0.499) * self.pixel)
        return math.floor(place.y()), math.floor(place.x())

    def nearest(self, cell: Cell) -> Cell:
        return min(max(cell[0], 0), self.shape[0] - 1), min(max(cell[1], 0), self.shape[1] - 1)

    def holds(self, cell: Cell) -> bool:
        return self.nearest(cell) == cell

    def zoom(self, factor: float, about: QPointF) -> None:
        place = self._place_of(about)
        largest = min(self.room.width(), self.room.height()) / _FEWEST_CELLS_ACROSS
        self._zoom = min(self._zoom * factor, largest / self._fitted_size())
        # Zooming in and out by the same steps need not multiply to exactly one.
        if self._zoom < 1.001:
            self.fit()
        else:
            self._middle = self._held(place - (about - self.room.center()) / self.cell_size)

    def pan(self, by: QPointF) -> None:
        self._middle = self._held(self._held(self._middle) - by / self.cell_size)

    def reveal(self, cell: Cell) -> None:
        area, room = self.area(cell), self.room
        across = max(room.left() - area.left(), 0) + min(room.right() - area.right(), 0)
        down = max(room.top() - area.top(), 0) + min(room.bottom() - area.bottom(), 0)
        self.pan(QPointF(across, down))

    def _place_of(self, point: QPointF) -> QPointF:
        return self._placing().inverted()[0].map(point)

    def _placing(self) -> QTransform:
        """From columns and rows to the widget."""
        picture, (rows, columns) = self.picture, self.shape
        across, down = picture.width() / columns, picture.height() / rows
        return QTransform(across, 0, 0, down, picture.left(), picture.top())

    def _fitted_size(self) -> float:
        room = self.room
        return min(max(room.width(), 1) / self.shape[1], max(room.height(), 1) / self.shape[0])

    def _held(self, middle: QPointF) -> QPointF:
        """Keep the picture over the whole room, or centred where it is the smaller."""
        half = self.room.size() / (2 * self.cell_size)

        def hold(place: float, reach: float, cells: int) -> float:
            reach = min(reach, cells / 2)
            return min(max(place, reach), cells - reach)

        rows, columns = self.shape
        return QPointF(
            hold(middle.x(), half.width(), columns), hold(middle.y(), half.height(), rows)
        )
