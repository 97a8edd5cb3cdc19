"""The pieces that the list of lessons and a step's page share."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QLayout, QPushButton, QScrollArea, QSizePolicy

from hopfield_gui.ui.controls import GAP, column, describe, holder, label, row


class WrappedButton(QPushButton):
    """A button whose text wraps, with an optional second paragraph."""

    def __init__(self, text: str, tip: str, clicked: Callable[[], object], more: str = "") -> None:
        super().__init__()
        self.caption = label(text, "heading" if more else "", wrap=True)
        self.summary = label(more, "muted", wrap=True)
        self.mark = label()
        texts = column(self.caption, self.summary, gap=1)
        self._row = row(self.mark, texts, grow=texts)
        self._row.setContentsMargins(GAP + 2, GAP - 2, GAP, GAP - 2)
        self.setLayout(self._row)
        self.summary.setVisible(bool(more))
        self.mark.hide()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        describe(self, text, tip).clicked.connect(lambda: clicked())

    def show_text(self, mark: str, text: str) -> None:
        self.mark.setText(mark)
        self.mark.show()
        self.caption.setText(text)
        self.setAccessibleName(f"{mark} {text}")

    def nextCheckState(self) -> None:
        """Its owner says whether it is down."""

    def sizeHint(self) -> QSize:
        return self._row.sizeHint()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().event(event)


class Scroller(QScrollArea):
    """Text that is too long for the panel scrolls, and is never squeezed."""

    def __init__(self, name: str, contents: QLayout) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._contents = holder(contents)
        self._contents.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        self.setWidget(self._contents)
        for widget in (self._contents, self.viewport()):
            widget.setAutoFillBackground(False)
        self._at_end = False
        self.verticalScrollBar().rangeChanged.connect(self._scroll)

    def keep_at_end(self, at_end: bool) -> None:
        """Or else at the start. New text is laid out later, so this holds until it is."""
        self._at_end = at_end
        self._scroll()

    def _scroll(self) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.maximum() * self._at_end)
