import io
import struct
import zlib

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

from hopfield_gui.files.errors import FileError
from tests.files.letters import LETTERS, read

LIGHT = 255 - 255 * LETTERS
RAMP = np.arange(256, dtype=np.uint8).reshape(16, 16)
MODES = {
    "PNG": ["1", "L", "LA", "P", "RGB", "RGBA"],
    "JPEG": ["L", "RGB", "CMYK"],
    "GIF": ["L", "P"],
    "BMP": ["1", "P", "RGB"],
    "TIFF": ["1", "CMYK", "F", "I", "RGBA"],
    "WEBP": ["RGB"],
    "PPM": ["1", "L", "RGB"],
}


def saved(picture, form="PNG", **options):
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()


@pytest.mark.parametrize(("form", "mode"), [(f, mode) for f in MODES for mode in MODES[f]])
def test_black_is_ink_in_every_form(form, mode):
    data = saved(Image.fromarray(LIGHT[0]).convert(mode), form)
    assert_array_equal(read(data, levels=2).states, LETTERS[:1])


@pytest.mark.parametrize(
    ("light", "form"),
    [
        (RAMP, "PNG"),
        (RAMP * np.uint16(257), "PNG"),
        (RAMP * np.uint16(257), "PPM"),
        (RAMP / np.float32(255), "TIFF"),
    ],
)
def test_greys_of_any_depth(light, form):
    found = read(saved(Image.fromarray(light), form))
    assert found.levels == 256
    assert_array_equal(found.states[0], 255 - RAMP)


@pytest.mark.parametrize("colour", [0, 255])
def test_a_clear_ground_is_paper_whatever_the_pen(colour):
    pixels = np.dstack([np.full((7, 5), colour, np.uint8), 255 * LETTERS[0]])
    assert_array_equal(read(saved(Image.fromarray(pixels))).states, LETTERS[:1])


def test_a_clear_palette_entry_is_paper():
    picture = Image.fromarray(LETTERS[0])
    picture.putpalette([0, 0, 0, 0, 0, 90])
    assert_array_equal(read(saved(picture, "GIF", transparency=0)).states, LETTERS[:1])


@pytest.mark.parametrize("form", ["PNG", "TIFF", "JPEG"])
def test_exif_rotation(form):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = saved(Image.fromarray(np.rot90(LIGHT[0])), form, exif=exif)
    assert_array_equal(read(data, levels=2).states, LETTERS[:1])


@pytest.mark.parametrize("form", ["GIF", "TIFF"])
def test_each_frame_is_a_pattern(form):
    first, *others = map(Image.fromarray, LIGHT)
    assert_array_equal(
        read(saved(first, form, save_all=True, append_images=others)).states, LETTERS
    )


def test_a_large_picture_comes_down_to_the_largest_grid():
    assert read(saved(Image.new("L", (1200, 600), 99))).states.shape == (1, 256, 512)


@pytest.mark.parametrize("side", [10_001, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(saved(Image.new("L", (1, 1))))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    with pytest.raises(FileError, match="the most is 100 megapixels"):
        read(bytes(data))


@pytest.mark.parametrize("mode", ["fit", "crop"])
@pytest.mark.parametrize(
    ("paper", "pen"), [(235, 150), (115, 25), (30, 110)], ids=["pencil", "dim room", "chalk"]
)
def test_a_faint_drawing_on_grainy_paper_survives_two_levels(paper, pen, mode):
    page = np.full((160, 160), float(paper))
    page[42:46] = page[:, 103:107] = pen
    page += np.random.default_rng(0).normal(0, 4, page.shape) + np.linspace(-10, 10, 160)
    cross = np.zeros((16, 16), bool)
    cross[4] = cross[:, 10] = True
    scan = saved(Image.fromarray(page.clip(0, 255).astype(np.uint8)))
    found = read(scan, shape=(16, 16), levels=2, mode=mode)
    assert_array_equal(found.states[0], cross if pen < paper else ~cross)


def test_a_dull_photograph_is_still_cut_at_mid_grey():
    dull = RAMP // 2 + 40
    assert_array_equal(read(saved(Image.fromarray(dull)), levels=2).states[0], dull < 128)
