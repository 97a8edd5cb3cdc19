"""Convert patterns from one form of file to another."""

import argparse
import sys
from pathlib import Path

from hopfield_gui.cli.failures import complain
from hopfield_gui.cli.pattern_arguments import (
    add_reading_arguments,
    check_inputs_survive,
    read_files,
    reading_options,
)
from hopfield_gui.cli.terminal import progress_bar
from hopfield_gui.files.colour_maps import COLOUR_MAPS
from hopfield_gui.files.writing import PATTERN_FORMS, as_text, form_of, write_patterns
from hopfield_gui.memory.wording import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", type=Path, nargs="+", metavar="IN", help="files of any form, or folders of them")
    add(
        "-o",
        "--output",
        type=Path,
        metavar="OUT",
        help=f"a name that ends in {', '.join(PATTERN_FORMS)} (default: print text grids)",
    )
    add("--scale", type=int, default=1, help="pixels to a cell in a PNG (default: 1)")
    add("--colours", choices=COLOUR_MAPS, default="grey", help="for a PNG (default: grey)")
    add_reading_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    output: Path | None = arguments.output
    if output:
        form_of(output)
    check_inputs_survive(arguments.inputs, [output])
    conversion, errors = read_files(arguments.inputs, reading_options(arguments, arguments.levels))
    for error in errors:
        complain(error)
    if (patterns := conversion.patterns) is None:
        return 1
    if output is None:
        sys.stdout.buffer.writelines(part.encode() for part in as_text(patterns))
        return int(bool(errors))
    with progress_bar("Writing") as progress:
        paths = write_patterns(
            output,
            patterns,
            progress,
            scale=arguments.scale,
            colour_map=arguments.colours,
            originals=conversion.originals,
        )
    count, rows, columns = patterns.states.shape
    where = f"{paths[0]} … {paths[-1].name}" if len(paths) > 1 else paths[0]
    print(
        f"Wrote {counted(count, 'pattern')} of {rows}x{columns} at {patterns.levels} levels "
        f"to {where}"
    )
    return int(bool(errors))
