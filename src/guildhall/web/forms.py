"""Reads the forms that set a game up: its seats, its options and its pack."""

import json
from typing import Any

from starlette.datastructures import FormData

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.options import Number, Several
from guildhall.core.pack import Pack, build_pack
from guildhall.packs import read_pack
from guildhall.tables.model.room import IDLE_MINUTES, MOST_IDLE_MINUTES, NO_LIMIT
from guildhall.web.api.common import check_nesting

PACK_BYTES = 4 * 1024 * 1024  # For a form that carries one.


def read_seating(form: FormData, players: int) -> dict[str, Any]:
    """The fields of `site/seating.html`, as arguments for `Tables.create`."""
    idle = Number("idle_minutes", "", "", IDLE_MINUTES, NO_LIMIT, MOST_IDLE_MINUTES)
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
