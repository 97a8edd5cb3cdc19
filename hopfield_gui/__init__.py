"""Associative memories that you can draw in, damage and watch."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hopfield_gui.experiments.plans import Plan as Plan
    from hopfield_gui.experiments.results import Results as Results
    from hopfield_gui.experiments.running import run_experiment as run_experiment
    from hopfield_gui.files.patterns import read_patterns as read_patterns
    from hopfield_gui.memory.census import take_census as take_census
    from hopfield_gui.memory.damage import Damage as Damage
    from hopfield_gui.memory.damage import add_noise as add_noise
    from hopfield_gui.memory.diagnosis import diagnose as diagnose
    from hopfield_gui.memory.history import History as History
    from hopfield_gui.memory.network import HopfieldNetwork as HopfieldNetwork
    from hopfield_gui.memory.network import recall_together as recall_together
    from hopfield_gui.memory.options import RecallOptions as RecallOptions
    from hopfield_gui.memory.pairs import PairMemory as PairMemory
    from hopfield_gui.memory.structure import unstable_cells as unstable_cells
    from hopfield_gui.memory.structure import weight_matrix as weight_matrix

# Each name is loaded when first used, so that `--help` does not wait for NumPy.
_HOMES = {
    "Damage": "memory.damage",
    "History": "memory.history",
    "HopfieldNetwork": "memory.network",
    "PairMemory": "memory.pairs",
    "Plan": "experiments.plans",
    "RecallOptions": "memory.options",
    "Results": "experiments.results",
    "add_noise": "memory.damage",
    "diagnose": "memory.diagnosis",
    "read_patterns": "files.patterns",
    "recall_together": "memory.network",
    "run_experiment": "experiments.running",
    "take_census": "memory.census",
    "unstable_cells": "memory.structure",
    "weight_matrix": "memory.structure",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
