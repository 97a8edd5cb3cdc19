"""The Recall workspace's targets: launch, frame rate, responsiveness and memory.

Run it on a screen, real or virtual: `xvfb-run -s "-screen 0 1920x1080x24" python ...`.
Each measurement has a process of its own.
"""

import os
import statistics
import subprocess
import sys
import time

BARE_WINDOW = """
import pyqtgraph as pg
app = pg.mkQApp()
window = pg.GraphicsLayoutWidget(size=(1280, 720))
for _ in range(3):
    window.addPlot().plot([1, 3, 2])
class Watch(pg.QtCore.QObject):
    def eventFilter(self, _, event):
        if event.type() == event.Type.Paint:
            pg.QtCore.QTimer.singleShot(0, app.quit)
        return False
watch = Watch()
window.viewport().installEventFilter(watch)
window.show()
app.exec()
print(flush=True)
window.close()
"""
OUR_WINDOW = """
from hopfield_gui.cli.main import loading_qt
with loading_qt():
    from hopfield_gui.ui.app import running_window, settle
with running_window() as window:
    window.resize(1280, 720)
    window.show()
    settle(window)
    print(flush=True)
"""


def seconds_to_first_line(code):
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        return time.perf_counter() - start


def launch():
    # A first launch of each fills the bytecode cache, as a user's does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for code in (BARE_WINDOW, OUR_WINDOW):
        seconds_to_first_line(code)
    pairs = [tuple(map(seconds_to_first_line, (BARE_WINDOW, OUR_WINDOW))) for _ in range(15)]
    bare, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"launch: {ours:.2f} s, {ours / bare:.2f}× a bare pyqtgraph window (target 1.5×)")


def open_restless(window, side, patterns, levels):
    """A run that never ends and changes most cells at each step, with every view unfolded."""
    from hopfield_gui.document.examples import build_recall
    from hopfield_gui.ui.app import settle

    settings = {"shape": (side, side), "levels": levels, "method": "fast"}
    settings |= {"temperature": 0.2, "max_iterations": 10_000}
    recipe = {"random": patterns, "settings": settings, "damage": {"noise": 0.5}}
    recall = window.current
    recall.open_document(build_recall(recipe), "benchmark")
    window.show()
    settle(window)
    recall.panels.unfold("Overlap")
    recall.panels.unfold("Inspector")
    recall.state.mark_wrong.setChecked(True)
    recall.session.view(neuron=5)
    settle(window)
    return recall


def spin(seconds):
    from PySide6.QtCore import QEventLoop, QTimer

    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


def frame_rate(side, target, width=1920, height=1080):
    from PySide6.QtCore import QEvent, QObject

    from hopfield_gui.ui.app import running_window, settle

    with running_window() as window:
        window.resize(width, height)
        recall = open_restless(window, side, 10, 32)
        recall.playback.skip_to_end()
        settle(window)
        painted = set()

        class Watch(QObject):
            def eventFilter(self, _, event):
                if event.type() == QEvent.Type.Paint:
                    painted.add(recall.session.sight.viewpoint.position)
                return False

        recall.phases.wheel.installEventFilter(Watch(window))
        recall.playback.go_to(0)
        recall.playback.reached = 0
        recall.playback.speed = str(2 * target)
        recall.playback.play()
        spin(2)
        rate = len(painted) / 2
        print(f"{side}×{side} in a {width}×{height} window: {rate:.0f} frames/s (target {target})")


def lateness(side, patterns, levels):
    import numpy as np
    from PySide6.QtCore import Qt, QTimer

    from hopfield_gui.ui.app import running_window

    with running_window() as window:
        window.resize(1280, 720)
        recall = open_restless(window, side, patterns, levels)
        ticks = []
        timer = QTimer(window, interval=2, timerType=Qt.TimerType.PreciseTimer)
        timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
        recall.playback.speed = "30"
        recall.playback.play()
        recall.playback.needed.emit(10_000)
        timer.start()
        deadline = time.perf_counter() + 3
        while time.perf_counter() < deadline and recall.playback.last < 9000:
            spin(0.05)
        timer.stop()
        late = 1000 * np.percentile(np.diff(ticks), 99) - 2
        (job,) = (job for job in window.runner._jobs if job.name == "recall" and not job.stopped)
        start = time.perf_counter()
        recall.playback.pause()
        while not job.future.done():
            time.sleep(0.0005)
        stopped = 1000 * (time.perf_counter() - start)
        print(
            f"{side}×{side}, worker busy: {late:.1f} ms late at the 99th percentile (target 16); "
            f"the worker stops in {stopped:.0f} ms (target 50)"
        )


def peak_memory():
    import resource

    from hopfield_gui.document.examples import build_recall
    from hopfield_gui.ui.app import running_window, settle

    with running_window() as window:
        window.show()
        settings = {"shape": (256, 256), "levels": 256}
        recipe = {"random": 20, "settings": settings, "damage": {"noise": 0.5}}
        window.current.open_document(build_recall(recipe), "benchmark")
        window.current.playback.skip_to_end()
        settle(window)
        unit = 1e6 if sys.platform == "darwin" else 1e6 / 1024
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit
        verdict = window.current.verdict.sentence.text()
        print(f"20 patterns of 256×256, K 256: {peak:.0f} MB at the peak (target 400). {verdict}")


def long_history(side):
    import numpy as np

    import hopfield_gui as hg
    from hopfield_gui.memory.history import History
    from hopfield_gui.memory.options import RecallOptions

    patterns = np.random.default_rng(1).integers(2, size=(2, side, side))
    options = RecallOptions(temperature=1, max_iterations=10_000)
    history = History(hg.HopfieldNetwork(patterns), patterns[0], options=options)
    largest = max(history.nbytes for _ in history.extend())
    start = time.perf_counter()
    for iteration in range(137, 10_000, 499):
        history.snapshot().frame(iteration)
    scrub = 1000 * (time.perf_counter() - start) / 20
    print(
        f"10,000 iterations at {side}×{side}: {largest / 1e6:.0f} MB (target 256); "
        f"a jump to any frame takes {scrub:.0f} ms"
    )


MEASUREMENTS = [
    "launch()",
    "frame_rate(64, 60, 1280, 720)",
    "frame_rate(64, 60)",
    "frame_rate(256, 30)",
    "lateness(10, 30, 64)",
    "lateness(64, 10, 32)",
    "lateness(256, 20, 256)",
    "peak_memory()",
    "long_history(512)",
]

if __name__ == "__main__":
    for measurement in sys.argv[1:] or MEASUREMENTS:
        code = f"import runpy; eval({measurement!r}, runpy.run_path({__file__!r}))"
        done = subprocess.run([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True)
        # Qt carries on after an exception in a paint, and the figure would then mean nothing.
        if done.returncode or "Traceback" in done.stderr:
            sys.exit(f"{measurement} failed ({done.returncode}): {done.stderr[-2000:]}")
