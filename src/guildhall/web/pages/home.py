"""The pages around the tables: the games, their rules, starting one, and challenges."""

import json
import logging
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.options import Number, Several
from guildhall.core.pack import Pack, build_pack
from guildhall.core.text import count
from guildhall.loading import load
from guildhall.packs import read_pack
from guildhall.registry import game_ids, game_type, game_types
from guildhall.tables import clock
from guildhall.tables.commands import links
from guildhall.tables.errors import NotFound
from guildhall.tables.model.room import IDLE_MINUTES, NO_LIMIT
from guildhall.tables.storage.listing import my_tables
from guildhall.web import guide
from guildhall.web.api.common import check_nesting
from guildhall.web.callers import browser_key, client_of, key_of, name_of
from guildhall.web.rendering import render
from guildhall.web.responses import page, seated
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)

_PACK_BYTES = 4 * 1024 * 1024
_standard: dict[type[Game], Game] = {}


def known_game(game_id: str) -> type[Game]:
    if game_id not in game_ids():
        raise NotFound("There is no such game.")
    return game_type(game_id)


def standard_game(kind: type[Game]) -> Game:
    if kind not in _standard:
        _standard[kind] = load(kind)
    return _standard[kind]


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


@router.post("/games/{game_id}", max_body_size=_PACK_BYTES)
async def start(request: Request, game_id: str) -> Response:
    async with request.form(max_files=0, max_part_size=_PACK_BYTES) as form:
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


def read_seating(form: FormData, players: int) -> dict[str, Any]:
    """The fields of `site/seating.html`, as arguments for `Tables.create`."""
    idle = Number("idle_minutes", "", "", IDLE_MINUTES, NO_LIMIT, 60 * 24 * 365)
    return {
        "seats": [str(form.get(f"seat-{seat}", "me")) for seat in range(players)],
        "names": [str(form.get(f"name-{seat}", "")) for seat in range(players)],
        "hints": "hints" in form,
        "always_ask": "always_ask" in form,
        "rated": "rated" in form,
        "listed": "listed" in form,
        "spectators": form.get("spectators") != "none",
        "spectator_chat": form.get("spectators") != "game",
        "idle_minutes": idle.read(form.get("idle_minutes", IDLE_MINUTES)),
    }


def _start(request: Request, kind: type[Game], form: FormData) -> Response:
    tables, key = site_of(request).tables, browser_key(request)
    game = game_from_form(kind, form, tables.limits.nesting)
    if form.get("pack"):
        tables.store.pictures.require(game.pack)
    seating = read_seating(form, game.players)
    return seated(request, tables.create(game, key=key, client=client_of(request), **seating), key)


def game_from_form(kind: type[Game], form: FormData, deepest: int) -> Game:
    cards = str(form.get("pack", ""))
    pack = pack_from_form(kind, cards, deepest) if cards else read_pack(kind)
    options: dict[str, object] = {}
    for option in kind.options_for(pack):
        if values := form.getlist(f"option-{option.name}"):
            seats = str(form.get("players", kind.min_players))[:3]
            if isinstance(option, Several) and option.further and seats.isdecimal():
                values = values[: int(seats)]  # The form has a list for each seat, taken or not.
            options[option.name] = values if isinstance(option, Several) else values[0]
    return kind(pack, form.get("players"), options)  # type: ignore[arg-type]


def pack_from_form(kind: type[Game], text: str, deepest: int) -> Pack:
    check_nesting(text.encode(errors="replace"), deepest)
    try:
        contents = json.loads(text)
    except ValueError:
        contents = None
    if not isinstance(contents, dict) or not all(isinstance(r, list) for r in contents.values()):
        raise GuildhallError("The pack sent with this form cannot be read.")
    return build_pack(kind, contents)


def _listed(request: Request) -> dict[str, Any]:
    return {
        "rows": my_tables(site_of(request).database, key_of(request)),
        "titles": {kind.id: kind.title for kind in game_types()},
        "ago": ago,
    }


def ago(moment: float) -> str:
    seconds = clock.now() - moment
    for size, unit in ((86400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= size:
            return f"{count(int(seconds // size), unit)} ago"
    return "just now"
