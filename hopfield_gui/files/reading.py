"""Hand files, folders and pasted data to the reader that their contents call for."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hopfield_gui.files.disk import AnyPath, cannot_open, read_bytes
from hopfield_gui.files.errors import NO_PATTERN, FileError, blaming
from hopfield_gui.files.source import Progress, Source, no_progress

PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp"),
    *(".pbm", ".pgm", ".ppm", ".pnm"),
)
TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".dat", ".pat", ".json")
READ_SUFFIXES = (*PICTURE_SUFFIXES, *TEXT_SUFFIXES, ".npy", ".npz", ".hopfield")
"""For a file dialog's filter. Any other name is read too, by its contents."""
EXPLAINED_SUFFIXES = (".heic", ".xlsx", ".mat")
"""Not read, but shown in a dialog, so that whoever looks for them learns how to convert them."""

_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|II[*+]\0|MM\0[*+]|RIFF....WEBP", re.DOTALL
)
_NETPBM = re.compile(rb"P[1-6]\s++(#.*\n\s*+)*+[1-9]\d* +[1-9]\d*( \d+)?\s*\n")
_ADVICE = {
    (".pkl", ".pickle", ".p", ".pt", ".pth", ".joblib"): "pickles are never loaded; save as .npy",
    (".mat",): "MATLAB files are not read; save the array with writematrix(A, 'patterns.csv')",
    (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"): (
        "workbooks are not read; save the sheet as CSV, or copy its cells and paste them"
    ),
    (".svg", ".pdf", ".eps", ".psd"): "that form is not read; save it as PNG",
    (".heic", ".heif", ".avif", ".dng"): "that kind of photograph is not read; export it as JPEG",
    (".zip", ".gz", ".bz2", ".xz", ".7z", ".tar"): "archives are not read; unpack it first",
    (".doc", ".docx", ".odt", ".rtf"): "documents are not read; save it as plain text",
}
_SIGNATURES = {b"\x1f\x8b": ".gz"} | {bytes([0x80, protocol]): ".pkl" for protocol in range(2, 6)}
_CLUTTER = re.compile(
    r"\.|~\$|(thumbs\.db|desktop\.ini|__MACOSX)$|(readme|licen[cs]e|credits)\b", re.I
)
_MAX_HELD_BYTES = 2**30


def read_sources(
    paths: Iterable[AnyPath], progress: Progress = no_progress
) -> tuple[list[Source], list[FileError]]:
    """Read files and folders. A bad file gives an error, and the others still come in."""
    sources: list[Source] = []
    errors: list[FileError] = []
    files = list(_files(map(Path, paths), errors))
    held = 0
    for done, path in enumerate(files):
        if held > _MAX_HELD_BYTES:
            cause = "it and the files after it are too much for one import; take fewer at a time"
            errors.append(FileError(cause, str(path)))
            break

        def report(share: float, done: int = done) -> None:
            progress((done + share) / len(files))

        try:
            sources.append(read_file(path, report))
            held += sum(stack.nbytes for stack in sources[-1].stacks)
        except FileError as error:
            errors.append(error)
    return sources, errors


def read_file(path: AnyPath, progress: Progress = no_progress) -> Source:
    progress(0.0)
    with blaming(str(path)):
        return read_data(read_bytes(path), str(path), progress)


def read_data(
    data: bytes | str, origin: str = "Pasted", progress: Progress = no_progress
) -> Source:
    """Read a file's bytes, or text or a picture from the clipboard."""
    with blaming(origin):
        source = _read(data, Path(origin).suffix.lower(), progress)
        if not source.stacks or not all(stack.size for stack in source.stacks):
            raise FileError(NO_PATTERN)
    return replace(source, origin=origin, title=Path(origin).stem)


def _read(data: bytes | str, suffix: str, progress: Progress) -> Source:
    # Each reader is imported here, so that the window starts without the ones it does not need.
    if not data:
        raise FileError(NO_PATTERN)
    if isinstance(data, bytes):
        if data.startswith(b"\x93NUMPY"):
            from hopfield_gui.files.readers.arrays import read_npy

            return read_npy(data)
        for suffixes, advice in _ADVICE.items():
            if _SIGNATURES.get(data[:2], suffix) in suffixes:
                raise FileError(advice)
        if data.startswith(b"PK\x03\x04") or suffix in (".npz", ".hopfield"):
            from hopfield_gui.files.readers.arrays import read_zip

            return read_zip(data)
        # P1 is also a likely name for a first pattern.
        is_netpbm = suffix not in TEXT_SUFFIXES and _NETPBM.match(data[:4096])
        if _PICTURE.match(data) or is_netpbm or suffix in PICTURE_SUFFIXES:
            from hopfield_gui.files.readers.pictures import read_picture

            return read_picture(data, progress)
    from hopfield_gui.files.readers.text import read_text

    return read_text(data, suffix, progress)


def _files(paths: Iterable[Path], errors: list[FileError]) -> Iterator[Path]:
    """The paths, with each folder's own files in its place, 2 before 10."""
    for path in paths:
        try:
            if not path.is_dir():
                yield path
                continue
            inside = [p for p in path.iterdir() if p.is_file() and not _CLUTTER.match(p.name)]
        except OSError as error:
            errors.append(cannot_open(error, str(path)))
            continue
        if not inside:
            errors.append(FileError("the folder holds no files of its own", str(path)))
        yield from sorted(inside, key=_natural_order)


def _natural_order(path: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name.casefold())
