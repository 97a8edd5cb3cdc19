"""The .hopfield container: a zip of one JSON tree and the arrays at its leaves.

The arrays of each type lie end to end in one member, so thousands of small patterns cost little.
"""

import io
import json
import math
import zipfile
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from hopfield_gui.files.archives import Archive, array_from_bytes, check_unpacked_size
from hopfield_gui.files.disk import AnyPath, atomic_write, check_file_size, read_bytes
from hopfield_gui.files.errors import FileError, blaming
from hopfield_gui.files.source import Numbers

SUFFIX = ".hopfield"
VERSION = 1
CONTENT = "project.json"
DAMAGED = "the project is damaged"

_FORMAT = "hopfield-gui project"
_ARRAY = "$array"
_NUMBER_KINDS = "biufc"
_MAX_JSON_BYTES = 32 * 2**20


def write_project(path: AnyPath, content: Mapping[str, Any]) -> None:
    """Save atomically. The same content gives the same bytes; tuples come back as lists."""
    members = _members(content)
    with blaming(str(path)), atomic_write(path) as file:
        # What could not be opened again must not replace what can.
        check_unpacked_size(len(members[CONTENT]), _MAX_JSON_BYTES)
        check_unpacked_size(sum(map(len, members.values())))
        with zipfile.ZipFile(file, "w") as archive:
            for name, data in members.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 3)
        check_file_size(file.tell())


def read_project(path: AnyPath) -> dict[str, Any]:
    """The tree that was saved, with read-only arrays. Raises `FileError`."""
    with blaming(str(path)):
        data = read_bytes(path)
        if not data.startswith(b"PK"):
            raise FileError("it is not a project")
        return content_of(Archive(data))


def content_of(archive: Archive) -> dict[str, Any]:
    if CONTENT not in archive.names:
        raise FileError("it is not a project")
    text = archive.read(CONTENT, _MAX_JSON_BYTES)

    @cache
    def pool(kind: str) -> Numbers:
        array = array_from_bytes(archive.read(_pool_name(kind)))
        if array.ndim != 1 or array.dtype.name != kind or array.dtype.kind not in _NUMBER_KINDS:
            raise FileError(DAMAGED)
        return array

    claimed = 0

    def with_arrays(node: dict[str, Any]) -> Any:
        nonlocal claimed
        if _ARRAY not in node:
            return node
        start, shape = node["start"], node["shape"]
        if not all(type(number) is int and 0 <= number < 2**31 for number in (start, *shape[:64])):
            raise FileError(DAMAGED)
        array = pool(node[_ARRAY])[start : start + math.prod(shape[:64])].reshape(shape)
        # Many leaves could point at the same bytes, which their users would then multiply.
        claimed += array.nbytes
        check_unpacked_size(claimed)
        return array

    try:
        # Twice, as a newer format's arrays must not be touched before its version is seen.
        _check_version(json.loads(text))
        content = json.loads(text, object_hook=with_arrays)["content"]
    except FileError:
        raise
    except (ValueError, TypeError, LookupError, RecursionError) as error:
        raise FileError(DAMAGED) from error
    if not isinstance(content, dict):
        raise FileError(DAMAGED)
    return content


def _check_version(tree: Any) -> None:
    if tree["format"] != _FORMAT:
        raise FileError("it is not a project")
    if tree["version"] > VERSION:
        raise FileError(
            f"it was saved by a newer hopfield-gui (format {tree['version']}); update to open it"
        )


def _pool_name(kind: str) -> str:
    return f"arrays/{kind}.npy"


def _members(content: Mapping[str, Any]) -> dict[str, bytes]:
    pools: dict[str, list[Numbers]] = defaultdict(list)
    lengths: dict[str, int] = defaultdict(int)

    def as_json(leaf: object) -> object:
        if isinstance(leaf, np.generic):
            return leaf.item()
        if isinstance(leaf, Mapping):
            return dict(leaf)
        if not isinstance(leaf, np.ndarray) or leaf.dtype.kind not in _NUMBER_KINDS:
            raise TypeError(f"a project cannot hold {leaf!r:.60}")
        kind = leaf.dtype.name
        start = lengths[kind]
        pools[kind].append(leaf.ravel())
        lengths[kind] += leaf.size
        return {_ARRAY: kind, "start": start, "shape": leaf.shape}

    tree = {"format": _FORMAT, "version": VERSION, "content": content}
    members = {CONTENT: json.dumps(tree, default=as_json).encode()}
    for kind, arrays in pools.items():
        buffer = io.BytesIO()
        np.save(buffer, np.concatenate(arrays), allow_pickle=False)
        members[_pool_name(kind)] = buffer.getvalue()
    return members
