"""Store patterns, recall a cue from them, and say how it turned out."""

import argparse
import json
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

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
    read_all,
    reading_options,
)
from hopfield_gui.cli.terminal import progress_bar
from hopfield_gui.document.recall import RecallDocument, Setup
from hopfield_gui.document.verdicts import describe_run
from hopfield_gui.files import films
from hopfield_gui.files.colour_maps import COLOUR_MAPS
from hopfield_gui.files.importing import ImportOptions, Patterns
from hopfield_gui.files.project import SUFFIX
from hopfield_gui.files.results import write_curves, write_weights
from hopfield_gui.files.writing import form_of
from hopfield_gui.memory.history import History, Run
from hopfield_gui.memory.network import HopfieldNetwork
from hopfield_gui.memory.options import METHODS, RULES, UPDATES, RecallOptions

_EXTRAS = {
    "gif": (".gif", "the run as an animation"),
    "filmstrip": (".png", "the run as a row of pictures"),
    "curves": (".csv", "energy, changed cells and overlaps at each iteration"),
    "weights": (".npy", "the weight matrix"),
}
_BEST = "the best that suits the other settings"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "patterns",
        type=Path,
        nargs="+",
        metavar="PATTERNS",
        help="what to store; a project alone also brings its cue and settings",
    )
    add_reading_arguments(parser)
    add_cue_arguments(parser)

    add = parser.add_argument_group("network").add_argument
    add("--rule", choices=RULES, help=table_help(RULES, "projection"))
    add("--method", choices=METHODS, help=table_help(METHODS, _BEST))
    add("--update", choices=UPDATES, help=table_help(UPDATES, "sync"))
    add("--escape", type=float, metavar="0..1", help="the noise added when stuck; 0 stops there")
    add("--temperature", type=float, metavar="T", help="above 0, states are drawn")
    add("--max-iterations", type=int, metavar="N", help=f"(default: {_BEST})")

    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="OUT", help="the last state, as `convert` writes it")
    for name, (suffix, what) in _EXTRAS.items():
        add(f"--{name}", type=Path, metavar=f"FILE{suffix}", help=what)
    add("--colours", choices=COLOUR_MAPS, default="grey", help="for pictures (default: grey)")
    add("--json", action="store_true", help="print the result as JSON")


def run(arguments: argparse.Namespace) -> int:
    if arguments.output:
        form_of(arguments.output)
    for name, (suffix, _) in _EXTRAS.items():
        if path := getattr(arguments, name):
            form_of(path, [suffix])
    check_inputs_survive(
        [*arguments.patterns, arguments.cue, arguments.unknown],
        [arguments.output, *(getattr(arguments, name) for name in _EXTRAS)],
    )
    document, stored, saved_cue = _read(arguments)
    rule = arguments.rule or document.rule
    options = _options(arguments, rule, document.options)
    cue = choose_cue(arguments, stored, saved_cue)
    cue = damaged(cue, arguments, document.cue.damage, stored.levels, options.seed)
    network = HopfieldNetwork(stored.states, stored.levels, rule)
    if arguments.weights:
        write_weights(arguments.weights, network)
    options = options.resolved(rule, network.cells)
    history = History(network, cue.cells, cue.known, options, cue.source)
    with progress_bar("Recalling") as progress:
        for iteration in history.extend():
            progress(iteration / (options.max_iterations or iteration))
    finished = history.snapshot()
    sentence = describe_run(finished, stored.names, from_target=cue.source is not None)
    _write_files(arguments, finished, stored, sentence)
    print(json.dumps(_report(finished, stored, sentence)) if arguments.json else sentence)
    return 0


def _read(arguments: argparse.Namespace) -> tuple[RecallDocument, Patterns, Cue | None]:
    """The settings to start from, the patterns, and a project's own cue."""
    reading = reading_options(arguments, arguments.levels)
    path, *others = arguments.patterns
    if others or path.suffix.lower() != SUFFIX or reading != ImportOptions():
        return RecallDocument(), read_all(arguments.patterns, reading), None
    document: RecallDocument = saved_document(path, "recall")
    patterns = document.patterns
    stored = Patterns(patterns.stack(patterns.stored), patterns.levels, list(document.names))
    return document, stored, Cue(*document.plain_cue, document.target)


def _options(arguments: argparse.Namespace, rule: str, saved: RecallOptions) -> RecallOptions:
    """A saved method or escape that does not suit gives way; a typed one is refused."""
    typed = given(arguments, (field.name for field in fields(RecallOptions)))
    shared = replace(saved, **typed)
    suited = Setup(rule, shared.method, shared.update).options(shared)
    # A limit that nobody set is left for the engine, which fits it to the grid.
    return replace(replace(suited, max_iterations=shared.max_iterations), **typed)


def _write_files(arguments: argparse.Namespace, run: Run, stored: Patterns, sentence: str) -> None:
    title = f"{RULES[run.network.rule].label}, {run.options.method}"
    look = stored.levels, arguments.colours
    if arguments.output:
        state = Patterns(run.state[None], stored.levels, ["recalled"])
        write_answer(arguments.output, state, arguments.colours)
    if arguments.gif:
        films.write_gif(arguments.gif, films.reels_of([run], [title], films.GIF_SHOTS), *look)
    if arguments.filmstrip:
        reels = films.reels_of([run], [sentence], films.FILMSTRIP_SHOTS)
        films.write_filmstrip(arguments.filmstrip, reels, *look)
    if arguments.curves:
        write_curves(arguments.curves, [run], [title], stored.names)


def _report(run: Run, stored: Patterns, sentence: str) -> dict[str, Any]:
    verdict = run.network.judge(run.state, run.target)
    return {
        "sentence": sentence,
        "stop": run.stop,
        **verdict._asdict(),
        "match_name": stored.names[verdict.match],
        "target": run.target,
        "target_name": stored.names[run.target],
        "wrong_cells": int(run.wrong[-1]),
        "iterations": run.iterations,
        "warning": run.network.warning,
        "levels": stored.levels,
        "settings": {"rule": run.network.rule, **asdict(run.options)},
        "energies": run.energies.tolist(),
        "state": run.state.tolist(),
    }
