"""Bring pictures to other levels or another grid, keeping their look.

Arrays are (..., rows, columns), and each picture is treated on its own.
"""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import Floats, Mask, Shape, States
from hopfield_gui.memory.limits import MAX_LEVELS

ResizeMode: TypeAlias = Literal["fit", "crop"]

RESIZE_MODES: dict[ResizeMode, str] = {"fit": "Fit, with a margin", "crop": "Crop to fill"}

_PICTURE_AXES = (-2, -1)
_BAND = 32


def working_copy(cells: States, from_levels: int, shape: Shape, levels: int) -> States:
    """A picture as it is stored on a grid of this shape and these levels."""
    cells = with_clear_strokes(cells, from_levels, levels)
    return requantise(resize(cells, from_levels, shape), from_levels, levels)


def with_clear_strokes(cells: States, from_levels: int, to_levels: int) -> States:
    """For two levels, turn faint drawings into paper and full ink.

    Pencil is lighter than mid-grey and photographed paper often darker, so rounding would leave
    a blank or a black page.
    """
    if (from_levels, to_levels) != (MAX_LEVELS, 2):
        return cells
    full = MAX_LEVELS - 1
    pictures = cells.reshape(-1, *cells.shape[-2:]).copy()
    contrast = np.ptp(pictures, _PICTURE_AXES)
    for index in np.flatnonzero((contrast > full / 8) & (contrast < 0.8 * full)):
        away = pictures[index] - np.float32(np.median(pictures[index]))
        farthest = max(away.max(), away.min(), key=abs)
        strength = away / farthest
        # A photograph has many cells that are neither its ground nor a stroke.
        if ((np.abs(strength) > 0.3) & (strength < 0.6)).mean() < 0.04:
            pictures[index] = full * ((strength > 0.45) == (farthest > 0))
    return pictures.reshape(cells.shape)


def requantise(states: States, from_levels: int, to_levels: int) -> States:
    """The nearest amount of ink at other levels. A two-tone drawing never fades to one tone."""
    if from_levels == to_levels or not states.size:
        return states
    nearest = np.floor(np.arange(from_levels) * (to_levels - 1) / (from_levels - 1) + 0.5)
    table = nearest.astype(np.uint8)
    result = table[states]
    if to_levels < from_levels:
        lightest, darkest = _extremes(states)
        merged = (lightest != darkest) & (table[lightest] == table[darkest])
        if merged.any():
            apart = np.minimum(result, to_levels - 2) + (states == darkest)
            result = np.where(merged & _is_two_tone(states, lightest, darkest), apart, result)
    return result


def resize(states: States, levels: int, shape: Shape, mode: ResizeMode = "fit") -> States:
    """Scale to `shape` without stretching: all of it on paper ("fit"), or its middle ("crop")."""
    if mode not in RESIZE_MODES:
        raise ValueError(f"mode must be 'fit' or 'crop', not {mode!r}")
    size = states.shape[-2], states.shape[-1]
    if size == tuple(shape):
        return states
    if mode == "crop":
        return _scale(states[_middle(fitted_shape(shape, size), size)], levels, shape)
    inner = fitted_shape(size, shape)
    page = np.zeros((*states.shape[:-2], *shape), np.uint8)
    page[_middle(inner, shape)] = _scale(states, levels, inner)
    return page


def fitted_shape(shape: Shape, frame: Shape) -> Shape:
    """The largest grid inside `frame` that has the proportions of `shape`."""
    scale = min(frame[0] / shape[0], frame[1] / shape[1])
    return max(1, round(shape[0] * scale)), max(1, round(shape[1] * scale))


def greys(states: States, lightest: States, darkest: States) -> Mask:
    """The cells that are near neither of their picture's extremes."""
    margin = (darkest - lightest) // 8
    return (states > lightest + margin) & (states < darkest - margin)


