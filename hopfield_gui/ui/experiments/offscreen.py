"""Draws a figure to a file with no window, for the command line."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QWidget

from hopfield_gui.experiments.results import Results
from hopfield_gui.files.disk import AnyPath
from hopfield_gui.ui.experiments.figure import ResultsFigure
from hopfield_gui.ui.theme import LIGHT, apply_theme
from hopfield_gui.ui.views.export import export_picture

_PANEL_WIDTH, _PANEL_HEIGHT, _WORDS_HEIGHT = 320, 280, 70
_LEAST_WIDTH = 520


def save_figure(results: Results, measure: str, path: AnyPath) -> None:
    if QApplication.instance() is None:
        # Whatever display there is, or is not, the picture is the same.
        app = QApplication(["hopfield-gui", "-platform", "offscreen"])
        app.setStyle("Fusion")
        apply_theme(app, LIGHT)
    # Inside a page, so that the figure is no window with size hints for the platform.
    page = QWidget()
    page.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure = ResultsFigure()
    figure.setParent(page)
    try:
        figure.show_results(results, measure)
        width = max(figure.columns * _PANEL_WIDTH, _LEAST_WIDTH)
        height = max(_PANEL_HEIGHT, round(0.6 * width / figure.columns))
        figure.resize(width, figure.rows * height + _WORDS_HEIGHT)
        page.resize(figure.size())
        page.show()
        # An axis learns how wide its numbers are by painting them.
        figure.grab()
        QApplication.processEvents()
        export_picture(figure, path)
    finally:
        page.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
