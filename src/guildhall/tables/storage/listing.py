"""A person's tables, read without opening any game."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.registry import game_type
from guildhall.tables.model.ending import in_words
from guildhall.tables.model.pace import wait_of
from guildhall.tables.model.room import Origin, Progress, Room, Setup
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import holders, tables
from guildhall.tables.tokens import digest

Status = Literal["your turn", "waiting", "over", "damaged"]
_ORDER = ("your turn", "waiting", "over", "damaged")
_ROWS = sa.select(tables.c.id, tables.c.setup, tables.c.room, tables.c.progress)


@dataclass(frozen=True)
class Summary:
    id: str
    status: Status
    game: str = ""
    names: tuple[str, ...] = ()
    waiting_for: str = ""
    moved_at: float = 0
    origin: Origin = "new"
    deadline: float | None = None
    resigned: bool = False  # The others may be playing on.
    stand_in: bool = False
    rated: bool = False
    result: str = ""  # In words, once it is over.
    returns: list[int] | None = None


class Row(NamedTuple):
    id: str
    setup: Setup
    room: Room
    progress: Progress

    def result(self, holder: str) -> str:
        if ending := self.progress.ending:
            with suppress(GuildhallError):  # Its game may be installed no longer.
                kind = game_type(self.setup.game)
                return in_words(ending, kind, self.room.names(), self.room.seats_held(holder))
        return ""


def read_rows(connection: sa.Connection, *where: sa.ColumnElement[bool]) -> list[Row]:
    """Damaged tables are left out."""
    found = []
    for stored in connection.execute(_ROWS.where(*where)).all():
        with suppress(ValueError):
            found.append(_row(*stored))
    return found


def _row(table_id: str, setup: str, room: str, progress: str) -> Row:
    return Row(
        table_id,
        Setup.model_validate_json(setup),
        Room.model_validate_json(room),
        Progress.model_validate_json(progress),
    )


def held_by(holder: str) -> sa.Select[str]:
    return sa.select(holders.c.table_id).where(holders.c.holder == holder)


def my_tables(database: Database, key: str | None) -> list[Summary]:
    return tables_of(database, digest(key or ""))


def tables_of(database: Database, holder: str) -> list[Summary]:
    """Those waiting for the holder come first, then the latest."""
    rows = database.rows(_ROWS.where(tables.c.id.in_(held_by(holder))))
    found = [_summary(holder, *row) for row in rows]
    return sorted(found, key=lambda table: (_ORDER.index(table.status), -table.moved_at))


def _summary(holder: str, table_id: str, *stored: str) -> Summary:
    try:
        row = _row(table_id, *stored)
        game, room, progress = row.setup.game, row.room, row.progress
        names, seat, waiting_for = room.names(), progress.waiting, ""
        status: Status = "waiting"
        held, wait = room.seats_held(holder), wait_of(room, progress)
        resigned = bool(held) and set(held) <= set(progress.resigned)
        if seat is None or room.origin == "watched" or resigned:
            status = "over"
        elif seat in held and not room.seats[seat].bot:
            status = "your turn"
        elif not progress.in_secret:
            waiting_for = "someone to join" if room.seats[seat].is_open else names[seat]
        told = wait and status != "over" and wait.is_known_to(held)
        covered = status != "over" and any(room.seats[one].bot for one in held)
    except (ValueError, IndexError):
        return Summary(table_id, "damaged")
    return Summary(
        table_id,
        status,
        game,
        tuple(names),
        waiting_for,
        progress.moved_at,
        room.origin,
        deadline=wait.deadline if wait and told else None,
        resigned=resigned,
        stand_in=covered,
        rated=room.rated,
        result=row.result(holder),
        returns=progress.ending.returns if progress.ending else None,
    )
