import io
import re
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from hopfield_gui.ui.theme import LIGHT
from hopfield_gui.ui.views.export import export_picture
from hopfield_gui.ui.views.legend import Key, Legend
from hopfield_gui.ui.views.plots import Curve, CurvePlot


@pytest.fixture
def plot(qtbot):
    made = CurvePlot("<b>x & y", "", "Iteration", "Energy")
    qtbot.addWidget(made)
    made.show_curves([Curve(Key(""), np.array([0, 5, 1, 9.0]))])
    made.show_cursor(1, 3)
    made.resize(400, 240)
    with qtbot.waitExposed(made):
        made.show()
    made.grab()
    qtbot.wait(1)
    return made


def curve_ink(picture, size):
    """Where the curve's colour is, at the widget's size."""
    if isinstance(picture, QImage):
        picture = Image.fromqimage(picture)
    pixels = np.asarray(picture.convert("RGB").resize(size.toTuple(), Image.Resampling.BOX), int)
    return np.abs(pixels - QColor(LIGHT.series[0]).getRgb()[:3]).max(axis=2) < 100


def assert_like_the_screen(picture, plot):
    seen, exported = (curve_ink(p, plot.size()) for p in (plot.grab().toImage(), picture))
    assert seen.sum() > 500 and (seen & exported).sum() > 0.8 * (seen | exported).sum()


def test_a_png_is_the_screen_at_three_times_the_resolution(plot, tmp_path):
    before = plot.grab().toImage()
    export_picture(plot, tmp_path / "plot.PNG")
    picture = Image.open(io.BytesIO((tmp_path / "plot.PNG").read_bytes()))
    assert picture.size == (1200, 720)
    assert_like_the_screen(picture, plot)
    assert plot.grab().toImage() == before


def test_an_svg_is_shapes_and_plain_text(plot, tmp_path):
    export_picture(plot, tmp_path / "plot.svg")
    elements = list(ElementTree.parse(tmp_path / "plot.svg").iter())
    assert not [element for element in elements if element.tag.endswith("image")]
    # Viewers other than Qt's draw Qt's clipping paths in the wrong place.
    assert not [element for element in elements if element.tag.endswith("clipPath")]
    assert {"<b>x & y", "0", "3"} <= {element.text for element in elements}
    drawn = QImage(plot.size(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(tmp_path / "plot.svg")).render(painter)
    assert_like_the_screen(drawn, plot)


def test_a_pdf_is_one_page_of_shapes_in_the_widgets_size(plot, tmp_path):
    export_picture(plot, tmp_path / "plot.pdf")
    data = (tmp_path / "plot.pdf").read_bytes()
    (box,) = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", data)
    points = 72 / plot.logicalDpiX()
    assert list(map(float, box)) == pytest.approx([400 * points, 240 * points], abs=1)
    assert b"/Subtype /Image" not in data and b"/Font" in data


def test_a_name_that_cannot_be_used_leaves_nothing(plot, tmp_path):
    with pytest.raises(ValueError, match=r"\.png or \.svg or \.pdf"):
        export_picture(plot, tmp_path / "plot.jpg")
    with pytest.raises(OSError, match="cannot be written"):
        export_picture(plot, tmp_path / "missing" / "plot.pdf")
    assert not list(tmp_path.iterdir())


def test_a_legends_sample_is_as_thick_as_its_curve(qtbot, tmp_path):
    legend = Legend()
    qtbot.addWidget(legend)
    legend.show_keys([Key("")])
    legend.resize(60, 20)
    export_picture(legend, tmp_path / "legend.png")
    with Image.open(tmp_path / "legend.png") as picture:
        red = np.asarray(picture.convert("RGB"))[:, 20, 0]
    assert np.count_nonzero(red < 128) == pytest.approx(3 * Key("").pen().widthF(), abs=1)
