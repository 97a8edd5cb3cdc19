"""Whole experiments from the command line, against the plain way and against a tenth of the work.

Run `python benchmarks/experiments.py` on two idle cores: the first row is by the clock, from the
start of the command to its exit. The plain way makes as many iterations under each condition as
the command's table shows, at the cost that one has in a sample of that condition's trials.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from engine import Row, best_times, plain_recall, random_task
from threadpoolctl import threadpool_limits

from hopfield_gui.experiments.plans import Plan
from hopfield_gui.experiments.running import run_experiment

FIGURES = (
    "experiment recall-speed --patterns 10 20 30 --levels 16 32 64 --noise 0.3 "
    "--methods conventional fast --sets 100 --trials 100 --max-iterations 200 --seed 1 --workers 2"
)
_LIMIT = 200


def timed_command(table: Path) -> tuple[float, float]:
    """Its seconds by the clock, and those of CPU in all its processes."""
    before, start = os.times(), time.perf_counter()
    words = [sys.executable, "-m", "hopfield_gui", *FIGURES.split(), "--output", str(table)]
    subprocess.run(words, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def plain_seconds(table: Path) -> float:
    iterations: Counter[tuple[int, int, str]] = Counter()
    for row in csv.DictReader(table.read_text().splitlines()):
        if int(row["iteration"]) < _LIMIT:
            going_on = round((1 - float(row["global_minimum"])) * int(row["trials"]))
            iterations[int(row["patterns"]), int(row["levels"]), row["method"]] += going_on
    return sum(total * plain_iteration(*condition) for condition, total in iterations.items())


def plain_iteration(count: int, levels: int, method: str) -> float:
    """The CPU time of one, with its share of training a set for 100 trials."""
    patterns, cues = random_task(count, 100, levels, 100)
    (spent,) = best_times(lambda: plain_recall(patterns, levels, cues, method, _LIMIT), rounds=3)
    return spent / plain_recall(patterns, levels, cues, method, _LIMIT)


def figures() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "table.csv")
        clock, cpu = map(min, zip(*(timed_command(table) for _ in range(3)), strict=True))
        plain = plain_seconds(table)
    yield Row("Figures 3 to 5 from the command line, two cores; plain", clock, plain, 15)
    # Windows does not tell the CPU time of child processes.
    if cpu:
        yield Row("the same, CPU time of all its processes; plain", cpu, plain, 15 / 2)


def tenfold_plans() -> dict[str, tuple[Plan, Plan]]:
    def plan(sets: int, trials: int) -> Plan:
        return Plan.preset("figure-4", levels=32, methods="fast", sets=sets, trials=trials)

    return {
        "sets": (plan(1000, 100), plan(100, 100)),
        "trials a set": (plan(100, 1000), plan(100, 100)),
    }


def rows() -> Iterator[Row]:
    yield from figures()
    for what, (large, small) in tenfold_plans().items():
        times = best_times(*(partial(run_experiment, plan) for plan in (large, small)), rounds=2)
        yield Row(f"an experiment with ten times the {what}; a tenth", *times, 1 / 12)


def peak_megabytes(plan: Plan) -> float:
    tracemalloc.start()
    run_experiment(plan)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main() -> None:
    with threadpool_limits(1):
        for work, ours, theirs, least in rows():
            ratio = f"{theirs / ours:.1f}× as fast (≥ {least:g})"
            if least < 1:
                ratio = f"{ours / theirs:.1f}× the time (≤ {1 / least:g})"
            print(f"{work:<58}{ours:>7.2f} s{theirs:>7.2f} s  {ratio}", flush=True)
    for what, plans in tenfold_plans().items():
        large, small = map(peak_megabytes, plans)
        print(f"peak memory with ten times the {what}: {large:.1f} MB against {small:.1f} MB")


if __name__ == "__main__":
    main()
