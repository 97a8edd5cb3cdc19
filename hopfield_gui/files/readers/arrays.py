"""NumPy's .npy and .npz files, and the zips that are projects."""

from hopfield_gui.files.archives import Archive, array_from_bytes
from hopfield_gui.files.errors import FileError
from hopfield_gui.files.project import CONTENT, content_of
from hopfield_gui.files.project_sets import recall_source
from hopfield_gui.files.readers.named_arrays import from_array, from_named
from hopfield_gui.files.source import Source


def read_npy(data: bytes) -> Source:
    return from_array(array_from_bytes(data))


def read_zip(data: bytes) -> Source:
    archive = Archive(data)
    if CONTENT in archive.names:
        return recall_source(content_of(archive))
    names = [name for name in archive.names if name.endswith(".npy")]
    if not names:
        raise FileError("it is a zip, but neither a project nor a .npz file; unpack it first")
    return from_named({name[:-4]: array_from_bytes(archive.read(name)) for name in names})
