"""The deal of the day: one for each solo game, the same for everyone until midnight UTC."""

from datetime import UTC, date, datetime

import sqlalchemy as sa

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.tables import clock
from guildhall.tables.club import results
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage import schema
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.listing import held_by
from guildhall.tables.storage.schema import settings
from guildhall.tables.tokens import derive, digest, new_token


def today() -> date:
    return datetime.fromtimestamp(clock.now(), UTC).date()


def has_one(kind: type[Game]) -> bool:
    return kind.min_players == 1


def play(tables: Tables, game: Game, key: str, name: str, client: str) -> Table:
    """Whoever has begun today's deal gets that table again."""
    if mine := begun(tables, game, key):
        return tables.get(mine)
    secret = _secret(tables.database, game, today())
    return tables.create(
        game, ["me"], key, names=[name], client=client, secret=secret, origin="daily"
    )


def begun(tables: Tables, game: Game, key: str | None) -> str | None:
    """The id of the key's first try at today's deal."""
    setup, secret = tables.store.setup_of(game), _secret(tables.database, game, today())
    mine = schema.tables.c.id.in_(held_by(digest(key or "")))
    with tables.database.reading() as connection:
        rows = results.tries(connection, setup, secret, mine)
    return min(rows, key=lambda row: row.room.origin == "retry").id if rows else None


def standings(tables: Tables, game: Game, day: date, key: str | None) -> list[results.Standing]:
    setup, secret = tables.store.setup_of(game), _secret(tables.database, game, day)
    return results.standings(tables.database, setup, secret, digest(key or ""))


def _secret(database: Database, game: Game, day: date) -> str:
    """From a key of this server's own, so that nobody can work out a deal beforehand."""
    if not has_one(type(game)):
        raise GuildhallError(f"{game.title} is not a solo game, so it has no deal of the day.")
    query = sa.select(settings.c.value).where(settings.c.name == "daily")
    while not (kept := database.rows(query)):
        with database.writing() as connection:
            fresh = {"name": "daily", "value": new_token()}
            connection.execute(database.insert_if_new(settings), fresh)
    return derive(kept[0].value, f"{game.id} {day}")
