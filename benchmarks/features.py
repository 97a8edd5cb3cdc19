"""Everyday actions in the window and on the command line, small and large, to find the worst."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import Qt, QTimer

from hopfield_gui.document.examples import build_recall
from hopfield_gui.ui.app import running_window, settle

SIZES = {"10 of 32×32": (10, 32), "40 of 512×512": (40, 512), "1,000 of 48×48": (1000, 48)}


def timed(window, action):
    """Milliseconds for which the window was deaf at worst, and until all was shown."""
    ticks = [time.perf_counter()]
    timer = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    action()
    settle(window)
    timer.stop()
    return 1000 * np.diff(ticks).max(), 1000 * (ticks[-1] - ticks[0])


def actions(recall):
    def draw():
        cells = recall.document.plain_cue[0].copy()
        cells[3] = 1
        recall.edit(lambda document: document.with_drawn_source(cells), "Brush")

    return {
        "move the noise slider": lambda: recall.cue.sliders["noise"].setValue(40),
        "move the jitter slider": lambda: recall.cue.sliders["jitter"].setValue(2),
        "choose a thumbnail": lambda: recall.choose(2),
        "run to the end": recall.playback.skip_to_end,
        "end a stroke on a memory": draw,
        "undo it": recall.store.undo,
        "change K": lambda: recall.settings.levels.setValue(8),
        "change the grid": lambda: recall.settings.grid.rows.stepDown(),
        "open the memory panel": lambda: recall.panels.unfold("Memory"),
        "close it": lambda: recall.panels.unfold("Memory", False),
        "add 20 random patterns": lambda: recall.gallery.add_random(20),
        "start a race": recall.state.race_button.click,
    }


def in_the_window():
    with running_window() as window:
        window.resize(1280, 720)
        window.show()
        table = {}
        for count, side in SIZES.values():
            settings = {"shape": (side, side), "levels": 16}
            window.current.store.open(build_recall({"random": count, "settings": settings}), "")
            settle(window)
            for name, action in actions(window.current).items():
                table.setdefault(name, []).append(timed(window, action))
        for tab in ("Pairs", "Experiments"):
            table[f"open {tab}"] = [timed(window, lambda tab=tab: window.go_to(tab))]
    print(f"{'ms deaf / ms until shown':<28}", *(f"{size:>16}" for size in SIZES))
    for name, times in table.items():
        print(f"{name:<28}", *(f"{f'{deaf:.0f} / {shown:,.0f}':>16}" for deaf, shown in times))


def on_the_command_line():
    def seconds(*words):
        start = time.perf_counter()
        subprocess.run([sys.executable, *words], check=True, capture_output=True)
        return time.perf_counter() - start

    bare = min(seconds("-c", "import numpy") for _ in range(3))
    print(f"\ncommands, in seconds and against importing NumPy ({bare:.2f} s)")
    with tempfile.TemporaryDirectory() as folder:
        given = Path(folder, "patterns.npy")
        for size, (count, side) in SIZES.items():
            np.save(
                given, np.random.default_rng(1).integers(16, size=(count, side, side), dtype="u1")
            )
            for words in (
                ("convert", given, "-o", Path(folder, "patterns.hopfield")),
                ("recall", given, "--from", "1", "--noise", "0.3"),
            ):
                took = seconds("-m", "hopfield_gui", *words)
                print(f"{words[0]:<8} {size:<16} {took:.2f} s, {took / bare:.1f}×")


if __name__ == "__main__":
    in_the_window()
    on_the_command_line()
