"""A rating for each person at each game, by openskill's Plackett-Luce model."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from guildhall.tables.model.table import Table
from guildhall.tables.storage.database import Database
from guildhall.tables.storage.schema import people, rating_changes, ratings

PROVISIONAL_GAMES = 5
_NEWCOMER = {"mu": 25.0, "sigma": 25 / 3}  # openskill's own.
_THE_GAME = {"mu": 25.0, "sigma": 1.0}  # A solo player's opponent, which never changes.
_MOST_RANKED = 100


@dataclass(frozen=True)
class Rating:
    game: str
    name: str
    rating: int
    games: int
    provisional: bool
    mine: bool


def shown(mu: float) -> int:
    """The mean alone, since a figure that discounts doubt can rise after a loss."""
    return round(1500 + 40 * (mu - _NEWCOMER["mu"]))


def keep(database: Database, connection: sa.Connection, before: Table, after: Table) -> None:
    """Rate a game in the commit that ends it."""
    if not (after.room.rated and after.over) or before.over:
        return
    seats = {n: seat.person for n, seat in enumerate(after.room.seats) if seat.person}
    alone = after.game.players == 1
    if len(set(seats.values())) != len(seats) or len(seats) < (1 if alone else 2):
        return
    from openskill.models import PlackettLuce

    model, returns, game = PlackettLuce(), after.state.returns(), after.game.id
    # In one order, so that two games which end together wait for each other and do not deadlock.
    held = {person: _hold(database, connection, person, game) for person in sorted(seats.values())}
    teams = [[model.rating(held[person].mu, held[person].sigma)] for person in seats.values()]
    ranks = [float(after.state.has_resigned(seat) - returns[seat]) for seat in seats]
    if alone:
        teams.append([model.rating(_THE_GAME["mu"], _THE_GAME["sigma"])])
        ranks.append(0)
    for (seat, person), (new,) in zip(seats.items(), model.rate(teams, ranks), strict=False):
        values = {"mu": new.mu, "sigma": new.sigma, "games": held[person].games + 1}
        connection.execute(ratings.update().where(*_row(person, game)).values(values))
        change = shown(new.mu) - shown(held[person].mu)
        connection.execute(
            rating_changes.insert().values(table_id=after.id, seat=seat, change=change)
        )


def of_person(database: Database, person: str) -> list[Rating]:
    query = _with_names().where(ratings.c.person == person).order_by(ratings.c.game)
    return [_rating(row, person) for row in database.rows(query)]


def ranking(database: Database, game: str, viewer: str) -> list[Rating]:
    """The best first, with provisional ratings after the rest."""
    order = ratings.c.games < PROVISIONAL_GAMES, ratings.c.mu.desc(), ratings.c.person
    query = _with_names().where(ratings.c.game == game).order_by(*order).limit(_MOST_RANKED)
    return [_rating(row, viewer) for row in database.rows(query)]


def _hold(database: Database, connection: sa.Connection, person: str, game: str) -> sa.Row[Any]:
    fresh = _NEWCOMER | {"person": person, "game": game, "games": 0}
    connection.execute(database.insert_if_new(ratings), fresh)
    return connection.execute(ratings.select().where(*_row(person, game)).with_for_update()).one()


def _row(person: str, game: str) -> tuple[sa.ColumnElement[bool], ...]:
    return ratings.c.person == person, ratings.c.game == game


def _with_names() -> sa.Select[Any]:
    return sa.select(ratings, people.c.name).join(people)


def _rating(row: sa.Row[Any], viewer: str) -> Rating:
    provisional = row.games < PROVISIONAL_GAMES
    return Rating(row.game, row.name, shown(row.mu), row.games, provisional, row.person == viewer)
