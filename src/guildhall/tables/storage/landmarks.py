"""States along a long game, so that a replay can start near any move. They are only a cache."""

from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from guildhall.core.chance import Dealer
from guildhall.core.state import State
from guildhall.tables.model.table import Table
from guildhall.tables.storage import snapshots
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import landmarks


class Landmark(NamedTuple):
    length: int  # How many entries lead to it.
    move: int  # Its position in the replay.
    data: bytes

    @classmethod
    def of(cls, length: int, move: int, state: State) -> "Landmark":
        return cls(length, move, snapshots.freeze(state, Dealer("")))


START = Landmark(0, 0, b"")


def nearest(
    database: Database, table: Table, *, move: int | None = None, length: int | None = None
) -> Landmark:
    """The last one that is not past this move, or this many entries."""
    length = table.progress.length if length is None else min(length, table.progress.length)
    if table.progress.tail_from == 0:
        return START
    query = sa.select(landmarks.c.length, landmarks.c.move, landmarks.c.data).where(
        landmarks.c.table_id == table.id,
        landmarks.c.build == snapshots.build_of(table.game),
        landmarks.c.length <= length,
    )
    if move is not None:
        query = query.where(landmarks.c.move <= move)
    rows = database.rows(query.order_by(landmarks.c.move.desc()).limit(1))
    return Landmark._make(rows[0]) if rows else START


def keep(database: Database, table: Table, made: Sequence[Landmark]) -> None:
    """Those that other code made are of no more use."""
    build = snapshots.build_of(table.game)
    rows = [{"table_id": table.id, "build": build, **one._asdict()} for one in made]
    mine, stale = landmarks.c.table_id == table.id, landmarks.c.build != build
    with database.writing() as connection:
        connection.execute(landmarks.delete().where(mine, stale))
        connection.execute(database.insert_if_new(landmarks), rows)
