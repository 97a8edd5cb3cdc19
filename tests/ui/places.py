"""Where things are drawn, for aiming the mouse."""

from PySide6.QtCore import QPointF

from hopfield_gui.ui.wheel.ink import point


def cell_centre(view, row, column):
    viewport = view._viewport
    inset = QPointF(viewport.pixel, viewport.pixel) / 2
    return (viewport.area((row, column)).center() - inset).toPoint()


def neuron_place(wheel, neuron):
    return point(wheel._dial().pixel(complex(wheel._scene.places[neuron]))).toPoint()


def share_place(plot, setup, step):
    value = QPointF(plot.panel.x[step], 100 * plot.panel.curves[setup].share[step])
    return plot.view.mapFromScene(plot.item.vb.mapViewToScene(value))
