"""The three letters that every sample file holds."""

import json
from pathlib import Path

import numpy as np

from hopfield_gui.files.importing import ImportOptions, convert_sources
from hopfield_gui.files.reading import read_data

SAMPLES = Path(__file__).parents[1] / "data" / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
LETTERS = np.array([[list(map(int, row)) for row in rows] for rows in EXPECTED["states"]], np.uint8)


def drawn(ink="#", paper=".", between="", letters=LETTERS):
    """Each letter as a block of text."""
    return [
        "\n".join(between.join(ink if cell else paper for cell in row) for row in letter)
        for letter in letters
    ]


def flat(ink="1", paper="0", between=","):
    """Each letter as one line."""
    return drawn(ink, paper, between, LETTERS.reshape(3, 1, 35))


def read(data, name="file", **options):
    """The patterns in some text or bytes; `shape` folds flat rows, as in `read_patterns`."""
    options = ImportOptions(flat_shape=options.get("shape"), **options)
    return convert_sources([read_data(data, name)], options).all_or_raise()
