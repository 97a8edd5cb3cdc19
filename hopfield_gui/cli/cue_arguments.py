"""The arguments that make a cue and save an answer, which `recall` and `associate` share."""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from hopfield_gui.cli.options import given
from hopfield_gui.cli.pattern_arguments import read_all, reading_options
from hopfield_gui.document.project_file import load_project
from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.importing import ImportOptions, Patterns
from hopfield_gui.files.writing import write_patterns
from hopfield_gui.memory.arrays import Mask, States
from hopfield_gui.memory.damage import Damage

_PICTURE_SIDE = 320
_DAMAGE_HELP = {
    "noise": "the chance that a cell gets a random state",
    "jitter": "the standard deviation of Gaussian noise, as a share of K",
    "block": "the share of the area that one block of paper covers",
    "hidden": "the share of the cells that become unknown",
}


class Cue(NamedTuple):
    cells: States
    known: Mask | None
    source: int | None
    """The stored pattern that it came from, if that is known."""


def add_cue_arguments(
    parser: argparse.ArgumentParser, damages: Sequence[str] = tuple(_DAMAGE_HELP)
) -> None:
    add = parser.add_argument_group("cue").add_argument
    add("--cue", type=Path, metavar="FILE", help="a cue, brought to the patterns' grid and levels")
    add(
        "--from",
        dest="source",
        metavar="NAME",
        help="the name or number of the pattern that the cue comes from (default: the first); "
        "it also picks from a --cue file that holds several",
    )
    add("--unknown", type=Path, metavar="FILE", help="a picture with ink at the unknown cells")
    for name in damages:
        add(f"--{name}", type=float, metavar="0..1", help=_DAMAGE_HELP[name])
    add("--seed", type=int, help="the same seed gives the same run (default: 1)")


def saved_document(path: Path, workspace: str) -> Any:
    desk = load_project(path).snapshot.desks.get(workspace)
    if desk is None or not desk.mine.document.names:
        raise FileError(f"{NO_PATTERN} in {workspace.title()}", str(path))
    return desk.mine.document


def choose_cue(arguments: argparse.Namespace, stored: Patterns, saved: Cue | None = None) -> Cue:
    """The cue before any damage. A project's `saved` one stands unless another is asked for."""
    _, rows, columns = stored.states.shape
    like_stored = reading_options(arguments, stored.levels)
    fold = like_stored.flat_shape or (rows, columns)
    like_stored = replace(like_stored, shape=(rows, columns), flat_shape=fold, take=None)
    wanted: str | None = arguments.source
    source: int | None
    known = None
    if saved and arguments.cue is None and wanted is None:
        cells, known, source = saved
    elif arguments.cue is None:
        source = 0 if wanted is None else _position(wanted, stored.names)
        cells = stored.states[source]
    else:
        cues = read_all([arguments.cue], like_stored)
        if len(cues.names) == 1:
            cells = cues.states[0]
            source = None if wanted is None else _position(wanted, stored.names)
        elif wanted is None:
            raise ValueError(
                f"{arguments.cue}: it holds {len(cues.names):,} cues; pick with --from"
            )
        else:
            cells = cues.states[_position(wanted, cues.names)]
            source = stored.names.index(wanted) if wanted in stored.names else None
    if arguments.unknown:
        known = _read_mask(arguments.unknown, replace(like_stored, levels=2, invert=False))
    return Cue(cells, known, source)


def damaged(cue: Cue, arguments: argparse.Namespace, base: Damage, levels: int, seed: int) -> Cue:
    damage = replace(base, **given(arguments, _DAMAGE_HELP))
    return Cue(*damage.apply(cue.cells, levels, seed, cue.known), cue.source)


def write_answer(path: Path, answer: Patterns, colour_map: str = "grey") -> None:
    """A PNG is enlarged, as it is for looking at; it still reads back cell for cell."""
    scale = max(1, _PICTURE_SIDE // max(answer.states.shape[1:]))
    write_patterns(path, answer, scale=scale, colour_map=colour_map)


def _read_mask(path: Path, options: ImportOptions) -> Mask:
    masks = read_all([path], options).states
    if len(masks) > 1:
        raise ValueError(f"{path}: it holds {len(masks):,} pictures, and --unknown takes one")
    known: Mask = masks[0] == 0
    return known


def _position(wanted: str, names: Sequence[str]) -> int:
    if wanted in names:
        return names.index(wanted)
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    some = ", ".join(names[:8]) + ", …" * (len(names) > 8)
    raise ValueError(f"no pattern is called {wanted!r}; give one of {some}, or 1 to {len(names)}")
