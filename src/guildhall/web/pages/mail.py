"""Where the links in letters lead. Opening one changes nothing, since mail scanners open them."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse

from guildhall.tables.mail import addresses, notices
from guildhall.tables.storage import people
from guildhall.tables.storage.listing import my_tables
from guildhall.web.api.mail import require_mail
from guildhall.web.callers import agent_of, browser_key, key_of
from guildhall.web.responses import page, remember
from guildhall.web.site import site_of

router = APIRouter(prefix="/mail", include_in_schema=False, dependencies=[Depends(require_mail)])

Field = Annotated[str, Form()]


@router.get("/confirm")
def confirm_page(request: Request) -> Response:
    return page(request, "mail/confirm.html")


@router.post("/confirm")
def confirm(request: Request, token: Field = "") -> Response:
    """It signs nobody in, or a stranger's request could win the seats of whoever obliged."""
    site = site_of(request)
    person, here = addresses.confirm(site.database, token), key_of(request)
    notices.catch_up(site.tables, person)
    same = (me := people.find(site.database, here)) and me.id == person
    return RedirectResponse("/me#mail" if same else "/mail/confirmed", 303)


@router.get("/confirmed")
def confirmed_page(request: Request) -> Response:
    return page(request, "mail/confirmed.html")


@router.get("/sent")
def sent_page(request: Request) -> Response:
    return page(request, "mail/sent.html")


@router.get("/sign-in")
def sign_in_page(request: Request) -> Response:
    own = my_tables(site_of(request).database, key_of(request))
    return page(request, "mail/sign_in.html", own=len(own))


@router.post("/sign-in")
def sign_in(request: Request, token: Field = "") -> Response:
    tables, key = site_of(request).tables, browser_key(request)
    notices.catch_up(tables, addresses.sign_in(tables, token, key, agent_of(request)))
    return remember(request, RedirectResponse("/tables", 303), key)


@router.get("/stopped")
def stopped_page(request: Request) -> Response:
    return page(request, "mail/stopped.html")


@router.get("/stop/{token}")
def stop_page(request: Request, token: str) -> Response:
    return page(request, "mail/stop.html")


@router.post("/stop/{token}")
def stop(request: Request, token: str, by_hand: Field = "") -> Response:
    """A mail program posts here itself, with no cookie, and must not be redirected (RFC 8058)."""
    addresses.stop_notices(site_of(request).database, token)
    if by_hand:
        return RedirectResponse("/mail/stopped", 303)
    return PlainTextResponse("You will get no more notices.")
