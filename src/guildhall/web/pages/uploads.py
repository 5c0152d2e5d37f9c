"""Records that people bring. A long one is read by an errand, and never by the server itself."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, File, Form, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from pydantic import Field, ValidationError
from starlette.concurrency import run_in_threadpool

from guildhall.core import shared_record
from guildhall.core.record import Record
from guildhall.tables import receipts
from guildhall.tables.model.table import Table
from guildhall.tables.service import Tables
from guildhall.tables.storage.receipts import catch_up
from guildhall.tables.tokens import issue_token
from guildhall.tables.uploads import UPLOADED, Opening, open_long_record, open_record
from guildhall.web.api.common import ShallowRoute, api_router, check_nesting
from guildhall.web.api.play import Created, Seating, created
from guildhall.web.callers import browser_key, client_of
from guildhall.web.responses import page, remember
from guildhall.web.site import site_of

_LONG_BYTES = 150_000

router = APIRouter(include_in_schema=False)
large = api_router()  # These get the operator's larger limit on bodies.


class Upload(Seating):
    """With no seats, the game is only there to be watched."""

    record: dict[str, Any]
    seats: list[str] = Field(default=[], max_length=64)

    def opening(self, who: Opening) -> Opening:
        settings = self.model_dump(exclude={"record", "seats"})
        return replace(who, seats=self.seats, settings=settings)


class _UploadRoute(ShallowRoute):
    """FastAPI would parse a long body on the event loop."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def by_length(request: Request) -> Response:
            if len(body := await request.body()) <= _LONG_BYTES:
                return await handle(request)
            who = Opening(issue_token(), client_of(request))
            table = await run_in_threadpool(by_errand, request, _from_upload, who, body)
            return JSONResponse(created(request, table, who.key).model_dump(), 201)

        return by_length


def upload_record(request: Request, body: Upload) -> Created:
    opening = body.opening(Opening(issue_token(), client_of(request)))
    table = open_record(site_of(request).tables, Record.from_data(body.record), opening)
    return created(request, table, opening.key)


large.add_api_route(
    "/api/records",
    upload_record,
    methods=["POST"],
    status_code=201,
    route_class_override=_UploadRoute,
)


@large.post("/records", include_in_schema=False)
def upload_file(request: Request, record: Annotated[bytes, File()]) -> Response:
    return _to_the_replay(request, record)


@large.post(shared_record.PATH, include_in_schema=False)
def open_link(request: Request, game: Annotated[str, Form()] = "") -> Response:
    text, entry = shared_record.read_link(game, site_of(request).tables.limits.record_bytes)
    return _to_the_replay(request, text, f"?entry={entry}" if entry else "")


def _to_the_replay(request: Request, record: bytes, query: str = "") -> Response:
    tables, opening = site_of(request).tables, Opening(browser_key(request), client_of(request))
    if len(record) > _LONG_BYTES:
        table = by_errand(request, _from_file, opening, record)
    else:
        check_nesting(record, tables.limits.nesting)
        table = open_record(tables, Record.from_json(record), opening)
    return remember(
        request, RedirectResponse(f"/tables/{table.id}/replay{query}", 303), opening.key
    )


@router.get("/records")
def upload_page(request: Request) -> Response:
    return page(request, "site/upload.html")


@router.get(shared_record.PATH)
def link_page(request: Request) -> Response:
    return page(request, "site/shared_record.html")


def by_errand(request: Request, work: Callable[..., str], opening: Opening, *more: object) -> Table:
    """`work(tables, opening, *more)` opens a table in another process, and gives its id."""
    site = site_of(request)
    tables = site.tables
    if table_id := receipts.notes().get(UPLOADED):
        return tables.get(table_id)
    tables.uploads.check(opening.client)
    tables.new_tables.take(opening.client)
    table = tables.get(site.errands.run(work, replace(opening, receipt=receipts.current()), *more))
    with site.database.reading() as connection:
        catch_up(connection)
    tables.uploads.charge(opening.client, table.progress.length)
    return table


def _from_file(tables: Tables, opening: Opening, text: bytes) -> str:
    check_nesting(text, tables.limits.nesting)
    return open_long_record(tables, Record.from_json(text), opening).id


def _from_upload(tables: Tables, who: Opening, text: bytes) -> str:
    check_nesting(text, tables.limits.nesting)
    try:
        body = Upload.model_validate_json(text)
    except ValidationError as error:
        faults = error.errors(include_input=False, include_context=False)
        raise RequestValidationError(faults[:1]) from None
    return open_long_record(tables, Record.from_data(body.record), body.opening(who)).id
