"""The project's notes, in a strip under the tabs."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from hopfield_gui.document.project import Project
from hopfield_gui.ui.controls import GAP, STRETCH, column, describe, icon_button, row, set_role

_FEWEST_LINES, _MOST_LINES = 2, 5


class NotesPanel(QFrame):
    def __init__(self, project: Project, close: Callable[[], object]) -> None:
        super().__init__()
        set_role(self, "card")
        self._project, self._close = project, close
        self.editor = describe(QPlainTextEdit(tabChangesFocus=True), "Notes", "")
        self.editor.setPlaceholderText(
            "Notes are saved with the project, and shown here to whoever opens it."
        )
        self.editor.setFrameShape(QFrame.Shape.NoFrame)
        # A file dropped here is meant for the window, not for its name to be typed.
        self.editor.setAcceptDrops(False)
        hide = icon_button("close", "Hide the notes", "they stay in the project.", close)
        layout = row(self.editor, column(hide, STRETCH), grow=self.editor)
        layout.setContentsMargins(GAP, 2, 2, 2)
        self.setLayout(layout)
        self._show_notes()
        self._fit()
        self.editor.textChanged.connect(lambda: project.write_notes(self.editor.toPlainText()))
        self.editor.document().documentLayout().documentSizeChanged.connect(self._fit)
        project.listen(self._show_notes)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)

    def _show_notes(self) -> None:
        if self.editor.toPlainText() != self._project.notes:
            with QSignalBlocker(self.editor):
                self.editor.setPlainText(self._project.notes)

    def _fit(self) -> None:
        lines = min(max(self.editor.document().lineCount(), _FEWEST_LINES), _MOST_LINES)
        self.setFixedHeight(lines * self.editor.fontMetrics().lineSpacing() + 3 * GAP)
