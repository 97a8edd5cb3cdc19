"""Tables, curves and weights, written for a spreadsheet or for NumPy."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from hopfield_gui.files.disk import AnyPath, atomic_write
from hopfield_gui.files.header import as_text_cell
from hopfield_gui.files.source import Numbers

if TYPE_CHECKING:
    from hopfield_gui.memory.history import Run
    from hopfield_gui.memory.network import HopfieldNetwork

MAX_WEIGHT_NEURONS = 4096


def write_table(path: AnyPath, header: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """A CSV in which no string can run as a formula. Pass numbers as numbers; None is empty."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(as_text_cell, header))
    writer.writerows([as_text_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
    whole = text.getvalue()
    with atomic_write(path) as file:
        # Excel takes a file for UTF-8 only if it is marked.
        file.write(whole.encode("utf-8" if whole.isascii() else "utf-8-sig"))


def write_curves(
    path: AnyPath, runs: Sequence["Run"], titles: Sequence[str], names: Sequence[str]
) -> None:
    """A row for each iteration of each run. `names` are those of the stored patterns."""

    def rows() -> Iterator[list[object]]:
        for run, title in zip(runs, titles, strict=True):
            events = {e.iteration: e.kind + ", escaped" * e.escaped for e in run.events}
            curves = zip(run.energies, run.changed, run.wrong, run.overlaps, strict=True)
            for at, (energy, changed, wrong, overlaps) in enumerate(curves):
                yield [title, at, energy, changed, wrong, events.get(at), *overlaps]

    columns = ["run", "iteration", "energy", "changed cells", "wrong cells", "event"]
    write_table(path, [*columns, *(f"overlap with {name}" for name in names)], rows())


def write_array(path: AnyPath, array: Numbers) -> None:
    with atomic_write(path) as file:
        np.save(file, array, allow_pickle=False)


def why_no_weights(network: "HopfieldNetwork") -> str | None:
    """Why `write_weights` would refuse, if it would."""
    if not network.weights.has_matrix:
        return f"the {network.rule} rule has no weight matrix"
    if network.cells > MAX_WEIGHT_NEURONS:
        return (
            f"the weights of {network.cells:,} neurons are too large to write; "
            f"the most is {MAX_WEIGHT_NEURONS:,} neurons, such as 64×64"
        )
    return None


def write_weights(path: AnyPath, network: "HopfieldNetwork") -> None:
    """W as an N×N .npy array, self-connections included; it is real at two levels."""
    if reason := why_no_weights(network):
        raise ValueError(reason)
    neurons = np.arange(network.cells)
    write_array(path, network.weights.entries(neurons, neurons))
