"""The club's pages: open tables, deals of the day, ratings, and a person's results."""

import logging
from collections import Counter
from datetime import date, timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response

from guildhall.core.game import Game
from guildhall.registry import game_types
from guildhall.tables.club import daily
from guildhall.tables.commands import seating
from guildhall.tables.errors import NotFound
from guildhall.tables.limits import one_line
from guildhall.tables.model.edits import edits_of
from guildhall.tables.model.table import Table
from guildhall.web.api import club
from guildhall.web.callers import browser_key, client_of, key_of, name_of
from guildhall.web.games import known_game, standard_game
from guildhall.web.plugins import Link, Tool
from guildhall.web.responses import page, seated
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)
NAV = [Link("Club", "/club", "users")]
TOOLS = [Tool("Results", "ranking-star", "standings", lambda table, _: _is_compared(table))]

Name = Annotated[str, Form()]

_RESULTS_A_PAGE = 50


def _is_compared(table: Table) -> bool:
    origin = table.room.origin
    dealt_here = table.game.players == 1 and origin not in ("continued", "watched")
    return dealt_here and (table.over or origin in ("challenge", "daily"))


@router.get("/club")
def club_page(request: Request) -> Response:
    kinds, deals = game_types(), []
    for kind in filter(daily.has_one, kinds):
        try:
            deals.append(_deal(request, kind, daily.today()))
        except Exception:  # One broken game does not close the club.
            logging.getLogger(__name__).exception("%s has no deal today.", kind.title)
    return page(
        request,
        "club/home.html",
        kinds={kind.id: kind for kind in kinds},
        open_tables=club.open_tables(request),
        deals=deals,
        rankings=[(kind, rows) for kind in kinds if (rows := club.ranking(request, kind.id))],
    )


@router.get("/club/ratings/{game_id}")
def ratings_page(request: Request, game_id: str) -> Response:
    kind = known_game(game_id)
    return page(request, "club/ratings.html", kind=kind, rows=club.ranking(request, game_id))


@router.get("/club/daily/{game_id}")
def daily_page(request: Request, game_id: str, day: date | None = None) -> Response:
    today, one = daily.today(), timedelta(days=1)
    if not date(2000, 1, 1) < (day := day or today) <= today:
        raise NotFound("There is no deal for that day.")
    deal = _deal(request, known_game(game_id), day)
    later = day + one if day < today else None
    return page(request, "club/daily.html", deal=deal, earlier=day - one, later=later)


@router.post("/club/daily/{game_id}")
def play_daily(request: Request, game_id: str, name: Name = "") -> Response:
    tables, key = site_of(request).tables, browser_key(request)
    game = standard_game(known_game(game_id))
    table = daily.play(tables, game, key, name or name_of(request), client_of(request))
    return seated(request, table, key)


@router.get("/tables/{id}/sit")
def sit_page(request: Request, id: str) -> Response:
    table = site_of(request).tables.get(id)
    seated_here, edited = bool(table.seats_of(key_of(request))), bool(edits_of(table.game))
    return page(
        request, "club/sit.html", table.game, table=table, seated_here=seated_here, edited=edited
    )


@router.post("/tables/{id}/sit")
def sit(request: Request, id: str, name: Name = "") -> Response:
    tables, key = site_of(request).tables, browser_key(request)
    name = one_line(name, tables.limits.name_length, "A name") or name_of(request)
    return seated(request, tables.change(id, lambda d: seating.join(d, key, None, name)), key)


@router.get("/tables/{id}/standings")
def standings_sheet(request: Request, id: str) -> Response:
    table, rows = site_of(request).tables.get(id), club.standings(request, id)
    mine = bool(table.seats_of(key_of(request)))
    return page(request, "club/standings.html", table.game, table=table, rows=rows, mine=mine)


@router.get("/me/results")
def results_page(request: Request, start: int = 0) -> Response:
    career, start = club.career(request), max(0, start)
    tallies: dict[str, Counter[str | None]] = {rating.game: Counter() for rating in career.ratings}
    for result in career.results:
        tallies.setdefault(result.game, Counter())[result.outcome] += 1
    end = start + _RESULTS_A_PAGE
    return page(
        request,
        "club/results.html",
        titles={kind.id: kind.title for kind in game_types()},
        tallies=tallies,
        ratings={rating.game: rating for rating in career.ratings},
        results=career.results[start:end],
        older=end if end < len(career.results) else None,
    )


def _deal(request: Request, kind: type[Game], day: date) -> dict[str, Any]:
    tables, game, key = site_of(request).tables, standard_game(kind), key_of(request)
    rows = daily.standings(tables, game, day, key)
    return {"kind": kind, "day": day, "rows": rows, "begun": daily.begun(tables, game, key)}
