"""A frame, drawn around the control or view that a step is about."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QRegion
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from hopfield_gui.ui.theme import current_theme, theme_changed

_MOVES = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)
_LINE = 3
_SERIES = 3
"""A colour that no control has."""


class Highlight(QWidget):
    """It takes no clicks, and follows its target through any change of layout."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.target: QWidget | None = None
        self._watched: list[QWidget] = []
        theme_changed().connect(self._follow)
        self.hide()

    def point_at(self, target: QWidget | None) -> None:
        for widget in filter(isValid, self._watched):
            widget.removeEventFilter(self)
        self.target, self._watched = target, []
        while target is not None and not target.isWindow():
            self._watched.append(target)
            target.installEventFilter(self)
            target = target.parentWidget()
        self._follow()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self._follow()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, line = QColor(current_theme().series[_SERIES]), _line_width()
        frame = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, line))
            painter.drawRoundedRect(frame.adjusted(line / 2, line / 2, -line / 2, -line / 2), 6, 6)

    def _follow(self) -> None:
        target, parent = self.target, self.parentWidget()
        if not (parent and target and isValid(target) and target.isVisible()):
            self.hide()
            return
        reach = _line_width() + 1
        inside = QRect(target.mapTo(parent, QPoint()), target.size())
        self.setGeometry(inside.adjusted(-reach, -reach, reach, reach))
        # Without the hole, each frame of a run would repaint this too.
        hole = inside.translated(-self.pos()).adjusted(3, 3, -3, -3)
        self.setMask(QRegion(self.rect()) - QRegion(hole))
        self.show()
        self.raise_()
        self.update()


def _line_width() -> int:
    return round(_LINE * current_theme().mark_scale)
