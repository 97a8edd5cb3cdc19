"""The sets of patterns in a project's tree, for those who want the patterns and not a document."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.header import checked_levels
from hopfield_gui.files.importing import Original, Patterns, common_shape
from hopfield_gui.files.source import Source
from hopfield_gui.memory.limits import check_size

SetName: TypeAlias = Literal["patterns", "inputs", "targets"]


def recall_content(patterns: Patterns, originals: Sequence[Original] = ()) -> dict[str, Any]:
    """The tree of a project that holds these patterns in Recall, and nothing else."""
    pictures = originals or [Original(cells, patterns.levels) for cells in patterns.states]
    items = [
        {"id": number, "name": name, "included": True, "picture": picture._asdict()}
        for number, (name, picture) in enumerate(zip(patterns.names, pictures, strict=True), 1)
    ]
    shape = list(patterns.states.shape[1:])
    return {"recall": {"patterns": {"shape": shape, "levels": patterns.levels, "items": items}}}


def set_source(content: Mapping[str, Any], name: SetName) -> Source:
    """The working copies of the patterns that are ticked to be stored."""
    try:
        workspace = content.get("recall" if name == "patterns" else "pairs", {})
        found = workspace.get(name, {})
        items = found.get("items", [])
        sides = [name] if name == "patterns" else ["inputs", "targets"]
        left_out = {
            place
            for side in sides
            for place, item in enumerate(workspace.get(side, {}).get("items", []))
            if not item.get("included", True)
        }
        items = [item for place, item in enumerate(items) if place not in left_out]
        if not items:
            raise FileError(NO_PATTERN + (" in Recall" if name == "patterns" else " in Pairs"))
        pictures = [_picture(item["picture"]) for item in items]
        rows, columns = found.get("shape") or common_shape([p.cells for p in pictures])
        if not all(type(side) is int and side > 0 for side in (rows, columns)):
            raise ValueError("a side is not a whole number")
        check_size(len(items), (rows, columns))
        levels = checked_levels(found.get("levels", max(p.levels for p in pictures)))
        names = [str(item.get("name", "")) for item in items]
    except FileError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise FileError("the project is damaged") from error
    states = np.stack([picture.working_copy((rows, columns), levels) for picture in pictures])
    return Source((states,), names, levels, settled=True)


def _picture(node: Mapping[str, Any]) -> Original:
    cells, levels = node["cells"], checked_levels(node.get("levels", 2))
    if cells.ndim != 2 or cells.dtype != np.uint8 or cells.max() >= levels:
        raise ValueError("the cells are not states")
    return Original(cells, levels)
