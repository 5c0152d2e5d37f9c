"""The pictures of packs. A page asks for all of its pack's at once, which tells no secret."""

import re

from fastapi import APIRouter, Request, Response

from guildhall.core.pack import PICTURE_NAME
from guildhall.tables.errors import NotFound
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.get("/pictures/{name}")
def picture(request: Request, name: str) -> Response:
    stored = site_of(request).tables.store.pictures
    if not (re.fullmatch(PICTURE_NAME, name) and (data := stored.for_screen(name))):
        raise NotFound("There is no such picture.")
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(data, media_type="image/webp", headers=headers)
