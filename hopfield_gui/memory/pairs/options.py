"""The settings of a pair memory."""

from dataclasses import dataclass

from hopfield_gui.memory.checks import amount, choice, whole_number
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
        checked: dict[str, object] = {
            "rule": choice(self.rule, "rule", RULES),
            "order": whole_number(self.order, "order"),
            "error": choice(self.error, "error", ERRORS),
            "max_epochs": whole_number(self.max_epochs, "max_epochs", least=1),
        }
        for name in ("rate", "first_rate", "second_rate", "higher_rate"):
            checked[name] = amount(getattr(self, name), name, MAX_RATE)
        if self.rate < MIN_RATE:
            raise ValueError(f"rate must be from {MIN_RATE:g} to {MAX_RATE:g}, not {self.rate!r}")
        for name, value in checked.items():
            object.__setattr__(self, name, value)
