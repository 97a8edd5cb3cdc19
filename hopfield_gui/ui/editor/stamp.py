"""A typed character, fitted to a grid."""

import numpy as np

from hopfield_gui.document.drawing import Shape
from hopfield_gui.memory.arrays import Floats


def character_coverage(character: str, shape: Shape) -> Floats:
    """The share of each cell that the character covers."""
    from PIL import Image, ImageDraw, ImageFont

    image = Image.new("L", (400, 400))
    ImageDraw.Draw(image).text(
        (80, 60), character, 255, ImageFont.load_default(200), stroke_width=6
    )
    glyph = image.crop(image.getbbox()).resize(shape[::-1], Image.Resampling.BOX)
    return np.asarray(glyph) / 255
