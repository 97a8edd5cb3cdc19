"""A typed character, fitted to a grid. Pillow is loaded late, to keep it out of start-up."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QImage, QPainter

from hopfield_gui.memory.arrays import Floats, Shape

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_WIDENED = 1.45
"""Letters are widened to use the grid, but an I must not become a slab."""

_SMALL_LETTER = 0.55
"""The height of an x, as a share of the font's size. A dash is enlarged no more than that."""

_COARSE_GRID = 12
"""With fewer cells than this, bold strokes would close a letter's holes."""


def character_coverage(character: str, shape: Shape) -> Floats:
    """The share of each cell that the character covers."""
    from PIL import Image

    coverage = np.zeros(shape)
    margin = min(shape) // _COARSE_GRID
    rows, columns = shape[0] - 2 * margin, shape[1] - 2 * margin
    size = max(160, round(1.5 * rows))
    draw = _built_in_glyph if character.isascii() else _system_glyph
    glyph = draw(character, size, bold=margin > 0)
    if (box := glyph.getbbox()) is None:
        return coverage
    glyph = glyph.crop(box)
    scale = min(
        rows / max(glyph.height, _SMALL_LETTER * size), _MOST_WIDENED**2 * columns / glyph.width
    )
    height = max(1, round(scale * glyph.height))
    width = min(columns, max(1, round(_MOST_WIDENED * scale * glyph.width)))
    top, left = (shape[0] - height) // 2, (shape[1] - width) // 2
    fitted = np.asarray(glyph.resize((width, height), Image.Resampling.BOX)) / 255
    coverage[top : top + height, left : left + width] = fitted if margin else _sharpened(fitted)
    return coverage


def _sharpened(coverage: Floats) -> Floats:
    """Keep a stroke that straddles two cells, and a gap that does, by their contrast."""
    edged = np.pad(coverage, 1)
    around = (edged[:-2, 1:-1] + edged[2:, 1:-1] + edged[1:-1, :-2] + edged[1:-1, 2:]) / 4
    return np.clip(coverage + 0.6 * (coverage - around), 0, 1)


def _built_in_glyph(character: str, size: int, *, bold: bool) -> "Image":
    """Pillow's own font is the same on every machine, even one that has no fonts."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("L", (2 * size, 2 * size))
    font = ImageFont.load_default(size)
    thickening = size * (0.025 if bold else 0.011)
    ImageDraw.Draw(image).text((size, size), character, 255, font, "mm", stroke_width=thickening)
    return image


def _system_glyph(character: str, size: int, *, bold: bool) -> "Image":
    """Pillow's font has little beyond ASCII; Qt finds one for any script."""
    from PIL import Image

    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    image = QImage(2 * size, 2 * size, QImage.Format.Format_Grayscale8)
    image.fill(Qt.GlobalColor.black)
    with QPainter(image) as painter:
        painter.setFont(font)
        painter.setPen(Qt.GlobalColor.white)
        painter.drawText(image.rect(), Qt.AlignmentFlag.AlignCenter, character)
    pixels = bytes(image.constBits())
    return Image.frombytes("L", (2 * size, 2 * size), pixels, "raw", "L", image.bytesPerLine())
