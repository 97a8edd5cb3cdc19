"""Pictures of any depth, palette or rotation, as ink on white paper."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps

from hopfield_gui.files.colour_maps import COLOUR_MAPS, state_colours
from hopfield_gui.files.convert import requantise, resize
from hopfield_gui.files.disk import MAX_PIXELS
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.header import PNG_KEY, stated_levels, stated_shape
from hopfield_gui.files.importing import common_shape
from hopfield_gui.files.source import Progress, Source, stacked
from hopfield_gui.memory.arrays import States
from hopfield_gui.memory.limits import MAX_LEVELS, MAX_PATTERNS

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "PPM", "TIFF", "WEBP")
_TOO_LARGE = f"the picture is too large; the most is {MAX_PIXELS // 10**6} megapixels"


def read_picture(data: bytes, progress: Progress) -> Source:
    """Each page or frame is a pattern."""
    with _decoding():
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
        # A camera's second frame is a thumbnail or a depth map.
        count = 1 if picture.format == "MPO" else getattr(picture, "n_frames", 1)
    if count > MAX_PATTERNS:
        raise FileError(f"it has {count:,} frames; the most is {MAX_PATTERNS:,}")
    frames, pixels = [], 0
    for index in range(count):
        progress(index / count)
        with _decoding():
            picture.seek(index)
            if pixels + (count - index) * picture.width * picture.height > MAX_PIXELS:
                raise FileError(_TOO_LARGE + (", over all its frames" if count > 1 else ""))
            pixels += picture.width * picture.height
            if count == 1 and (export := _as_exported(picture)):
                return export
            picture.draft("L", (1024, 1024))
            ink = _ink(ImageOps.exif_transpose(picture))
        frames.append(resize(ink, MAX_LEVELS, common_shape([ink])))

    stacks = stacked(frames)
    tones = np.flatnonzero(sum(np.bincount(f.ravel(), minlength=MAX_LEVELS) for f in frames))
    if len(tones) != 2 and tones.tolist() not in ([0], [255]):
        return Source(stacks, levels=MAX_LEVELS, settled=True)
    paper = tones[0] if len(tones) == 2 else 0
    return Source(tuple((s > paper).view(np.uint8) for s in stacks), levels=2, settled=True)


def _as_exported(picture: Image.Image) -> Source | None:
    """One of our own PNGs gives back its very states, unless it has been edited out of shape."""
    note = str(picture.info.get(PNG_KEY, ""))
    shape, levels = stated_shape(note), stated_levels(note)
    if not shape or not levels or picture.mode not in ("L", "P"):
        return None
    scale = max(1, picture.height // shape[0])
    if (picture.height, picture.width) != (scale * shape[0], scale * shape[1]):
        return None
    cells = np.asarray(picture)[scale // 2 :: scale, scale // 2 :: scale].copy()
    palettes = [state_colours(levels, name).ravel().tolist() for name in COLOUR_MAPS]
    if picture.mode == "L":
        cells = requantise(255 - cells, MAX_LEVELS, levels)
    elif picture.getpalette() not in palettes or cells.max() >= levels:
        return None
    return Source((cells[None],), [str(picture.info.get("Title", ""))], levels, settled=True)


@contextmanager
def _decoding() -> Iterator[None]:
    """Pillow's decoders raise nearly every kind of error on damaged data, and warn of the rest."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except FileError:
        raise
    except Image.DecompressionBombError:
        raise FileError(_TOO_LARGE) from None
    except Exception as error:
        raise FileError("the picture is damaged") from error


def _ink(picture: Image.Image) -> States:
    if picture.mode.startswith(("I", "F")):
        return _deep_ink(picture)
    if picture.mode == "LAB":
        return np.asarray(ImageOps.invert(picture.getchannel("L")))
    if not picture.has_transparency_data:
        return np.asarray(ImageOps.invert(picture.convert("L")))
    grey, opacity = picture.convert("RGBA").convert("LA").split()
    paper = Image.new("L", picture.size, 255)
    paper.paste(grey, mask=opacity)
    ink, cover = np.asarray(ImageOps.invert(paper)), np.asarray(opacity)
    # A white drawing on a clear ground would vanish on paper.
    return ink if ink.any() or np.ptp(cover) == 0 else cover


def _deep_ink(picture: Image.Image) -> States:
    """For 16-bit, 32-bit and floating-point greys, whose white is the end of the range in use."""
    light = np.array(picture, np.float32)
    black, brightest = min(float(light.min()), 0), float(light.max())
    if not np.isfinite(brightest - black):
        raise FileError("the picture holds a NaN or an infinity")
    white = next((top for top in (1, 255, 4095, 65535) if brightest <= top), brightest)
    if black < 0:
        white = max(brightest, 0)
    if isinstance(clear := picture.info.get("transparency"), int):
        light[light == clear] = white
    light -= black
    light *= 255 / (white - black)
    return 255 - light.round().astype(np.uint8)
