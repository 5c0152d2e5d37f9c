"""Everything at a table that is not a move: talk, absence, the host's powers, playing again."""

import asyncio
from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field

from guildhall.tables.club import access
from guildhall.tables.commands import absence, identity, links, playing, seating
from guildhall.tables.errors import Forbidden
from guildhall.tables.limits import one_line
from guildhall.tables.model.draft import Draft
from guildhall.tables.storage.listing import my_tables
from guildhall.tables.tokens import issue_token
from guildhall.web.api.common import Body, IdleMinutes, api_router, change
from guildhall.web.api.play import invite_url
from guildhall.web.callers import address_of, client_of, key_of
from guildhall.web.site import site_of

router = api_router()


class ForSeat(Body):
    seat: int | None = None


class Talk(ForSeat):
    text: str


class Remark(BaseModel):
    speaker: str
    text: str
    at: float | None = None  # Lines from version 0.1.0 have no time.


class Preferences(ForSeat):
    name: str | None = None
    always_ask: bool | None = None
    reveal: bool | None = None


class HouseRules(Body):
    hints: bool | None = None
    idle_minutes: IdleMinutes | None = None
    listed: bool | None = None
    spectators: bool | None = None
    spectator_chat: bool | None = None


class Ballot(Body):
    kind: absence.Kind
    seat: int
    turn: int | None = None


class Level(Body):
    level: str


class Ticket(BaseModel):
    invite: str
    url: str


class Address(BaseModel):
    url: str


class NextTable(BaseModel):
    id: str


class OneTable(Body):
    table: str | None = None


class PushKeys(BaseModel):
    p256dh: Annotated[str, Field(max_length=200)]
    auth: Annotated[str, Field(max_length=200)]


class Subscription(BaseModel):
    """As the browser's PushSubscription gives it."""

    model_config = ConfigDict(extra="ignore")

    endpoint: Annotated[str, Field(max_length=2000)]
    keys: PushKeys


@router.get("/api/tables/{id}/chat", response_model_exclude_none=True)
def read_chat(request: Request, id: str) -> list[Remark]:
    """The latest lines. The table's own announcements have no speaker."""
    table = site_of(request).tables.get(id)
    if not table.shows_chat(key_of(request)):
        raise Forbidden("This table's chat is for its players only.")
    return [Remark(**said._asdict()) for said in table.chat]


@router.post("/api/tables/{id}/chat", status_code=204)
async def chat(request: Request, id: str, body: Talk) -> None:
    site, key = site_of(request), key_of(request)
    text = one_line(body.text, site.settings.limits.chat_length, "A message")
    site.chatter.take(client_of(request))
    await change(request, id, lambda draft: playing.say(draft, key, body.seat, text))


@router.post("/api/tables/{id}/resign", status_code=204)
async def resign(request: Request, id: str, body: ForSeat) -> None:
    await change(request, id, lambda draft: playing.resign(draft, key_of(request), body.seat))


@router.post("/api/tables/{id}/leave", status_code=204)
async def leave(request: Request, id: str, body: ForSeat) -> None:
    await change(request, id, lambda draft: playing.leave(draft, key_of(request), body.seat))


@router.post("/api/tables/{id}/return", status_code=204)
async def come_back(request: Request, id: str, body: ForSeat) -> None:
    await change(request, id, lambda draft: playing.come_back(draft, key_of(request), body.seat))


@router.post("/api/tables/{id}/preferences", status_code=204)
async def prefer(request: Request, id: str, body: Preferences) -> None:
    longest, key = site_of(request).settings.limits.name_length, key_of(request)
    name = None if body.name is None else one_line(body.name, longest, "A name")
    table = await change(
        request, id, lambda d: playing.prefer(d, key, body.seat, name, body.always_ask, body.reveal)
    )
    if key and name and any(table.room.seats[seat].person for seat in table.seats_of(key)):
        await asyncio.to_thread(identity.introduce, site_of(request).tables, table, key)


