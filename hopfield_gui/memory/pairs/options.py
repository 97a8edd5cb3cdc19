"""The settings of a pair memory."""

from dataclasses import dataclass
from numbers import Integral, Real

from hopfield_gui.memory.pairs.rules import ERRORS, RULES

MIN_RATE = 0.001
MAX_RATE = 1000.0


@dataclass(frozen=True)
class PairOptions:
    """Plain values: `PairOptions(**json.loads(json.dumps(asdict(options))))` equals `options`."""

    rule: str = "differentiation"
    order: int = 2
    """The highest order of term that is added; 0 is the plain delta rule."""
    error: str = "thresholded"
    rate: float = 1.0
    """η. With the linear error, every rate is divided by the number of input cells plus one."""
    first_rate: float = 1.0
    """β₁."""
    second_rate: float = 1.0
    """β₂."""
    higher_rate: float = 1.0
    """β of the third order and above."""
    max_epochs: int = 1000

    def __post_init__(self) -> None:
        for name, table in (("rule", RULES), ("error", ERRORS)):
            value = getattr(self, name)
            if not isinstance(value, str) or value not in table:
                raise ValueError(f"{name} must be one of {', '.join(table)}, not {value!r}")
        for name, fewest in (("order", 0), ("max_epochs", 1)):
            value = getattr(self, name)
            if not isinstance(value, Integral) or int(value) < fewest:
                raise ValueError(f"{name} must be a whole number from {fewest} up, not {value!r}")
            object.__setattr__(self, name, int(value))
        for name in ("rate", "first_rate", "second_rate", "higher_rate"):
            value = getattr(self, name)
            least = MIN_RATE if name == "rate" else 0.0
            if not isinstance(value, Real) or not least <= float(value) <= MAX_RATE:
                raise ValueError(f"{name} must be from {least:g} to {MAX_RATE:g}, not {value!r}")
            object.__setattr__(self, name, float(value))
