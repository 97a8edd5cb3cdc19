"""A table's rows as numbers: quickly if they are regular, or else naming the line at fault."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from hopfield_gui.files.errors import FileError
from hopfield_gui.files.readers.cells import SPACE, Dialect
from hopfield_gui.files.readers.columns import (
    Columns,
    filled,
)
from hopfield_gui.files.source import (
    LARGEST,
    Numbers,
    Progress,
    compact,
)

_CHUNK_CELLS = 2**18


@dataclass(frozen=True)
class RowParser:
    lines: Sequence[str]
    dialect: Dialect
    columns: Columns
    sparse: bool

    def parse(self, rows: Sequence[int], progress: Progress) -> tuple[Numbers, list[str]]:
        step = max(1, _CHUNK_CELLS // len(self.columns.values))
        parts, labels = [], []
        for start in range(0, len(rows), step):
            progress(0.1 + 0.9 * start / len(rows))
            chunk = rows[start : start + step]
            try:
                numbers, words = self._at_once(chunk)
            except ValueError:
                numbers, words = self._cell_by_cell(chunk)
            parts.append(numbers)
            labels += words
        return np.concatenate(parts), labels

    def _at_once(self, rows: Sequence[int]) -> tuple[Numbers, list[str]]:
        """NumPy's parser, for regular rows. Raises `ValueError` on anything else."""
        chunk, separator = [self.lines[row] for row in rows], self.dialect.separator
        values = self.columns.values
        if separator != "," and self.columns.label is None:
            chunk = [line.replace(",", ".") for line in chunk]
        labels: list[str] = []

        def keep(cell: str) -> int:
            labels.append(cell)
            return 0

        width = len(self.dialect.split(chunk[0]))
        converters: dict[int | str, Callable[[str], int]] = dict.fromkeys(
            (*range(values.start), *self.columns.gaps, *range(values.stop, width)), _expect_nothing
        )
        converters |= dict.fromkeys(self.columns.words, len)
        if self.columns.label is not None:
            converters[self.columns.label] = keep
        is_whole = not any("." in line or "e" in line or "E" in line for line in chunk)
        if width < values.stop or self.sparse or any(line.count('"') % 2 for line in chunk):
            raise ValueError("the rows are irregular")
        table = np.loadtxt(
            chunk,
            np.int64 if is_whole else np.float64,
            comments=None,
            delimiter=None if separator == SPACE else separator,
            converters=converters,
            quotechar='"',
            ndmin=2,
        )
        if table.shape != (len(chunk), width):
            raise ValueError("the rows are irregular")
        return compact(table[:, values.start : values.stop]), labels

    def _cell_by_cell(self, rows: Sequence[int]) -> tuple[Numbers, list[str]]:
        values, label = self.columns.values, self.columns.label
        table, labels = np.zeros((len(rows), len(values))), []
        for place, row in enumerate(rows):
            cells = self.dialect.split(self.lines[row])
            beside = (*range(values.start), *self.columns.gaps, *range(values.stop, len(cells)))
            spare = [cells[c] for c in beside if c < len(cells) and c not in self.columns.words]
            if filled(spare) or (len(cells) < values.stop and not self.sparse):
                usual = len(values) + len(self.columns.words) - len(self.columns.gaps)
                raise FileError(
                    f"line {row + 1} has {len(filled(cells)):,} cells, "
                    f"where the others have {usual:,}"
                )
            inside = cells[values.start : values.stop]
            for gap in self.columns.gaps:
                inside[gap - values.start] = "0"
            known = {cell: self._value(cell, row) for cell in dict.fromkeys(inside)}
            table[place, : len(inside)] = [known[cell] for cell in inside]
            if label is not None:
                labels.append(cells[label] if label < len(cells) else "")
        return compact(table), labels

    def _value(self, cell: str, row: int) -> float:
        value = self.dialect.value(cell)
        if value is not None and abs(value) < LARGEST:
            return value
        if value is not None:
            raise FileError(f"line {row + 1} has {cell.strip()!r}, a NaN or an infinity")
        if cell.strip():
            raise FileError(f"line {row + 1} has {cell.strip()[:30]!r} where a number should be")
        if not self.sparse:
            raise FileError(f"line {row + 1} has an empty cell where a number should be")
        return 0.0


def _expect_nothing(cell: str) -> int:
    if cell.strip():
        raise ValueError("the rows are irregular")
    return 0
