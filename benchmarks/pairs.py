"""Time the pair trainer: `python benchmarks/pairs.py [--large]`. Times are CPU time."""

import argparse
import time
from collections import deque

import numpy as np
from threadpoolctl import threadpool_limits

from hopfield_gui.files.bundled import resource_path
from hopfield_gui.files.patterns import read_patterns
from hopfield_gui.memory.pairs import (
    PairSet,
    TrainingHistory,
    compare,
    sample_recall,
    score_cues,
)


def milliseconds(work, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return 1000 * float(np.median(times)), result


def plain_epoch(inputs, targets):
    """The delta rule alone on a whole matrix, with no added terms and no curves."""
    cues, wanted = (2.0 * pictures.reshape(len(pictures), -1) - 1 for pictures in (inputs, targets))
    weights, bias = np.zeros((wanted.shape[1], cues.shape[1])), np.zeros(wanted.shape[1])
    for cue, target in zip(cues, wanted, strict=True):
        error = target - np.sign(weights @ cue + bias)
        weights += np.outer(error, cue)
        bias += error


def time_table():
    inputs, targets = (
        read_patterns(resource_path("examples", "pairs", f"abc-{side}.txt")).states
        for side in ("inputs", "targets")
    )
    taken, _ = milliseconds(lambda: compare(PairSet.of(inputs, targets)), 9)
    print(f"A, B, C table: {taken:.1f} ms")


def time_random_set(count, side, ink, target_ink=0.5, repeats=5):
    rng = np.random.default_rng(1)
    inputs = rng.random((count, side, side), np.float32) < ink
    targets = rng.random((count, 16, 16)) < target_ink
    set_up, history = milliseconds(lambda: TrainingHistory(PairSet.of(inputs, targets)))
    epoch, _ = milliseconds(lambda: deque(history.extend(1), maxlen=0), repeats)
    memory = history.snapshot().memory
    answer, _ = milliseconds(lambda: memory.recall(inputs[0]), repeats)
    scoring, scores = milliseconds(lambda: score_cues(memory), repeats)
    sampling, _ = milliseconds(lambda: sample_recall(memory, "unknown", trials=20))
    print(
        f"{count} pairs of {side}×{side} → 16×16, ink {ink:.1%} → {target_ink:.0%}: "
        f"set-up {set_up:.0f} ms, epoch with curves {epoch:.1f}, answer {answer:.1f}, "
        f"all {scores.two_cell.total:,} two-cell cues {scoring:.1f}, 20 trials {sampling:.0f}"
    )
    if side <= 64:
        plain, _ = milliseconds(lambda: plain_epoch(inputs, targets), 3)
        print(f"  a plain epoch on the whole matrix takes {plain / epoch:.1f} times as long")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", action="store_true", help="also time 256 pairs of 512×512")
    large = parser.parse_args().large
    with threadpool_limits(1):
        time_table()
        # With ink in 2 of P inputs a cell, there are the most kinds of two-cell cue to score.
        for ink, target_ink in ((0.5, 0.5), (2 / 26, 0.5), (2 / 26, 0.05)):
            time_random_set(26, 64, ink, target_ink)
        for ink in (0.5, 2 / 256) if large else ():
            time_random_set(256, 512, ink, repeats=1)


if __name__ == "__main__":
    main()
