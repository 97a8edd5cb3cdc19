"""Run many seeded trials, such as those of the paper's figures, and save a table or a plot.

Whatever is not given is as in the preset. Ctrl-C stops the run and keeps what is done.
"""

import argparse
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path

from hopfield_gui.cli.failures import INTERRUPTED, complain
from hopfield_gui.cli.options import given, table_help
from hopfield_gui.cli.pattern_arguments import (
    add_reading_arguments,
    check_inputs_survive,
    read_all,
    reading_options,
)
from hopfield_gui.cli.qt import loading_qt
from hopfield_gui.cli.terminal import Bar
from hopfield_gui.experiments.figures import cautions, usual_measure
from hopfield_gui.experiments.plans import PRESETS, Plan
from hopfield_gui.experiments.results import Results
from hopfield_gui.experiments.running import run_remaining
from hopfield_gui.experiments.tally import MEASURES, TRIAL_MEASURES
from hopfield_gui.experiments.trials import with_own
from hopfield_gui.experiments.workers import Workers
from hopfield_gui.files.disk import check_writable
from hopfield_gui.files.importing import ImportOptions
from hopfield_gui.files.results import write_table
from hopfield_gui.files.writing import form_of
from hopfield_gui.memory.options import METHODS, RULES, UPDATES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    presets = "; ".join(f"{name} ({preset.label})" for name, preset in PRESETS.items())
    parser.add_argument("preset", choices=PRESETS, metavar="PRESET", help=presets)

    add = parser.add_argument_group("conditions, of which every combination is run").add_argument
    add("--patterns", type=int, nargs="+", metavar="P", help="how many patterns a set has")
    add("--levels", type=int, nargs="+", metavar="K", help="2 to 256")
    add("--noise", type=float, nargs="+", metavar="0..1", help="the chance of a random state")
    add("--methods", choices=METHODS, nargs="+", help=table_help(METHODS, "the preset's"))
    add("--rules", choices=RULES, nargs="+", help=table_help(RULES, "the preset's"))

    add = parser.add_argument_group("trials").add_argument
    add("--neurons", type=int, metavar="N", help="the cells of a random pattern")
    add(
        "--own",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="pick the sets from these patterns; P is then all of them, and K as in the files",
    )
    add("--sets", type=int, metavar="N", help="how many sets of patterns")
    add("--trials", type=int, metavar="N", help="how many cues for each set")
    add("--max-iterations", type=int, metavar="N", help="a run that takes longer has failed")
    add("--update", choices=UPDATES, help=table_help(UPDATES, "sync"))
    add("--escape", type=float, metavar="0..1", help="the noise added when stuck; 0 stops there")
    add("--seed", type=int, help="the same seed gives the same table (default: 1)")
    add("--workers", type=int, metavar="N", help="processes (default: one for each core)")
    add_reading_arguments(parser, with_levels=False)

    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="FILE.csv", help="the table, a row for each point")
    add("--plot", type=Path, metavar="FILE", help="the figure, as .png, .svg or .pdf")
    measures = {name: MEASURES[name] for name in TRIAL_MEASURES}
    add("--success", choices=measures, help="For the plot. " + table_help(measures, "the paper's"))


def run(arguments: argparse.Namespace) -> int:
    results = _prepare(arguments)
    # All that can be refused is refused now, and not after an hour of trials.
    results.plan.check_size()
    savers = _savers(arguments, results.plan)
    for caution in cautions(results.plan):
        complain(caution)
    status = 0
    with (
        _interrupts() as interrupted,
        Bar(
            total=results.plan.total_trials,
            unit=" trials",
            unit_scale=True,
            disable=None,
            smoothing=0,
            miniters=0,
        ) as bar,
    ):

        def show(so_far: Results) -> None:
            nonlocal results
            results = so_far
            bar.update(results.trials_done - bar.n)
            if interrupted:
                raise KeyboardInterrupt

        try:
            with Workers(arguments.workers) as executor:
                run_remaining(results, executor, show)
        except KeyboardInterrupt:
            status, cause = INTERRUPTED, "stopped"
        except (BrokenExecutor, MemoryError):
            status, cause = 1, "a worker was ended or ran out of memory"
        bar.close()
        if status:
            done = f"{results.trials_done:,} of {results.plan.total_trials:,} trials"
            complain(f"{cause} after {done}")
        if results.trials_done:
            try:
                for save in savers:
                    save(results)
            finally:
                print(_summary(results))
    return status


def _prepare(arguments: argparse.Namespace) -> Results:
    typed = given(arguments, (field.name for field in fields(Plan)))
    plan = Plan.preset(arguments.preset, **typed)
    if not arguments.own:
        if reading_options(arguments, None) != ImportOptions():
            raise ValueError("the reading options need --own; for random patterns give --neurons")
        return Results.before_running(plan)
    if arguments.neurons:
        raise ValueError("--neurons is for random patterns; give --shape to resize your own")
    readings = [
        read_all(arguments.own, reading_options(arguments, levels))
        for levels in arguments.levels or [None]
    ]
    names = tuple(readings[0].names)
    plan = replace(plan.for_patterns(len(names), readings[0].levels), **typed)
    return Results.before_running(*with_own(plan, {r.levels: r.states for r in readings}), names)


def _savers(arguments: argparse.Namespace, plan: Plan) -> list[Callable[[Results], None]]:
    savers: list[Callable[[Results], None]] = []
    check_inputs_survive(arguments.own or (), (arguments.output, arguments.plot))
    if arguments.success and not plan.can_tell(arguments.success):
        raise ValueError("only the projection rule can tell a global minimum")
    if arguments.output:
        form_of(arguments.output, [".csv"])
        check_writable(arguments.output)
        savers.append(lambda results: write_table(arguments.output, *results.rows()))
    if arguments.plot:
        form_of(arguments.plot, [".png", ".svg", ".pdf"])
        check_writable(arguments.plot)
        with loading_qt():
            from hopfield_gui.ui.experiments.offscreen import save_figure
        measure = arguments.success or usual_measure(plan)
        savers.append(lambda results: save_figure(results, measure, arguments.plot))
    return savers


@contextmanager
def _interrupts() -> Iterator[list[int]]:
    """Ctrl-C is noted, and acted on where nothing is half done; a second spoils no file."""
    noted: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _: noted.append(number))
    try:
        yield noted
    finally:
        signal.signal(signal.SIGINT, before)


def _summary(results: Results) -> str:
    """The table at the iteration limit, in per cent."""
    table = results.table()
    conditions = ("patterns", "levels", "noise", "rule", "method", "trials")
    lines = [[*conditions, *results.measures]]
    for row in (table["iteration"] == results.plan.max_iterations).nonzero()[0]:
        point = results.point(row)
        shares = (results.shares(measure).text(point) for measure in results.measures)
        lines.append([*(str(table[name][row]) for name in conditions), *shares])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
