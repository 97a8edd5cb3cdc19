"""Divide the lines of a text file into blocks of rows, at blank lines, rules and names."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from hopfield_gui.files.header import NAME_PREFIX, stated_shape

_MOST_PIECES = 4
_RULE = re.compile(r"\s*[-=_~*+#/%—─━═|]+\s*")


class Kind(Enum):
    ROW = auto()
    BLANK = auto()
    TEXT = auto()


@dataclass
class Block:
    rows: list[int] = field(default_factory=list)
    """Indices into the file's lines."""
    heading: int | None = None
    """The last line of words before it."""
    divided: bool = False
    """More than blank lines parts it from the block before."""


def is_rule(line: str) -> bool:
    return bool(_RULE.fullmatch(line))


def find_blocks(lines: Sequence[str], kinds: Sequence[Kind]) -> list[Block]:
    blocks = [Block()]
    double_spaced = all(Kind.BLANK in pair for pair in pairwise(kinds))
    for index, kind in enumerate(kinds):
        if double_spaced and kind is Kind.BLANK and kinds[index - 1] is Kind.ROW:
            continue
        if kind is Kind.ROW:
            blocks[-1].rows.append(index)
            continue
        if blocks[-1].rows:
            blocks.append(Block())
        if kind is Kind.TEXT:
            blocks[-1].divided = True
            if not is_rule(lines[index]):
                blocks[-1].heading = index
    return [block for block in blocks if block.rows]


def mend(blocks: list[Block], height: int | None, blanks_are_rows: bool = False) -> list[Block]:
    """Join blocks that a blank line has cut, where together they are as tall as the others."""
    height = height or max(len(block.rows) for block in blocks)
    mended: list[Block] = []
    start = 0
    while start < len(blocks):
        block, end = blocks[start], start + 1
        rows = list(block.rows)
        for last in range(end, min(start + _MOST_PIECES, len(blocks))):
            if blocks[last].divided or len(rows) + len(blocks[last].rows) > height:
                break
            rows += blocks[last].rows
            span = range(rows[0], rows[-1] + 1)
            if len(rows) == height or (blanks_are_rows and len(span) == height):
                whole = rows if len(rows) == height else list(span)
                block, end = Block(whole, block.heading, block.divided), last + 1
                break
        mended.append(block)
        start = end
    return mended


def is_like_a_picture(height: int, width: int) -> bool:
    return width / 3 < height <= max(2 * width, 9)


def as_one_drawing(blocks: list[Block], width: int) -> list[Block]:
    """Where paper is not written, blank lines cut a face or an i into slivers: join them."""
    first, *others = blocks
    heights = {len(block.rows) for block in blocks}
    span = range(first.rows[0], blocks[-1].rows[-1] + 1)
    has_sliver = min(heights) <= (max(1, width / 3) if len(heights) > 1 else min(2, width / 3))
    if (
        has_sliver
        and is_like_a_picture(len(span), width)
        and not any(block.divided for block in others)
    ):
        return [Block(list(span), first.heading, first.divided)]
    return blocks


def name_lines(
    lines: Sequence[str], blocks: Sequence[Block], kinds: Sequence[Kind]
) -> list[int | None]:
    """The line that names each block: its heading, or the caption right under it."""
    below = [block.rows[-1] + 1 for block in blocks]
    has_captions = all(
        at < len(kinds) and kinds[at] is Kind.TEXT and not is_rule(lines[at]) for at in below
    )
    if has_captions and len(blocks) > 1 and blocks[0].heading != blocks[0].rows[0] - 1:
        return list(below)
    # If only the first of several has a heading, it is the file's title.
    _, *others = headings = [block.heading for block in blocks]
    is_title = others and not any(others)
    return [None] * len(blocks) if is_title else headings


def name_in(heading: str) -> str:
    """The name, without the comment marks, rules or colon around it."""
    heading = heading.strip()
    if heading.startswith(NAME_PREFIX):
        name = heading.removeprefix(NAME_PREFIX).strip()
        if name.startswith('"'):
            with suppress(ValueError):
                return str(json.loads(name))
        return name
    if stated_shape(heading[:200]):
        return ""
    bare = re.sub(r"^(#+|%|//|;|[-=*]{2,})\s*", "", heading[:200])
    return re.sub(r"(\s*[-=*#]{2,}|:|\s*=\s*[\[(\"']*)$", "", bare).strip('[]"') or heading