def _middle(inner: Shape, outer: Shape) -> tuple[Any, ...]:
    top, left = (outer[0] - inner[0]) // 2, (outer[1] - inner[1]) // 2
    return ..., slice(top, top + inner[0]), slice(left, left + inner[1])


def _extremes(states: States) -> tuple[States, States]:
    return states.min(_PICTURE_AXES, keepdims=True), states.max(_PICTURE_AXES, keepdims=True)


def _is_two_tone(states: States, lightest: States, darkest: States) -> Mask:
    return np.asarray(
        ((states == lightest) | (states == darkest)).all(_PICTURE_AXES, keepdims=True)
    )


def _scale(states: States, levels: int, shape: Shape) -> States:
    rows, columns = states.shape[-2:]
    if rows <= shape[0] and columns <= shape[1]:
        row_of = (2 * np.arange(shape[0]) + 1) * rows // (2 * shape[0])
        column_of = (2 * np.arange(shape[1]) + 1) * columns // (2 * shape[1])
        return np.asarray(states.take(row_of, -2).take(column_of, -1))
    return _shrink(states, levels, shape)


def _shrink(states: States, levels: int, shape: Shape) -> States:
    """Average by area; in a drawing, put back the strokes that averaging washes out."""
    averaged: States = np.minimum(_average(states, shape) + 0.5, levels - 1).astype(np.uint8)
    lightest, darkest = _extremes(states)
    # Smoothed edges leave a few greys in what is still a drawing.
    is_drawing = greys(states, lightest, darkest).mean(_PICTURE_AXES, keepdims=True) < 0.05
    if not is_drawing.any():
        return averaged

    ink = _average(states > lightest + (darkest - lightest) // 2, shape)
    on_paper = ink.mean(_PICTURE_AXES, keepdims=True) <= 0.6
    cover = np.where(on_paper, ink, 1 - ink).round(4)
    stroke, ground = np.where(on_paper, darkest, lightest), np.where(on_paper, lightest, darkest)
    hairline = shape[0] / states.shape[-2]
    thin = _ridges(cover, 0.4 * hairline) | _ridges(cover.mT, 0.4 * hairline).mT
    two_tone = np.where(cover >= 0.5, stroke, ground)
    body = np.where(_is_two_tone(states, lightest, darkest), two_tone, averaged)
    return np.where(is_drawing & thin, stroke, body)


def _ridges(cover: Floats, faintest: float) -> Mask:
    """The cells that a thin upright stroke passes through; of two that share it, the fuller."""
    padded = np.pad(cover, [(0, 0)] * (cover.ndim - 2) + [(1, 1), (1, 1)])
    left, right = padded[..., 1:-1, :-2], padded[..., 1:-1, 2:]
    above, below = padded[..., :-2, 1:-1], padded[..., 2:, 1:-1]
    crest = (cover > left) & (cover >= right) & (1.6 * np.minimum(left, right) <= cover)
    rim_of_solid = (np.maximum(above, below) >= 0.5) & (np.minimum(above, below) < faintest)
    return np.asarray(crest & ~rim_of_solid & (cover >= faintest))


def _average(cells: NDArray[Any], shape: Shape) -> Floats:
    return _average_rows(_average_rows(cells, shape[0]).mT, shape[1]).mT


def _average_rows(cells: NDArray[Any], count: int) -> Floats:
    """Works in bands, so that a large photograph is never held as floats."""
    rows = cells.shape[-2]
    edges = np.arange(count + 1) * rows / count
    bands = []
    for first in range(0, count, _BAND):
        band = edges[first : first + _BAND + 1]
        start, stop = int(band[0]), int(np.ceil(band[-1]))
        shares = np.diff(np.clip(band[:, None] - np.arange(start, stop), 0, 1), axis=0)
        weights = (shares * count / rows).astype(np.float32)
        bands.append(weights @ cells[..., start:stop, :].astype(np.float32))
    return np.concatenate(bands, axis=-2)
