"""A square matrix as a picture, with labelled axes and a key to its colours."""

from collections.abc import Callable, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHelpEvent, QImage, QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QToolTip

from hopfield_gui.memory.arrays import Colours
from hopfield_gui.ui.controls import column, label, row, tooltip_text
from hopfield_gui.ui.views.plots import Plot


class MatrixPlot(Plot):
    def __init__(self, title: str, tip: str, axis: str) -> None:
        super().__init__(title, tip, axis, axis)
        # With its key and note beneath, it must still fit under a race on a small screen.
        self.set_least_lines(6)
        self._image = pg.ImageItem(axisOrder="row-major", levels=(0, 255))
        self.item.addItem(self._image)
        self.item.invertY()
        self._side = 0
        self._names: Sequence[str] = ()
        self.item.vb.sigResized.connect(self._place_ticks)
        self._describe: Callable[[int, int], str] = lambda *_: ""
        self.view.viewport().installEventFilter(self)
        self.low, self.high = label(role="muted"), label(role="muted")
        strip = self._strip = QLabel(scaledContents=True)
        strip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        strip.setFixedHeight(8)
        self.note = label(role="muted", wrap=True)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        ends = row(self.low, strip, self.high, grow=strip)
        self.body.addLayout(column(ends, self.note, gap=0))

    def show_key(self, low: str, colours: Colours, high: str) -> None:
        """A strip of colours between the texts for its ends."""
        image = QImage(colours.data, len(colours), 1, QImage.Format.Format_RGB888)
        self._strip.setPixmap(QPixmap.fromImage(image.copy()))
        self.low.setText(low)
        self.high.setText(high)

    def show_matrix(
        self, picture: Colours, names: Sequence[str], describe: Callable[[int, int], str]
    ) -> None:
        """`describe` gives the tooltip for a row and a column."""
        self._side, self._describe = len(picture), describe
        self._image.setImage(picture, autoLevels=False)
        self.item.setRange(xRange=(0, self._side), yRange=(0, self._side), padding=0)
        # What all the names begin with, such as "pattern ", tells them nothing apart.
        stem = names[0].rpartition(" ")[0] + " "
        shared = len(stem) if all(name.startswith(stem) for name in names) else 0
        short = [name[shared:] for name in names]
        short = [name if len(name) <= 9 else f"{name[:5]}…{name[-3:]}" for name in short]
        self._names = short
        self._place_ticks()

    def _place_ticks(self) -> None:
        """As many names as there is room for."""
        if not (short := self._names):
            return
        metrics, box = self.fontMetrics(), self.item.vb
        widest = max(map(metrics.horizontalAdvance, short)) + metrics.height() // 2
        for side, room in (
            ("left", box.height() / metrics.height()),
            ("bottom", box.width() / widest),
        ):
            every = -(-self._side // max(int(room), 1))
            ticks = [(place + 0.5, short[place]) for place in range(0, self._side, every)]
            self.item.getAxis(side).setTicks([ticks])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            place = self.value_at(event.pos())
            if 0 <= place.x() < self._side and 0 <= place.y() < self._side:
                text = self._describe(int(place.y()), int(place.x()))
                QToolTip.showText(event.globalPos(), tooltip_text(text))
                return True
        return False
