"""From what files hold to the patterns that will be stored. A preview runs this at every change."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import NamedTuple

import numpy as np

from hopfield_gui.files.convert import (
    ResizeMode,
    fitted_shape,
    resize,
    with_clear_strokes,
    working_copy,
)
from hopfield_gui.files.errors import FileError, ShapeNeededError, blaming
from hopfield_gui.files.ink import InkScale, ink_scale
from hopfield_gui.files.layout import candidate_shapes, settle
from hopfield_gui.files.source import Numbers, Progress, Source, no_progress
from hopfield_gui.memory.arrays import Shape, States
from hopfield_gui.memory.limits import (
    MAX_SIDE,
    MAX_STORED_CELLS,
    check_levels,
    check_size,
    most_patterns,
)


class Orientation(NamedTuple):
    label: str
    apply: Callable[[Numbers], Numbers]


ORIENTATIONS = {
    "upright": Orientation("As in the file", lambda cells: cells),
    "transposed": Orientation("Rows and columns swapped", lambda cells: cells.mT),
    "left": Orientation("Turned left", lambda cells: cells.mT[..., ::-1, :]),
    "right": Orientation("Turned right", lambda cells: cells.mT[..., ::-1]),
    "half-turn": Orientation("Turned half round", lambda cells: cells[..., ::-1, ::-1]),
    "mirrored": Orientation("Mirrored left to right", lambda cells: cells[..., ::-1]),
    "flipped": Orientation("Flipped top to bottom", lambda cells: cells[..., ::-1, :]),
}

_BATCH_CELLS = 2**20


@dataclass(frozen=True, eq=False)
class Patterns:
    states: States
    """(patterns, rows, columns), from 0 for paper to levels - 1 for full ink."""
    levels: int
    names: list[str]


class Original(NamedTuple):
    """A picture at its own size and levels, from which a working copy is derived."""

    cells: States
    levels: int

    def working_copy(self, shape: Shape, levels: int) -> States:
        return working_copy(self.cells, self.levels, shape, levels)


@dataclass(frozen=True)
class ImportOptions:
    """What is left as None follows from the files."""

    flat_shape: Shape | None = None
    """How a flat row of numbers folds; a file that cannot fold that way ignores it."""
    shape: Shape | None = None
    mode: ResizeMode = "fit"
    levels: int | None = None
    invert: bool = False
    orientation: str = "upright"
    take: Sequence[int] | None = None
    """Positions from 0, counted through all the files."""
    as_many_as_fit: bool = False
    """Leave out what is past the limits, or past the last pattern, rather than refuse."""

    def __post_init__(self) -> None:
        if self.levels is not None:
            if not isinstance(self.levels, Integral):
                raise ValueError(f"levels must be a whole number, not {self.levels!r}")
            check_levels(self.levels)
        if self.orientation not in ORIENTATIONS:
            raise ValueError(f"orientation must be one of {', '.join(ORIENTATIONS)}")
        for field in "flat_shape", "shape":
            if (shape := getattr(self, field)) is not None:
                if np.shape(shape) != (2,) or not all(
                    isinstance(side, Integral) and int(side) > 0 for side in shape
                ):
                    raise ValueError(f"shape must be (rows, columns), not {shape!r}")
                object.__setattr__(self, field, (int(shape[0]), int(shape[1])))
                check_size(1, tuple(shape))


@dataclass(frozen=True, eq=False)
class Conversion:
    patterns: Patterns | None
    """None if no file could be used."""
    originals: list[Original]
    """One for each pattern, which is its working copy."""
    available: int
    """How many patterns the usable files hold."""
    errors: list[FileError]
    """One for each file that was left out; a `ShapeNeededError` is cured by `flat_shape`."""
    flat_shapes: tuple[Shape, ...]
    """What to offer for `flat_shape`, likeliest first; empty if no file leaves it open."""
    may_be_brightness: bool
    """Ask whether high numbers are ink or light; `invert` is the answer "light"."""

    def all_or_raise(self) -> Patterns:
        if self.errors or self.patterns is None:
            raise self.errors[0] if self.errors else ValueError("no pattern was chosen")
        return self.patterns


class _Batch(NamedTuple):
    numbers: Numbers
    scale: InkScale
    names: list[str]


def convert_sources(
    sources: Sequence[Source], options: ImportOptions, progress: Progress = no_progress
) -> Conversion:
    """Bring the files' patterns to one grid and one number of levels.

    Raises `ValueError` if the options ask for patterns that are not there, or for more than fit.
    """
    usable: list[Source] = []
    errors: list[FileError] = []
    for source in sources:
        try:
            with blaming(source.origin):
                usable.append(settle(source, options.flat_shape))
        except ShapeNeededError as error:
            errors.append(error)
    flat_shapes = tuple(dict.fromkeys(s for source in sources for s in candidate_shapes(source)))
    if not usable:
        return Conversion(None, [], 0, errors, flat_shapes, False)

    levels = options.levels or max(ink_scale(source).levels for source in usable)
    scales = [ink_scale(source, levels) for source in usable]
    turn = ORIENTATIONS[options.orientation].apply
    shape = options.shape or common_shape([turn(s) for source in usable for s in source.stacks])
    available = sum(source.count for source in usable)
    with blaming(usable[0].origin if len(usable) == 1 else ""):
        chosen = _choose(available, shape, options)

    batches = list(_batches(usable, scales, chosen))
    keep_sizes = sum(batch.numbers.size for batch in batches) <= MAX_STORED_CELLS
    states, names = [], []
    originals: list[Original] = []
    for batch in batches:
        progress(len(originals) / len(chosen))
        own_levels = batch.scale.levels
        cells = np.ascontiguousarray(turn(batch.scale.states(batch.numbers)))
        if options.invert:
            cells = (own_levels - 1) - cells
        if options.mode != "fit" or not keep_sizes or max(cells.shape[1:]) > MAX_SIDE:
            if cells.shape[1] > 2 * shape[0]:
                cells = with_clear_strokes(cells, own_levels, levels)
            cells = resize(cells, own_levels, shape, options.mode)
        states.append(Original(cells, own_levels).working_copy(shape, levels))
        originals += [Original(picture, own_levels) for picture in cells]
        names += batch.names
    patterns = Patterns(np.concatenate(states), int(levels), names) if states else None
    in_doubt = any(scale.may_be_brightness for scale in scales)
    return Conversion(patterns, originals, available, errors, flat_shapes, in_doubt)


def common_shape(pictures: Sequence[Numbers]) -> Shape:
    """The smallest grid that holds each of them, within the limit."""
    shape = max(p.shape[-2] for p in pictures), max(p.shape[-1] for p in pictures)
    return shape if max(shape) <= MAX_SIDE else fitted_shape(shape, (MAX_SIDE, MAX_SIDE))


def _choose(available: int, shape: Shape, options: ImportOptions) -> Sequence[int]:
    chosen = range(available) if options.take is None else options.take
    most = most_patterns(shape[0] * shape[1])
    if options.as_many_as_fit:
        return [position for position in chosen[:most] if 0 <= position < available]
    if not all(0 <= position < available for position in chosen[: most + 1]):
        raise FileError(f"there are only {available:,} patterns to take from")
    try:
        check_size(len(chosen), shape)
    except ValueError as error:
        raise FileError(f"{error}; choose which to take") from None
    return chosen


def _batches(
    sources: Sequence[Source], scales: Sequence[InkScale], chosen: Sequence[int]
) -> Iterator[_Batch]:
    """The chosen patterns in order, with neighbours from one stack together."""
    stacks = [(number, stack) for number, source in enumerate(sources) for stack in source.stacks]
    stack_starts = np.cumsum([0, *(len(stack) for _, stack in stacks)])
    counts = [source.count for source in sources]
    source_starts = np.cumsum([0, *counts])
    positions = np.array(chosen, np.intp)
    homes = np.searchsorted(stack_starts, positions, side="right") - 1
    start = 0
    while start < len(positions):
        number, stack = stacks[homes[start]]
        near = homes[start : start + max(1, _BATCH_CELLS // stack[0].size)]
        run = positions[start : start + np.logical_and.accumulate(near == near[0]).sum()]
        names = [_name(sources[number], i, counts[number]) for i in run - source_starts[number]]
        yield _Batch(stack[run - stack_starts[near[0]]], scales[number], names)
        start += len(run)


def _name(source: Source, index: int, count: int) -> str:
    name = source.names[index] if source.names else ""
    name = name or (source.title if count == 1 else f"{source.title} {index + 1}")
    # JSON and file names can hold half characters, which could never be written out again.
    return name.encode(errors="replace").decode()
