from hopfield_gui.files.readers.grids import read_grids
from hopfield_gui.files.source import Progress, Source


def read_text(data: bytes | str, suffix: str, progress: Progress) -> Source:
    text = data if isinstance(data, str) else data.decode()
    return read_grids(text.splitlines(), None, None, progress)
