"""Text of any kind: JSON, a table of separated cells, or grids drawn in characters."""

import re
from dataclasses import replace

import chardet

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.header import MOST_DIGIT_LEVELS, stated_levels, stated_shape
from hopfield_gui.files.readers.cells import SPACE, Dialect, find_dialect
from hopfield_gui.files.readers.grids import read_grids
from hopfield_gui.files.readers.json_arrays import read_json
from hopfield_gui.files.readers.literals import read_literals
from hopfield_gui.files.readers.tables import read_table
from hopfield_gui.files.readers.wrappings import unwrapped
from hopfield_gui.files.source import MAX_FILE_ROWS, Progress, Source
from hopfield_gui.memory.arrays import Shape

MAX_LINE_LENGTH = 2**24

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_LOOKALIKES = {
    **dict.fromkeys("\u00a0\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\x1a", ""),
    "\u2212": "-",
}
_JSON_START = re.compile(r"\s*+(?:(?://|# ).*+\s*+)*+(?=[\[{])")
_SIZES = re.compile(r"([1-9]\d{0,5})[ \tx×,;]+([1-9]\d{0,5})(?:[ \tx×,;]+([1-9]\d{0,5}))?[,;]*")


def read_text(data: bytes | str, suffix: str, progress: Progress) -> Source:
    text = data if isinstance(data, str) else _decode(data)
    if "\0" in text:
        raise FileError("it is not a picture, text, JSON or a NumPy array")
    # Our own exports are taken as they are, so that names come back letter for letter.
    if not stated_shape(text[:200]):
        for lookalike, plain in _LOOKALIKES.items():
            text = text.replace(lookalike, plain)
    if "```" in text:
        text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if found := _JSON_START.match(text):
        # Comments give way to empty lines, so that messages count lines as the file does.
        body = "\n" * found[0].count("\n") + text[found.end() :]
        if source := read_json(body, strict=suffix == ".json"):
            return source
    if source := read_literals(text):
        return source
    if max(text.count("\n"), text.count("\r")) > MAX_FILE_ROWS:
        raise FileError(f"it has too many lines; the most is {MAX_FILE_ROWS:,}")
    lines = text.splitlines()
    del text
    if not any(map(str.strip, lines)):
        raise FileError(NO_PATTERN)
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        raise FileError(f"a line is too long; the most is {MAX_LINE_LENGTH:,} characters")

    preamble = next((line[:200] for line in lines[:20] if stated_shape(line[:200])), "")
    shape, levels = stated_shape(preamble), stated_levels(preamble)
    lines = lines if shape else unwrapped(lines)
    sizes = [] if shape else _take_sizes(lines)
    if dialect := _stated_dialect(preamble, levels) or find_dialect(lines):
        source = read_table(lines, dialect, shape, levels, progress)
    else:
        source = read_grids(lines, shape, levels, progress)
    if levels and not all(s.dtype.kind == "u" and s.max() < levels for s in source.stacks):
        raise FileError(f"its header gives {levels} levels, so states run from 0 to {levels - 1}")
    return replace(source, shape=shape or _shape_among(sizes, source))


def _decode(data: bytes) -> str:
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data))
    return data.decode(found["encoding"] or "utf-8", errors="replace")


def _stated_dialect(preamble: str, levels: int | None) -> Dialect | None:
    if found := re.search(r'([,;\t])"?r1c1', preamble, re.I):
        return Dialect(found[1])
    return Dialect(SPACE) if preamble.endswith(")") and (levels or 0) > MOST_DIGIT_LEVELS else None


def _take_sizes(lines: list[str]) -> list[int]:
    """Blank out a first line such as "7 5 3", which is not a row because the next is unlike it."""
    filled = (index for index, line in enumerate(lines) if line.strip(" \t,;"))
    first, second = next(filled, 0), next(filled, None)
    found = _SIZES.fullmatch(lines[first].strip())
    if not found or second is None:
        return []
    sizes = [int(size) for size in found.groups() if size]
    drawn_in_ones = set("".join(map(str, sizes))) == {"1"}
    if drawn_in_ones or len(re.findall(r"[^\s,;]+", lines[second][:200])) == len(sizes):
        return []
    lines[first] = ""
    return sizes


def _shape_among(sizes: list[int], source: Source) -> Shape | None:
    """The two sizes that are a pattern's; a third, first or last, counts the patterns."""
    cells, width = sum(stack.size for stack in source.stacks), source.stacks[0].shape[2]
    for start in sorted(range(len(sizes) - 1), key=lambda at: width not in sizes[at : at + 2]):
        rows, columns = sizes[start : start + 2]
        count = sizes[start - 1] if len(sizes) == 3 else cells // (rows * columns)
        if rows * columns * count == cells and (rows * columns < cells or width in (1, cells)):
            return (columns, rows) if rows == width != columns else (rows, columns)
    return None
