"""The buttons and the slider that drive a `Playback`."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtWidgets import QWidget

from hopfield_gui.ui.controls import Choice, Slider, button, icon_button, label, row
from hopfield_gui.ui.icons import set_icon
from hopfield_gui.ui.views.playback import SPEEDS, Playback


class Timeline(QWidget):
    def __init__(self, playback: Playback, noun: Callable[[], str], verb: str = "Run") -> None:
        """`noun` gives what a frame is called, as in "Iteration 4 of 6"."""
        super().__init__()
        self._playback, self._noun, self._verb = playback, noun, verb
        self.run_button = button(verb, f"{verb} or pause (Space).", playback.toggle, "primary")
        self.reset_button = icon_button(
            "reset", "Reset", "back to the start (Home).", lambda: playback.go_to(0)
        )
        self.back_button = icon_button(
            "step-back", "Step back", "one frame (comma).", lambda: playback.step(-1)
        )
        self.forward_button = icon_button(
            "step-forward", "Step forward", "one frame (full stop).", lambda: playback.step(1)
        )
        self.slider = Slider("Timeline", "Drag to move every view through the run.")
        self.slider.valueChanged.connect(playback.go_to)
        self.where = label(role="muted")
        self.where.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.speed = Choice(
            "Speed",
            "Frames a second. Auto is slow enough to follow, and takes under ten seconds.",
            SPEEDS,
            lambda speed: setattr(playback, "speed", speed),
        )
        self.speed.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
        steps = row(self.reset_button, self.back_button, self.forward_button, gap=0)
        self.setLayout(
            row(self.run_button, steps, self.slider, self.where, self.speed, grow=self.slider)
        )
        playback.changed.connect(self.refresh)
        self.refresh()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.refresh()

    def refresh(self) -> None:
        playback = self._playback
        self.setEnabled(playback.usable)
        text = "Pause" if playback.playing else "Continue" if playback.at_halt else self._verb
        if self.run_button.icon().isNull() or text != self.run_button.text():
            self.run_button.setText(text)
            set_icon(self.run_button, "pause" if playback.playing else "play", "on_accent")
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, playback.last)
            self.slider.setValue(playback.position)
        total = f" of {playback.last:,}" if playback.finished else ""
        caption = f"{self._noun()} {playback.position:,}{total}"
        self.where.setText(caption)
        # Room for the longest texts, so that the slider keeps still under the pointer.
        width = self.fontMetrics().horizontalAdvance
        self.run_button.setMinimumWidth(width("Continue") + 46)
        if not self.slider.isSliderDown() or width(caption) > self.where.width():
            self.where.setFixedWidth(max(width("Iteration 00 of 000"), width(caption) + 16))
