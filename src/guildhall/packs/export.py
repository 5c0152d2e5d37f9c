"""Writes a pack as a workbook or as CSV files."""

import csv
import os
from collections.abc import Sequence
from io import StringIO
from pathlib import Path

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.pack import PICTURE_COLUMNS, Pack, Row
from guildhall.packs.cells import write_cell
from guildhall.packs.saving import save
from guildhall.packs.schema import Column, columns, own_columns

ART = "art"  # The folder that pictures are written to.


def columns_in_use(kind: type[Row], rows: Sequence[Row]) -> dict[str, Column]:
    used = {name for row in rows for name in row.own_face.cells()}
    return columns(kind) | {name: own for name, own in own_columns(kind).items() if name in used}


def value_of(row: Row, column: str) -> object:
    if column in columns(type(row)):
        return getattr(row, column)
    value = row.own_face.cells().get(column)
    return f"{ART}/{value}" if value and column in PICTURE_COLUMNS else value


def csv_bytes(pack: Pack, kind: type[Row]) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    written = columns_in_use(kind, pack.rows(kind))
    writer.writerow(written)
    writer.writerows(
        [write_cell(value_of(row, name)) for name in written] for row in pack.rows(kind)
    )
    # Excel needs the byte-order mark to read anything but ASCII.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def export_targets(game: type[Game], path: Path, *, overwrite: bool) -> list[Path]:
    """The files that `export_pack` would write. Raises if it would refuse."""
    if not game.sheets:
        raise GuildhallError(f"{game.title} has no cards to export.")
    if path.suffix.lower() in (".csv", ".tsv", ".ods", ".xls") and not path.is_dir():
        raise GuildhallError(
            f"Cannot write {path.name}. Name an .xlsx workbook, or a folder for CSV files."
        )
    targets = [path] if _is_workbook(path) else [path / f"{k.sheet}.csv" for k in game.sheets]
    for target in targets:
        if os.path.exists(target) and not overwrite:
            raise GuildhallError(f"{target} already exists. Choose another name, or add --force.")
    return targets


def export_pack(game: type[Game], pack: Pack, path: Path, *, overwrite: bool = False) -> None:
    """A workbook if the path ends in .xlsx, and otherwise a folder of CSV files."""
    targets = export_targets(game, path, overwrite=overwrite)
    pictures, pack = pack.pictures, pack.showing(pack.pictures)
    save({targets[0].parent / ART / name: pictures[name] for name in pack.picture_names()})
    if _is_workbook(path):
        from guildhall.packs.export_workbook import workbook_bytes

        save({path: workbook_bytes(game, pack)})
    else:
        save({file: csv_bytes(pack, kind) for file, kind in zip(targets, game.sheets, strict=True)})


def _is_workbook(path: Path) -> bool:
    return path.suffix.lower() == ".xlsx"
