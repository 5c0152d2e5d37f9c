"""Reads a pack from a folder of CSV files, one for each sheet."""

import csv
import os
from pathlib import Path

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.pack import Pack, build_pack

_STANDARD: dict[type[Game], Pack] = {}


def read_pack(game: type[Game], path: str | os.PathLike[str] | None = None) -> Pack:
    """The pack at `path`, or the standard one."""
    if path is not None:
        return _read_folder(game, Path(path))
    if game not in _STANDARD:
        _STANDARD[game] = _read_folder(game, game.folder() / "standard")
    return _STANDARD[game]


def _read_folder(game: type[Game], folder: Path) -> Pack:
    return build_pack(game, {k.sheet: _read_sheet(folder / f"{k.sheet}.csv") for k in game.sheets})


def _read_sheet(path: Path) -> list[dict[str, str]]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            return [{k: v for k, v in row.items() if v} for row in csv.DictReader(file)]
    except OSError as error:
        raise GuildhallError(f"Cannot read {path}: {error.strerror}.") from None
