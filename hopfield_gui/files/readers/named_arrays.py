"""Pick the patterns out of an array, or out of several that a file keeps by name."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from hopfield_gui.files.errors import NO_PATTERN, FileError
from hopfield_gui.files.header import checked_levels
from hopfield_gui.files.source import Numbers, Source, compact
from hopfield_gui.memory.arrays import Shape

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_LABEL_KEYS = ("names", "name", "labels", "label", "targets", "target", "y")


def from_array(array: Numbers) -> Source:
    array = compact(array)
    if not array.ndim or not array.size:
        raise FileError(NO_PATTERN)
    if array.ndim == 4 and 1 in (array.shape[1], array.shape[3]):
        array = array[..., 0] if array.shape[3] == 1 else array[:, 0]
    elif array.ndim == 3 and array.shape[2] == 1 < array.shape[1]:
        # Column vectors, or one grey picture with its channel.
        array = array[..., 0]
    # Letters three or four cells wide are never this tall.
    elif array.shape[-1] in (3, 4) and array.ndim in (3, 4) and min(array.shape[-3:-1]) >= 24:
        return Source((_ink_of_colours(array),), levels=256, settled=True)
    if array.ndim > 3:
        shape = "×".join(map(str, array.shape))
        raise FileError(f"an array of {shape} is not (patterns, rows, columns)")
    return Source((array.reshape((1,) * (3 - array.ndim) + array.shape),), settled=array.ndim == 3)


def from_named(arrays: Mapping[str, Numbers]) -> Source:
    """Sets of patterns (x_train, x_test) or single ones (A, B), beside labels and weights."""
    facts = {key.lower(): array for key, array in arrays.items()}
    found = {
        key: array
        for key, array in arrays.items()
        if array.dtype.kind not in "US" and array.ndim and array.size
        if key.lower() not in ("shape", "size") and not _is_labels(key, array)
    }
    for wanted in (
        lambda key, array: key.lower() in ("patterns", "states", "images"),
        lambda key, array: not _is_weights(array),
        lambda key, array: array.ndim > 1,
    ):
        found = {key: array for key, array in found.items() if wanted(key, array)} or found
    if not found:
        raise FileError(NO_PATTERN)

    # A file that gives its levels holds states, so a last axis of 1 or 3 is no colour channel.
    sources = [
        Source((compact(array),), settled=True)
        if "levels" in facts and array.ndim == 3
        else from_array(array)
        for array in found.values()
    ]
    stacks = tuple(stack for source in sources for stack in source.stacks)
    source = replace(sources[0], stacks=stacks, shape=_shape(facts.get("shape")))
    if "levels" in facts:
        levels = checked_levels(facts["levels"].tolist())
        if not all(stack.dtype.kind == "u" and stack.max() < levels for stack in stacks):
            raise FileError(f"it gives {levels} levels, so states run from 0 to {levels - 1}")
        source = replace(source, levels=levels)
    if len(stacks) > 1 and source.count == len(stacks):
        return replace(source, names=[key * (not key.startswith("arr_")) for key in found])
    labels = [array for key, array in arrays.items() if _is_labels(key, array)]
    counts = [len(stack) if source.settled else stack.shape[1] for stack in stacks]
    if [len(array) for array in labels[: len(counts)]] != counts:
        return source
    names = [_as_name(label) for array in labels[: len(counts)] for label in array.tolist()]
    return replace(source, names=names) if source.settled else replace(source, row_names=names)


def is_label_key(key: str) -> bool:
    # A capital Y alone is a letter among letters.
    return key != "Y" and any(word in _LABEL_KEYS for word in key.lower().split("_"))


def _is_labels(key: str, array: Numbers) -> bool:
    return array.ndim == 1 and is_label_key(key)


def _as_name(label: object) -> str:
    if isinstance(label, bytes):
        return label.decode(errors="replace")
    return f"{label:.10g}" if isinstance(label, float) else str(label)


def _is_weights(array: Numbers) -> bool:
    if array.ndim != 2 or array.shape[0] != array.shape[1] or array.dtype.kind not in "ifc":
        return False
    corner = array[:64, :64]
    with np.errstate(all="ignore"):
        symmetric = np.allclose(corner, corner.conj().T)
    return symmetric and len(np.unique(corner)) > 2 and bool(corner.real.min() < 0)


def _shape(array: Numbers | None) -> Shape | None:
    if array is None or array.shape != (2,) or array.dtype.kind not in "iuf":
        return None
    return (int(array[0]), int(array[1])) if ((array >= 1) & (array < 2**20)).all() else None


def _ink_of_colours(array: Numbers) -> Numbers:
    white = 1 if array.max() <= 1 else max(255, float(array.max()))
    ink = 1 - np.einsum("...c,c", array[..., :3], _LUMA / white)
    if array.shape[-1] == 4:
        ink *= array[..., 3] / np.float32(white)
    states: Numbers = (255 * ink.clip(0, 1) + 0.5).astype(np.uint8)
    return states.reshape(-1, *states.shape[-2:])
