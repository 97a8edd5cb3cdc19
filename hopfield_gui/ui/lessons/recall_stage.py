"""Recall, as a lesson sees it."""

from collections.abc import Callable
from typing import Any, TypeAlias, get_args

import numpy as np
from PySide6.QtWidgets import QWidget

from hopfield_gui.document.lesson_facts import FactKind
from hopfield_gui.memory.census import Census
from hopfield_gui.memory.diagnosis import Cause
from hopfield_gui.memory.frames import NeuronReading, Stop
from hopfield_gui.memory.history import Run
from hopfield_gui.memory.options import METHODS, RULES, UPDATES
from hopfield_gui.memory.verdicts import Kind
from hopfield_gui.ui.lessons.stage import Fact, Stage, View, switched
from hopfield_gui.ui.recall.lower_panels import FOLDS
from hopfield_gui.ui.recall.race import LETTERS
from hopfield_gui.ui.recall.work import Finding
from hopfield_gui.ui.recall.workspace import RecallWorkspace

Recall: TypeAlias = RecallWorkspace

_ROUNDING = 1e-6


def _finding(workspace: Recall, runner: int = 0) -> Finding | None:
    """Only what the learner has been shown, though the engine runs ahead of the timeline."""
    return workspace.session.finding(runner, workspace.playback.reached)


def _outcome(workspace: Recall) -> str | None:
    runners = range(len(workspace.document.setups))
    sentences = [found.sentence for runner in runners if (found := _finding(workspace, runner))]
    if workspace.session.obstacle or len(sentences) < len(runners):
        return workspace.session.obstacle or None
    letters = [f"{letter}: " * (len(runners) > 1) for letter in LETTERS]
    return " ".join(f"{a}{b.rstrip('.')}." for a, b in zip(letters, sentences, strict=False))


def _rises(run: Run) -> int:
    return int((np.diff(run.energies) > _ROUNDING * np.abs(run.energies).max()).sum())


def _shortest_turn(found: Finding) -> int:
    return min(found.verdict.rotation, found.run.network.levels - found.verdict.rotation)


_OF_A_RUN: dict[str, tuple[FactKind, Callable[[Finding], Any]]] = {
    "recalled": (bool, lambda found: found.success),
    "verdict": (get_args(Kind), lambda found: found.verdict.verdict),
    "stop": ((*get_args(Stop), "unfinished"), lambda found: found.run.stop or "unfinished"),
    "iterations": (float, lambda found: found.run.iterations),
    "wrong": (float, lambda found: int(found.run.wrong[-1])),
    "rotation": (float, _shortest_turn),
    "energy": (float, lambda found: round(float(found.run.energies[-1]), 2)),
    "rises": (float, lambda found: _rises(found.run)),
    "escapes": (float, lambda found: sum(event.escaped for event in found.run.events)),
}


def _of_runner(runner: int, kind: FactKind, read: Callable[[Finding], Any]) -> Fact[Recall]:
    return Fact(kind, lambda w: read(found) if (found := _finding(w, runner)) else None)


def _of_cue(read: Callable[[Run], Any]) -> Fact[Recall]:
    return Fact(float, lambda w: read(w.session.runs[0]) if w.session.runs else None)


def _of_neuron(read: Callable[[NeuronReading], Any]) -> Fact[Recall]:
    def at_the_end(workspace: Recall) -> Any:
        session, sight = workspace.session, workspace.session.sight
        current = sight and sight.viewpoint == session.viewpoint and workspace.playback.at_end
        return read(sight.reading) if current and sight and sight.reading else None

    return Fact(float, at_the_end)


def _of_census(read: Callable[[Census], int]) -> Fact[Recall]:
    def when_complete(workspace: Recall) -> int | None:
        page = workspace.panels.census
        # The page keeps the last network's census until the next one starts to arrive.
        census = page.census if page and page.list.isVisible() else None
        return read(census) if census and census.done == census.total else None

    return Fact(float, when_complete)


def _ends(census: Census, *, stored: bool) -> list[int]:
    return [a.runs for a in census.attractors if (not a.distance and not a.cycle) == stored]


def _match(workspace: Recall) -> str | None:
    found = _finding(workspace)
    return workspace.document.names[found.verdict.match] if found else None


def _cause(workspace: Recall) -> str | None:
    found, diagnoses = _finding(workspace), workspace.session.diagnoses
    if found is None or not (found.success or diagnoses):
        return None
    return diagnoses[0].cause if diagnoses and diagnoses[0] else "none"


def _unstable(workspace: Recall) -> int | None:
    known = workspace.session.runs and not workspace.services.runner.busy("stability")
    return len(workspace.session.flips) if known else None


def _neuron_target(workspace: Recall) -> int | None:
    runs, neuron = workspace.session.runs, workspace.session.viewpoint.neuron
    if not runs or neuron is None:
        return None
    return int(runs[0].network.patterns[runs[0].target].flat[neuron])


