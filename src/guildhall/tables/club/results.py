"""A person's finished games, and how everyone did on one solo deal."""

from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.tables.model.ending import Outcome, outcome_of
from guildhall.tables.model.room import Origin, Setup
from guildhall.tables.model.table import Table
from guildhall.tables.storage import listing
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.listing import Row
from guildhall.tables.storage.schema import rating_changes, tables

_MOST_STANDINGS = 100


@dataclass(frozen=True)
class Result:
    id: str
    game: str
    names: list[str]
    outcome: Outcome | None  # None at a shared screen whose seats did not all fare alike.
    result: str
    ended_at: float
    origin: Origin
    rated: bool
    rating_change: int | None


@dataclass(frozen=True)
class Standing:
    place: int | None  # Only a finished first try has one.
    name: str
    outcome: Outcome | Literal["playing"]
    score: int | None
    turns: int | None
    retry: bool
    mine: bool


def results_of(database: Database, holder: str) -> list[Result]:
    """The latest first."""
    theirs = listing.held_by(holder)
    with database.reading() as connection:
        rows = listing.read_rows(connection, tables.c.id.in_(theirs))
        rated = rating_changes.select().where(rating_changes.c.table_id.in_(theirs))
        changes = {(row.table_id, row.seat): row.change for row in connection.execute(rated)}
    found = [
        Result(
            id=row.id,
            game=row.setup.game,
            names=row.room.names(),
            outcome=outcome_of(row.progress.ending, seats),
            result=row.result(holder),
            ended_at=row.progress.moved_at,
            origin=row.room.origin,
            rated=row.room.rated,
            rating_change=changes.get((row.id, seats[0])),
        )
        for row in rows
        if row.progress.ending and (seats := row.room.seats_held(holder))
    ]
    return sorted(found, key=lambda result: -result.ended_at)


def standings_at(database: Database, table: Table, holder: str) -> list[Standing]:
    if table.game.players != 1:
        raise GuildhallError("Only a solo game's deal is shared.")
    return standings(database, table.setup, table.secret, holder)


def standings(database: Database, setup: Setup, secret: str, holder: str) -> list[Standing]:
    """First tries by merit, then those in play, then each person's best retry.

    They name no table, since watching one would give the deal away.
    """
    with database.reading() as connection:
        rows = tries(connection, setup, secret)
    found: list[Standing] = []
    retried: set[str] = set()
    placed: list[tuple[int, ...]] = []
    for row in sorted(rows, key=_order):
        seat, ending, retry = row.room.seats[0], row.progress.ending, row.room.origin == "retry"
        mine, place = holder in seat.holders, None
        # Every newcomer's guided game has the same deal, and none of them chose to share it.
        if (row.room.origin == "guided" and not mine) or not seat.holders:
            continue
        if retry and (not ending or not retried.isdisjoint(seat.holders)):
            continue
        if retry:
            retried.update(seat.holders)
        elif ending:
            placed.append(ending.merit())
            place = placed.index(placed[-1]) + 1
        if mine or len(found) < _MOST_STANDINGS:
            outcome = ending and outcome_of(ending, [0])
            score = ending.scores[0] if ending and ending.scores else None
            turns = ending.turns if ending else None
            found.append(
                Standing(place, seat.name, outcome or "playing", score, turns, retry, mine)
            )
    return found


def tries(
    connection: sa.Connection, setup: Setup, secret: str, *only: sa.ColumnElement[bool]
) -> list[Row]:
    rows = listing.read_rows(connection, tables.c.secret == secret, *only)
    return [row for row in rows if row.setup == setup]


def _order(row: Row) -> tuple[object, ...]:
    ending = row.progress.ending
    merit = [-part for part in ending.merit()] if ending else []
    return row.room.origin == "retry", not ending, merit, row.progress.moved_at
