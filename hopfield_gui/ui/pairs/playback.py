"""A cursor that can also keep up with the training."""

from PySide6.QtCore import QObject

from hopfield_gui.ui.views.playback import Playback

NO_END = 2**30


class TrainingPlayback(Playback):
    """Training has its own limit on epochs, so the cursor never halts before the end."""

    _chasing = False

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, NO_END)

    @property
    def playing(self) -> bool:
        return self._chasing or super().playing

    def clear(self, *, usable: bool = False) -> None:
        self._chasing = False
        super().clear(usable=usable)

    def go_to(self, position: int) -> None:
        """On the way to an end that is not known yet, stay on the newest frame until Pause."""
        if position < NO_END or self.finished or not self.usable:
            super().go_to(position)
            return
        self.pause()
        self._chasing = True
        self.needed.emit(NO_END)
        self.changed.emit()

    def offer(self, last: int, *, finished: bool) -> None:
        if self._chasing:
            self.position = self.reached = last
            self._chasing = not finished
        super().offer(last, finished=finished)

    def pause(self) -> None:
        self._chasing = False
        super().pause()
