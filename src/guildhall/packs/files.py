"""The files of packs, on a disk, in a zip or in an upload, as one kind of tree.

An upload's tree has no link to the disk, so nothing that its sheets name can be a server's file.
"""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from pathlib import Path

from guildhall.core.errors import GuildhallError
from guildhall.packs.schema import folded


class Entry:
    """A file or a folder."""

    name: str
    is_folder: bool

    def key(self) -> Hashable:
        """The same for two ways to one file."""
        raise NotImplementedError

    def above(self) -> Entry | None:
        raise NotImplementedError

    def inside(self) -> list[Entry]:
        """By name, without what a system or a spreadsheet hides there."""
        raise NotImplementedError

    def read(self, most: int) -> bytes:
        """One byte more than `most` shows that the file is too large."""
        raise NotImplementedError

    def is_within(self, folder: Entry) -> bool:
        return True

    def has_ending(self, *endings: str) -> bool:
        return not self.is_folder and self.name.lower().endswith(endings)

    def find(self, name: str) -> Entry | None:
        """In any case, as Windows and macOS would, so that a pack reads alike everywhere."""
        alike = self._by_name.get(folded(name), [])
        return next((entry for entry in alike if entry.name == name), alike[0] if alike else None)

    def follow(self, steps: list[str]) -> Entry | None:
        found: Entry | None = self
        for step in steps:
            found = found and (found.above() if step == ".." else found.find(step))
        return found

    @cached_property
    def _by_name(self) -> dict[str, list[Entry]]:
        names: dict[str, list[Entry]] = {}
        for entry in self.inside() if self.is_folder else ():
            names.setdefault(folded(entry.name), []).append(entry)
        return names


class OnDisk(Entry):
    def __init__(self, path: Path, seen: dict[Path, None]) -> None:
        """`seen` gathers each path that is looked at."""
        self.path, self._seen = path, seen
        self.name = path.name or Path(os.path.abspath(path)).name
        self.is_folder = os.path.isdir(path)

    def key(self) -> Path:
        return Path(os.path.realpath(self.path))

    def above(self) -> OnDisk:
        return OnDisk(Path(os.path.abspath(self.path)).parent, self._seen)

    def at(self, path: str) -> OnDisk:
        return OnDisk(self.path / path, self._seen)

    def inside(self) -> list[Entry]:
        self._seen[self.path] = None
        try:
            names = sorted(os.listdir(self.path))
        except OSError as error:
            raise GuildhallError(f"Cannot read {self.path}: {error.strerror}.") from None
        return [self.at(name) for name in names if not is_hidden(name)]

    def read(self, most: int) -> bytes:
        self._seen[self.path] = None
        try:
            with self.path.open("rb") as file:
                return file.read(most + 1)
        except OSError as error:
            raise GuildhallError(f"Cannot read {self.path}: {error.strerror}.") from None

    def is_within(self, folder: Entry) -> bool:
        """False of a link that leads out, and of a pipe or a device."""
        inside = isinstance(folder, OnDisk) and self.key().is_relative_to(folder.key())
        return inside and self.path.is_file()


class Held(Entry):
    """In memory. A file has `contents`, which gives up to so many of its bytes."""

    def __init__(
        self, name: str, parent: Entry | None, contents: Callable[[int], bytes] | None = None
    ) -> None:
        self.name, self.is_folder = name, contents is None
        self.entries: list[Held] = []
        self._parent, self._contents = parent, contents

    def add(self, name: str, contents: Callable[[int], bytes] | None = None) -> Held:
        self.entries.append(Held(name, self, contents))
        return self.entries[-1]

    def key(self) -> Hashable:
        return self

    def above(self) -> Entry | None:
        return self._parent

    def inside(self) -> list[Entry]:
        return sorted(self.entries, key=lambda entry: entry.name)

    def read(self, most: int) -> bytes:
        return self._contents(most + 1) if self._contents else b""

    def files(self) -> Iterator[Held]:
        for entry in self.entries:
            yield from entry.files() if entry.is_folder else [entry]


def steps_of(path: str) -> list[str]:
    """With either kind of slash. Windows puts quotes round a path that is copied."""
    return [step.strip() for step in re.split(r"[/\\]", path.strip('"')) if step not in ("", ".")]


def is_absolute(path: str) -> bool:
    return bool(re.match(r'"?([/\\]|~/|[A-Za-z]+:[/\\])', path))


def is_hidden(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"
