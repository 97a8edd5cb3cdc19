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
        self.settings_card = card(column(settings))
        self._starters = draw, examples
        self.setLayout(column(draw, examples, listed, self.settings_card, grow=listed))

    def set_staged(self, staged: bool) -> None:
        """On a projector there is room for the settings or the ways to begin, and not for both."""
        for starter in self._starters:
            starter.setVisible(not staged or self.settings_card.isHidden())

    def show_stored(self, count: int) -> None:
        self._stored.setText(f"{count:,} stored (P)")

    def fit_to(self, workspace: QWidget) -> None:
        share = workspace.width() // _SHARE_OF_WIDTH
        self.setFixedWidth(max(self.minimumSizeHint().width(), share))
