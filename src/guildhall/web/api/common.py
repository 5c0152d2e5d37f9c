"""What the JSON routes share: the check on nesting, the shapes of refusals, and `change`."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import HTTPConnection

from guildhall.core.errors import GuildhallError
from guildhall.tables.errors import Forbidden
from guildhall.tables.model.draft import Draft
from guildhall.tables.model.room import MOST_IDLE_MINUTES
from guildhall.tables.model.table import Table
from guildhall.tables.tokens import digest
from guildhall.web.callers import bearer_of
from guildhall.web.site import site_of

IdleMinutes = Annotated[int, Field(ge=0, le=MOST_IDLE_MINUTES)]

_STRING_OR_BRACKET = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[][{}]', re.DOTALL)


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Refusal(BaseModel):
    reason: str


def check_nesting(text: bytes, deepest: int) -> None:
    if text.count(b"[") + text.count(b"{") <= deepest:
        return
    depth = 0
    for found in _STRING_OR_BRACKET.finditer(text):
        mark = text[found.start()]
        depth += (mark in b"[{") - (mark in b"]}")
        if depth > deepest:
            raise GuildhallError(f"JSON may be nested {deepest} deep at most.")


class ShallowRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def checked(request: Request) -> Response:
            check_nesting(await request.body(), site_of(request).settings.limits.nesting)
            return await handle(request)

        return checked if self.body_field else handle


def api_router() -> APIRouter:
    meanings = {
        403: "Not your seat, not the host, or still secret",
        404: "No such table",
        409: "The table has moved on",
        410: "The table is damaged",
        422: "Illegal, or not understood",
        429: "Past a limit",
        503: "The database is not answering",
    }
    responses: dict[int | str, dict[str, Any]] = {
        status: {"model": Refusal, "description": meaning} for status, meaning in meanings.items()
    }
    responses[413] = {"description": "Too large"}
    return APIRouter(route_class=ShallowRoute, responses=responses)


async def change(request: Request, table_id: str, edit: Callable[[Draft], object]) -> Table:
    return await asyncio.to_thread(site_of(request).tables.change, table_id, edit)


def check_bearer(request: HTTPConnection, table: Table) -> None:
    """A program with a dead token is told so. A browser with no seat simply watches."""
    if (token := bearer_of(request)) is not None:
        check_holder(table, token)


def check_holder(table: Table, token: str) -> None:
    if digest(token) not in table.room.holders():
        raise Forbidden("This token holds no seat at this table.")


def answer(table: Table, seat: int | None) -> Response:
    return Response(table.answer(seat), media_type="application/json")
