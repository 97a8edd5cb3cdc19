"""What a recall method has to provide."""

from abc import ABC, abstractmethod
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from hopfield_gui.memory.arrays import Floats, Phasors, States
from hopfield_gui.memory.batch import Batch, Carry
from hopfield_gui.memory.frames import Frame, Stop
from hopfield_gui.memory.rules.weights import Weights

Events: TypeAlias = NDArray[np.uint8]
NOTHING, GLOBAL_MINIMUM, LOCAL_MINIMUM, CYCLE, LIMIT = range(5)
EVENT_NAMES: tuple[Stop | None, ...] = (None, "global_minimum", "local_minimum", "cycle", "limit")


class Step(NamedTuple):
    """What one iteration made of a batch."""

    states: States
    events: Events
    """For each row NOTHING, GLOBAL_MINIMUM, LOCAL_MINIMUM or CYCLE, or LIMIT if the method has
    nothing more to try. Stopping, escape and the iteration limit are the caller's business."""
    carry: Carry
    """The next batch's carry. Its names may depend on the iteration, but not on the rows."""


class Method(ABC):
    """A way of recalling. It keeps no state: all that it needs is in the batch.

    `step` must be a pure function of each row, because histories replay it from checkpoints and
    large batches reach it in pieces. To hand rows over to another method, call that method's
    `step` on `batch.take(rows)`.
    """

    label: str
    tip: str

    def unsuitable(self, rule: type[Weights], update: str, temperature: float) -> str | None:
        """Why this method makes no sense with these settings, if it does not."""
        return None

    @abstractmethod
    def step(self, batch: Batch) -> Step:
        """Make iteration `batch.iteration + 1`."""

    @abstractmethod
    def view(self, batch: Batch) -> tuple[Phasors, object]:
        """For a batch of one row: the wheel's points (N,), and the frame's `evidence`."""

    def stage(self, batch: Batch) -> str:
        """For a batch of one row: a phrase that changes whenever the method starts again."""
        return ""

    @abstractmethod
    def explain(
        self, frame: Frame, neuron: int, levels: int, from_others: complex, from_itself: complex
    ) -> tuple[int | None, Floats | None]:
        """The state that it would give this neuron, and its belief over the K states.

        Every method is asked, whichever made the frame; None means that it has nothing to say.
        """
