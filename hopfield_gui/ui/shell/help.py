"""The manual, the sheet of keys and the About box, all offline."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from hopfield_gui.files.bundled import manual_path
from hopfield_gui.ui.actions import MENUS, Action
from hopfield_gui.ui.controls import GAP, STRETCH, button, column, describe, row

_SIZE = QSize(900, 640)


class _Pages(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture = QImage(str(manual_path() / "images" / QUrl(name).fileName()))
        room = self.width() - 9 * GAP
        if picture.width() > room:
            # Left to the page, it would shrink by dropping pixels, and its lettering break up.
            ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
            picture = picture.scaledToWidth(round(room * ratio), smooth)
            picture.setDevicePixelRatio(ratio)
        return picture

    def space_headings(self) -> None:
        """Qt's Markdown sets a heading hard against whatever comes before it."""
        block = self.document().begin().next()
        while block.isValid():
            if (look := block.blockFormat()).headingLevel():
                look.setTopMargin(3 * GAP)
                look.setBottomMargin(GAP)
                QTextCursor(block).setBlockFormat(look)
            block = block.next()


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Help – hopfield-gui")
        self.pages = describe(_Pages(openLinks=False), "Manual", "")
        self.pages.document().setDocumentMargin(3 * GAP)
        self.pages.sourceChanged.connect(self.pages.space_headings)
        self.pages.anchorClicked.connect(self._follow)
        back = button("Back", "The page before.", self.pages.backward)
        back.setEnabled(False)
        self.pages.backwardAvailable.connect(back.setEnabled)
        contents = button("Contents", "The list of pages.", lambda: self.show_page("README.md"))
        close = button("Close", "Back to the program (Esc).", self.close)
        layout = column(row(back, contents, STRETCH, close), self.pages, grow=self.pages)
        layout.setContentsMargins(*[GAP] * 4)
        self.setLayout(layout)
        self.resize(_SIZE.boundedTo(self.screen().availableSize()))

    def show_page(self, page: str) -> None:
        # First, so that its pictures are fitted to the width that it will have.
        self._come_forward()
        address = QUrl.fromLocalFile(manual_path() / page)
        if address == self.pages.source():
            self.pages.reload()
        self.pages.setSource(address)

    def show_keys(self, actions: Iterable[Action]) -> None:
        """The menus' keys come from the actions themselves, so this sheet cannot go stale."""
        native = QKeySequence.SequenceFormat.NativeText
        lines = [
            f"| {action.menu} | {action.text.replace('&', '')} | "
            f"{' or '.join(f'`{QKeySequence(key).toString(native)}`' for key in action.keys)} |"
            for action in sorted(actions, key=lambda action: MENUS.index(f"&{action.menu}"))
            if action.keys
        ]
        menus = "\n".join(["## In the menus\n\n| Menu | Action | Keys |\n|---|---|---|", *lines])
        self._show_with("keys.md", after=menus)

    def show_about(self) -> None:
        libraries = ", ".join(
            f"{name} {version(name)}"
            for name in ("PySide6-Essentials", "pyqtgraph", "numpy", "pillow")
        )
        self._show_with(
            "credits.md",
            before=f"# hopfield-gui {version('hopfield-gui')}\n\nDraw patterns, store them in an "
            f"associative memory, damage them and watch them come back. Running on {libraries}.",
        )

    def _show_with(self, page: str, before: str = "", after: str = "") -> None:
        self.show_page(page)
        text = (manual_path() / page).read_text(encoding="utf-8")
        self.pages.setMarkdown(f"{before}\n\n{text}\n\n{after}")
        self.pages.space_headings()

    def _follow(self, link: QUrl) -> None:
        target = self.pages.source().resolved(link)
        if not target.isLocalFile():
            QDesktopServices.openUrl(target)
        elif (manual_path() / target.fileName()).is_file():
            self.pages.setSource(target)

    def _come_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.pages.setFocus(Qt.FocusReason.OtherFocusReason)
