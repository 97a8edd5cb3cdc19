"""What goes wrong with a file, in words for the person who chose it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

NO_PATTERN = "it holds no pattern"


class FileError(ValueError):
    """A file that cannot be used. The message is its name, then the cause."""

    def __init__(self, cause: str, origin: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.origin = origin

    def __str__(self) -> str:
        return f"{self.origin}: {self.cause}" if self.origin else self.cause

    def briefly(self) -> str:
        """Without the file's folder, for someone who has just chosen it."""
        return f"{Path(self.origin).name}: {self.cause}" if self.origin else self.cause


class ShapeNeededError(FileError):
    """The file is sound, but does not say how its numbers fold into rows and columns."""

    def __init__(self, cause: str, candidates: Sequence[tuple[int, int]] = ()) -> None:
        super().__init__(cause)
        self.candidates = tuple(candidates)


@contextmanager
def blaming(origin: str) -> Iterator[None]:
    """Put the file's name on the errors of code that sees only its contents."""
    try:
        yield
    except FileError as error:
        error.origin = error.origin or origin
        raise
