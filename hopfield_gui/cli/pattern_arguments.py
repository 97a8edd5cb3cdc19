"""The arguments that say how patterns are read, which several commands share."""

import argparse
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from hopfield_gui.cli.terminal import libraries_silenced, progress_bar
from hopfield_gui.files.errors import FileError, ShapeNeededError
from hopfield_gui.files.importing import (
    ORIENTATIONS,
    Conversion,
    ImportOptions,
    Patterns,
    convert_sources,
)
from hopfield_gui.files.reading import read_sources
from hopfield_gui.memory.arrays import Shape
from hopfield_gui.memory.limits import MAX_PATTERNS


def parse_shape(text: str) -> Shape:
    found = re.fullmatch(r"\s*(\d+)\s*[xX×*,]\s*(\d+)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"give rows x columns, such as 7x5, not {text!r}")
    return int(found[1]), int(found[2])


def parse_positions(text: str) -> list[int]:
    """From "1-10,15", counted from 1, to positions counted from 0."""
    positions: list[int] = []
    for part in text.split(","):
        found = re.fullmatch(r"\s*([1-9]\d*)\s*(?:[-–]\s*([1-9]\d*))?\s*", part)
        run = range(int(found[1]) - 1, int(found[2] or found[1])) if found else range(0)
        if not run:
            raise argparse.ArgumentTypeError(f"count from 1, as in 1-10,15, not {part!r}")
        if len(positions) + run.stop - run.start > MAX_PATTERNS:
            raise argparse.ArgumentTypeError(f"at most {MAX_PATTERNS:,} patterns can be taken")
        positions += run
    return positions


def add_reading_arguments(parser: argparse.ArgumentParser, *, with_levels: bool = True) -> None:
    add = parser.add_argument_group("reading").add_argument
    if with_levels:
        add("--levels", type=int, metavar="K", help="2 to 256 (default: as in the files)")
    add(
        "--shape",
        type=parse_shape,
        metavar="RxC",
        help="rows x columns, such as 7x5: flat rows are folded to it, and the rest scaled to it",
    )
    add(
        "--fold",
        type=parse_shape,
        metavar="RxC",
        help="how flat rows fold, where they are then to be scaled to another --shape",
    )
    add("--crop", action="store_true", help="fill the grid, rather than fit with a margin")
    add("--invert", action="store_true", help="swap ink and paper, as for 0 to 255 of brightness")
    add("--orientation", choices=ORIENTATIONS, default="upright", help="turn or mirror them")
    add("--take", type=parse_positions, metavar="1-10,15", help="which patterns, counted from 1")


def reading_options(arguments: argparse.Namespace, levels: int | None) -> ImportOptions:
    return ImportOptions(
        flat_shape=arguments.fold or arguments.shape,
        shape=arguments.shape,
        mode="crop" if arguments.crop else "fit",
        levels=levels,
        invert=arguments.invert,
        orientation=arguments.orientation,
        take=arguments.take,
    )


def check_inputs_survive(inputs: Iterable[Path | None], outputs: Iterable[Path | None]) -> None:
    """What is written holds less than what was read, and there is no Undo here."""
    read = [path for path in inputs if path and path.exists()]
    for output in outputs:
        if output and output.exists() and any(map(output.samefile, read)):
            raise FileError("it is one of the files being read; choose another name", str(output))


def read_files(
    paths: Sequence[Path], options: ImportOptions, shape_option: str = "--shape"
) -> tuple[Conversion, list[FileError]]:
    """What could be read, and an error for each file that could not."""
    with libraries_silenced(), progress_bar("Reading") as progress:
        sources, errors = read_sources(paths, progress)
    conversion = convert_sources(sources, options)
    for error in conversion.errors:
        if isinstance(error, ShapeNeededError):
            error.cause = error.cause.replace("give the shape", f"give {shape_option}")
    return conversion, errors + conversion.errors


def read_all(
    paths: Sequence[Path], options: ImportOptions, shape_option: str = "--shape"
) -> Patterns:
    conversion, errors = read_files(paths, options, shape_option)
    if errors:
        raise errors[0]
    return conversion.all_or_raise()
