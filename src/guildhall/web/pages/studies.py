"""The lab, in the workshop. A study is one request: its answer is its progress, then its page."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from starlette.datastructures import FormData

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.options import Choice, Number, Option, Several
from guildhall.packs import read_pack
from guildhall.web.callers import address_of, client_of
from guildhall.web.forms import PACK_BYTES, game_from_form
from guildhall.web.games import known_game
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)

_GAMES = Number("games", "", "", 1000, 2, 4000)


def study_options(game: Game) -> list[Option]:
    """The lab draws each game's sides by itself."""
    return [option for option in game.options_for(game.pack) if not isinstance(option, Several)]


def own_choices(kind: type[Game], option: Choice | Several) -> list[str]:
    """Those that the standard pack does not offer, such as a new army."""
    offered = (o for o in kind.options_for(read_pack(kind)) if not isinstance(o, Number))
    standard = next((o.choices for o in offered if o.name == option.name), ())
    return [choice for choice in option.choices if choice not in standard]


@router.get("/studies.css")
def style() -> Response:
    return Response(
        (files("guildhall.lab") / "templates/study.css").read_bytes(), media_type="text/css"
    )


@router.post("/workshop/{game_id}/study", max_body_size=PACK_BYTES)
async def study(request: Request, game_id: str) -> Response:
    kind, site, client = known_game(game_id), site_of(request), client_of(request)
    async with request.form(max_files=0, max_part_size=PACK_BYTES) as form:
        games = _GAMES.read(form.get("games", _GAMES.default))
    if form.get("study") not in ("report", "compare"):
        raise GuildhallError("A study is a report, or compare.")
    if form.get("bot", "easy") not in ("random", "easy", "normal"):
        raise GuildhallError("The bots of a study here are random, easy or normal.")
    site.commissions.check(client)
    given = kind, form, games, site.tables.limits.nesting, address_of(request)

    async def events() -> AsyncIterator[str]:
        try:
            async with aclosing(site.commissions.run(client, _study, *given)) as told:
                async for news in told:
                    yield f"data: {json.dumps(news)}\n\n"
        except GuildhallError as error:
            yield f"data: {json.dumps({'reason': str(error)})}\n\n"

    # The header asks nginx to pass each event on at once.
    return StreamingResponse(
        events(), headers={"x-accel-buffering": "no"}, media_type="text/event-stream"
    )


def _study(
    kind: type[Game],
    form: FormData,
    games: int,
    nesting: int,
    site: str,
    tell: Callable[[dict[str, Any]], None],
) -> None:
    """In the study's process, which alone needs the lab's libraries."""
    from guildhall.lab.commission import carry_out

    game, before = game_from_form(kind, form, nesting), None
    if form["study"] == "compare":
        options = {option.name: game.options[option.name] for option in study_options(game)}
        for option in study_options(game):
            if isinstance(option, Choice) and options[option.name] in own_choices(kind, option):
                raise GuildhallError(
                    f"The standard pack has no {option.choices[options[option.name]]!r} to "
                    "compare it with. Ask for a report, or choose another."
                )
        before = kind(read_pack(kind), game.players, options)
    carry_out(game, before, str(form.get("bot", "easy")), games, site, tell)
