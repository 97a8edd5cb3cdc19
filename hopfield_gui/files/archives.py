"""Zips and .npy data, read without trusting the sizes that they claim and without unpickling."""

import io
import math
import sys
import warnings
import zipfile
import zlib

import numpy as np
from numpy.lib import format as npy

from hopfield_gui.files.errors import FileError
from hopfield_gui.files.source import Numbers

MAX_UNPACKED_BYTES = 512 * 2**20

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
_DAMAGED = "it is damaged or cut short"


def check_unpacked_size(size: int, most: int = MAX_UNPACKED_BYTES) -> None:
    if size > most:
        raise FileError(f"its contents are too large; the most is {most // 2**20} MB, unpacked")


class Archive:
    def __init__(self, data: bytes) -> None:
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS as error:
            raise FileError(_DAMAGED) from error
        self.names = self._zip.namelist()
        check_unpacked_size(sum(member.file_size for member in self._zip.infolist()))

    def read(self, name: str, most: int = MAX_UNPACKED_BYTES) -> bytes:
        if name not in self.names:
            raise FileError(_DAMAGED)
        member = self._zip.getinfo(name)
        check_unpacked_size(member.file_size, most)
        # Only deflate can be stopped at the size that the zip declares.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FileError("it is packed in a way that is not read; zip it again with deflate")
        try:
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except _ZIP_ERRORS as error:
            raise FileError(_DAMAGED) from error


def array_from_bytes(data: bytes) -> Numbers:
    """A read-only view of .npy data. Unlike `np.load`, it takes no memory on the header's word."""
    file = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            is_first_version = npy.read_magic(file) == (1, 0)
            read_header = (
                npy.read_array_header_1_0 if is_first_version else npy.read_array_header_2_0
            )
            shape, column_major, dtype = read_header(file)
    except Exception as error:  # The header is Python source, and fails in as many ways.
        raise FileError(_DAMAGED) from error
    if dtype.hasobject:
        raise FileError("it holds Python objects, and pickles are never loaded; save plain numbers")
    try:
        flat = np.frombuffer(data, dtype, math.prod(shape), file.tell())
        if dtype.kind == "U" and flat.view(f"{dtype.byteorder}u4").max(initial=0) > sys.maxunicode:
            raise ValueError("not a character")
        return flat.reshape(shape, order="F" if column_major else "C")
    except (ValueError, OverflowError, TypeError) as error:
        raise FileError(_DAMAGED) from error
