"""The three letters that every sample file holds."""

import json
from pathlib import Path

import numpy as np

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
LETTERS = np.array([[list(map(int, row)) for row in rows] for rows in EXPECTED["states"]], np.uint8)