@router.post("/api/tables/{id}/votes", status_code=204)
async def vote(request: Request, id: str, body: Ballot) -> None:
    site, key = site_of(request), key_of(request)
    table = await asyncio.to_thread(site.tables.get, id)
    here = await asyncio.to_thread(site.presence.connected, table.id)
    await change(request, id, lambda d: absence.vote(d, key, body.kind, body.seat, body.turn, here))


@router.post("/api/tables/{id}/house-rules", status_code=204)
async def set_house_rules(request: Request, id: str, body: HouseRules) -> None:
    key = key_of(request)

    def edit(draft: Draft) -> None:
        seating.house_rules(draft, key, body.hints, body.idle_minutes)
        access.choose(draft, key, **body.model_dump(exclude={"hints", "idle_minutes"}))

    await change(request, id, edit)


@router.post("/api/tables/{id}/invite")
async def invite(request: Request, id: str) -> Ticket:
    key = key_of(request)
    table = await change(request, id, lambda draft: seating.invite(draft, key))
    ticket = table.invitation(key or "")
    return Ticket(invite=ticket, url=invite_url(request, id, ticket))


@router.delete("/api/tables/{id}/invite", status_code=204)
async def revoke_invite(request: Request, id: str) -> None:
    await change(request, id, lambda draft: seating.revoke(draft, key_of(request)))


@router.post("/api/tables/{id}/seats/{seat}/reissue")
async def reissue(request: Request, id: str, seat: int) -> Ticket:
    """Voids the seat's tokens, tells the table, and gives an invitation to that seat alone."""
    ticket = issue_token()
    await change(request, id, lambda draft: seating.reissue(draft, key_of(request), seat, ticket))
    return Ticket(invite=ticket, url=invite_url(request, id, ticket))


@router.post("/api/tables/{id}/seats/{seat}/bot", status_code=204)
async def seat_bot(request: Request, id: str, seat: int, body: Level) -> None:
    key, roster = key_of(request), site_of(request).tables.roster
    await change(request, id, lambda draft: seating.seat_bot(draft, key, seat, body.level, roster))


@router.delete("/api/tables/{id}", status_code=204)
def delete_table(request: Request, id: str) -> None:
    site_of(request).tables.delete(id, key_of(request))


@router.post("/api/tables/{id}/rematch")
def rematch(request: Request, id: str) -> NextTable:
    """The same tokens hold the same seats at the new table."""
    table = links.rematch(site_of(request).tables, id, key_of(request), client_of(request))
    return NextTable(id=table.id)


@router.post("/api/tables/{id}/retry")
def retry(request: Request, id: str) -> NextTable:
    table = links.retry(site_of(request).tables, id, key_of(request), client_of(request))
    return NextTable(id=table.id)


@router.post("/api/tables/{id}/challenge")
def challenge(request: Request, id: str) -> Address:
    token = links.challenge_link(site_of(request).tables, id, key_of(request))
    return Address(url=f"{address_of(request)}/challenge#{token}")


@router.post("/api/device-links")
def device_link(request: Request, body: OneTable) -> Address:
    token = links.device_link(site_of(request).tables, key_of(request), body.table)
    return Address(url=f"{address_of(request)}/seats#{token}")


@router.get("/api/push")
def push_key(request: Request) -> dict[str, str]:
    return {"key": site_of(request).push.public_key()}


@router.put("/api/push", status_code=204)
def subscribe(request: Request, body: Subscription) -> None:
    site, key = site_of(request), key_of(request)
    if key is None or not my_tables(site.database, key):
        raise Forbidden("Sit down at a table first.")
    site.push.subscribe(key, body.endpoint, body.keys.p256dh, body.keys.auth)


@router.delete("/api/push", status_code=204)
def unsubscribe(request: Request) -> None:
    site_of(request).push.unsubscribe(key_of(request) or "")
