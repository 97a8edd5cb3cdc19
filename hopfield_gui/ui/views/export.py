"""Any widget as a picture file: PNG at high resolution, or SVG or PDF as vectors."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from typing import Any, Protocol, runtime_checkable

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter, QPen, QRegion
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsView, QWidget

from hopfield_gui.files.disk import AnyPath, atomic_write
from hopfield_gui.files.writing import form_of
from hopfield_gui.ui.theme import current_theme

_PNG_SCALE = 3
_POINTS_AN_INCH = 72
_INCHES_A_METRE = 39.37


@runtime_checkable
class Printable(Protocol):
    """A widget that is exported as a copy made for paper, and not as it looks now."""

    def on_paper(self) -> AbstractContextManager[QWidget]: ...


def export_picture(widget: QWidget, path: AnyPath) -> None:
    """Write the widget in the form that the suffix names."""
    write = _WRITERS[form_of(path, tuple(_WRITERS))]
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    with _posed(widget) as posed:
        write(posed, buffer)
    with atomic_write(path) as file:
        file.write(buffer.data().data())


def picture_of(widget: QWidget) -> QImage:
    """The PNG's pixels, for the clipboard too."""
    with _posed(widget) as posed:
        return _pixels(posed)


def _posed(widget: QWidget) -> AbstractContextManager[QWidget]:
    return widget.on_paper() if isinstance(widget, Printable) else nullcontext(widget)


def _pixels(widget: QWidget) -> QImage:
    image = QImage(widget.size() * _PNG_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_PNG_SCALE)
    _paint(widget, image)
    # Only now: the text would have grown with the resolution.
    image.setDevicePixelRatio(1)
    dots = round(widget.logicalDpiX() * _PNG_SCALE * _INCHES_A_METRE)
    image.setDotsPerMeterX(dots)
    image.setDotsPerMeterY(dots)
    return image


def _write_png(widget: QWidget, buffer: QBuffer) -> None:
    _pixels(widget).save(buffer, "PNG")  # type: ignore[call-overload]


def _write_svg(widget: QWidget, buffer: QBuffer) -> None:
    # Not version 1.1: Qt writes its clipping paths without the offsets of child widgets.
    drawing = QSvgGenerator()
    drawing.setOutputDevice(buffer)
    drawing.setResolution(widget.logicalDpiX())
    drawing.setSize(widget.size())
    drawing.setViewBox(widget.rect())
    drawing.setTitle(widget.accessibleName())
    drawing.setDescription("Made with hopfield-gui")
    _paint(widget, drawing)


def _write_pdf(widget: QWidget, buffer: QBuffer) -> None:
    page = QPdfWriter(buffer)
    page.setResolution(widget.logicalDpiX())
    size = widget.size().toSizeF() * (_POINTS_AN_INCH / widget.logicalDpiX())
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    page.setPageSize(QPageSize(size, QPageSize.Unit.Point, "", exactly))
    page.setPageMargins(QMarginsF())
    page.setTitle(widget.accessibleName())
    page.setCreator("hopfield-gui")
    _paint(widget, page)


def _paint(widget: QWidget, device: QPaintDevice) -> None:
    """The device must have the widget's logical resolution, or a plot's axes and data part."""
    with ExitStack() as stack:
        for view in (widget, *widget.findChildren(QGraphicsView)):
            if isinstance(view, QGraphicsView):
                _prepare_plot(view, device.devicePixelRatio(), stack)
        painter = stack.enter_context(QPainter(device))
        painter.fillRect(widget.rect().adjusted(0, 0, 1, 1), current_theme().panel)
        widget.render(painter, QPoint(), QRegion(), QWidget.RenderFlag.DrawChildren)


def _prepare_plot(view: QGraphicsView, scale: float, afterwards: ExitStack) -> None:
    """For a screen pyqtgraph keeps the ground and the symbols as bitmaps, and counts the width
    of a line in the device's own pixels."""
    afterwards.callback(view.setCacheMode, view.cacheMode())
    view.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
    items: list[Any] = list(view.scene().items())
    for item in items:
        if hasattr(item, "setExportMode"):
            item.setExportMode(True, {"antialias": True})
            afterwards.callback(item.setExportMode, False)
        if scale != 1 and isinstance(item, pg.AxisItem):
            pen, wider = QPen(item.pen()), QPen(item.pen())
            wider.setWidthF(max(pen.widthF(), 1) * scale)
            _set_pen(item, wider)
            afterwards.callback(_set_pen, item, pen)


def _set_pen(item: Any, pen: QPen) -> None:
    item.setPen(pen)
    # Its label has just taken the pen's colour.
    item.setTextPen(item.textPen())


_WRITERS: Mapping[str, Callable[[QWidget, QBuffer], None]] = {
    ".png": _write_png,
    ".svg": _write_svg,
    ".pdf": _write_pdf,
}
