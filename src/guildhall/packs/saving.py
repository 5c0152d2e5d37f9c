"""Writes files whole or not at all, and never over someone's own."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import IO

from guildhall.core.errors import GuildhallError

Writer = Callable[[IO[bytes]], object]  # For a file that is too large to hold.


def check_replaceable(path: Path, start: bytes) -> None:
    """Output may replace earlier output, which has this `start`, but never someone's own file."""
    try:
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                if not file.read(len(start) + 3).removeprefix(BOM_UTF8).startswith(start):
                    raise GuildhallError(f"{path} holds something else. Choose another --out.")
    except OSError as error:
        raise GuildhallError(f"Cannot write {path}: {error.strerror}.") from None


def save(files: Mapping[Path, bytes | Writer]) -> None:
    """Write each file whole or not at all, so that a full disk spoils no earlier copy."""
    for path, data in files.items():
        draft = path.parent / f".{path.name}.{os.getpid()}"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
                _write(path, data)
                continue
            try:
                _write(draft, data)
                draft.replace(path)
            finally:
                draft.unlink(missing_ok=True)
        except OSError as error:
            raise GuildhallError(f"Cannot write {path}: {error.strerror}.") from None


def _write(path: Path, data: bytes | Writer) -> None:
    with path.open("wb") as file:
        if isinstance(data, bytes):
            file.write(data)
        else:
            data(file)
