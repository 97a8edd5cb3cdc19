"""Train on pairs of pictures, and answer a cue."""

import argparse
import json
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from hopfield_gui.cli.cue_arguments import (
    Cue,
    add_cue_arguments,
    choose_cue,
    damaged,
    saved_document,
    write_answer,
)
from hopfield_gui.cli.options import given, table_help
from hopfield_gui.cli.pattern_arguments import (
    add_reading_arguments,
    check_inputs_survive,
    parse_shape,
    read_all,
    reading_options,
)
from hopfield_gui.document.pairs import PairsDocument
from hopfield_gui.files.importing import ImportOptions, Patterns
from hopfield_gui.files.project import SUFFIX
from hopfield_gui.files.results import write_array
from hopfield_gui.files.writing import form_of
from hopfield_gui.memory.damage import Damage
from hopfield_gui.memory.pairs import (
    ERRORS,
    RULES,
    Answer,
    PairMemory,
    PairOptions,
    explain_training,
)

_NUMBER_HELP = {
    "order": "the highest order of term that is added; 0 is the plain delta rule",
    "rate": "the learning rate",
    "first_rate": "the weight of the first-order terms",
    "second_rate": "the weight of the second-order terms",
    "higher_rate": "the weight of the terms above those",
    "max_epochs": "where training gives up",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", type=Path, metavar="INPUTS", help="a file or folder, or a project with pairs")
    add("targets", type=Path, nargs="?", metavar="TARGETS", help="one for each input, in order")
    add("--target-shape", type=parse_shape, metavar="RxC", help="as --shape is for the inputs")
    add_reading_arguments(parser, with_levels=False)
    add_cue_arguments(parser, ("noise", "block", "hidden"))
    add("--ink-only", action="store_true", help="take the cue's paper cells as unknown")

    add = parser.add_argument_group("training").add_argument
    for name, table in ("rule", RULES), ("error", ERRORS):
        default = getattr(PairOptions, name)
        add(f"--{name}", choices=table, help=table_help(table, default))
    for name, what in _NUMBER_HELP.items():
        default = getattr(PairOptions, name)
        flag, described = f"--{name.replace('_', '-')}", f"{what} (default: {default:g})"
        add(flag, type=type(default), metavar="N", help=described)

    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="OUT", help="the answer; undecided cells are grey")
    add("--weights", type=Path, metavar="FILE.npy", help="W, with the biases as a last column")
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    if arguments.output:
        form_of(arguments.output)
    if arguments.weights:
        form_of(arguments.weights, [".npy"])
    check_inputs_survive(
        [arguments.inputs, arguments.targets, arguments.cue, arguments.unknown],
        [arguments.output, arguments.weights],
    )
    document, inputs, targets = _read(arguments)
    pad = Cue(*document.cue, None) if document.cue[1].any() else None
    seed = 1 if arguments.seed is None else arguments.seed
    cue = damaged(choose_cue(arguments, inputs, pad), arguments, Damage(), 2, seed)
    known = cue.known
    if arguments.ink_only:
        known = cue.cells > 0 if known is None else known & (cue.cells > 0)
    settings = asdict(document.options)
    settings |= given(arguments, settings)
    memory = PairMemory(inputs.states, targets.states, **settings)
    answer = memory.recall(cue.cells, known)
    sentence, problem = answer.describe(inputs.names), explain_training(memory, inputs.names)
    if arguments.weights:
        _write_weights(arguments.weights, memory)
    if arguments.output:
        write_answer(arguments.output, _picture_of(answer))
    report = {
        "sentence": sentence,
        "match": answer.match,
        "match_name": None if answer.match is None else inputs.names[answer.match],
        "nearest": answer.nearest,
        "cells_off": answer.cells_off,
        "fits": answer.fits,
        "known_cells": answer.known_cells,
        "epochs": memory.epochs,
        "converged": memory.converged,
        "warning": problem and problem.message,
        "settings": asdict(memory.options),
        "state": answer.state.tolist(),
        "undecided": answer.undecided.tolist(),
    }
    words = f"{problem.message}\n{sentence}" if problem else sentence
    print(json.dumps(report) if arguments.json else words)
    return 0


def _read_files(arguments: argparse.Namespace) -> tuple[Patterns, Patterns]:
    for_inputs = reading_options(arguments, levels=2)
    for_targets = replace(
        for_inputs, shape=arguments.target_shape, flat_shape=arguments.target_shape
    )
    inputs = read_all([arguments.inputs], for_inputs)
    targets = read_all([arguments.targets], for_targets, "--target-shape")
    if len(inputs.names) != len(targets.names):
        raise ValueError(
            f"each input needs one target, but the inputs number {len(inputs.names):,} "
            f"and the targets {len(targets.names):,}"
        )
    return inputs, targets


def _read(arguments: argparse.Namespace) -> tuple[PairsDocument, Patterns, Patterns]:
    """The settings and the cue to start from, then the inputs and the targets."""
    if arguments.targets:
        return PairsDocument(), *_read_files(arguments)
    if arguments.inputs.suffix.lower() != SUFFIX:
        raise ValueError("give the targets after the inputs, or one project that holds pairs")
    if arguments.target_shape or reading_options(arguments, None) != ImportOptions():
        raise ValueError("a project's pairs are taken as they are; leave out the reading options")
    document: PairsDocument = saved_document(arguments.inputs, "pairs")
    inputs, targets = (Patterns(stack, 2, list(document.names)) for stack in document.stacks())
    return document, inputs, targets


def _picture_of(answer: Answer) -> Patterns:
    if not answer.undecided.any():
        return Patterns(answer.state[None], 2, ["answer"])
    return Patterns((2 * answer.state + answer.undecided)[None], 3, ["answer"])


def _write_weights(path: Path, memory: PairMemory) -> None:
    if memory.weights is None or memory.bias is None:
        raise ValueError(f"the {memory.options.rule} rule has no weight matrix")
    write_array(path, np.column_stack([memory.weights, memory.bias]))
