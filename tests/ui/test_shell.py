import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QPushButton,
    QScrollBar,
    QWidget,
)

from hopfield_gui.files.bundled import manual_path
from hopfield_gui.ui import theme
from hopfield_gui.ui.app import settle
from hopfield_gui.ui.notices import Notice
from hopfield_gui.ui.window import WORKSPACES, Window
from tests.ui.driving import click, press


def trigger(window, text):
    next(item for action, item in window.menus.items.items() if action.text == text).trigger()


def test_presenting_has_large_type_thick_marks_and_only_the_chosen_panels(window):
    recall, usual = window.current, window.current.verdict.sentence.fontInfo().pixelSize()
    press(window, "F11")
    settle(window)
    assert window.isFullScreen() and not window.menuBar().isVisible()
    assert recall.verdict.sentence.fontInfo().pixelSize() > usual
    assert theme.current_theme().mark_scale > 1
    assert recall.state.isVisible() and not recall.sidebar.isVisible()
    window.presenter.choose("Plots", False)
    assert not recall.plots.energy.isVisible()
    window.presenter.choose("Settings", True)
    settle(window)
    assert recall.settings.levels.isVisible()
    assert window.centralWidget().minimumSizeHint().width() <= window.screen().size().width()
    window.setFocus()
    press(window, "Esc")
    settle(window)
    assert not window.isFullScreen() and theme.current_theme() == theme.LIGHT
    assert recall.verdict.sentence.fontInfo().pixelSize() == usual
    assert all(panel.isVisible() for panel in recall.stage_panels().values())


def test_a_clicker_steps_through_the_run(window):
    for key in ("PgDown", "PgDown", "PgUp"):
        press(window, key)
        settle(window)
    assert window.current.session.sight.frames[0].iteration == 1


def test_the_theme_follows_the_system_until_one_is_chosen(window, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(theme, "system_theme", lambda: theme.DARK)
    hints.colorSchemeChanged.emit(hints.colorScheme())
    assert window.palette().window().color().name() == theme.DARK.window
    trigger(window, "Theme: light")
    hints.colorSchemeChanged.emit(hints.colorScheme())
    assert window.palette().window().color().name() == theme.LIGHT.window


def test_the_theme_and_layout_are_remembered_and_can_be_reset(window):
    trigger(window, "Theme: dark")
    click(window.current.panels.toggles["Overlap"])
    assert window.close()
    again = Window(window.profile)
    again.appearance.restore_layout()
    assert again.appearance.choice == "dark"
    assert again.current.panels.toggles["Overlap"].isChecked()
    trigger(again, "Reset the layout")
    assert not again.current.panels.toggles["Overlap"].isChecked()
    again.runner.close()
    again.deleteLater()


def test_enter_presses_the_button_that_has_the_focus(qtbot, window):
    window.current.draw_button.setFocus()
    press(window, "Return")
    qtbot.waitUntil(lambda: window.current.cue.title.text() == "Edit memory: pattern 1")


@pytest.mark.parametrize("name", WORKSPACES)
def test_every_control_has_an_accessible_name_and_the_workspace_fits(window, name):
    window.go_to(name)
    settle(window)
    kinds = QAbstractButton | QAbstractSlider | QAbstractSpinBox | QComboBox
    controls = [
        widget
        for widget in window.centralWidget().findChildren(QWidget)
        if isinstance(widget, kinds) and not isinstance(widget, QScrollBar) and widget.isVisible()
    ]
    assert len(controls) > 15
    assert [control for control in controls if not control.accessibleName()] == []
    assert (window.width(), window.height()) == (1280, 720)


def test_no_key_does_two_things(window):
    for name in WORKSPACES:
        window.go_to(name)
        keys = [key for action in window.menus.items if action.enabled() for key in action.keys]
        assert len(keys) == len(set(keys))


def test_help_opens_offline_and_its_links_lead_on(window):
    press(window, "F1")
    pages = window.help.pages
    pages.anchorClicked.emit(QUrl("models.md"))
    assert "projection" in pages.toPlainText()
    trigger(window, "Keys")
    assert "Ctrl+Shift+Z" in pages.toPlainText()
    trigger(window, "About hopfield-gui")
    assert "Kobayashi" in pages.toPlainText()


def test_the_manual_spaces_its_headings_and_smooths_its_pictures(window):
    press(window, "F1")
    pages = window.help.pages
    pages.anchorClicked.emit(QUrl("experiments.md"))
    document = pages.document()
    looks = [document.findBlockByNumber(at).blockFormat() for at in range(1, document.blockCount())]
    assert min(look.topMargin() for look in looks if look.headingLevel()) > 10
    for path in (manual_path() / "images").glob("*.png"):
        picture = pages.loadResource(document.ResourceType.ImageResource.value, path.name)
        assert picture.devicePixelRatio() == 1 and 0 < picture.width() < pages.viewport().width()


@pytest.mark.parametrize("name", WORKSPACES)
def test_no_button_stays_lit_after_its_menu(window, name):
    openers = [b for b in window.go_to(name).findChildren(QPushButton) if b.menu()]
    for opener in (*openers, window.presenter.panels_button):
        opener.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
        opener.menu().popup(QPoint(600, 400))
        opener.menu().close()
        assert not opener.underMouse() and opener.focusPolicy() == Qt.FocusPolicy.TabFocus
    assert openers


def test_the_windows_keys_work_from_a_number_box(window):
    recall = window.current
    recall.settings.seed.setFocus()
    press(window, "Ctrl+A")
    assert recall.settings.seed.lineEdit().selectedText() == "1"
    press(window, "Ctrl+D")
    assert len(recall.document.names) == 8
    press(window, "Ctrl+E")
    assert recall.editing


def test_a_button_beside_a_paragraph_does_not_cut_it_off(window):
    verdict = window.current.verdict
    verdict.remedy_button.show()
    verdict.detail.setText("\n".join("abcdef"))
    settle(window)
    assert verdict.detail.height() >= 6 * verdict.detail.fontMetrics().height()


def test_folded_settings_can_be_reached_with_tab(window):
    settings = window.current.settings
    menu = settings.more.menu()
    menu.popup(window.pos())
    assert menu.focusWidget() is settings.setup.update
    press(menu, "Tab")
    assert menu.focusWidget() is settings.temperature
    menu.close()


def test_a_background_warning_does_not_hide_a_failure(window):
    window.report_error(OSError("the project was not saved"))
    window.notices.post(Notice("recovery", "Save often.", True, in_background=True))
    assert window.notices.text.text() == "The project was not saved"
