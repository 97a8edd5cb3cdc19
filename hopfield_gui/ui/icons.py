"""Line icons from resources/icons, in the theme's colours."""

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from hopfield_gui.files.bundled import resource_path
from hopfield_gui.ui.theme import current_theme, theme_changed

_PIXELS = 72


@cache
def icon(name: str, colour: str) -> QIcon:
    drawing = resource_path("icons", f"{name}.svg").read_text(encoding="utf-8")
    pixmap = QPixmap(_PIXELS, _PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.replace("currentColor", colour).encode()).render(painter)
    return QIcon(pixmap)


def set_icon(target: QAbstractButton | QAction, name: str, role: str = "text") -> None:
    """Give `target` an icon that follows the theme's colour `role`."""
    tint = target.findChild(_Tint) or _Tint(target)
    tint.name, tint.role = name, role
    tint.apply()


class _Tint(QObject):
    name: str
    role: str

    def __init__(self, target: QAbstractButton | QAction) -> None:
        super().__init__(target)
        theme_changed().connect(self.apply)

    def apply(self) -> None:
        target = self.parent()
        assert isinstance(target, QAbstractButton | QAction)
        target.setIcon(icon(self.name, getattr(current_theme(), self.role)))
