"""What people put around rows of cells. Each line keeps its number, for messages."""

import re

from hopfield_gui.files.readers.grids import INK, PAPER

_OPENING = 40
_FRAME_EDGE = re.compile(r"\s*+[+┌└├╔╚][-─═]++[+┐┘┤╗╝]\s*")
_FRAMED_ROW = re.compile(r"\s*+[|│║]([^|│║]++)[|│║]\s*")
_QUOTED_ROW = re.compile(r"""\s*+(["'])([^"',;]{3,}+)\1\s*+,?[\s\])]*""")
_LABELLED_BITS = re.compile(r"\s*+([^\s,;]{1,8}+)[\s,;]++([01]{9,}+)\s*")


def unwrapped(lines: list[str]) -> list[str]:
    return _with_bits_apart(_without_quotes(_without_frames(lines)))


def _without_frames(lines: list[str]) -> list[str]:
    """Take drawings out of the boxes that are ruled around them."""
    if not any(map(_FRAME_EDGE.fullmatch, lines[:_OPENING])):
        return lines
    insides = [found[1] if (found := _FRAMED_ROW.fullmatch(line)) else None for line in lines]
    marks = set("".join(filter(None, insides))) - {" "}
    if not marks:
        return lines
    paper = "." if len(marks) == 1 and not marks & PAPER else " "
    return [
        inside.replace(" ", paper) if inside else "" if _FRAME_EDGE.fullmatch(line) else line
        for line, inside in zip(lines, insides, strict=True)
    ]


def _without_quotes(lines: list[str]) -> list[str]:
    """Rows that are strings in a program's list."""
    marks = INK | PAPER | set("01 ")

    def row_in(line: str) -> str | None:
        found = _QUOTED_ROW.fullmatch(line)
        return found[2] if found and set(found[2]) <= marks else None

    if not any(map(row_in, lines[:_OPENING])):
        return lines
    return [row_in(line) or (line if line.strip("[](),; \t") else "") for line in lines]


def _with_bits_apart(lines: list[str]) -> list[str]:
    """In "F,0110100…" the long number is a row of cells."""
    if sum(bool(_LABELLED_BITS.fullmatch(line)) for line in lines[:_OPENING]) < min(2, len(lines)):
        return lines
    matches = map(_LABELLED_BITS.fullmatch, lines)
    return [
        ",".join([found[1], *found[2]]) if found else line
        for found, line in zip(matches, lines, strict=True)
    ]
