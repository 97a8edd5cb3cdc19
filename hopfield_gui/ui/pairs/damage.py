"""Recall against the share of an input's cells that are unknown, or flipped."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtGui import QShowEvent

from hopfield_gui.memory.pairs import MemoryState, sampling_steps
from hopfield_gui.memory.pairs.sampled import DamageKind
from hopfield_gui.ui.jobs import Lane
from hopfield_gui.ui.pairs.session import PairsSession
from hopfield_gui.ui.views.legend import Key
from hopfield_gui.ui.views.plots import Curve, CurvePlot

_JOB = "damage pairs"
_TRIALS = 200
_KEYS: dict[DamageKind, Key] = {"unknown": Key("unknown"), "flipped": Key("flipped", 1, 1)}


class DamagePlot(CurvePlot):
    """Of the memory as training left it. It samples only while it is on view."""

    def __init__(self, session: PairsSession) -> None:
        super().__init__(
            "Damaged inputs",
            f"Each point is {_TRIALS} stored inputs with that share of their cells unknown, or "
            "flipped, given to the trained memory. Cues that fit several inputs are not counted.",
            "Cells damaged (%)",
            "Recalled (%)",
            spans=(0, 100),
        )
        self._session = session
        self._sampled: object = None
        self.view.viewport().unsetCursor()
        self.show_cursor(-100, 100)  # No timeline runs along this axis.
        self._show_axes()
        session.run_changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _show_axes(self) -> None:
        self.show_curves([*_unmeasured().values()])

    def refresh(self) -> None:
        session = self._session
        run = session.run if session.playback.finished else None
        if self._sampled is not None and run is not self._sampled:
            self._sampled = None
            session.jobs.stop(_JOB)
            self._show_axes()
        if run and self._sampled is None and self.isVisible():
            self._sampled, memory = run, run.memory
            session.jobs.start(
                Lane.LONG,
                _JOB,
                lambda job: job.follow(_curves(memory)),
                self.show_curves,
                progress=self.show_curves,
            )


def _unmeasured() -> dict[Key, Curve]:
    """A curve has a place for each whole percentage."""
    return {key: Curve(key, np.full(101, np.nan)) for key in _KEYS.values()}


def _curves(memory: MemoryState) -> Iterator[tuple[Curve, ...]]:
    curves = _unmeasured()
    for damage, key in _KEYS.items():
        for sample in sampling_steps(memory, damage, trials=_TRIALS):
            by_percent = curves[key].values.copy()
            by_percent[np.rint(100 * sample.shares).astype(int)] = 100 * sample.recall
            curves[key] = Curve(key, by_percent)
            yield tuple(curves.values())
