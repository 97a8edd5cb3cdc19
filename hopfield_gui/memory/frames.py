"""What a run looks like at one moment: the records that the engine hands to the views."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

from hopfield_gui.memory.arrays import Floats, Mask, Phasors, States

Stop: TypeAlias = Literal["global_minimum", "local_minimum", "cycle", "limit"]


@dataclass(frozen=True, eq=False)
class Frame:
    """The network after `iteration` updates; iteration 0 is the cue.

    Arrays have the patterns' shape.
    """

    iteration: int
    state: States
    points: Phasors
    """The phase wheel's points: the input that each neuron gets from this state under the run's
    method, or under soft recall its mean phasor."""
    energy: float
    changed: int
    """How many cells this iteration changed."""
    known: Mask | None = None
    """False where a cell of the cue is still unknown; None when all are known."""
    event: Stop | None = None
    """What this iteration found, if anything."""
    escaped: bool = False
    """The event did not end the run: noise is added, and it goes on."""
    neuron: int | None = None
    """Within an asynchronous sweep, the flat index of the neuron that was just visited."""
    evidence: object = None
    """Whatever else the method needs to explain a neuron at this moment."""
    stage: str = ""
    """Under soft recall, a phrase for what follows the first attempt; otherwise empty."""


@dataclass(frozen=True, eq=False)
class NeuronReading:
    """One neuron in one frame, as the inspector shows it."""

    neuron: int
    """Its flat index."""
    state: int | None
    """None for an unknown cell."""
    from_others: complex
    """Ĩ, the input from all the other neurons."""
    from_itself: complex
    """w_jj·x_j."""
    self_weight: float
    picks: Mapping[str, int]
    """The state that each method, by name, would move it to."""
    belief: Floats | None = None
    """Under soft recall, its probability for each of the K states."""

    @property
    def total(self) -> complex:
        return self.from_others + self.from_itself
