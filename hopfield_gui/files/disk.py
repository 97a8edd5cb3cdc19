"""The one way that files are read whole, and the one way that they are written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeAlias

from hopfield_gui.files.errors import FileError

AnyPath: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 256 * 2**20
MAX_PIXELS = 100_000_000


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise FileError(f"it is too large; the most is {MAX_FILE_BYTES // 2**20} MB")


def read_bytes(path: AnyPath) -> bytes:
    try:
        size = Path(path).stat().st_size
        check_file_size(size)
        with Path(path).open("rb") as file:
            # A pipe has no size, and may have no end.
            data = file.read(size or MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FileError(f"it cannot be opened ({error.strerror})") from error
    check_file_size(len(data))
    return data


@contextmanager
def atomic_write(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = Path(path).resolve()
    partial = target.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError(0, "it is read-only, or not a plain file")
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        # A new file has no mode to keep, and some drives have no modes.
        with suppress(OSError):
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    except OSError as error:
        raise OSError(f"{path}: it cannot be written ({error.strerror or error})") from error
    finally:
        with suppress(OSError):
            partial.unlink()
