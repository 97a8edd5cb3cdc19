"""What an import will do to a document, and what it does unless told otherwise. No Qt is here."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from hopfield_gui.document.pairs import PairsDocument
from hopfield_gui.document.patterns import Pattern, PatternSet, Picture
from hopfield_gui.document.recall import Cue
from hopfield_gui.document.store import Sheet
from hopfield_gui.files.convert import ResizeMode, fitted_shape, greys
from hopfield_gui.files.errors import FileError, ShapeNeededError
from hopfield_gui.files.importing import Conversion, ImportOptions, convert_sources
from hopfield_gui.files.ink import ink_scale
from hopfield_gui.files.reading import PICTURE_SUFFIXES
from hopfield_gui.files.source import Progress, Source, no_progress
from hopfield_gui.memory.arrays import Shape
from hopfield_gui.memory.limits import MAX_LEVELS, MAX_PATTERNS, MAX_STORED_CELLS, most_patterns

Into: TypeAlias = Literal["patterns", "inputs", "targets"]

_PHOTO_SIDE, _PHOTO_LEVELS = 128, 32
"""As in the opening example, which recalls well and runs at once."""
_COARSE_SIDE, _COARSE_LEVELS = 48, 8
"""Below these a photograph is hard to recognise."""
_PAIR_SIDE = 32
_GENTLE_NOISE = 0.3
"""The noise that suits an example's photographs would swamp a set of small letters."""
_SAMPLE = 20
"""How many are taken from a file that holds more than fit."""


@dataclass(frozen=True)
class Choices:
    """What is None follows from the files and the document."""

    into: Into = "patterns"
    adding: bool | None = None
    shape: Shape | None = None
    levels: int | None = None
    flat_shape: Shape | None = None
    take: str | None = None
    """Numbers and ranges from 1, as the user typed them."""
    mode: ResizeMode = "fit"
    orientation: str = "upright"
    invert: bool = False


@dataclass(frozen=True, eq=False)
class Plan:
    choices: Choices
    """With what was left open filled in."""
    incoming: PatternSet = field(default_factory=PatternSet)
    """Each id is the pattern's number in the files. It is empty if there is an obstacle."""
    available: int = 0
    flat_shapes: tuple[Shape, ...] = ()
    errors: Sequence[FileError] = ()
    remarks: Sequence[str] = ()
    obstacle: str = ""

    def apply(self, document: Any) -> Any:
        incoming, into, adding = self.incoming, self.choices.into, self.choices.adding
        named = [(pattern.name, pattern.picture) for pattern in incoming.items]
        if into == "patterns":
            kept = document.patterns.items if adding else ()
            patterns = PatternSet(incoming.shape, incoming.levels, kept).adding(named)
            if adding:
                return document.with_patterns(patterns)
            damage = document.cue.damage
            if min(incoming.shape) < _COARSE_SIDE:
                damage = replace(damage, noise=min(damage.noise, _GENTLE_NOISE))
            cue = Cue(patterns.items[0].id, damage=damage)
            return replace(document, patterns=patterns, cue=cue, colour_map="grey")
        pairs = document if adding else PairsDocument(options=document.options)
        # A side with nothing on it takes the size of its first picture, which may be too large.
        name, first = named[0]
        stand_in = Picture(incoming.cells(first), 2)
        pairs = pairs.with_shape(into, incoming.shape)
        pairs = pairs.with_imported(into, [(name, stand_in), *named[1:]])
        side = pairs.side(into)
        items = tuple(replace(p, picture=first) if p.picture is stand_in else p for p in side.items)
        return replace(pairs, **{into: replace(side, items=items)})


class _Natural(NamedTuple):
    """The grid and levels that the files would have in a set of their own."""

    shape: Shape
    levels: int
    photographs: bool


def workspace_of(into: Into) -> str:
    return "recall" if into == "patterns" else "pairs"


def plan_import(
    sources: Sequence[Source], sheet: Sheet[Any], asked: Choices, progress: Progress = no_progress
) -> Plan:
    """`sheet` is the one on show in the workspace that the patterns go to."""
    present: PatternSet = getattr(sheet.document, asked.into)
    options, survey, remarks = _survey(sources, asked)
    choices = replace(asked, flat_shape=options.flat_shape)
    plan = Plan(choices, PatternSet(), survey.available, survey.flat_shapes, survey.errors)
    if survey.patterns is None:
        return replace(plan, obstacle="Set the grid to the rows and columns of one pattern.")

    inked = sum(pattern.picture.has_ink for pattern in present.items)
    has_work = sheet.holds_work and (inked > 0 or asked.into != "patterns")
    adding = has_work if asked.adding is None else asked.adding
    natural = _natural(sources, survey, asked.into)
    shape, levels = _joint_grid(natural, present) if adding and inked else natural[:2]
    shape, levels = asked.shape or shape, asked.levels or levels
    if asked.into != "patterns":
        levels = 2
    room = most_patterns(math.prod(shape)) - (inked if adding else 0)
    take = asked.take
    if take is None:
        take = "" if survey.available <= room else f"1-{max(min(room, _SAMPLE), 1)}"
    choices = replace(choices, adding=adding, shape=shape, levels=levels, take=take)
    try:
        chosen = parse_take(take, survey.available)
        options = replace(options, levels=levels, invert=asked.invert, take=chosen, mode=asked.mode)
        count = survey.available if chosen is None else len(chosen)
        grid = _crop_grid(shape, survey, count) if asked.mode == "crop" else shape
        conversion = convert_sources(sources, replace(options, shape=grid), progress)
        incoming = _as_set(conversion, chosen or range(count), shape, levels)
        plan = replace(plan, choices=choices, incoming=incoming)
        plan.apply(sheet.document)
    except ValueError as error:
        return replace(plan, choices=choices, incoming=PatternSet(), obstacle=str(error))

    if conversion.may_be_brightness:
        remarks.append(
            "Are high numbers ink, or light? The file does not say. If these look like negatives, "
            "use “Swap ink and paper”."
        )
    if adding and inked and (shape, levels) != (present.shape, present.levels):
        remarks.append(
            f"The patterns that you have move to {shape[0]}×{shape[1]} and K = {levels} too. "
            "Changing back loses nothing."
        )
    elif not adding and sheet.holds_work and any(p.picture.has_ink for p in present.items):
        mine = "patterns" if asked.into == "patterns" else "pairs"
        remarks.append(f"These take the place of your {mine}. Undo brings yours back.")
    return replace(plan, remarks=remarks)


