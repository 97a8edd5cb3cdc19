"""How fast files are read, converted and saved: python benchmarks/files.py

Times are the least process CPU time of three runs, and compare only within one run of this script.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from hopfield_gui.files.importing import ImportOptions, Patterns, convert_sources
from hopfield_gui.files.project import read_project, write_project
from hopfield_gui.files.project_sets import recall_content
from hopfield_gui.files.reading import read_file


def seconds(work: Callable[[], object]) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(3))


def write_digits(path: Path, rows: int) -> None:
    """A header, then a label and 784 numbers a row, four fifths of them 0, as in MNIST."""
    generator = np.random.default_rng(1)
    table = generator.integers(256, size=(1000, 785)) * (generator.random((1000, 785)) < 0.2)
    table[:, 0] = generator.integers(10, size=1000)
    thousand = "".join(",".join(map(str, row)) + "\n" for row in table.tolist())
    header = ",".join(["label", *(f"pixel{number}" for number in range(784))])
    path.write_text(f"{header}\n{thousand * (rows // 1000)}", encoding="ascii")


def time_csv(path: Path, rows: int) -> None:
    write_digits(path, rows)
    options = ImportOptions(as_many_as_fit=True)
    ours = seconds(lambda: convert_sources([read_file(path)], options))
    floats = seconds(lambda: np.loadtxt(path, delimiter=",", skiprows=1))
    small = seconds(lambda: np.loadtxt(path, np.uint8, delimiter=",", skiprows=1))
    source = read_file(path)
    again = seconds(lambda: convert_sources([source], options))
    print(
        f"CSV, {rows:,} rows: {ours:.2f} s, {ours / floats:.2f}x loadtxt "
        f"({ours / small:.2f}x with dtype=uint8); converting again {1000 * again:.0f} ms"
    )


def time_project(path: Path) -> None:
    states = np.random.default_rng(1).integers(2, size=(4096, 16, 16), dtype=np.uint8)
    content = recall_content(Patterns(states, 2, [f"pattern {n}" for n in range(len(states))]))
    saving, opening = (
        seconds(lambda: write_project(path, content)),
        seconds(lambda: read_project(path)),
    )
    print(
        f"Project, 4,096 random 16x16 patterns: {path.stat().st_size / 1000:.0f} kB, "
        f"saved in {1000 * saving:.0f} ms, opened in {1000 * opening:.0f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for count in 1000, 10_000, 100_000:
            time_csv(Path(folder, "digits.csv"), count)
        time_project(Path(folder, "many.hopfield"))
