"""The sizes that the program takes on, checked before any memory is."""

import math

MIN_LEVELS = 2
MAX_LEVELS = 256
MAX_SIDE = 512
MAX_CELLS = MAX_SIDE * MAX_SIDE
MAX_PATTERNS = 4096
MAX_STORED_CELLS = 2**26


def check_levels(levels: int) -> None:
    if not MIN_LEVELS <= levels <= MAX_LEVELS:
        raise ValueError(f"levels must be from {MIN_LEVELS} to {MAX_LEVELS}, not {levels}")


def most_patterns(cells: int) -> int:
    """How many patterns of this many cells fit."""
    return min(MAX_PATTERNS, MAX_STORED_CELLS // max(cells, 1))


def check_size(patterns: int, shape: tuple[int, ...]) -> None:
    """Refuse a set that is too large, and say what would fit."""
    cells = math.prod(shape)
    size = "×".join(map(str, shape))
    if cells > MAX_CELLS or (len(shape) == 2 and max(shape) > MAX_SIDE):
        raise ValueError(f"a grid of {size} is too large; the most is {MAX_SIDE}×{MAX_SIDE}")
    if patterns > most_patterns(cells):
        raise ValueError(
            f"{patterns:,} patterns of {size} cells are too many; "
            f"at most {most_patterns(cells):,} of that size fit"
        )
