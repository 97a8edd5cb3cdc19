"""The learning rules, by name. Menus and `--help` are made from this table."""

from collections.abc import Mapping

from hopfield_gui.memory.rules.dense import Dense
from hopfield_gui.memory.rules.hebbian import Hebbian
from hopfield_gui.memory.rules.projection import Projection
from hopfield_gui.memory.rules.storkey import Storkey
from hopfield_gui.memory.rules.weights import Weights

RULES: Mapping[str, type[Weights]] = {
    "projection": Projection,
    "hebbian": Hebbian,
    "storkey": Storkey,
    "dense": Dense,
}
