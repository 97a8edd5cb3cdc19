"""Experiments, as a lesson sees it."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from PySide6.QtWidgets import QWidget

from hopfield_gui.experiments.plans import Plan
from hopfield_gui.memory.arrays import Floats
from hopfield_gui.memory.options import METHODS, RULES
from hopfield_gui.ui.experiments.workspace import ExperimentsWorkspace
from hopfield_gui.ui.lessons.stage import Fact, Stage

Experiments: TypeAlias = ExperimentsWorkspace
Reading: TypeAlias = Callable[[Floats, Sequence[float]], float]


def _limit(shares: Floats, axis: Sequence[float]) -> float:
    return max((at for at, share in zip(axis, shares, strict=True) if share >= 0.5), default=0)


_READINGS: dict[str, Reading] = {
    "first": lambda shares, _: float(shares[0]),
    "last": lambda shares, _: float(shares[-1]),
    "limit": _limit,
}


def _axes(plan: Plan) -> dict[str, Sequence[float]]:
    return {"patterns": plan.patterns, "noise": plan.noise, "iteration": plan.iterations}


def _of_curve(name: str, read: Reading, measure: str = "") -> Fact[Experiments]:
    """The first curve of that rule or method, in the figure's last panel."""

    def when_complete(workspace: Experiments) -> float | None:
        document, plan = workspace.document, workspace.document.plan
        curves = [at for at, setup in enumerate(plan.setups) if name in (setup.rule, setup.method)]
        if not (curves and document.shown.complete and measure in ("", *document.shown.measures)):
            return None
        at = {axis: slice(None) if axis == plan.along else -1 for axis in _axes(plan)}
        shares = document.shown.shares(measure or document.shown_measure).share
        curve = shares[at["patterns"], -1, at["noise"], curves[0], at["iteration"]]
        return read(curve, _axes(plan)[plan.along])

    return Fact(float, when_complete)


def _outcome(workspace: Experiments) -> str | None:
    results = workspace.document.shown
    return f"The figure shows {results.trials_done:,} trials." if results.complete else None


class ExperimentsStage(Stage[Experiments]):
    def __init__(self) -> None:
        self.facts = {
            "outcome": Fact(str, _outcome),
            "neurons": Fact(float, lambda w: w.document.plan.neurons),
            "total_trials": Fact(float, lambda w: w.document.plan.total_trials),
            **{
                f"{name}_{reading}": _of_curve(name, read)
                for name in (*RULES, *METHODS)
                for reading, read in _READINGS.items()
            },
            **{f"{name}_stable": _of_curve(name, _READINGS["last"], "stable") for name in RULES},
        }
        self.views = {}
        self.places = {
            "run": lambda w: w.run_button,
            "settings": lambda w: w.settings,
            "measure": lambda w: w.header.measure,
            "figure": lambda w: w.figure,
        }

    def spare_panels(self, workspace: Experiments, point: str) -> tuple[QWidget, ...]:
        return (workspace.sidebar,)

    def start(self, workspace: Experiments) -> None:
        if not (self.running(workspace) or self.ended(workspace)):
            workspace.toggle_run()

    def running(self, workspace: Experiments) -> bool:
        return workspace.sweep is not None
