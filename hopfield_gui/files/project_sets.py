"""Recall's patterns in a project's tree, for those who want the patterns and not a document."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.header import checked_levels
from hopfield_gui.files.importing import Original, Patterns
from hopfield_gui.files.project import DAMAGED
from hopfield_gui.files.source import Source
from hopfield_gui.memory.limits import check_size

_DEFAULT_SET: dict[str, Any] = {"shape": (16, 16), "levels": 2, "items": ()}


def recall_content(patterns: Patterns, originals: Sequence[Original] = ()) -> dict[str, Any]:
    """The tree of a project that holds these patterns in Recall, and nothing else."""
    pictures = originals or [Original(cells, patterns.levels) for cells in patterns.states]
    items = [
        {"id": number, "name": name, "included": True, "picture": picture._asdict()}
        for number, (name, picture) in enumerate(zip(patterns.names, pictures, strict=True), 1)
    ]
    shape = list(patterns.states.shape[1:])
    return {"recall": {"patterns": {"shape": shape, "levels": patterns.levels, "items": items}}}


def recall_source(content: Mapping[str, Any]) -> Source:
    """The working copies of the patterns that are ticked to be stored."""
    try:
        found = _DEFAULT_SET | content.get("recall", {}).get("patterns", {})
        items = [item for item in found["items"] if item.get("included", True)]
        if not items:
            raise FileError(f"{NO_PATTERN} in Recall")
        pictures = [_picture(item["picture"]) for item in items]
        rows, columns = found["shape"]
        if not all(type(side) is int and side > 0 for side in (rows, columns)):
            raise ValueError("a side is not a whole number")
        check_size(len(items), (rows, columns))
        levels = checked_levels(found["levels"])
        names = [str(item.get("name", "")) for item in items]
    except FileError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise FileError(DAMAGED) from error
    states = np.stack([picture.working_copy((rows, columns), levels) for picture in pictures])
    return Source((states,), names, levels, settled=True)


def _picture(node: Mapping[str, Any]) -> Original:
    cells, levels = node["cells"], checked_levels(node.get("levels", 2))
    if cells.ndim != 2 or cells.dtype != np.uint8 or cells.max() >= levels:
        raise ValueError("the cells are not states")
    return Original(cells, levels)
