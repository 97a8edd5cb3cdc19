"""Labels and tooltips, in which users' text stays text."""

from html import escape
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QLabel,
    QSizePolicy,
    QWidget,
)

WidgetT = TypeVar("WidgetT", bound=QWidget)


def tooltip_text(text: str) -> str:
    """Qt guesses whether a tooltip is HTML; escaping inside a tag settles it, and makes it wrap."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal_text(text: str) -> str:
    """For a button or a menu, where & would mark the next letter as a key."""
    return text.replace("&", "&&")


def describe(widget: WidgetT, name: str, tip: str) -> WidgetT:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip_text(tip))
    return widget


def set_role(widget: WidgetT, role: str) -> WidgetT:
    """Choose one of the looks in resources/styles/window.qss."""
    if widget.property("role") != role:
        widget.setProperty("role", role)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)
            widget.update()
    return widget


class Paragraph(QLabel):
    """Wrapped text that asks for its own height.

    One height-for-width widget makes every layout above it disregard its items' minimum heights.
    """

    least_lines = 1

    def hasHeightForWidth(self) -> bool:
        return False

    def sizeHint(self) -> QSize:
        least = self.least_lines * self.fontMetrics().lineSpacing()
        return QSize(super().sizeHint().width(), max(self.heightForWidth(self.width()), least))

    def minimumSizeHint(self) -> QSize:
        # Capped, or a width that is small for a moment would push the window taller for good.
        height = min(self.sizeHint().height(), 3 * (self.fontMetrics().lineSpacing() + 1))
        return QSize(super().minimumSizeHint().width(), height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    made = Paragraph(text) if wrap else QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wrap)
    return set_role(made, role)


class ShortLabel(QLabel):
    """One line that takes what room there is, and ends in an ellipsis when it needs more."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        set_role(self, role)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            self.setToolTip(tooltip_text(self.text()))
        return super().event(event)
