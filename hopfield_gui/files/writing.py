"""Patterns, written in forms that other programs open and that read back as they were."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

from hopfield_gui.files.colour_maps import state_colours
from hopfield_gui.files.disk import MAX_PIXELS, AnyPath, atomic_write
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.header import MOST_DIGIT_LEVELS, NAME_PREFIX, PNG_KEY, describe
from hopfield_gui.files.importing import Original, Patterns
from hopfield_gui.files.project import SUFFIX, read_project, write_project
from hopfield_gui.files.project_sets import recall_content
from hopfield_gui.files.results import write_array, write_table
from hopfield_gui.files.source import Progress, no_progress
from hopfield_gui.memory.arrays import States

PATTERN_FORMS = {
    ".png": "PNG pictures",
    ".txt": "Text grids",
    ".csv": "CSV, a pattern in each row",
    ".json": "JSON",
    ".npy": "NumPy array, without names",
    ".npz": "NumPy arrays, with names and levels",
    SUFFIX: "Project",
}


def form_of(path: AnyPath, forms: Sequence[str] = tuple(PATTERN_FORMS)) -> str:
    """The name's ending, which must be one of `forms`."""
    suffix = Path(path).suffix.lower()
    if suffix not in forms:
        raise FileError(f"the name must end in {' or '.join(forms)}", str(path))
    return suffix


def output_paths(path: AnyPath, count: int) -> list[Path]:
    """The files that `write_patterns` would write: several PNGs are numbered, as cat-01.png."""
    path = Path(path)
    if form_of(path) != ".png" or count == 1:
        return [path]
    return [path.with_stem(f"{path.stem}-{n:0{len(str(count))}}") for n in range(1, count + 1)]


def write_patterns(
    path: AnyPath,
    patterns: Patterns,
    progress: Progress = no_progress,
    *,
    scale: int = 1,
    colour_map: str = "grey",
    originals: Sequence[Original] = (),
) -> list[Path]:
    """Write in the form that the name ends in, and return the files.

    `scale` (pixels to a cell) and `colour_map` are for PNG, and `originals` for a project.
    """
    form, paths = form_of(path), output_paths(path, len(patterns.states))
    if form == ".png":
        for target, (name, cells) in zip(paths, _named(patterns, progress), strict=True):
            _write_png(target, cells, patterns.levels, name, scale, colour_map)
    elif form == SUFFIX:
        _check_nothing_is_lost(Path(path))
        write_project(path, recall_content(patterns, originals))
    elif form == ".npy":
        write_array(path, patterns.states)
    else:
        _WRITERS[form](path, patterns, progress)
    return paths


def as_text(patterns: Patterns, progress: Progress = no_progress) -> Iterator[str]:
    """The text form, a pattern at a time."""
    levels = patterns.levels
    yield f"# hopfield-gui patterns ({_describe(patterns)})\n"
    gap = "" if levels <= MOST_DIGIT_LEVELS else " "
    numbers = [f"{state:{len(str(levels - 1))}}" for state in range(levels)]
    marks = np.array([".", "#"] if levels == 2 else numbers, object)
    for name, cells in _named(patterns, progress):
        is_plain = name.isprintable() and name == name.strip() and not name.startswith('"')
        rows = "\n".join(map(gap.join, marks[cells].tolist()))
        yield f"\n{NAME_PREFIX} {name if is_plain else json.dumps(name)}\n{rows}\n"


def _check_nothing_is_lost(path: Path) -> None:
    """A project's pairs, settings and notes cannot be put back from a list of patterns."""
    content = read_project(path) if path.is_file() and path.stat().st_size else {}
    recall = content.pop("recall", {})
    if content or not isinstance(recall, dict) or recall.keys() - {"patterns"}:
        raise FileError("that project holds more than patterns; choose another name", str(path))


def _describe(patterns: Patterns) -> str:
    _, rows, columns = patterns.states.shape
    return describe((rows, columns), patterns.levels)


def _named(patterns: Patterns, progress: Progress) -> Iterator[tuple[str, States]]:
    for done, named in enumerate(zip(patterns.names, patterns.states, strict=True)):
        progress(done / len(patterns.names))
        yield named


def _write_text(path: AnyPath, patterns: Patterns, progress: Progress) -> None:
    with atomic_write(path) as file:
        file.writelines(part.encode() for part in as_text(patterns, progress))


def _write_csv(path: AnyPath, patterns: Patterns, progress: Progress) -> None:
    places = (f"r{row + 1}c{column + 1}" for row, column in np.ndindex(patterns.states.shape[1:]))
    rows = (
        [" ".join(name.splitlines()), *cells.ravel().tolist()]
        for name, cells in _named(patterns, progress)
    )
    write_table(path, [f"name ({_describe(patterns)})", *places], rows)


def _write_json(path: AnyPath, patterns: Patterns, progress: Progress) -> None:
    facts = {"shape": patterns.states.shape[1:], "levels": patterns.levels, "names": patterns.names}
    lines = [json.dumps(c.tolist(), separators=(",", ":")) for _, c in _named(patterns, progress)]
    text = json.dumps(facts).removesuffix("}") + ', "patterns": [\n' + ",\n".join(lines) + "\n]}\n"
    with atomic_write(path) as file:
        file.write(text.encode())


def _write_npz(path: AnyPath, patterns: Patterns, progress: Progress) -> None:
    progress(0.0)
    with atomic_write(path) as file:
        np.savez_compressed(
            file, patterns=patterns.states, levels=patterns.levels, names=np.array(patterns.names)
        )


_WRITERS: dict[str, Callable[[AnyPath, Patterns, Progress], None]] = {
    ".txt": _write_text,
    ".csv": _write_csv,
    ".json": _write_json,
    ".npz": _write_npz,
}


def _write_png(
    path: Path, cells: States, levels: int, name: str, scale: int, colour_map: str
) -> None:
    from PIL import Image, PngImagePlugin

    if scale < 1 or cells.size * scale**2 > MAX_PIXELS:
        raise ValueError(f"the scale must be from 1 to {int((MAX_PIXELS / cells.size) ** 0.5):,}")
    colours = state_colours(levels, colour_map)
    pixels = cells.repeat(scale, 0).repeat(scale, 1)
    picture = Image.fromarray(colours[:, 0][pixels] if colour_map == "grey" else pixels)
    if colour_map != "grey":
        picture.putpalette(colours.tobytes())
    notes = PngImagePlugin.PngInfo()
    notes.add_text(PNG_KEY, describe((cells.shape[0], cells.shape[1]), levels))
    notes.add_itxt("Title", name)
    with atomic_write(path) as file:
        picture.save(file, "PNG", pnginfo=notes)
