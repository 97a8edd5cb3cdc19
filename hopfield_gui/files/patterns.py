"""Patterns from a file, in one call."""

from collections.abc import Sequence
from os import PathLike

from hopfield_gui.files.convert import ResizeMode
from hopfield_gui.files.importing import ImportOptions, Patterns, convert_sources
from hopfield_gui.files.reading import read_sources
from hopfield_gui.memory.arrays import Shape

__all__ = ["Patterns", "read_patterns"]


def read_patterns(
    path: str | PathLike[str],
    levels: int | None = None,
    shape: Shape | None = None,
    invert: bool = False,
    *,
    mode: ResizeMode = "fit",
    take: Sequence[int] | None = None,
) -> Patterns:
    """Read a picture, text, table, array or project file, or a folder of them.

    `shape` is (rows, columns): flat rows of that many numbers are folded to it, and anything else
    is scaled to it. `invert` swaps ink and paper. `take` picks patterns by position, from 0.
    A bad file raises `FileError`, a `ValueError` that names the file and the cause.
    """
    options = ImportOptions(
        flat_shape=shape, shape=shape, mode=mode, levels=levels, invert=invert, take=take
    )
    sources, errors = read_sources([path])
    if errors:
        raise errors[0]
    return convert_sources(sources, options).all_or_raise()
