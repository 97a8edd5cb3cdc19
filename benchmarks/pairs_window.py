"""The Pairs workspace's targets, measured through the window.

Run it on a screen, real or virtual: `xvfb-run -s "-screen 0 1920x1080x24" python ...`.
"""

import time
import tracemalloc

import numpy as np
from PySide6.QtCore import Qt, QTimer
from window import spin

from hopfield_gui.document.pairs import PairsDocument
from hopfield_gui.document.patterns import Picture
from hopfield_gui.ui.app import running_window, settle


def milliseconds(window, act):
    """From the act until all that follows from it is on the screen."""
    start = time.perf_counter()
    act()
    settle(window)
    return 1000 * (time.perf_counter() - start)


def random_pairs(count, side, ink):
    rng, document = np.random.default_rng(1), PairsDocument()
    for name, size, share in (("inputs", side, ink), ("targets", 16, 0.5)):
        pictures = (Picture(rng.random((size, size)) < share, 2) for _ in range(count))
        document = document.with_imported(name, [(str(n), p) for n, p in enumerate(pictures)])
    return document


def table(window, pairs):
    times = []
    for rate in range(2, 11):
        pairs.panels.reveal(pairs.training)
        pairs.edit(lambda document, rate=rate: document.with_options(rate=rate), "Rate")
        settle(window)
        times.append(milliseconds(window, lambda: pairs.panels.reveal(pairs.comparison)))
    pairs.panels.reveal(pairs.training)
    print(f"A, B, C table: {np.median(times):.0f} ms from the click (target 100)")


def lateness(window, seconds):
    """The 99th percentile of a timer's gaps: on the clock, and in the window's own CPU time."""
    ticks = []
    timer = QTimer(window, interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()
    spin(seconds)
    timer.stop()
    clock, own = 1000 * np.percentile(np.diff(ticks, axis=0), 99, axis=0)
    return clock - 2, own


def large_set(window, pairs, count, side, ink):
    document = random_pairs(count, side, ink)
    opening = milliseconds(window, lambda: pairs.open_document(document, "benchmark"))
    buttons = (pairs.pad.whole_button, pairs.pad.clear_button) * 5
    answer = np.median([milliseconds(window, button.click) for button in buttons])
    before = pairs.session.run.memory.epochs
    pairs.session.train_more(10**6)
    start = time.process_time()
    late, own = lateness(window, 3)
    pairs.playback.pause()
    epoch = 1000 * (time.process_time() - start) / (pairs.playback.last / count - before)
    print(
        f"{count} pairs of {side}×{side} → 16×16, ink {ink:.0%}: trained and shown in "
        f"{opening:.0f} ms, an answer in {answer:.0f} ms, "
        f"an epoch in {epoch:.1f} ms of CPU (target 50), "
        f"{late:.1f} ms late at the 99th percentile (target 16; {own:.1f} ms of its own CPU)"
    )


def memory(window, pairs):
    pairs.open_document(random_pairs(26, 64, 0.5), "benchmark")
    settle(window)
    tracemalloc.start()
    for epochs in (50, 150, 400):
        pairs.session.train_more(epochs)
        settle(window)
        held = tracemalloc.get_traced_memory()[0] / 1e6
        print(f"after {pairs.session.run.memory.epochs} epochs: {held:.1f} MB more (limit 64)")
    tracemalloc.stop()


def main():
    with running_window() as window:
        window.resize(1280, 720)
        window.show()
        settle(window)
        print(f"opening the tab: {milliseconds(window, lambda: window.go_to('Pairs')):.0f} ms")
        pairs = window.current
        table(window, pairs)
        for ink in (0.5, 2 / 26):
            large_set(window, pairs, 26, 64, ink)
        large_set(window, pairs, 26, 256, 0.5)
        memory(window, pairs)


if __name__ == "__main__":
    main()
