"""Pairs, as a lesson sees it."""

from collections.abc import Callable
from typing import Any, TypeAlias

from PySide6.QtWidgets import QWidget

from hopfield_gui.document.lesson_facts import FactKind
from hopfield_gui.memory.pairs import RULES, Answer, MemoryState
from hopfield_gui.ui.lessons.stage import Fact, Stage, View
from hopfield_gui.ui.pairs.workspace import PairsWorkspace

Pairs: TypeAlias = PairsWorkspace

_COLUMNS = ("plain", "first", "second", "dense")
"""Those of the comparison, in order."""
_PANELS: dict[str, Callable[[Pairs], QWidget]] = {
    "training": lambda w: w.training,
    "weights": lambda w: w.weights,
    "compare": lambda w: w.comparison,
    "damage": lambda w: w.damage,
}


def _answer(workspace: Pairs) -> Answer | None:
    """Of the fully trained memory, to the cue that is on the pad now."""
    sight, playback = workspace.session.sight, workspace.playback
    seen = sight and (sight.viewpoint.position, sight.viewpoint.pad)
    current = playback.at_end and seen == (playback.position, workspace.document.pad)
    return sight.answer if sight and current else None


def _of_answer(kind: FactKind, read: Callable[[Answer, tuple[str, ...]], Any]) -> Fact[Pairs]:
    return Fact(kind, lambda w: read(answer, w.document.names) if (answer := _answer(w)) else None)


def _of_memory(kind: FactKind, read: Callable[[MemoryState], Any]) -> Fact[Pairs]:
    def when_trained(workspace: Pairs) -> Any:
        run = workspace.session.run
        return read(run.memory) if run and workspace.playback.finished else None

    return Fact(kind, when_trained)


def _of_table(column: int, cues: str, count: str) -> Fact[Pairs]:
    def read(workspace: Pairs) -> int | None:
        trained = workspace.comparison.model.contenders[column:]
        return getattr(getattr(trained[0].scores, cues), count) if trained else None

    return Fact(float, read)


def _cells_of_order(order: int) -> Fact[Pairs]:
    def read(workspace: Pairs) -> int | None:
        overlay = workspace.pair.input
        counts = (overlay.own_cells, overlay.shared_cells)
        return None if overlay.accumulation is None else counts[order - 1]

    return Fact(float, read)


def _tab(find: Callable[[Pairs], QWidget]) -> View[Pairs]:
    """It goes off only when another comes to the front."""

    def turn(workspace: Pairs, on: bool) -> None:
        if on:
            workspace.panels.reveal(find(workspace))

    return View(lambda workspace: find(workspace).isVisibleTo(workspace), turn)


class PairsStage(Stage[Pairs]):
    def __init__(self) -> None:
        self.facts = {
            "outcome": _of_answer(str, Answer.describe),
            "pairs": Fact(float, lambda w: len(w.document.names)),
            "rule": Fact(tuple(RULES), lambda w: w.document.options.rule),
            "order": Fact(float, lambda w: w.document.options.order),
            "pair": Fact(
                str, lambda w: w.document.inputs.by_id(w.current).name if w.current else ""
            ),
            "own_cells": _cells_of_order(1),
            "shared_cells": _cells_of_order(2),
            "epochs": _of_memory(float, lambda memory: memory.epochs),
            "converged": _of_memory(bool, lambda memory: memory.converged),
            "known": _of_answer(float, lambda answer, _: answer.known_cells),
            "fits": _of_answer(float, lambda answer, _: len(answer.fits)),
            "fit": _of_answer(str, lambda a, names: names[a.fits[0]] if len(a.fits) == 1 else ""),
            "match": _of_answer(str, lambda a, names: "" if a.match is None else names[a.match]),
            "recalled": _of_answer(bool, lambda answer, _: answer.fits == (answer.match,)),
            "undecided": _of_answer(float, lambda answer, _: int(answer.undecided.sum())),
            **{f"{cues}_cues": _of_table(0, cues, "total") for cues in ("one_cell", "two_cell")},
            **{
                f"{cues}_{name}": _of_table(column, cues, "recalled")
                for cues in ("one_cell", "two_cell")
                for column, name in enumerate(_COLUMNS)
            },
        }
        self.views = {name: _tab(find) for name, find in _PANELS.items()}
        self.places = {
            **_PANELS,
            "pairs": lambda w: w.gallery,
            "rule": lambda w: w.settings.rule,
            "order": lambda w: w.settings.order,
            "pair": lambda w: w.pair,
            "pad": lambda w: w.pad,
            "one_cell": lambda w: w.pad.one_cell_button,
            "views": lambda w: w.panels,
            "timeline": lambda w: w.timeline,
        }

    def spare_panels(self, workspace: Pairs, point: str) -> tuple[QWidget, ...]:
        bulky = workspace.sidebar, workspace.settings_card, workspace.panels
        return (*bulky, workspace.pair, workspace.pad) if point in (*_PANELS, "views") else bulky

    def prepare(self, workspace: Pairs, select: int | None) -> None:
        workspace.panels.reveal(workspace.training)
        workspace.choose(select or workspace.document.inputs.items[0].id)
        workspace.session.show_own_end()
