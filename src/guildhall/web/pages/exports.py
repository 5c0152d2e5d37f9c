"""The workshop's exports. Each is made in a process of its own, for as long as its page waits."""

import asyncio
import tempfile
from collections.abc import Callable
from contextlib import aclosing
from io import BytesIO
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from starlette.datastructures import FormData

from guildhall.core.errors import GuildhallError
from guildhall.core.game import Game
from guildhall.core.options import Number
from guildhall.core.pack import Pack
from guildhall.packs.printing.choosing import MOST_CARDS
from guildhall.packs.printing.options import LEAST_DPI, PrintOptions
from guildhall.tables.errors import Unavailable
from guildhall.web.callers import client_of
from guildhall.web.forms import PACK_BYTES, pack_from_form
from guildhall.web.games import known_game, standard_game
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)

MOST_BYTES = 100_000_000
_DPI = Number("dpi", "", "", 300, LEAST_DPI, 600)

News = dict[str, Any]


@router.post("/workshop/{game_id}/print", max_body_size=PACK_BYTES)
async def export(request: Request, game_id: str) -> Response:
    kind, site = known_game(game_id), site_of(request)
    fields = MOST_CARDS + 20
    async with request.form(max_files=0, max_fields=fields, max_part_size=PACK_BYTES) as form:
        options, cards = _options(form), str(form.get("pack", ""))
    site.exports.check(client_of(request))

    def own_pack() -> Pack:
        pack = pack_from_form(kind, cards, site.tables.limits.nesting)
        return site.tables.store.pictures.fetch(pack)

    pack = await asyncio.to_thread(own_pack) if cards else None
    made = await _while_wanted(request, kind, pack, options, "changed" in form)
    name = f"{kind.id}.pdf" if options.format == "pdf" else f"{kind.id}-{options.format}.zip"
    headers = {
        "content-disposition": f'attachment; filename="{name}"',
        "x-advice": quote(made["advice"]),
    }
    return Response(made["file"], headers=headers, media_type=f"application/{name[-3:]}")


def _options(form: FormData) -> PrintOptions:
    """A choice that does not apply to the format is hidden on the page, and passed over here."""
    kind = str(form.get("format", "pdf"))
    try:
        bleed = float(str(form.get("bleed") or 0).replace(",", "."))
    except ValueError:
        raise GuildhallError("The bleed is a number of millimetres, such as 3.") from None
    cards = [str(name) for name in form.getlist("card")] if form.get("which") == "some" else []
    if form.get("which") == "some" and not cards:
        raise GuildhallError("Tick the cards to export, or choose all of them.")
    dpi = _DPI.read(form["dpi"]) if form.get("dpi") else None
    if kind == "tts":
        url = str(form.get("url", "")).strip().strip('"')  # Windows copies a path in quotes.
        return PrintOptions(format=kind, dpi=dpi, cards=cards, url=url)
    paper, mirror = str(form.get("paper", "a4")), "mirror" in form and "transparency" in form
    return PrintOptions(
        paper, "backs" in form, "transparency" in form, mirror, kind, bleed, dpi, cards
    )


async def _while_wanted(request: Request, *job: Any) -> News:
    async def made(scratch: str) -> News:
        running = site_of(request).exports.run(client_of(request), _export, scratch, *job)
        async with aclosing(running) as told:
            async for news in told:
                if "reason" in news:
                    raise GuildhallError(news["reason"])
                return news
        raise Unavailable("The export was interrupted. Try again.")

    async def left() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    with tempfile.TemporaryDirectory() as scratch:  # A process that is killed cannot tidy up.
        making, leaving = asyncio.create_task(made(scratch)), asyncio.create_task(left())
        try:
            await asyncio.wait([making, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            making.cancel()
            leaving.cancel()
            await asyncio.wait([making, leaving])
    if making.cancelled():
        raise Unavailable("Nobody is waiting for this any more.")
    return making.result()


def _export(
    scratch: str,
    kind: type[Game],
    pack: Pack | None,
    options: PrintOptions,
    changed: bool,
    tell: Callable[[News], None],
) -> None:
    """In the export's process, which alone needs the printer's libraries."""
    from guildhall.packs.printing import print_pack
    from guildhall.packs.printing.output import check_size

    tempfile.tempdir = scratch
    standard = standard_game(kind)
    printout = print_pack(kind(pack) if pack else standard, options, standard if changed else None)
    if options.format == "pdf":
        check_size(len(file := printout.only_file()), MOST_BYTES)
    else:
        printout.write_zip(archive := BytesIO(), MOST_BYTES)
        file = archive.getvalue()
    tell({"file": file, "advice": f"{printout.summary()}. {' '.join(printout.advice)}"})
