"""The caller's e-mail address, and signing in by it. With no mail server, each route is a 404."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import Field

from guildhall.tables.errors import Conflict, NotFound
from guildhall.tables.mail import addresses, notices
from guildhall.tables.storage import people
from guildhall.web.api.common import Body, api_router
from guildhall.web.api.person import person_of
from guildhall.web.callers import client_of, key_of
from guildhall.web.site import site_of


async def require_mail(request: Request) -> None:
    if site_of(request).postman is None:
        raise NotFound("This server sends no e-mail.")


router = api_router()
router.dependencies.append(Depends(require_mail))


class Addressed(Body):
    address: Annotated[str, Field(max_length=400, examples=["ann@example.org"])]


class Notices(Body):
    notices: bool


@router.get("/api/me/mail")
def mailbox(request: Request) -> addresses.Mailbox:
    database = site_of(request).database
    return addresses.mailbox_of(database, people.find(database, key_of(request)))


@router.post("/api/me/mail", status_code=204)
def ask_to_confirm(request: Request, body: Addressed) -> None:
    """Sends a link that confirms the address, or signs in whoever has confirmed it already."""
    ask(request, body.address, person_of(request).id)


@router.post("/api/me/mail/notices", status_code=204)
def choose_notices(request: Request, body: Notices) -> None:
    site, person = site_of(request), person_of(request).id
    if not site.database.once("notices", lambda c: addresses.set_notices(c, person, body.notices)):
        raise Conflict("Confirm an e-mail address first.")
    if body.notices:
        notices.catch_up(site.tables, person)


@router.delete("/api/me/mail", status_code=204)
def forget_address(request: Request) -> None:
    person = person_of(request).id
    with site_of(request).database.writing() as connection:
        addresses.forget(connection, person)


@router.post("/api/sign-in-links", status_code=204)
def ask_to_sign_in(request: Request, body: Addressed) -> None:
    """Sends a link if the address is confirmed here. The answer does not say whether it is."""
    ask(request, body.address, None)


def ask(request: Request, address: str, person: str | None) -> None:
    site, client = site_of(request), client_of(request)
    site.mail_links.check(client)
    addresses.ask(site.database, address, person, site.settings.limits.mail_links)
    site.mail_links.charge(client, 1)
