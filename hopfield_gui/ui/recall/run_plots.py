"""Energy, convergence and overlaps, under one cursor."""

import numpy as np
from PySide6.QtCore import QObject

from hopfield_gui.memory.arrays import Floats, Integers
from hopfield_gui.memory.history import Run
from hopfield_gui.ui.recall.race import LETTERS
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.views.legend import Key
from hopfield_gui.ui.views.plots import Curve, CurvePlot

_FLOOR = Key("floor", series=-1, dashes=1, faint=True)
_MARKS = {
    "local_minimum": Key("local minimum", series=4, symbol="t"),
    "cycle": Key("cycle", series=3, symbol="d"),
}
_ESCAPE = Key("escape", series=2, symbol="t1")
_RESTART = Key("new attempt", series=5, symbol="s")
_NAMED_OVERLAPS = 3
_FAINT_OVERLAPS = 12
"""Past these, only the highest of the rest is drawn."""


class RunPlots(QObject):
    def __init__(self, session: RecallSession) -> None:
        super().__init__(session)
        self._session = session
        self.energy = CurvePlot(
            "Energy",
            "Memories lie at the bottom of valleys. Under the projection rule nothing is lower "
            "than the floor, −N/2, and every state on it is a global minimum.",
            "Iteration",
            "Energy (E)",
            empty_range=(-1, 0),
        )
        self.convergence = CurvePlot(
            "Convergence",
            "How many cells each iteration changed, and how many differ from the pattern that "
            "the cue came from.",
            "Iteration",
            "Cells",
            spans=(0, 10),
            empty_range=(0, 10),
        )
        self._overlap: CurvePlot | None = None
        for plot in (self.energy, self.convergence):
            plot.scrubbed.connect(session.playback.go_to)
        session.runs_changed.connect(self.show_runs)
        session.sight_changed.connect(self._show_cursor)
        self._followed = 0

    @property
    def overlap(self) -> CurvePlot:
        """Made when it is first unfolded."""
        if self._overlap is None:
            self._overlap = CurvePlot(
                "Overlap",
                "How alike the state and each stored pattern are: 1 for the pattern itself and "
                "for its turned copies.",
                "Iteration",
                "Overlap",
                spans=(0, 1),
            )
            self._overlap.scrubbed.connect(self._session.playback.go_to)
        return self._overlap

    @property
    def _growing(self) -> bool:
        return any(run.stop is None and run.iterations > 5 for run in self._session.runs)

    def show_runs(self) -> None:
        runs = self._session.runs
        if len(runs) > 1:
            keys = [Key(LETTERS[index], index, index) for index in range(len(runs))]
            energies = [Curve(key, run.energies) for key, run in zip(keys, runs, strict=True)]
            counts = [Curve(key, run.wrong) for key, run in zip(keys, runs, strict=True)]
        else:
            energies = [Curve(Key(""), run.energies) for run in runs]
            counts = [Curve(Key("wrong", 1), run.wrong) for run in runs]
            counts += [Curve(Key("changed", 0, 1), np.r_[np.nan, r.changed[1:]]) for r in runs]
        # Each rule has an energy of its own, so one's floor says nothing of another's curve.
        one_rule = len({run.network.rule for run in runs}) <= 1
        floor = runs[0].floor if runs and one_rule else None
        self.energy.title.setText("Energy" if one_rule else "Energy, each by its own rule")
        self.energy.show_curves(
            energies, {} if floor is None else {_FLOOR: floor}, _marks(runs), growing=self._growing
        )
        self.convergence.set_labels("Iteration", "Wrong" if len(runs) > 1 else "Cells")
        self.convergence.show_curves(counts, growing=self._growing)
        self._show_overlaps()

    def _show_overlaps(self) -> None:
        session = self._session
        self._followed = session.viewpoint.runner
        if self._overlap is not None and not self._overlap.isHidden():
            runs = session.runs[self._followed : self._followed + 1]
            curves = _overlaps(runs[0], session.document.names) if runs else []
            self._overlap.show_curves(curves, growing=self._growing)
        self._show_cursor()

    def _show_cursor(self) -> None:
        session, sight = self._session, self._session.sight
        if session.viewpoint.runner != self._followed:
            self._show_overlaps()
        position = 0.0
        if sight:
            position = (
                sight.viewpoint.position + sight.viewpoint.visited / sight.frames[0].state.size
            )
        for plot in (self.energy, self.convergence, self._overlap):
            if plot is not None and not plot.isHidden():
                plot.show_cursor(position, session.playback.reached)


def _marks(runs: tuple[Run, ...]) -> dict[Key, tuple[Integers, Floats]]:
    found: dict[Key, list[tuple[int, float]]] = {}
    for run in runs:
        energies = run.energies
        for at in run.restarts:
            found.setdefault(_RESTART, []).append((at, energies[at]))
        for at, kind, escaped in run.events:
            if kind in _MARKS:
                found.setdefault(_MARKS[kind], []).append((at, energies[at]))
            if escaped and at < run.iterations:
                found.setdefault(_ESCAPE, []).append((at + 1, energies[at + 1]))
    return {
        key: (np.array([at for at, _ in places]), np.array([height for _, height in places]))
        for key, places in found.items()
    }


def _overlaps(run: Run, names: tuple[str, ...]) -> list[Curve]:
    """The target and its closest rivals by name, and the rest in grey."""
    overlaps = run.overlaps
    closeness = np.maximum(overlaps[0], overlaps[-1])
    closeness[run.target] = np.inf
    order = np.argsort(-closeness, kind="stable")
    named, rest = order[:_NAMED_OVERLAPS], order[_NAMED_OVERLAPS:]
    curves = [Curve(Key(names[p], rank, rank), overlaps[:, p]) for rank, p in enumerate(named)]
    others = Key("others", series=-1, faint=True)
    if len(rest) > _FAINT_OVERLAPS:
        every = 1 + len(overlaps) * len(rest) // 500_000
        highest = np.repeat(overlaps[::every][:, rest].max(axis=1), every)[: len(overlaps)]
        curves.append(Curve(others, highest))
    return curves + [Curve(others, overlaps[:, p]) for p in rest[:_FAINT_OVERLAPS]]
