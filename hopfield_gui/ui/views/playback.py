"""The cursor that moves through a run, at a pace that people can follow."""

from time import monotonic

from PySide6.QtCore import QObject, Qt, QTimer, Signal

SPEEDS = {"auto": "Auto speed", **{str(n): f"{n} a second" for n in (1, 3, 10, 30, 60, 300)}}

_SLOWEST_AUTO = 1.5
_AUTO_SECONDS = 8.0
_TICK_MS = 8


class Playback(QObject):
    """Its owner computes frames when `needed` asks, and tells it of them with `offer`."""

    changed = Signal()
    needed = Signal(int)
    """Compute up to this frame."""
    halted = Signal()
    """Stop computing."""

    def __init__(self, parent: QObject, halt_every: int) -> None:
        super().__init__(parent)
        self.speed = "auto"
        self._halt_every = halt_every
        self._timer = QTimer(self, interval=_TICK_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._ticked_at = self._started_at = self._exact = 0.0
        self.clear()

    def clear(self, *, usable: bool = False) -> None:
        """Begin a new run, of which only frame 0 exists."""
        self._timer.stop()
        self.usable = usable
        self.position = 0
        self.reached = 0
        """The furthest position so far; curves are drawn up to here."""
        self.last = 0
        """The last frame that has been computed."""
        self.finished = False
        self._goal = 0
        self._awaited: int | None = None
        self.changed.emit()

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def at_end(self) -> bool:
        return self.finished and self.position == self.last

    @property
    def at_halt(self) -> bool:
        """It played as far as one press goes, and the run has not ended."""
        return not self.playing and not self.at_end and 0 < self._goal <= self.position

    def offer(self, last: int, *, finished: bool) -> None:
        self.last, self.finished = last, finished
        if self._awaited is not None and (self._awaited <= last or finished):
            self._move(self._awaited)
            self._awaited = None
        self.changed.emit()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def play(self) -> None:
        if not self.usable or self.playing:
            return
        if self.at_end:
            self.position = self.reached = 0
        self._set_goal()
        self._awaited = None
        self._exact = float(self.position)
        self._started_at = self._ticked_at = monotonic()
        self._timer.start()
        if not self.finished:
            self.needed.emit(self._goal)
        self.changed.emit()

    def pause(self) -> None:
        self._awaited = None
        self._timer.stop()
        self.halted.emit()
        self.changed.emit()

    def go_to(self, position: int) -> None:
        """Pause at a frame, once it has been computed."""
        if not self.usable:
            return
        self.pause()
        if position > self.last and not self.finished:
            self._awaited = position
            self.needed.emit(position)
        self._move(position)
        self.changed.emit()

    def step(self, frames: int) -> None:
        self.go_to((self.position if self._awaited is None else self._awaited) + frames)

    def skip_to_end(self) -> None:
        self._set_goal()
        self.go_to(self.last if self.finished else self._goal)

    def _set_goal(self) -> None:
        self._goal = max(self._goal, (self.position // self._halt_every + 1) * self._halt_every)
        if self.finished:
            self._goal = max(self._goal, self.last)

    def _move(self, position: int) -> None:
        self.position = max(0, min(position, self.last))
        self.reached = max(self.reached, self.position)

    def _pace(self, now: float) -> float:
        if self.speed != "auto":
            return float(self.speed)
        time_left = max(self._started_at + _AUTO_SECONDS - now, 0.05)
        return max(_SLOWEST_AUTO, (min(self.last, self._goal) - self._exact) / time_left)

    def _tick(self) -> None:
        now = monotonic()
        self._exact += self._pace(now) * (now - self._ticked_at)
        self._exact = min(self._exact, self.last + 1.0, self._goal)
        self._ticked_at = now
        before = self.position
        self._move(int(self._exact))
        if self.at_end or self.position >= self._goal:
            self._timer.stop()
        if self.position != before or not self.playing:
            self.changed.emit()
