"""Draws a figure to a file with no window, for the command line."""

import shiboken6
from PySide6.QtWidgets import QApplication

from hopfield_gui.experiments.results import Results
from hopfield_gui.files.disk import AnyPath
from hopfield_gui.ui.experiments.figure import ResultsFigure
from hopfield_gui.ui.theme import LIGHT, apply_theme
from hopfield_gui.ui.views.export import export_picture


def save_figure(results: Results, measure: str, path: AnyPath) -> None:
    if QApplication.instance() is None:
        # Whatever display there is, or is not, the picture is the same.
        app = QApplication(["hopfield-gui", "-platform", "offscreen"])
        app.setStyle("Fusion")
        apply_theme(app, LIGHT)
    figure = ResultsFigure()
    try:
        figure.show_results(results, measure)
        export_picture(figure, path)
    finally:
        shiboken6.delete(figure)
