"""A seeded user who works whatever is on screen, and the things that must hold regardless.

The tests take a short walk; `python -m tests.ui.random_user 20000` takes the long one (on Linux).
"""

import random
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFileDialog,
    QMessageBox,
    QSlider,
    QSpinBox,
    QWidget,
)

from hopfield_gui.ui.app import running_window, settle
from hopfield_gui.ui.editor.grid_view import GridView
from hopfield_gui.ui.editor.tools import BRUSH
from hopfield_gui.ui.views.plots import CurvePlot
from hopfield_gui.ui.wheel.wheel import PhaseWheel
from hopfield_gui.ui.window import WORKSPACES
from tests.ui.driving import LEFT, RIGHT, drag, enter, press, slide, stroke

SAMPLES = sorted((Path(__file__).parents[1] / "data" / "samples").iterdir())
KINDS = (
    QAbstractButton | QComboBox | QSpinBox | QDoubleSpinBox | QSlider | QAbstractItemView
    | GridView | PhaseWheel | CurvePlot
)  # fmt: skip
KEYS = [
    *["Space"] * 4, *["Ctrl+Z"] * 4, "Ctrl+Y", "Ctrl+Y", "End", "End", "Home", ".", ",", "Ctrl+.",
    "Ctrl+,", "PgDown", "PgUp", "Ctrl+1", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+E", "Ctrl+D",
    "Ctrl+L", "Ctrl+Up", "Del", "Tab", "Left", "Down", "Esc", "A", "7", "+",
]  # fmt: skip


