"""Small framed pictures, for lists."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPixmap

from hopfield_gui.memory.arrays import Colours
from hopfield_gui.ui.theme import current_theme

_SHARPNESS = 3
"""They are drawn this much larger, for dense screens."""


def thumbnail(pictures: Sequence[Colours], size: int) -> QIcon:
    """Pictures of red, green and blue side by side, each fitted to a square of `size`."""
    side, edge = size * _SHARPNESS, _SHARPNESS
    pixmap = QPixmap(side * len(pictures), side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        for place, rgb in enumerate(map(np.ascontiguousarray, pictures)):
            rows, columns, _ = rgb.shape
            image = QImage(rgb.data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
            room = side - 2 * edge
            fitted = image.size().scaled(room, room, Qt.AspectRatioMode.KeepAspectRatio)
            box = QRect(QPoint(), fitted.expandedTo(QSize(edge, edge)))
            box.moveCenter(QRect(place * side, 0, side, side).center())
            painter.fillRect(box.adjusted(-edge, -edge, edge, edge), QColor(current_theme().line))
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, rows > side)
            painter.drawImage(box, image)
    icon = QIcon(pixmap)
    # Otherwise Qt tints the selected one, and its states change colour.
    icon.addPixmap(pixmap, QIcon.Mode.Selected)
    return icon
