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
        raise cannot_open(error) from error
    check_file_size(len(data))
    return data


def cannot_open(error: OSError, origin: str = "") -> FileError:
    return FileError(f"it cannot be opened ({error.strerror})", origin)


def check_writable(path: AnyPath) -> None:
    """Refuse, before long work, a place that `atomic_write` would refuse after it."""
    target = Path(path).resolve()
    with _writing(path):
        if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
            raise OSError("its folder is missing or read-only")
        _check_replaceable(target)


@contextmanager
def atomic_write(path: AnyPath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once all of it is on the disk."""
    target = Path(path).resolve()
    partial = target.with_name(f".{os.urandom(6).hex()}.partial")
    try:
        with _writing(path):
            _check_replaceable(target)
            with partial.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            # A new file has no mode to keep, and some drives have no modes.
            with suppress(OSError):
                partial.chmod(target.stat().st_mode)
            partial.replace(target)
    finally:
        with suppress(OSError):
            partial.unlink()


def _check_replaceable(target: Path) -> None:
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError("it is read-only, or not a plain file")


@contextmanager
def _writing(path: AnyPath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(f"{path}: it cannot be written ({error.strerror or error})") from error
