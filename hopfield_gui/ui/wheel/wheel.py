"""The phase wheel: every neuron's input as a point among the K sectors of the unit circle."""

import numpy as np
from PySide6.QtCore import QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.memory.arrays import Colours
from hopfield_gui.memory.frames import NeuronReading
from hopfield_gui.ui.controls import describe
from hopfield_gui.ui.theme import current_theme, theme_changed
from hopfield_gui.ui.wheel.arrows import draw_sum
from hopfield_gui.ui.wheel.dial import Dial, Face
from hopfield_gui.ui.wheel.ink import pen, pixel_ratio, point, stroke_with
from hopfield_gui.ui.wheel.layers import draw_legend, draw_neurons, draw_ring
from hopfield_gui.ui.wheel.scene import WheelScene

_CLICK_RADIUS = 14
_HINTS = (
    QPainter.RenderHint.Antialiasing
    | QPainter.RenderHint.TextAntialiasing
    | QPainter.RenderHint.SmoothPixmapTransform
)
_TIP = (
    "Each point is a neuron's input, and the sector that it lies in is the state it asks for. "
    "A dot lies in its target's sector and a cross does not; larger marks and deeper colour are "
    "more neurons. Lengths above 1 are squeezed, to stay inside the rim.\n"
    "Under soft recall a point is the neuron's mean belief, and moves outward as it grows sure.\n"
    "The outer ring counts the neurons in each state, on a square-root scale.\n"
    "With two levels all inputs lie on one line, so stems count the inputs along it.\n"
    "Click a point to inspect its neuron. Left and Right step through the wrong ones, and Escape "
    "lets go."
)


class PhaseWheel(QWidget):
    neuron_clicked = Signal(int)
    """The neuron's flat index, or -1 for none."""

    def __init__(self) -> None:
        super().__init__()
        describe(self, "Phase wheel", _TIP)
        self.setMinimumSize(240, 240)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._colours = state_colours(2)
        self._greys = True
        self._scene: WheelScene | None = None
        self._reading: NeuronReading | None = None
        self._backdrop: QImage | None = None
        theme_changed().connect(self._redraw_dial)

    def set_levels(self, levels: int, colours: Colours, colour_map: str) -> None:
        greys = colour_map == "grey"
        if greys != self._greys or not np.array_equal(colours[:levels], self._colours):
            self._colours, self._greys = colours[:levels], greys
            self._redraw_dial()

    def show_scene(self, scene: WheelScene | None) -> None:
        """None shows the bare wheel, as does a scene of another K than `set_levels` gave."""
        was_relative = self._scene is not None and self._scene.relative
        self._scene = scene
        if was_relative != (scene is not None and scene.relative):
            self._backdrop = None
        counts = [f"{marks.total:,} {marks.kind}" for marks in scene.marks] if scene else []
        self.setAccessibleDescription(", ".join(counts))
        self.update()

    def show_reading(self, reading: NeuronReading | None) -> None:
        self._reading = reading
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(320, 310)

    def paintEvent(self, event: QPaintEvent) -> None:
        dial, scene = self._dial(), self._shown_scene()
        with QPainter(self) as painter:
            painter.setRenderHints(_HINTS)
            self._draw_dial(painter, dial)
            draw_ring(painter, dial, scene.state_counts if scene else np.zeros(dial.levels, int))
            if dial.has_seam:
                dial.draw_seam(painter)
            if scene is not None:
                draw_neurons(painter, dial, scene)
                draw_legend(painter, dial, scene)
                self._draw_reading(painter, dial, scene)
            if self.hasFocus() and pixel_ratio(painter) is not None:
                stroke_with(painter, pen(current_theme().accent))
                painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        dial, scene = self._dial(), self._shown_scene()
        place = dial.place(complex(event.position().x(), event.position().y()))
        within = _CLICK_RADIUS * dial.zoom / dial.unit
        self.neuron_clicked.emit(scene.nearest(place, within) if scene else -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scene = self._shown_scene()
        if event.key() == Qt.Key.Key_Escape and self._reading is not None:
            self.neuron_clicked.emit(-1)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right) and scene is not None:
            neurons = np.flatnonzero(scene.wrong if scene.wrong.any() else ~scene.wrong)
            current = self._reading.neuron if self._reading else -1
            if event.key() == Qt.Key.Key_Right:
                index = np.searchsorted(neurons, current, side="right") % neurons.size
            else:
                index = np.searchsorted(neurons, current) - 1
            self.neuron_clicked.emit(int(neurons[index]))
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._backdrop = None

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._redraw_dial()
        super().changeEvent(event)

    def _redraw_dial(self) -> None:
        self._backdrop = None
        self.update()

    def _shown_scene(self) -> WheelScene | None:
        return self._scene if self._scene and self._scene.levels == len(self._colours) else None

    def _dial(self) -> Dial:
        relative = self._scene is not None and self._scene.relative
        return Dial(self.size(), self.font(), Face(self._colours, self._greys, relative))

    def _draw_dial(self, painter: QPainter, dial: Dial) -> None:
        ratio = pixel_ratio(painter)
        if ratio is None:
            dial.draw(painter)
            return
        if self._backdrop is None or self._backdrop.devicePixelRatio() != ratio:
            size = (self.size().toSizeF() * ratio).toSize() + QSize(1, 1)
            self._backdrop = QImage(size, QImage.Format.Format_RGB32)
            self._backdrop.setDevicePixelRatio(ratio)
            self._backdrop.fill(current_theme().panel)
            with QPainter(self._backdrop) as backdrop_painter:
                backdrop_painter.setRenderHints(_HINTS)
                dial.draw(backdrop_painter)
        painter.drawImage(0, 0, self._backdrop)

    def _draw_reading(self, painter: QPainter, dial: Dial, scene: WheelScene) -> None:
        reading = self._reading
        if reading is None or reading.neuron >= scene.places.size:
            return
        theme = current_theme()
        # Under soft recall, and at K = 2, the neuron's point is at the tip of no arrow.
        own = dial.pixel(complex(scene.places[reading.neuron]))
        corner = (7 + 7j) * dial.zoom * theme.mark_scale
        ring = QRectF(point(own - corner), point(own + corner))
        for outline in (pen(theme.panel, 3.5), pen(theme.text, 1.4)):
            stroke_with(painter, outline)
            painter.drawEllipse(ring)
        joint, tip = (
            dial.pixel(scene.place_input(reading.neuron, value))
            for value in (reading.from_others, reading.total)
        )
        draw_sum(painter, dial, joint, tip, ring)
