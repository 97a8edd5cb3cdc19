"""Any moment of a run, found again from a bounded number of checkpoints."""

import threading

import numpy as np

from hopfield_gui.memory.arrays import Mask
from hopfield_gui.memory.batch import Batch
from hopfield_gui.memory.dynamics import Dynamics

_BOOKKEEPING = 1024
"""The bytes of Python objects around a checkpoint's arrays."""


class Replay:
    """Keeps every n-th batch, doubling n whenever they outgrow their room. Safe across threads.

    A batch is kept without its previous states: those only serve to find cycles, and a replay is
    told where the escapes were.
    """

    def __init__(self, dynamics: Dynamics, start: Batch) -> None:
        self._dynamics = dynamics
        self._lock = threading.Lock()
        self._stride = 1
        self._kept = {0: start}
        self._kept_bytes = _size(start)
        # The stretch last replayed, oldest first, which makes a step either way cheap.
        self._recent: dict[int, Batch] = {}
        self._recent_bytes = 0
        self._recent_room = 0

    @property
    def nbytes(self) -> int:
        return self._kept_bytes + self._recent_bytes

    def record(self, batch: Batch, room: int) -> None:
        """Take note of the run's newest batch, keeping to `room` bytes in all."""
        with self._lock:
            self._recent_room = room // 8
            if batch.iteration % self._stride == 0:
                self._kept[batch.iteration] = _slim(batch)
                self._kept_bytes += _size(batch)
            while self._kept_bytes > room - self._recent_room and len(self._kept) > 1:
                self._stride *= 2
                self._kept = {at: b for at, b in self._kept.items() if at % self._stride == 0}
                self._kept_bytes = sum(map(_size, self._kept.values()))

    def batch(self, iteration: int, escaped: Mask) -> Batch:
        """The batch after that iteration; `escaped` marks the iterations that led to an escape."""
        with self._lock:
            checkpoint = iteration - iteration % self._stride
            nearer = (at for at in range(iteration, checkpoint, -1) if at in self._recent)
            batch = self._recent.get(next(nearer, -1)) or self._kept[checkpoint]
        while batch.iteration < iteration:
            batch = _slim(self._dynamics.advance(batch).batch)
            batch = batch._replace(escaping=np.arange(1) if escaped[batch.iteration] else None)
            self._remember(batch)
        return batch

    def _remember(self, batch: Batch) -> None:
        with self._lock:
            if batch.iteration not in self._recent:
                self._recent[batch.iteration] = batch
                self._recent_bytes += _size(batch)
            while self._recent_bytes > self._recent_room and len(self._recent) > 2:
                self._recent_bytes -= _size(self._recent.pop(next(iter(self._recent))))


def _slim(batch: Batch) -> Batch:
    return batch._replace(previous=batch.states)


def _size(batch: Batch) -> int:
    return _BOOKKEEPING + batch.states.nbytes + sum(a.nbytes for a in batch.carry.values())
