import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox, QWidget

from hopfield_gui.ui.questions import confirm


@pytest.mark.parametrize("reply", ["Discard", "Cancel", Qt.Key.Key_Return, Qt.Key.Key_Escape])
def test_only_the_verb_confirms(qtbot, reply):
    parent = QWidget()
    qtbot.addWidget(parent)
    formats = []

    def answer():
        box = parent.findChild(QMessageBox)
        formats.append(box.textFormat())
        if isinstance(reply, str):
            next(button for button in box.buttons() if button.text() == reply).click()
        else:
            QTest.keyClick(box, reply)

    QTimer.singleShot(0, parent, answer)
    assert confirm(parent, "Discard <b>this</b>?", "Discard") == (reply == "Discard")
    assert formats == [Qt.TextFormat.PlainText]
