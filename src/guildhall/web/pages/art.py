"""A pack's faces, which a browser keeps for good."""

import gzip

from fastapi import APIRouter, Request, Response

from guildhall.tables.errors import NotFound
from guildhall.tables.model.room import Setup
from guildhall.web.games import known_game
from guildhall.web.live.sheets import sheet_for
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.get("/art/{game_id}/{revision}/{pack}/{name}.json")
def art_sheet(request: Request, game_id: str, revision: int, pack: str, name: str) -> Response:
    """The address says how to draw it again, so any worker can answer, even after a restart."""
    players = known_game(game_id).min_players
    setup = Setup(game=game_id, revision=revision, players=players, options={}, pack=pack)
    try:
        sheet = sheet_for(site_of(request).tables.store.game(setup), pack)
    except ValueError:  # No pack has that name.
        sheet = None
    if sheet is None or sheet.name != name:
        raise NotFound("There is no such art.")
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers["Content-Encoding"] = "gzip"
        return Response(sheet.gzipped, media_type="application/json", headers=headers)
    return Response(gzip.decompress(sheet.gzipped), media_type="application/json", headers=headers)
