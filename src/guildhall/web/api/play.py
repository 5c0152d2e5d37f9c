"""Create a table, join it, look at it, move, and take the record home."""

import asyncio
from typing import Annotated, Any, Self

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError, model_validator

from guildhall.core.record import Record
from guildhall.packs import read_pack
from guildhall.registry import game_type
from guildhall.tables import receipts
from guildhall.tables.commands import identity, playing, seating
from guildhall.tables.limits import one_line
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.room import IDLE_MINUTES
from guildhall.tables.model.table import Table
from guildhall.tables.service import record_json, require_open_record
from guildhall.tables.storage import listing
from guildhall.tables.tokens import issue_token
from guildhall.tables.workers.errands import LONG
from guildhall.web.api.common import (
    Body,
    IdleMinutes,
    answer,
    api_router,
    change,
    check_bearer,
    check_holder,
    check_nesting,
)
from guildhall.web.callers import address_of, bearer_of, client_of, key_of, member_key
from guildhall.web.site import site_of

router = api_router()

MOVES = "/api/tables/{id}/moves"


class Seating(Body):
    seats: Annotated[list[str], Field(max_length=64, examples=[["me"]])]
    names: list[str] = Field(default=[], max_length=64)
    hints: bool = False
    always_ask: bool = False
    idle_minutes: IdleMinutes = IDLE_MINUTES
    listed: bool = False
    spectators: bool = True
    spectator_chat: bool = True


class NewTable(Seating):
    game: Annotated[str, Field(max_length=80)]
    options: dict[str, Any] = Field(default={})
    rated: bool = False


class Created(BaseModel):
    id: str
    token: str
    invite: str
    invite_url: str


class Joining(Body):
    invite: str
    name: str = ""
    always_ask: bool | None = None


class Joined(BaseModel):
    token: str
    seat: int


class Position(BaseModel):
    version: int
    over: bool
    view: dict[str, Any]
    actions: list[str]
    seat: int | None
    turn: int
    names: list[str]
    returns: list[int] | None


class Versioned(Body):
    version: int


class Move(Versioned):
    action: str | None = None
    actions: Annotated[list[str], Field(min_length=1, max_length=32)] | None = None
    note: str | None = None

    @model_validator(mode="after")
    def _has_one_kind(self) -> Self:
        if (self.action is None) == (self.actions is None):
            raise ValueError("give either action or actions")
        return self


def invite_url(request: Request, table_id: str, invite: str) -> str:
    """Browsers send nothing after the #, so the token reaches no proxy's log."""
    return f"{address_of(request)}/tables/{table_id}/join#{invite}"


def created(request: Request, table: Table, key: str) -> Created:
    invite = table.invitation(key)
    url = invite_url(request, table.id, invite)
    return Created(id=table.id, token=key, invite=invite, invite_url=url)


@router.post(MOVES, response_model=Position)
async def make_move(request: Request, id: str, body: Move) -> Response:
    """Answers once the move is stored, with the mover's new position."""
    key, longest = key_of(request), site_of(request).settings.limits.note_length
    note = one_line(body.note, longest, "A note") if body.note else ""
    actions = body.actions or [body.action or ""]
    notes = receipts.notes()

    def edit(draft: Draft) -> None:
        notes["mover"] = draft.table.seat_for(key)
        playing.move(
            draft, key, body.version, actions, note or None, by_hand=bearer_of(request) is None
        )

    table = await site_of(request).clerk.change(id, edit)
    if request.headers.get("prefer") == "return=minimal":  # A page is told by its socket.
        return Response(status_code=204)
    # At a shared screen, the next seat's hand waits until it is asked for.
    return answer(table, table.seat_for(key, notes["mover"] if table.game.has_secrets else None))


async def make_move_directly(request: Request) -> Response:
    """The busiest route, spared FastAPI's search for a route and its arguments."""
    text = await request.body()
    check_nesting(text, site_of(request).settings.limits.nesting)
    try:
        body = Move.model_validate_json(text)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from None
    return await make_move(request, request.path_params["id"], body)


@router.get("/api/tables/{id}", response_model=Position)
def look(request: Request, id: str, seat: int | None = None) -> Response:
    table = site_of(request).tables.get(id)
    check_bearer(request, table)
    return answer(table, table.seat_for(key_of(request), seat))


@router.post("/api/tables", status_code=201)
def create_table(request: Request, body: NewTable) -> Created:
    kind, key = game_type(body.game), member_key(request) if body.rated else issue_token()
    game = kind(read_pack(kind), len(body.seats), body.options)
    table = site_of(request).tables.create(
        game, key=key, client=client_of(request), **body.model_dump(exclude={"game", "options"})
    )
    if body.rated:
        identity.introduce(site_of(request).tables, table, key)
    return created(request, table, key)


@router.get("/api/tables")
def list_tables(request: Request) -> list[listing.Summary]:
    """The caller's tables, with those that wait for the caller first."""
    return listing.my_tables(site_of(request).database, key_of(request))


@router.post("/api/tables/{id}/join")
async def join(request: Request, id: str, body: Joining) -> Joined:
    tables = site_of(request).tables
    rated = (await asyncio.to_thread(tables.get, id)).room.rated
    key = await asyncio.to_thread(member_key, request) if rated else issue_token()
    name = one_line(body.name, site_of(request).settings.limits.name_length, "A name")
    table = await change(
        request, id, lambda draft: seating.join(draft, key, body.invite, name, body.always_ask)
    )
    check_holder(table, key)
    if rated:
        await asyncio.to_thread(identity.introduce, tables, table, key)
    return Joined(token=key, seat=table.seats_of(key)[0])


@router.post("/api/tables/{id}/undo", status_code=204)
async def undo(request: Request, id: str, body: Versioned) -> None:
    store, key = site_of(request).tables.store, key_of(request)
    await change(request, id, lambda draft: playing.undo(draft, store, key, body.version))


@router.get("/api/tables/{id}/record", response_model=Record)
def download_record(request: Request, id: str) -> Response:
    site = site_of(request)
    table = site.tables.get(id)
    require_open_record(table)
    is_long = table.progress.length > LONG
    text = site.errands.run(record_json, id) if is_long else record_json(site.tables, id)
    saving = {"Content-Disposition": f'attachment; filename="{table.game.id}-{id[:8]}.json"'}
    return Response(text, media_type="application/json", headers=saving)


@router.get("/healthz")
def health(request: Request) -> dict[str, str]:
    """200 while the database can be read and written."""
    site_of(request).database.check()
    return {"status": "ok"}