def _fold(name: str) -> View[Recall]:
    return switched(lambda workspace: workspace.panels.toggles[name])


class RecallStage(Stage[Recall]):
    def __init__(self) -> None:
        self.facts = {
            "outcome": Fact(str, _outcome),
            "patterns": Fact(float, lambda w: len(w.document.names)),
            "neurons": Fact(float, lambda w: int(np.prod(w.document.patterns.shape))),
            "levels": Fact(float, lambda w: w.document.patterns.levels),
            "rule": Fact(tuple(RULES), lambda w: w.document.rule),
            "method": Fact(tuple(METHODS), lambda w: w.document.options_of(0).method),
            "update": Fact(tuple(UPDATES), lambda w: w.document.options.update),
            "escape": Fact(bool, lambda w: w.document.options.escape != 0),
            "noise": Fact(float, lambda w: w.document.cue.damage.noise),
            "cue": Fact(str, lambda w: w.document.source.name if w.document.source else ""),
            "unstable": Fact(float, _unstable),
            "cue_wrong": _of_cue(lambda run: int(run.wrong[0])),
            "cue_energy": _of_cue(lambda run: round(float(run.energies[0]), 2)),
            "cue_overlap": _of_cue(
                lambda run: float(np.delete(run.overlaps[0], run.target).max(initial=0))
            ),
            "match": Fact(str, _match),
            "cause": Fact((*get_args(Cause), "none"), _cause),
            **{
                name + f"_{letter.lower()}" * (runner > 0): _of_runner(runner, *entry)
                for runner, letter in enumerate(LETTERS)
                for name, entry in _OF_A_RUN.items()
            },
            "neuron_state": _of_neuron(lambda reading: reading.state),
            "neuron_target": Fact(float, _neuron_target),
            "self_weight": _of_neuron(lambda reading: reading.self_weight),
            "conventional_pick": _of_neuron(lambda reading: reading.picks.get("conventional")),
            "fast_pick": _of_neuron(lambda reading: reading.picks.get("fast")),
            "census_cues": _of_census(lambda census: census.total),
            "census_stored": _of_census(lambda census: sum(_ends(census, stored=True))),
            "census_spurious": _of_census(lambda census: sum(_ends(census, stored=False))),
            "false_valleys": _of_census(lambda census: len(_ends(census, stored=False))),
        }
        self.views = {
            **{name.lower(): _fold(name) for name in FOLDS},
            "wrong_cells": switched(lambda w: w.state.mark_wrong),
            "turn_back": switched(lambda w: w.state.turn_back),
            "relative": switched(lambda w: w.phases.relative),
        }
        self.places = {
            "patterns": lambda w: w.gallery,
            "levels": lambda w: w.settings.levels,
            "shape": lambda w: w.settings.grid,
            "rule": lambda w: w.settings.setup.rule,
            "method": lambda w: w.settings.setup.method,
            "seed": lambda w: w.settings.seed,
            "escape": lambda w: w.settings.escape,
            "more_settings": lambda w: w.settings.more,
            "tools": lambda w: w.toolbox,
            "cue": lambda w: w.cue.canvas,
            "noise": lambda w: w.cue.footer,
            "state": lambda w: w.state,
            "race": lambda w: w.state.race_button,
            "verdict": lambda w: w.verdict,
            "wheel": lambda w: w.phases,
            "run": lambda w: w.timeline.run_button,
            "timeline": lambda w: w.timeline,
            "energy": lambda w: w.plots.energy,
            "convergence": lambda w: w.plots.convergence,
            "overlap": lambda w: w.plots.overlap,
            "inspector": lambda w: w.phases.inspector_card,
            "memory": lambda w: w.panels.memory or w.panels,
            "attractors": lambda w: w.panels.census or w.panels,
            "memory_button": lambda w: w.panels.toggles["Memory"],
            "attractors_button": lambda w: w.panels.toggles["Attractors"],
            "turn_back_button": lambda w: w.state.turn_back,
        }

    def spare_panels(self, workspace: Recall, point: str) -> tuple[QWidget, ...]:
        spare = workspace.toolbox, workspace.sidebar, workspace.settings_card, workspace.panels
        if point == "memory":
            return (*spare, workspace.cue, workspace.state, workspace.phases, workspace.verdict)
        # The lesson says how the run ended, and above the plots the pictures need the height.
        below = point.startswith(("energy", "convergence", "overlap", "inspector", "attractors"))
        return (*spare, workspace.verdict) if below else spare

    def prepare(self, workspace: Recall, select: int | None) -> None:
        workspace.set_editing(False)
        # The run of the step before may be this very one, and must not give the answer away.
        workspace.playback.reached = workspace.playback.position = 0
        workspace.playback.go_to(0)
        workspace.session.view(runner=0, neuron=select)