class RandomUser:
    def __init__(self, window, seed):
        self.window, self.random = window, random.Random(seed)
        self.done = Counter()
        self.errors = []
        window.runner.failed.connect(self.errors.append)
        self.stores = [window.workspace(name).store for name in WORKSPACES]
        self.start = [store.desk for store in self.stores]
        # Answers a question that has its own event loop, as a person at the screen would.
        self._answerer = QTimer(window, interval=5)
        self._answerer.timeout.connect(self._answer_question)
        self._answerer.start()

    def walk(self, actions):
        for number in range(1, actions + 1):
            self.act()
            if number % 25 == 0:
                self.check_views()

    def act(self):
        moves = {self._work_a_control: 60, self._press_a_key: 30, self._wait: 6}
        moves |= {self._draw_and_check: 3, self._import: 1, self._begin_to_close: 0.2}
        (move,) = self.random.choices(list(moves), list(moves.values()))
        if self._dialog():
            move = self._work_a_control
        self.done[move.__name__] += 1
        move()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert all(isinstance(error, ValueError) for error in self.errors), self.errors

    def check_views(self):
        """Once the workers rest, each view shows what the API gives for the document."""
        self._come_to_rest()
        recall = self.window.workspace("Recall")
        document, session = recall.document, recall.session
        patterns = document.patterns
        assert bool(session.runs) != bool(session.obstacle)
        if session.runs:
            position = session.playback.position
            assert session.sight.viewpoint.position == position
            for setup, run in zip(document.setups, session.runs, strict=True):
                assert np.array_equal(run.network.patterns, patterns.stack(patterns.stored))
                assert (run.network.rule, run.network.levels) == (setup.rule, patterns.levels)
                assert run.options == setup.options(document.options)
            run, frame = session.runs[0], session.sight.frames[0]
            if frame.neuron is None and frame.iteration < 40:
                frames = run.network.steps(*document.damaged_cue, **vars(run.options))
                expected = next(f for f in frames if f.iteration == frame.iteration)
                assert np.array_equal(frame.state, expected.state)
        pairs = self.window.workspace("Pairs")
        document, run = pairs.document, pairs.session.run
        if run and 0 < run.memory.epochs < 50 and run.memory.converged:
            sides = (document.inputs, document.targets)
            inputs, targets = (
                s.stack(s.by_id(p.id) for p in document.inputs.stored) for s in sides
            )
            if len(inputs) == len(document.stored):
                for cue, target in zip(inputs, targets, strict=True):
                    assert np.array_equal(run.memory.recall(cue).state, target)

    def undo_everything(self):
        self._come_to_rest()
        self._answerer.stop()
        for store, start in zip(self.stores, self.start, strict=True):
            while store.undo_name:
                store.undo()
            assert store.desk is start
        self.check_views()

    def _come_to_rest(self):
        while dialog := self._dialog():
            dialog.reject()
            QApplication.processEvents()
        experiments = self.window.workspace("Experiments")
        if experiments.sweep:
            experiments.toggle_run()
        for name in ("Recall", "Pairs"):
            self.window.workspace(name).playback.pause()
        # A census of 10,000 cues may begin only once training ends, and takes minutes.
        stopper = QTimer(interval=5)
        stopper.timeout.connect(lambda: self.window.runner.stop("census"))
        stopper.start()
        settle(self.window)
        stopper.stop()

    def _dialog(self):
        return next((d for d in self.window.findChildren(QDialog) if d.isVisible()), None)

    def _answer_question(self):
        box = QApplication.activeModalWidget()
        if isinstance(box, QMessageBox):
            # Any other answer to the question about saving would leave the project.
            leaving = any(button.text() == "Save" for button in box.buttons())
            (box.escapeButton() if leaving else self.random.choice(box.buttons())).click()
        elif box and any(other.isVisible() for other in self.window.findChildren(QMessageBox)):
            # An import's preview has opened over the question.
            box.reject()

    def _work_a_control(self):
        dialog = self._dialog()
        if isinstance(dialog, QFileDialog | QMessageBox):
            return self._answer_question() if isinstance(dialog, QMessageBox) else dialog.reject()
        root = dialog or self.window.page
        # What a button folds away is worked in place, since its menu would wait for a click.
        controls = [
            widget
            for widget in root.findChildren(QWidget)
            if isinstance(widget, KINDS) and widget.isEnabled() and self._within_reach(widget)
        ]
        return self._work(self.random.choice(controls))

    def _within_reach(self, widget):
        holder = widget.window()
        if holder.inherits("QMenu"):
            return (
                widget.isVisibleTo(holder)
                and holder.parentWidget().isVisible()
                and (not holder.parentWidget().inherits("QFrame"))
            )
        return widget.isVisible()

    def _work(self, control):
        chance = self.random
        if isinstance(control, QAbstractButton):
            menu = control.menu() if hasattr(control, "menu") else None
            if menu is None:
                QTest.mouseClick(control, LEFT, pos=QPoint(7, control.height() // 2))
            else:
                menu.aboutToShow.emit()
                if entries := [a for a in menu.actions() if a.text() and a.isEnabled()]:
                    chance.choice(entries).trigger()
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, chance.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))
        elif isinstance(control, QSpinBox | QDoubleSpinBox):
            large = 256 if "Levels" in control.accessibleName() else 40
            enter(control, chance.choice([0, 1, 2, 2, 3, 8, 16, large]))
        elif isinstance(control, QSlider):
            slide(control, *(chance.random() ** 2 for _ in range(2)))
        else:
            area = control.view if isinstance(control, CurvePlot) else control
            area = area.viewport() if hasattr(area, "viewport") else area
            points = [
                QPoint(
                    chance.randrange(area.width() or 1) + 1, chance.randrange(area.height() or 1)
                )
                for _ in range(chance.randint(1, 3) if isinstance(control, GridView) else 1)
            ]
            erases = isinstance(control, GridView) and chance.random() < 0.2
            drag(area, *points, button=RIGHT if erases else LEFT)

    def _press_a_key(self):
        self.window.activateWindow()
        QApplication.processEvents()
        press(self.window, self.random.choice(KEYS))

    def _wait(self):
        QTest.qWait(self.random.choice([1, 5, 30]))

    def _draw_and_check(self):
        """No edit is lost, whatever is running."""
        recall = self.window.go_to("Recall")
        # Leaving a number box commits what was typed there, which may be another grid.
        recall.cue.canvas.setFocus()
        QApplication.processEvents()
        canvas, patterns = recall.cue.canvas, recall.document.patterns
        # An import's preview may just have opened, and then the canvas rightly ignores the mouse.
        reachable = canvas.isVisible() and not self._dialog()
        if reachable and max(patterns.shape) <= min(canvas.width(), canvas.height()):
            cell = tuple(self.random.randrange(side) for side in patterns.shape)
            recall.toolbox.choose(BRUSH)
            canvas.fit()
            stroke(canvas, cell)
            document = recall.document
            cells = (
                patterns.cells(document.source.picture) if recall.editing else document.plain_cue[0]
            )
            where = cell, patterns.shape, canvas.size(), recall.store.undo_name, recall.editing
            assert cells[cell] == recall.toolbox.ink(patterns.levels), where

    def _import(self):
        self.window.files.open_paths(self.random.sample(SAMPLES, self.random.randint(1, 2)))

    def _begin_to_close(self):
        """With work unsaved it must ask, and this user always thinks better of it."""
        if any(store.desk.mine.holds_work for store in self.stores[:2]):
            assert not self.window.close()


if __name__ == "__main__":
    import resource

    def fail(*details):
        sys.__excepthook__(*details)
        failures.append(details[1])

    failures, sys.excepthook = [], fail
    total, seed = int(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 1
    with running_window() as window:
        window.resize(1280, 720)
        window.show()
        user = RandomUser(window, seed)
        for tenth in range(1, 11):
            user.walk(total // 10)
            held = int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
            memory = f"{held >> 20} MB held, {len(QApplication.allWidgets()):,} widgets"
            print(f"{tenth * total // 10:,} actions: {memory}, {len(failures)} exceptions")
        user.undo_everything()
        print(dict(user.done))
    sys.exit(bool(failures))
