"""The pages around the tables: the games, their rules, starting one, and challenges."""

import logging
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from guildhall.core.game import Game
from guildhall.registry import game_types
from guildhall.tables.commands import links
from guildhall.tables.errors import NotFound
from guildhall.tables.storage.listing import my_tables
from guildhall.web import guide
from guildhall.web.callers import browser_key, client_of, key_of, name_of
from guildhall.web.forms import PACK_BYTES, game_from_form, read_seating
from guildhall.web.games import known_game, standard_game
from guildhall.web.rendering import render
from guildhall.web.responses import page, seated
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.get("/")
def home(request: Request) -> Response:
    shelf = []
    for kind in game_types():
        try:
            shelf.append((kind, render("cover.svg", standard_game(kind))))
        except Exception:  # One broken game does not empty the shelf.
            logging.getLogger(__name__).exception("%s cannot be shown.", kind.title)
    listed = _listed(request)
    current = [row for row in listed["rows"] if row.status in ("your turn", "waiting")]
    listed["rows"] = current[:4]
    return page(request, "site/home.html", shelf=shelf, **listed)


@router.get("/tables")
def tables_page(request: Request) -> Response:
    return page(request, "site/tables.html", **_listed(request))


@router.get("/games/{game_id}")
def start_page(request: Request, game_id: str) -> Response:
    return page(request, "site/start.html", standard_game(known_game(game_id)))


@router.get("/games/{game_id}/rules")
def rules_page(request: Request, game_id: str) -> Response:
    return page(request, "site/rules.html", standard_game(known_game(game_id)))


@router.post("/games/{game_id}", max_body_size=PACK_BYTES)
async def start(request: Request, game_id: str) -> Response:
    async with request.form(max_files=0, max_part_size=PACK_BYTES) as form:
        return await run_in_threadpool(_start, request, known_game(game_id), form)


@router.post("/games/{game_id}/first-game")
def start_first_game(request: Request, game_id: str) -> Response:
    kind, key = known_game(game_id), browser_key(request)
    if kind.first_game is None:
        raise NotFound("This game has no guided first game.")
    game = guide.set_up(kind, kind.first_game)
    seats = ["me", *["bot:easy"] * (game.players - 1)]
    table = site_of(request).tables.create(
        game,
        seats,
        key,
        names=[name_of(request)],
        client=client_of(request),
        secret=kind.first_game.deal,
        origin="guided",
    )
    return seated(request, table, key)


@router.get("/challenge")
def challenge_page(request: Request) -> Response:
    return page(request, "site/challenge.html")


@router.post("/challenge")
def accept_challenge(
    request: Request, token: Annotated[str, Form()] = "", name: Annotated[str, Form()] = ""
) -> Response:
    key = browser_key(request)
    table = links.accept_challenge(site_of(request).tables, token, key, name, client_of(request))
    return seated(request, table, key)


def _start(request: Request, kind: type[Game], form: FormData) -> Response:
    tables, key = site_of(request).tables, browser_key(request)
    game = game_from_form(kind, form, tables.limits.nesting)
    if form.get("pack"):
        tables.store.pictures.require(game.pack)
    seating = read_seating(form, game.players)
    return seated(request, tables.create(game, key=key, client=client_of(request), **seating), key)


def _listed(request: Request) -> dict[str, Any]:
    return {
        "rows": my_tables(site_of(request).database, key_of(request)),
        "titles": {kind.id: kind.title for kind in game_types()},
    }
