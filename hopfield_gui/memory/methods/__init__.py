"""The recall methods, by name. Menus and `--help` are made from this table."""

from collections.abc import Mapping

from hopfield_gui.memory.methods.method import Method
from hopfield_gui.memory.methods.rounding import CONVENTIONAL, FAST
from hopfield_gui.memory.methods.soft import SOFT

# Best first: the default is the first that suits the other settings.
METHODS: Mapping[str, Method] = {
    "soft": SOFT,
    "fast": FAST,
    "conventional": CONVENTIONAL,
}
