"""The stated limits under a memory cap: the largest inputs work, and larger ones are refused fast.

Each case has a process of its own. The cap needs Linux.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

import hopfield_gui as hg

WORKING_CAP, REFUSING_CAP = 4 * 2**30, 2**30


def recall(count, side, levels):
    patterns = np.random.default_rng(1).integers(levels, size=(count, side, side), dtype=np.uint8)
    network = hg.HopfieldNetwork(patterns, levels)
    result = network.recall(hg.add_noise(patterns[0], 0.2, levels, seed=1))
    return f"{result.verdict} in {result.iterations} iterations"


def store(count, side, levels=2):
    hg.HopfieldNetwork(np.broadcast_to(np.uint8(1), (count, side, side)), levels)


def read(name):
    return f"read as {hg.read_patterns(Path(sys.argv[2], name)).states.shape}"


CASES = {
    "256 patterns of 512×512, K 256": (WORKING_CAP, lambda: recall(256, 512, 256)),
    "4,096 patterns of 128×128, K 2": (WORKING_CAP, lambda: recall(4096, 128, 2)),
    "4,096 patterns of 128×128, K 256": (WORKING_CAP, lambda: recall(4096, 128, 256)),
    "a 100-megapixel picture": (REFUSING_CAP, lambda: read("largest.png")),
    "257 patterns of 512×512": (REFUSING_CAP, lambda: store(257, 512)),
    "4,097 patterns": (REFUSING_CAP, lambda: store(4097, 4)),
    "a 513×513 grid": (REFUSING_CAP, lambda: store(1, 513)),
    "K 257": (REFUSING_CAP, lambda: store(1, 4, 257)),
    "a 101-megapixel picture": (REFUSING_CAP, lambda: read("too-large.png")),
    "a file of 300 MB": (REFUSING_CAP, lambda: read("too-large.csv")),
}


def measure(name):
    cap, work = CASES[name]
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    start = time.perf_counter()
    try:
        outcome = work()
    except ValueError as error:
        outcome = f"refused: {str(error).replace(sys.argv[2], '')}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    seconds = time.perf_counter() - start
    print(f"{name}, cap {cap >> 30} GB: {seconds:.2f} s, {peak:,} MB; {outcome}")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as folder:
            for name, side in (("largest.png", 10_000), ("too-large.png", 10_050)):
                Image.new("1", (side, side)).save(Path(folder, name))
            with Path(folder, "too-large.csv").open("wb") as file:
                file.truncate(300_000_000)
            for name in CASES:
                subprocess.run([sys.executable, __file__, name, folder], check=True)
