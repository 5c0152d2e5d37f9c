"""Cells as a file holds them, before anything is known of their meaning."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Unreadable:
    """A cell that holds no usable value, such as `#REF!`."""

    reason: str


@dataclass(frozen=True)
class Line:
    number: int  # As a spreadsheet shows it.
    cells: Sequence[str | Unreadable]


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
