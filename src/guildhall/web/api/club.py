"""The club: open tables, results, ratings and the deal of the day."""

from datetime import date
from typing import Annotated

from fastapi import Query, Request
from pydantic import BaseModel, Field

from guildhall.registry import game_type
from guildhall.tables.club import access, daily, erasing, ratings, results
from guildhall.tables.commands import identity, seating
from guildhall.tables.limits import one_line
from guildhall.tables.storage import people
from guildhall.tables.tokens import digest
from guildhall.web.api.common import Body, api_router
from guildhall.web.api.person import person_of
from guildhall.web.api.play import Created, Joined, created
from guildhall.web.callers import client_of, key_of, member_key
from guildhall.web.games import standard_game
from guildhall.web.site import site_of

router = api_router()

GameId = Annotated[str, Query(max_length=80, examples=["gamma-guild"])]


class Sitting(Body):
    name: str = ""


class Daily(Sitting):
    game: Annotated[str, Field(max_length=80, examples=["gamma-guild"])]


class Career(BaseModel):
    ratings: list[ratings.Rating]
    results: list[results.Result]


class Day(BaseModel):
    day: date
    standings: list[results.Standing]


@router.get("/api/open-tables")
def open_tables(request: Request) -> list[access.OpenTable]:
    return access.open_tables(site_of(request).tables.store, key_of(request))


@router.post("/api/tables/{id}/sit")
def sit(request: Request, id: str, body: Sitting) -> Joined:
    """Takes a seat at a listed table, with no invitation."""
    tables, key = site_of(request).tables, member_key(request)
    name = one_line(body.name, tables.limits.name_length, "A name")
    table = tables.change(id, lambda draft: seating.join(draft, key, None, name))
    identity.introduce(tables, table, key)
    return Joined(token=key, seat=table.seats_of(key)[0])


@router.get("/api/tables/{id}/standings")
def standings(request: Request, id: str) -> list[results.Standing]:
    """How everyone did on this solo table's deal."""
    site = site_of(request)
    return results.standings_at(site.database, site.tables.get(id), digest(key_of(request) or ""))


@router.get("/api/daily")
def daily_standings(request: Request, game: GameId, day: date | None = None) -> Day:
    tables, day = site_of(request).tables, day or daily.today()
    found = daily.standings(tables, standard_game(game_type(game)), day, key_of(request))
    return Day(day=day, standings=found)


@router.post("/api/daily", status_code=201)
def play_daily(request: Request, body: Daily) -> Created:
    """A token that has begun today's deal gets the same table again."""
    tables, key = site_of(request).tables, member_key(request)
    table = daily.play(
        tables, standard_game(game_type(body.game)), key, body.name, client_of(request)
    )
    identity.introduce(tables, table, key)
    return created(request, table, key)


@router.get("/api/ratings")
def ranking(request: Request, game: GameId) -> list[ratings.Rating]:
    database = site_of(request).database
    viewer = people.find(database, key_of(request))
    return ratings.ranking(database, game_type(game).id, viewer.id if viewer else "")


@router.get("/api/me/results")
def career(request: Request) -> Career:
    database, key = site_of(request).database, key_of(request)
    person = people.find(database, key)
    return Career(
        ratings=ratings.of_person(database, person.id) if person else [],
        results=results.results_of(database, digest(key or "")),
    )


@router.delete("/api/me", status_code=204)
def forget_me(request: Request) -> None:
    """Deletes the caller's name and address everywhere. Seats and results stay."""
    erasing.forget(site_of(request).tables, person_of(request))
