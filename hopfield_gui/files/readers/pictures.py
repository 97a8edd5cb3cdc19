"""Pictures of any depth, palette or rotation, as ink on white paper."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps

from hopfield_gui.files.convert import requantise, resize
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.header import PNG_KEY, stated_levels
from hopfield_gui.files.importing import common_shape
from hopfield_gui.files.source import Progress, Source, stacked
from hopfield_gui.memory.arrays import States
from hopfield_gui.memory.limits import MAX_LEVELS, MAX_PATTERNS

MAX_PIXELS = 100_000_000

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
            picture.draft("L", (1024, 1024))
            ink = _ink(ImageOps.exif_transpose(picture))
        frames.append(resize(ink, MAX_LEVELS, common_shape([ink])))

    stacks = stacked(frames)
    names = []
    if levels := stated_levels(str(picture.info.get(PNG_KEY, ""))):
        stacks = tuple(requantise(stack, MAX_LEVELS, levels) for stack in stacks)
        names = [str(picture.info.get("Title", ""))] * count
    else:
        tones = np.flatnonzero(sum(np.bincount(f.ravel(), minlength=MAX_LEVELS) for f in frames))
        levels = 2 if len(tones) == 2 or tones.tolist() in ([0], [255]) else MAX_LEVELS
        if levels == 2:
            paper = tones[0] if len(tones) == 2 else 0
            stacks = tuple((stack > paper).view(np.uint8) for stack in stacks)
    return Source(stacks, names, levels, settled=True)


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
        return 255 - np.asarray(picture.getchannel("L"))
    if not picture.has_transparency_data:
        return 255 - np.asarray(picture.convert("L"))
    grey, opacity = picture.convert("RGBA").convert("LA").split()
    paper = Image.new("L", picture.size, 255)
    paper.paste(grey, mask=opacity)
    ink = 255 - np.asarray(paper)
    # A white drawing on a clear ground would vanish on paper.
    return ink if ink.any() or np.ptp(opacity) == 0 else np.asarray(opacity)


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
