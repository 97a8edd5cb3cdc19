"""The column at a workspace's left: ways to begin, the gallery, and the settings."""

from PySide6.QtWidgets import QWidget

from hopfield_gui.ui.controls import ShortLabel, card, column, label, row

_SHARE_OF_WIDTH = 7


class Sidebar(QWidget):
    def __init__(
        self, title: str, draw: QWidget, examples: QWidget, gallery: QWidget, settings: QWidget
    ) -> None:
        super().__init__()
        heading = ShortLabel(title, "heading")
        self._stored = label(role="muted")
        listed = card(column(row(heading, self._stored, grow=heading), gallery, grow=gallery))
        self.setLayout(column(draw, examples, listed, card(column(settings)), grow=listed))

    def show_stored(self, count: int) -> None:
        self._stored.setText(f"{count:,} stored (P)")

    def fit_to(self, workspace: QWidget) -> None:
        share = workspace.width() // _SHARE_OF_WIDTH
        self.setFixedWidth(max(self.minimumSizeHint().width(), share))
