"""The designer's workshop: download the cards, upload yours, see them, play and print them.

Of an upload, only the pictures are kept. Its pack travels with the page's forms, and a table
stores its own copy.
"""

import asyncio
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from guildhall.core.errors import GuildhallError, PackError
from guildhall.core.game import Game
from guildhall.core.options import Choice, Option, Several
from guildhall.packs import guide, limits, read_pack, schema
from guildhall.packs.export import csv_bytes
from guildhall.packs.preview import Preview, preview
from guildhall.packs.printing.choosing import in_decks
from guildhall.packs.stacks import ENDINGS
from guildhall.registry import game_types
from guildhall.tables.errors import NotFound
from guildhall.web.callers import client_of
from guildhall.web.games import known_game, standard_game
from guildhall.web.pages.studies import own_choices, study_options
from guildhall.web.plugins import Link
from guildhall.web.rendering import render
from guildhall.web.responses import page
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)
NAV = [Link("Workshop", "/workshop", "pen-ruler")]

_FORM_BYTES = 2 * limits.MOST_BYTES  # Roomy, so that the pack's own limit is the one explained.
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_previews: dict[type[Game], Preview] = {}
_workbooks: dict[type[Game], bytes] = {}


@router.get("/workshop")
def workshop(request: Request) -> Response:
    kinds = [kind for kind in game_types() if kind.sheets]
    shelf = [(kind, render("cover.svg", standard_game(kind))) for kind in kinds]
    return page(request, "workshop/games.html", shelf=shelf)


@router.get("/workshop/{game_id}")
def bench(request: Request, game_id: str) -> Response:
    kind = _with_cards(game_id)
    if kind not in _previews:
        _previews[kind] = preview(kind)
    return bench_page(request, standard_game(kind), shown=_previews[kind])


@router.post("/workshop/{game_id}", max_body_size=limits.MOST_UPLOAD_BYTES + _FORM_BYTES)
async def upload(request: Request, game_id: str) -> Response:
    kind = _with_cards(game_id)
    async with request.form(max_files=limits.MOST_FILES + limits.MOST_PICTURES) as form:
        chosen = [file for file in form.getlist("files") if isinstance(file, UploadFile)]
        files = [(file.filename[-100:], await file.read()) for file in chosen if file.filename]
    if not files:
        raise GuildhallError("Choose a workbook, CSV files or a zip to upload.")
    if sum(len(data) for _, data in files) > limits.MOST_UPLOAD_BYTES:
        most = limits.megabytes(limits.MOST_UPLOAD_BYTES)
        raise GuildhallError(f"An upload is limited to {most}. Scale its pictures down.")
    found = await site_of(request).advisers.run(client_of(request), _try_preview, kind, files)
    if isinstance(found, Preview):
        if pictures := found.game.pack.pictures:
            size = sum(map(len, [*pictures.values(), *found.small.values()]))
            site_of(request).tables.picture_bytes.take(client_of(request), size)
        return await asyncio.to_thread(bench_page, request, found.game, shown=found, own_pack=True)
    response = await asyncio.to_thread(
        bench_page, request, standard_game(kind), errors=found.problems
    )
    response.status_code = 422
    return response


@router.get("/workshop/{game_id}/cards.xlsx")
def download_workbook(game_id: str) -> Response:
    from guildhall.packs.export_workbook import workbook_bytes

    kind = _with_cards(game_id)
    if kind not in _workbooks:
        _workbooks[kind] = workbook_bytes(kind, read_pack(kind))
    return _download(_workbooks[kind], f"{kind.id}.xlsx", _XLSX)


@router.get("/workshop/{game_id}/{sheet}.csv")
def download_sheet(game_id: str, sheet: str) -> Response:
    kind = _with_cards(game_id)
    for row in kind.sheets:
        if row.sheet == sheet:
            return _download(csv_bytes(read_pack(kind), row), f"{row.sheet}.csv", "text/csv")
    raise NotFound(f"{kind.title} has no such sheet.")


def _with_cards(game_id: str) -> type[Game]:
    kind = known_game(game_id)
    if not kind.sheets:
        raise NotFound(f"{kind.title} has no cards to change.")
    return kind


def bench_page(request: Request, game: Game, **context: Any) -> Response:
    context = {"shown": None, "errors": (), "own_pack": False, "watched": ()} | context
    if shown := context["shown"]:
        site_of(request).tables.store.pictures.keep(game.pack.pictures, shown.small)
    tools = {"guide": guide, "schema": schema, "endings": ENDINGS, "pack_limits": limits}
    context |= {"study_options": study_options, "in_decks": in_decks}
    context["featured_options"] = _featured_options
    effects = guide.vocabularies(type(game), game.pack)
    return page(request, "workshop/bench.html", game, effects=effects, **tools, **context)


def _featured_options(game: Game) -> list[Option]:
    """The game's options, set to any army or scenario that the pack adds."""
    options = []
    for option in game.options_for(game.pack):
        if isinstance(option, Several) and (new := own_choices(type(game), option)):
            option = replace(option, default=(new[0], *option.default[1:]))
        elif isinstance(option, Choice) and (new := own_choices(type(game), option)):
            option = replace(option, default=new[0])
        options.append(option)
    return options


def _download(data: bytes, name: str, media_type: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(data, media_type=media_type, headers=headers)


# This runs behind the seated bots, so a heavy file never holds the server up.


def _try_preview(kind: type[Game], files: list[tuple[str, bytes]]) -> Preview | PackError:
    try:
        return preview(kind, files)
    except PackError as error:
        return error  # Returned, not raised, so that its time counts against the allowance.
