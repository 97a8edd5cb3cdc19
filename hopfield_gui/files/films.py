"""Sequences of states as an animated GIF or a filmstrip."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.files.disk import AnyPath, atomic_write
from hopfield_gui.files.source import Progress, no_progress
from hopfield_gui.memory.arrays import Colours, Mask, States

if TYPE_CHECKING:
    from hopfield_gui.memory.history import Run

GIF_SHOTS = 80
FILMSTRIP_SHOTS = 8

# The cue and the outcome are what people want time to look at.
_CUE_MS, _SHOT_MS, _OUTCOME_MS = 1000, 300, 2000
_GAP = 16
_LINE = 24
_TEXT, _QUIET_TEXT, _BORDER = (28, 28, 28), (86, 86, 86), (156, 156, 156)
_HATCH = np.array([(214, 226, 244), (110, 140, 196)], np.uint8)
# Pillow's own font has little beyond English letters; these come with Linux, Windows and macOS.
_FONTS = ("DejaVuSans.ttf", "segoeui.ttf", "Arial Unicode.ttf")


class Shot(NamedTuple):
    state: States
    caption: str = ""
    known: Mask | None = None
    """Cells where this is False are hatched."""


class Reel(NamedTuple):
    title: str
    shots: Sequence[Shot]


def reels_of(
    runs: Sequence["Run"], titles: Sequence[str], most: int, progress: Progress = no_progress
) -> list[Reel]:
    """At most `most` shots of each run, at the same iterations, closest together at the start."""
    last = max(run.iterations for run in runs)
    count = min(most, last + 1)
    moments = np.arange(count) + np.geomspace(1, last + 2 - count, count).round().astype(int) - 1
    reels = []
    for done, (run, title) in enumerate(zip(runs, titles, strict=True)):
        shots = []
        for at in dict.fromkeys(np.minimum(moments, run.iterations).tolist()):
            progress((done + at / (run.iterations + 1)) / len(runs))
            frame = run.frame(at)
            caption = f"{f'iteration {at:,}' if at else 'cue'}\n{run.wrong[at]:,} wrong"
            shots.append(Shot(frame.state, caption, frame.known))
        reels.append(Reel(title, shots))
    return reels


def write_gif(
    path: AnyPath,
    reels: Sequence[Reel],
    levels: int,
    colour_map: str = "grey",
    progress: Progress = no_progress,
) -> None:
    """The reels side by side; one that ends early holds its last shot."""
    length = max(len(reel.shots) for reel in reels)
    board = _Board(reels, state_colours(levels, colour_map), side=480, zoom=1.5)

    def frames() -> Iterator[Image.Image]:
        for index in range(length):
            progress(index / length)
            page = board.page(1, len(reels))
            for column, (title, shots) in enumerate(reels):
                board.put_title(page, 0, column, title, span=1)
                board.put_shot(page, 0, column, shots[min(index, len(shots) - 1)])
            yield page.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)

    durations = [_CUE_MS, *[_SHOT_MS] * (length - 2), _OUTCOME_MS]
    pages = frames()
    with atomic_write(path) as file:
        duration = durations if length > 1 else durations[0]
        next(pages).save(file, "GIF", save_all=True, append_images=pages, duration=duration, loop=0)


def write_filmstrip(
    path: AnyPath,
    reels: Sequence[Reel],
    levels: int,
    colour_map: str = "grey",
    progress: Progress = no_progress,
) -> None:
    """A PNG with a row of shots for each reel."""
    length = max(len(reel.shots) for reel in reels)
    board = _Board(reels, state_colours(levels, colour_map), side=160)
    page = board.page(len(reels), length)
    for row, (title, shots) in enumerate(reels):
        progress(row / len(reels))
        board.put_title(page, row, 0, title, span=length)
        for column, shot in enumerate(shots):
            board.put_shot(page, row, column, shot)
    with atomic_write(path) as file:
        page.save(file, "PNG")


class _Board:
    """Lays out equal panels: a title, a picture with whole pixels to a cell, and a caption."""

    def __init__(self, reels: Sequence[Reel], colours: Colours, side: int, zoom: float = 1) -> None:
        shots = [shot for reel in reels for shot in reel.shots]
        rows, columns = shots[0].state.shape
        self.colours, self.zoom, self.line = colours, zoom, round(zoom * _LINE)
        self.scale = max(1, round(side / max(rows, columns)))
        self.title_height = (self.line + 4) * any(reel.title for reel in reels)
        caption_lines = max(len(shot.caption.splitlines()) for shot in shots)
        self.width = max(columns * self.scale, side * 3 // 4) + _GAP
        self.height = self.title_height + rows * self.scale + caption_lines * self.line + _GAP

    def page(self, rows: int, columns: int) -> Image.Image:
        return Image.new("RGB", (columns * self.width + _GAP, rows * self.height + _GAP), "white")

    def put_title(self, page: Image.Image, row: int, column: int, title: str, span: int) -> None:
        corner = _GAP + column * self.width, _GAP + row * self.height
        room = span * self.width - _GAP
        _write(page, corner, " ".join(title.split()), room, round(18 * self.zoom), _TEXT)

    def put_shot(self, page: Image.Image, row: int, column: int, shot: Shot) -> None:
        left, top = _GAP + column * self.width, _GAP + row * self.height + self.title_height
        pixels = self.colours[shot.state].repeat(self.scale, 0).repeat(self.scale, 1)
        height, width, _ = pixels.shape
        if shot.known is not None:
            stripes = np.add.outer(np.arange(height), np.arange(width)) % 6 < 2
            unknown = ~shot.known.repeat(self.scale, 0).repeat(self.scale, 1)
            pixels[unknown] = _HATCH[stripes[unknown].astype(int)]
        page.paste(Image.fromarray(pixels), (left, top))
        ImageDraw.Draw(page).rectangle(
            (left - 1, top - 1, left + width, top + height), None, _BORDER
        )
        for number, line in enumerate(shot.caption.splitlines()):
            corner = left, top + height + 6 + number * self.line
            _write(page, corner, line, self.width - _GAP, round(16 * self.zoom), _QUIET_TEXT)


def _write(
    page: Image.Image,
    corner: tuple[int, int],
    text: str,
    room: int,
    size: int,
    colour: tuple[int, int, int],
) -> None:
    """One line, made smaller and then cut short until it fits."""
    text = text[:300]
    while size > 12 and _font(size).getlength(text) > room:
        size -= 1
    while _font(size).getlength(text) > room:
        text = text[:-2] + "…"
    ImageDraw.Draw(page).text(corner, text, colour, _font(size))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)
