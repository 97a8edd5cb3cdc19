"""Every benchmark in one run, each in a process of its own; name some to run only those."""

import subprocess
import sys
from pathlib import Path

BENCHMARKS = {
    "engine": [],
    "experiments": [],
    "files": [],
    "pairs": ["--large"],
    "window": [],
    "pairs_window": [],
    "features": [],
    "limits": [],
    "soft_recall": [],
}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        print(f"\n== {name}", flush=True)
        script = Path(__file__).with_name(f"{name}.py")
        subprocess.run([sys.executable, script, *BENCHMARKS[name]], check=True)
