"""The table's clock, being away, and takebacks."""

from typing import Annotated

from fastapi import Request
from pydantic import BaseModel, Field

from guildhall.tables import clock
from guildhall.tables.commands import absence, takebacks
from guildhall.tables.model.pace import longest_absence
from guildhall.web.api.common import Body, api_router, change, check_bearer
from guildhall.web.callers import key_of
from guildhall.web.site import site_of

router = api_router()


class Asked(BaseModel):
    seat: int
    awaited: list[int]


class Pace(BaseModel):
    """Times are in seconds since 1970. Lists have an item for each seat."""

    idle_minutes: int
    now: float
    waiting_for: int | None
    deadline: float | None
    longest_absence: int
    away_until: list[float | None]
    stand_ins: list[bool]
    takeback: Asked | None


class Away(Body):
    until: Annotated[float, Field(allow_inf_nan=False)]
    seat: int | None = None


class Asking(Body):
    version: int
    seat: int | None = None


class Answer(Body):
    version: int
    grant: bool


@router.get("/api/tables/{id}/pace")
def read_pace(request: Request, id: str) -> Pace:
    """A seat that is asked in secret is named only to itself, until it overruns."""
    table, now = site_of(request).tables.get(id), clock.now()
    check_bearer(request, table)
    wait, asked = table.wait, takebacks.pending(table)
    if wait and not (wait.is_known_to(table.seats_of(key_of(request))) or wait.overdue):
        wait = None
    seats, awaited = table.room.seats, takebacks.awaited(table, asked)
    return Pace(
        idle_minutes=table.room.idle_minutes,
        now=now,
        waiting_for=wait.seat if wait else None,
        deadline=wait.deadline if wait else None,
        longest_absence=longest_absence(table.room.idle_minutes),
        away_until=[seat.away_until if seat.away_until > now else None for seat in seats],
        stand_ins=[seat.is_human and bool(seat.bot) for seat in seats],
        takeback=Asked(seat=asked.seat, awaited=awaited) if asked else None,
    )


@router.post("/api/tables/{id}/away", status_code=204)
async def be_away(request: Request, id: str, body: Away) -> None:
    """Stops the seat's clock until then. A time that is past, such as 0, starts it again."""
    await change(request, id, lambda d: absence.be_away(d, key_of(request), body.seat, body.until))


@router.post("/api/tables/{id}/takeback", status_code=204)
async def ask_for_takeback(request: Request, id: str, body: Asking) -> None:
    store, key = site_of(request).tables.store, key_of(request)
    await change(request, id, lambda d: takebacks.ask(d, store, key, body.seat, body.version))


@router.post("/api/tables/{id}/takeback/answer", status_code=204)
async def answer_takeback(request: Request, id: str, body: Answer) -> None:
    store, key = site_of(request).tables.store, key_of(request)
    await change(request, id, lambda d: takebacks.answer(d, store, key, body.version, body.grant))
