"""Style sheets, scripts, fonts and QR codes."""

import io
import mimetypes
from pathlib import Path
from typing import Annotated

import segno
from fastapi import APIRouter, Body, Request, Response
from fastapi.responses import FileResponse, HTMLResponse

from guildhall.drawing import webfonts
from guildhall.drawing.fonts import FONTS
from guildhall.tables.errors import NotFound
from guildhall.web.games import known_game
from guildhall.web.rendering import FOLDER

router = APIRouter(include_in_schema=False)

_TYPES = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}
_FOR_A_WEEK = {"Cache-Control": "public, max-age=604800"}


@router.get("/fonts.css")
def font_faces() -> Response:
    """A page loads a whole font only if it has a letter that the small one lacks."""
    faces = (
        f'@font-face {{ font-family: "{font.family}"; font-weight: {font.weight}; '
        f"font-style: {font.style}; font-display: swap; src: url(/fonts/{name}.{ending}); "
        f"unicode-range: {webfonts.ranges(font, common=ending == 'woff2')}; }}\n"
        for name, font in FONTS.items()
        for ending in ("ttf", "woff2")
    )
    return Response("".join(faces), media_type="text/css", headers=_FOR_A_WEEK)


@router.get("/fonts/{name}.woff2")
def small_font(name: str) -> Response:
    if name not in FONTS:
        raise NotFound("There is no such font.")
    return Response(webfonts.small(FONTS[name]), media_type="font/woff2", headers=_FOR_A_WEEK)


@router.get("/fonts/{name}.ttf")
def font(name: str) -> Response:
    if name not in FONTS:
        raise NotFound("There is no such font.")
    return FileResponse(FONTS[name].path(), media_type="font/ttf", headers=_FOR_A_WEEK)


@router.get("/static/{path:path}")
def shared_file(request: Request, path: str) -> Response:
    return _file(request, FOLDER / "static", path)


@router.get("/games/{game_id}/static/{path:path}")
def game_file(request: Request, game_id: str, path: str) -> Response:
    return _file(request, known_game(game_id).folder() / "static", path)


@router.get("/service-worker.js")
def service_worker(request: Request) -> Response:
    """At the root, because a worker serves only the folder that it comes from."""
    return _file(request, FOLDER / "static", "service-worker.js")


@router.post("/qr")
def qr_code(url: Annotated[str, Body(embed=True, max_length=400)]) -> Response:
    """A POST, to keep the link out of logs."""
    drawing = io.BytesIO()
    segno.make_qr(url.encode(errors="replace")).save(
        drawing,
        kind="svg",
        xmldecl=False,
        omitsize=True,
        light="#fff",
        svgclass="qr",
        title="QR code",
    )
    return HTMLResponse(drawing.getvalue())


def _file(request: Request, folder: Path, path: str) -> Response:
    """Browsers ask each time whether it has changed, so an upgrade never meets an old script."""
    try:
        file = (folder / path).resolve()
        found = file.is_relative_to(folder.resolve()) and file.is_file()
    except (OSError, ValueError):
        found = False
    if not found:
        raise NotFound("There is no such file.")
    stat = file.stat()
    headers = {"Cache-Control": "no-cache", "ETag": f'"{stat.st_mtime_ns:x}-{stat.st_size:x}"'}
    if headers["ETag"] in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    kind = _TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
    return Response(file.read_bytes(), media_type=kind, headers=headers)
