"""Everything heavy about one picture of the wheel, worked out without Qt so a worker can do it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import Floats, Integers, Mask, Phasors, States, read_only
from hopfield_gui.memory.frames import Frame
from hopfield_gui.memory.phases import activation, phasors, turned

Kind: TypeAlias = Literal["right", "wrong", "neutral"]

REACH = 1.28
"""The radius at which an infinitely long input would be drawn."""
TONES = 16
"""A density pixel is TONES × the tone of its wrong neurons + the tone of its other neurons."""

_STEM_HEIGHT = 0.6
_GRID = 161  # Odd, so that a pile on an axis is not cut in two.
_STEMS = 40
_MOST_MARKS = 1500
_MOST_MARKS_OVER_DENSITY = 64


@dataclass(frozen=True, eq=False)
class Marks:
    """The markers of one kind. Neurons that coincide share a marker."""

    kind: Kind
    total: int
    """How many neurons are of this kind, whether they have a marker or lie in the density."""
    places: Phasors
    counts: Integers


@dataclass(frozen=True, eq=False)
class WheelScene:
    levels: int
    relative: bool
    target: States | None
    """Flat, like every array here that has an entry for each neuron."""
    places: Phasors
    """Where each neuron is drawn. At K = 2 that is the head of its stem, off the real axis."""
    wrong: Mask
    marks: tuple[Marks, ...]
    density: NDArray[np.uint8] | None
    """A square picture from -REACH to REACH, row 0 on top; None when markers show every neuron."""
    state_counts: Integers
    """Neurons in each state or, in the relative view, at each value of state - target."""
    noun: str
    """What the points are: inputs, or under soft recall beliefs."""

    def place_input(self, neuron: int, value: complex) -> complex:
        """Where an input of this neuron is drawn."""
        if self.relative and self.target is not None:
            value *= complex(phasors(self.target[neuron], self.levels)).conjugate()
        return complex(squeeze(np.array([value]))[0])

    def nearest(self, place: complex, within: float) -> int:
        """The neuron drawn nearest to a place, or -1. In a pile, a wrong one comes first."""
        offsets = self.places - place
        if self.levels == 2:
            heads = self.places.imag
            along_stem = np.clip(place.imag, np.minimum(heads, 0), np.maximum(heads, 0))
            offsets = offsets.real + 1j * (along_stem - place.imag)
        distances = np.abs(offsets)
        if distances.min() > within:
            return -1
        # A cross is drawn over the points beneath it, so it also takes their clicks.
        on_cross = self.wrong & (distances <= within / 3)
        return int(
            np.argmin(np.where(on_cross, distances, np.inf) if on_cross.any() else distances)
        )


def squeeze(points: Phasors) -> Phasors:
    """Leave the unit disc alone, and fit everything beyond it into the margin up to REACH."""
    lengths = np.maximum(np.abs(points), 1)
    drawn = 1 + (REACH - 1) * (lengths - 1) / (lengths - 0.5)
    squeezed: Phasors = points * (drawn / lengths)
    return squeezed


def compose_scene(frame: Frame, target: States | None, levels: int, relative: bool) -> WheelScene:
    """Without a target every point is neutral, and there is no relative view."""
    points, states = frame.points.ravel(), frame.state.ravel()
    believing = frame.evidence is not None
    wrong = np.zeros(points.size, dtype=bool)
    kinds: dict[Kind, Mask] = {"neutral": ~wrong}
    single = points.astype(np.complex64, copy=False)
    relative = relative and target is not None
    if target is not None:
        target = read_only(target.flatten())
        wrong = (states if believing else activation(points, levels, states)) != target
        if believing and frame.known is not None:
            wrong |= ~frame.known.ravel()
        kinds = {"right": ~wrong, "wrong": wrong}
        if relative:
            single = single * phasors(target, levels, single=True).conj()
            states = turned(states, -target.astype(np.int16), levels)
    held = states if frame.known is None else states[frame.known.ravel()]
    places = squeeze(single)
    density = None
    if levels == 2:
        places, marks = _stack(places.real, kinds)
    else:
        marks, density = _scatter(places, kinds)
    counts = read_only(np.bincount(held, minlength=levels))
    noun = "beliefs" if believing else "inputs"
    return WheelScene(
        levels, relative, target, read_only(places), read_only(wrong), marks, density, counts, noun
    )


def _bins(coordinates: Floats, number: int) -> Integers:
    scaled = (coordinates + REACH) * (number / (2 * REACH))
    return np.clip(scaled, 0, number - 1).astype(np.intp)


def _stack(along: Floats, kinds: dict[Kind, Mask]) -> tuple[Phasors, tuple[Marks, ...]]:
    """Real inputs as a histogram of stems, wrong ones downward, on a log scale so that 1 shows."""
    bins = _bins(along, _STEMS)
    if "wrong" in kinds:
        bins = bins + _STEMS * kinds["wrong"]
    counts = np.bincount(bins, minlength=2 * _STEMS)
    centres = np.bincount(bins, along, 2 * _STEMS) / np.maximum(counts, 1)
    downward = np.arange(2 * _STEMS) >= _STEMS
    heights = np.where(downward, -1, 1) * _STEM_HEIGHT * np.log1p(counts) / np.log1p(counts.max())
    marks = []
    for kind in kinds:
        stems = (counts > 0) & (downward == (kind == "wrong"))
        heads = (centres + 1j * heights)[stems]
        marks.append(Marks(kind, int(counts[stems].sum()), heads, counts[stems]))
    return (centres + 1j * heights).astype(np.complex64)[bins], tuple(marks)


def _scatter(
    places: Phasors, kinds: dict[Kind, Mask]
) -> tuple[tuple[Marks, ...], NDArray[np.uint8] | None]:
    cells = _bins(-places.imag, _GRID) * _GRID + _bins(places.real, _GRID)
    if "wrong" in kinds:
        cells = cells + _GRID**2 * kinds["wrong"]
    counts = np.bincount(cells, minlength=2 * _GRID**2).reshape(2, -1)
    # Any one neuron of a cell stands for it, so that a marker is always at a true input.
    members = np.zeros(2 * _GRID**2, dtype=np.intp)
    members[cells] = np.arange(cells.size)
    crowded = np.count_nonzero(counts) > _MOST_MARKS
    tones = np.zeros((2, _GRID, _GRID), dtype=np.uint8)
    marks = []
    for kind in kinds:
        layer = int(kind == "wrong")
        shown = np.flatnonzero(counts[layer])
        if crowded and (kind != "wrong" or shown.size > _MOST_MARKS_OVER_DENSITY):
            spread = _blur(counts[layer].reshape(_GRID, _GRID))
            tones[layer] = _tones(spread, int(counts.max()))
            # The loneliest wrong neurons are the faintest in the picture, so they keep a cross.
            most = _MOST_MARKS_OVER_DENSITY if kind == "wrong" else 0
            shown = shown[np.lexsort((members[shown + _GRID**2], spread.ravel()[shown]))[:most]]
        shown_places = places[members[layer * _GRID**2 + shown]]
        marks.append(Marks(kind, int(counts[layer].sum()), shown_places, counts[layer, shown]))
    return tuple(marks), read_only(tones[1] * np.uint8(TONES) + tones[0]) if crowded else None


def _blur(counts: Integers) -> Floats:
    """Spread each count over its neighbours, keeping its own cell's value."""
    spread = counts.astype(np.float32)
    for lines in (spread, spread.T):
        share = 0.4 * lines
        lines[1:] += share[:-1]
        lines[:-1] += share[1:]
    return spread


def _tones(spread: Floats, fullest_cell: int) -> Floats:
    """A log scale on which one neuron is still plain beside thousands."""
    top = float(np.log1p(3 * max(fullest_cell, 3)))
    return np.rint((TONES - 1) * np.minimum(np.log1p(spread) / top, 1) ** 0.7)