def parse_take(text: str, available: int) -> list[int] | None:
    """Positions from 0 for "1-20, 25" or "100-", each once; None for all."""
    if text.strip().lower() in ("", "all"):
        return None
    chosen: dict[int, None] = {}
    for part in re.findall(r"[^,;\s]+", re.sub(r"\s*(?:[-–]|to)\s*", "-", text)) or [text]:
        found = re.fullmatch(r"(\d{1,9})(-(\d{1,9})?)?", part)
        if not found:
            raise ValueError("say which to take as numbers and ranges, such as 1-10, 15")
        first, last = sorted((int(found[1]), int(found[3] or available if found[2] else found[1])))
        if first < 1 or last > available:
            raise ValueError(f"the patterns are numbered from 1 to {available:,}")
        chosen |= dict.fromkeys(range(first - 1, min(last, first + MAX_PATTERNS)))
        if len(chosen) > MAX_PATTERNS:
            raise ValueError(f"that is too many; at most {MAX_PATTERNS:,} patterns fit")
    return list(chosen)


def _survey(
    sources: Sequence[Source], asked: Choices
) -> tuple[ImportOptions, Conversion, list[str]]:
    """The first few patterns as the files have them, folded in the likeliest way if in doubt."""
    options = ImportOptions(asked.flat_shape, orientation=asked.orientation)

    def look() -> Conversion:
        return convert_sources(sources, replace(options, take=range(4), as_many_as_fit=True))

    survey, remarks = look(), []
    doubt = next((e for e in survey.errors if isinstance(e, ShapeNeededError)), None)
    if doubt and not asked.flat_shape:
        for guess in filter(None, (asked.shape, *doubt.candidates[:1])):
            options = replace(options, flat_shape=guess)
            if len((folded := look()).errors) < len(survey.errors):
                survey = folded
                remarks.append(
                    f"{Path(doubt.origin).name} does not say what shape its patterns are. Is "
                    f"{guess[0]}×{guess[1]} right? If they look scrambled, change “Shape in file”."
                )
                break
        else:
            options = replace(options, flat_shape=None)
    return options, survey, remarks


def _natural(sources: Sequence[Source], survey: Conversion, into: Into) -> _Natural:
    """Numbers, and our own pictures, which carry names, come in exactly as they are."""
    assert survey.patterns
    _, rows, columns = survey.patterns.states.shape
    shape, levels = (rows, columns), survey.patterns.levels
    pictures = [
        source
        for source in sources
        if Path(source.origin).suffix.lower() in PICTURE_SUFFIXES and not source.names
    ]
    side = _PHOTO_SIDE if into == "patterns" else _PAIR_SIDE
    if pictures and max(shape) > side:
        shape = fitted_shape(shape, (side, side))
    photographs = any(map(_has_greys, pictures))
    if pictures:
        others = [ink_scale(source).levels for source in sources if source not in pictures]
        levels = max([_PHOTO_LEVELS if photographs else 2, *others])
    return _Natural(shape, levels, photographs and into == "patterns")


def _has_greys(picture: Source) -> bool:
    """The smoothed edges of a drawing do not count: it recalls far better at two levels."""
    cells = picture.stacks[0][0]
    share = greys(cells, cells.min(), cells.max()).mean()
    return picture.levels == MAX_LEVELS and bool(share > 0.08)


def _joint_grid(natural: _Natural, present: PatternSet) -> tuple[Shape, int]:
    """The set keeps its grid and levels, unless they would ruin photographs."""
    shape, levels = present.shape, present.levels
    if natural.photographs and max(shape) < min(_COARSE_SIDE, max(natural.shape)):
        shape = natural.shape
    if natural.photographs and levels < _COARSE_LEVELS:
        levels = natural.levels
    return shape, levels


def _crop_grid(shape: Shape, survey: Conversion, count: int) -> Shape:
    """The grid's proportions at about the files' own size, so that a finer grid can come later."""
    assert survey.patterns
    _, rows, columns = survey.patterns.states.shape
    affordable = math.isqrt(MAX_STORED_CELLS // (count * math.prod(shape)))
    times = max(1, min(rows // shape[0], columns // shape[1], affordable))
    return shape[0] * times, shape[1] * times


def _as_set(conversion: Conversion, chosen: Sequence[int], shape: Shape, levels: int) -> PatternSet:
    assert conversion.patterns
    found = zip(chosen, conversion.patterns.names, conversion.originals, strict=True)
    items = tuple(Pattern(at + 1, name, Picture(*original)) for at, name, original in found)
    return PatternSet(shape, levels, items)
