"""What each workspace can write, as records. Their `write` runs in the worker."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hopfield_gui.document.patterns import Pattern, PatternSet
from hopfield_gui.files import films, results
from hopfield_gui.files.importing import Patterns
from hopfield_gui.files.project import SUFFIX
from hopfield_gui.files.source import Numbers, Progress
from hopfield_gui.files.writing import PATTERN_FORMS, write_patterns
from hopfield_gui.memory.history import BUDGET, History, Run
from hopfield_gui.ui.recall.race import runner_name
from hopfield_gui.ui.recall.session import HALT_EVERY

if TYPE_CHECKING:
    from hopfield_gui.ui.pairs.workspace import PairsWorkspace
    from hopfield_gui.ui.recall.workspace import RecallWorkspace

_CSV = {".csv": "Table"}
_NPY = {".npy": "NumPy array"}
_NOTHING_STORED = "nothing is stored yet"
_NOT_READY = "the memory is still being trained"


class Export(NamedTuple):
    title: str
    stem: str
    """The name to suggest."""
    forms: Mapping[str, str]
    write: Callable[[Path, Progress], object]
    obstacle: str | None = None
    """Why it cannot be had just now."""
    pictures: int = 1
    """How many files it makes as PNG."""


def recall_exports(workspace: "RecallWorkspace") -> Iterator[Export]:
    document, begun = workspace.document, workspace.session.runs
    patterns, colours = document.patterns, document.colour_map
    yield _patterns("patterns", patterns, patterns.stored, colours)

    obstacle = None if begun else workspace.session.obstacle or _NOT_READY
    stem = document.source.name if document.source else "recall"
    titles = [runner_name(document, runner) for runner in range(len(begun))]
    if len(titles) == 1:
        titles = [titles[0].partition(": ")[2]]

    def gif(path: Path, progress: Progress) -> None:
        runs = _played_out(begun, _part(progress, 0, 3))
        reels = films.reels_of(runs, titles, films.GIF_SHOTS, _part(progress, 1, 3))
        films.write_gif(path, reels, patterns.levels, colours, _part(progress, 2, 3))

    def filmstrip(path: Path, progress: Progress) -> None:
        runs = _played_out(begun, _part(progress, 0, 3))
        reels = films.reels_of(runs, titles, films.FILMSTRIP_SHOTS, _part(progress, 1, 3))
        films.write_filmstrip(path, reels, patterns.levels, colours, _part(progress, 2, 3))

    def curves(path: Path, progress: Progress) -> None:
        results.write_curves(path, _played_out(begun, progress), titles, document.names)

    kind = "Race" if document.rivals else "Run"
    yield Export(f"{kind} as an animation", stem, {".gif": "Animated GIF"}, gif, obstacle)
    yield Export(
        f"{kind} as a filmstrip", f"{stem} filmstrip", {".png": "PNG"}, filmstrip, obstacle
    )
    yield Export(f"{kind}'s curves", f"{stem} curves", _CSV, curves, obstacle)

    runner = workspace.session.viewpoint.runner
    yield Export(
        f"Weights of {titles[runner]}" if len(begun) > 1 else "Weights",
        "weights",
        _NPY,
        lambda path, _: results.write_weights(path, begun[runner].network),
        obstacle or results.why_no_weights(begun[runner].network),
    )


def pairs_exports(workspace: "PairsWorkspace") -> Iterator[Export]:
    document, run, columns = workspace.document, workspace.session.run, workspace.curves()
    yield _patterns("inputs", document.inputs, [given for given, _ in document.stored])
    yield _patterns("targets", document.targets, [wanted for _, wanted in document.stored])
    obstacle = None if run else workspace.session.obstacle or _NOT_READY

    def curves(path: Path, _: Progress) -> None:
        rows = zip(*(column.tolist() for column in columns.values()), strict=True)
        cells = ([None if math.isnan(number) else number for number in row] for row in rows)
        results.write_table(path, list(columns), cells)

    def array(name: str) -> Callable[[Path, Progress], None]:
        def write(path: Path, progress: Progress) -> None:
            assert run
            numbers: Numbers | None = getattr(run.memory, name)
            if numbers is None:
                raise ValueError(f"the {document.options.rule} rule has no weight matrix")
            progress(0.5)
            results.write_array(path, numbers)

        return write

    yield Export("Training curves", "training", _CSV, curves, obstacle)
    yield Export("Weights", "weights", _NPY, array("weights"), obstacle)
    yield Export("Biases", "biases", _NPY, array("bias"), obstacle)


def _patterns(
    noun: str, patterns: PatternSet, chosen: Sequence[Pattern], colour_map: str = "grey"
) -> Export:
    def write(path: Path, progress: Progress) -> None:
        named = Patterns(patterns.stack(chosen), patterns.levels, [p.name for p in chosen])
        write_patterns(path, named, progress, colour_map=colour_map)

    forms = {suffix: name for suffix, name in PATTERN_FORMS.items() if suffix != SUFFIX}
    obstacle = None if chosen else _NOTHING_STORED
    return Export(noun.capitalize(), noun, forms, write, obstacle, len(chosen))


def _played_out(runs: Sequence[Run], progress: Progress) -> list[Run]:
    """As far as one press of Run goes, whether or not it has been pressed."""
    until = max(HALT_EVERY, *(run.iterations for run in runs))
    played = []
    for done, run in enumerate(runs):
        if run.stop is None and run.iterations < until:
            budget = BUDGET // len(runs)
            history = History(run.network, run.cue, run.known, run.options, run.target, budget)
            for iteration in history.extend(until):
                progress((done + iteration / until) / len(runs))
            run = history.snapshot()
        played.append(run)
    return played


def _part(progress: Progress, done: int, parts: int) -> Progress:
    return lambda share: progress((done + share) / parts)
