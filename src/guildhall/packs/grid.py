"""Cells as a file holds them, before anything is known of their meaning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Unreadable:
    """A cell that holds no usable value, such as `#REF!`."""

    reason: str


@dataclass(frozen=True)
class Line:
    number: int  # As a spreadsheet shows it.
    cells: Sequence[str | Unreadable]
    # Each column that shows a merged cell's value, and the row and column, from 0, that hold it.
    merged: Mapping[int, tuple[int, int]] = field(default_factory=dict)

    def continues(self, column: int) -> bool:
        """Whether this cell is merged with the one on its left."""
        return column in self.merged and self.merged[column][1] < column


@dataclass(frozen=True)
class Grid:
    name: str  # The worksheet's name, or the file's without its ending.
    file: str
    lines: Sequence[Line]  # Empty rows are left out.
    delimiter: str = ""  # Empty for a worksheet.

    def place(self) -> str:
        return self.file if self.delimiter else f"{self.file}, sheet {self.name}"


class FileFault(Exception):
    """A file cannot be read at all. The reader adds the file's name to the message."""
