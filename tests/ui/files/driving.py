"""What a user does with menus, questions, choosers and the mouse."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMessageBox

from hopfield_gui.document.examples import recall_examples
from hopfield_gui.ui.app import settle
from hopfield_gui.ui.files.import_dialog import ImportDialog

SAMPLES = Path(__file__).parents[2] / "data" / "samples"


def rest(window):
    QApplication.processEvents()
    settle(window)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def pick(window, *titles):
    """Go down through the menus, and trigger the entry that starts with the last title."""
    menu = window.menus.menu(titles[0])
    for title in titles[1:]:
        menu.aboutToShow.emit()
        entry = next(a for a in menu.actions() if a.text().replace("&", "").startswith(title))
        menu = entry.menu() if title != titles[-1] else None
    entry.trigger()
    rest(window)


def showing(window, kind=QDialog):
    return next((dialog for dialog in window.findChildren(kind) if dialog.isVisible()), None)


def answer(window, text):
    box = showing(window, QMessageBox)
    question = box.text()
    next(button for button in box.buttons() if button.text() == text).click()
    rest(window)
    return question


def name_file(window, path, kind=None):
    dialog = showing(window, QFileDialog)
    if kind:
        dialog.selectNameFilter(next(name for name in dialog.nameFilters() if kind in name))
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    rest(window)


def drop(window, *paths, onto=None):
    """Through the window system's entrance, so that Qt itself finds the widget that takes it."""
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    onto = onto or window
    at = onto.mapTo(window, onto.rect().center()).toPointF()
    how = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    rest_of_it = how, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    for event in (QDragEnterEvent(at, *rest_of_it), QDropEvent(at, *rest_of_it)):
        QApplication.sendEvent(window.windowHandle(), event)
    rest(window)
    return showing(window, ImportDialog)


def confirm(window):
    showing(window, ImportDialog).import_button.click()
    rest(window)


def choose(window, choice, key):
    choice.show_choice(key)
    choice.activated.emit(choice.currentIndex())
    rest(window)


def add_pattern(window):
    window.current.gallery.add_random(1)


def open_example(window, key):
    example = recall_examples()[key]
    window.current.open_document(example.load(), example.title)
    rest(window)


def names(window):
    return window.current.document.names


def notice(window):
    return window.notices.notice.text
