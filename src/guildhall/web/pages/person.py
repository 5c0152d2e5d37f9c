"""A person's own page, and the private link that brings in another device."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from guildhall.tables.commands import identity, links
from guildhall.tables.storage import people
from guildhall.tables.storage.listing import my_tables
from guildhall.web.api import person
from guildhall.web.callers import agent_of, browser_key, client_of, cookie_of, key_of
from guildhall.web.responses import page, remember
from guildhall.web.site import site_of

router = APIRouter(include_in_schema=False)


@router.get("/me")
def person_page(request: Request) -> Response:
    site, key = site_of(request), cookie_of(request)
    if key and identity.is_known(site.database, key):
        identity.visit(site.tables, key, agent_of(request))
    return page(request, "site/person.html", devices=person.me(request).devices)


@router.post("/me")
def rename(request: Request, name: Annotated[str, Form()] = "") -> Response:
    tables, key = site_of(request).tables, browser_key(request)
    if people.find(tables.database, key) is None:
        tables.new_tables.take(client_of(request))  # Or strangers could be made without end.
    identity.rename(tables, identity.ensure(tables, key, agent_of(request)).id, name)
    return remember(request, RedirectResponse("/me", 303), key)


@router.get("/seats")
def seats_page(request: Request) -> Response:
    own = my_tables(site_of(request).database, key_of(request))
    return page(request, "site/seats.html", own=len(own))


@router.post("/seats")
def take_seats(request: Request, token: Annotated[str, Form()] = "") -> Response:
    site, key = site_of(request), browser_key(request)
    only = links.use_device_link(site.tables, token, key, agent_of(request))
    listed = [only] if only else [table.id for table in my_tables(site.database, key)]
    place = f"/tables/{listed[0]}" if len(listed) == 1 else "/tables"
    return remember(request, RedirectResponse(place, 303), key)
