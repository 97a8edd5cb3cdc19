import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from hopfield_gui.ui.app import settle
from hopfield_gui.ui.theme import LIGHT, apply_theme, current_theme
from hopfield_gui.ui.window import Window


@pytest.fixture(autouse=True, scope="session")
def private_settings(tmp_path_factory):
    """Qt's file dialogs keep a history of their own, which must not be the user's."""
    for form in (QSettings.Format.NativeFormat, QSettings.Format.IniFormat):
        QSettings.setPath(form, QSettings.Scope.UserScope, str(tmp_path_factory.mktemp("settings")))


@pytest.fixture(autouse=True)
def tidy_application(qapp):
    """Every test starts in the light theme, and fails if it leaves a widget behind."""
    if not qapp.styleSheet():
        qapp.setStyle("Fusion")
    if not qapp.styleSheet() or current_theme() != LIGHT:
        apply_theme(qapp, LIGHT)
    before = set(QApplication.topLevelWidgets())
    # As in the program: a collection that began in a worker would destroy Qt objects there.
    gc.disable()
    yield
    gc.enable()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if set(QApplication.topLevelWidgets()) - before:
        gc.collect()
    assert not set(QApplication.topLevelWidgets()) - before


@pytest.fixture
def window(qtbot, tidy_application):
    """The whole program at 1280×720, on its opening example."""
    made = Window()
    made.resize(1280, 720)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    settle(made)
    yield made
    # Its large type is the whole application's, and would pass to the next test.
    made.presenter.leave()
    made.runner.close()
    made.hide()
    made.deleteLater()
