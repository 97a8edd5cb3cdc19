"""The phase wheel and the inspector, following the session."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from hopfield_gui.memory.options import METHODS
from hopfield_gui.ui.controls import GAP, ShortLabel, card, column, lay_out_card, switch
from hopfield_gui.ui.recall.race import runner_name
from hopfield_gui.ui.recall.session import RecallSession
from hopfield_gui.ui.wheel.inspector import Inspector
from hopfield_gui.ui.wheel.wheel import PhaseWheel

# While the noise slider moves, the next points come sooner than this, and nothing flickers.
_GRACE_MS = 80


class WheelCard(QFrame):
    def __init__(self, session: RecallSession) -> None:
        super().__init__()
        self._session = session
        self._showing_cue = False
        self._look: tuple[int, str] | None = None
        self.title = ShortLabel(role="heading")
        self.wheel = PhaseWheel()
        self.wheel.setMinimumSize(170, 150)
        self.wheel.neuron_clicked.connect(self._choose)
        self.inspector = Inspector()
        self.inspector_card = card(column(self.inspector))
        self.relative = switch(
            "Relative to the pattern",
            "Turn each input by its own target phase: a good recall then collapses onto one "
            "point, and a rotated one lands beside it.",
            lambda on: session.view(relative=on),
        )
        layout = column(self.title, self.wheel, self.relative, grow=self.wheel, gap=GAP - 2)
        lay_out_card(self, layout, top=GAP + 4, bottom=GAP + 2)
        self._grace = QTimer(self, singleShot=True, interval=_GRACE_MS)
        self._grace.timeout.connect(self.refresh)
        session.sight_changed.connect(self.refresh)

    def refresh(self) -> None:
        session = self._session
        document, sight = session.document, session.sight
        levels = document.patterns.levels
        colours = document.colours
        same_look = self._look == (levels, document.colour_map)
        self._look = levels, document.colour_map
        if not same_look:
            self.wheel.set_levels(levels, colours, document.colour_map)
        runner = session.viewpoint.runner
        following = f" of {runner_name(document, runner)}" if document.rivals else ""
        self.title.setText(f"Phase wheel{following}")
        self.relative.setChecked(session.viewpoint.relative)
        if sight is None and same_look and self._showing_cue and self.sender() is not self._grace:
            if not self._grace.isActive():
                self._grace.start()
            return
        self._grace.stop()
        self._showing_cue = sight is not None and sight.viewpoint.position == 0
        reading = sight.reading if sight else None
        target = None
        if sight and reading:
            run = session.runs[sight.viewpoint.runner]
            target = int(run.network.patterns[run.target].flat[reading.neuron])
        self.wheel.show_scene(sight.scene if sight else None)
        self.wheel.show_reading(reading)
        labels = {name: method.label for name, method in METHODS.items()}
        self.inspector.show_reading(
            reading, levels, colours, document.patterns.shape, target, labels
        )

    def _choose(self, neuron: int) -> None:
        self._session.view(neuron=None if neuron < 0 else neuron)
