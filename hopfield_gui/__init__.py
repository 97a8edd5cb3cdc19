"""Associative memories that you can draw in, damage and watch."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hopfield_gui.memory.damage import Damage as Damage
    from hopfield_gui.memory.damage import add_noise as add_noise
    from hopfield_gui.memory.history import History as History
    from hopfield_gui.memory.network import HopfieldNetwork as HopfieldNetwork
    from hopfield_gui.memory.options import RecallOptions as RecallOptions

# Each name is loaded when first used, so that `--help` does not wait for NumPy.
_HOMES = {
    "Damage": "memory.damage",
    "History": "memory.history",
    "HopfieldNetwork": "memory.network",
    "RecallOptions": "memory.options",
    "add_noise": "memory.damage",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
