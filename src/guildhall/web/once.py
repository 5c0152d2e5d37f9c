"""A POST that carries a key acts once, however often it is sent."""

import asyncio
import hashlib
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import Any
from weakref import WeakValueDictionary

from fastapi.routing import iter_route_contexts
from starlette.datastructures import UploadFile
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.routing import BaseRoute, compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guildhall.core.errors import GuildhallError
from guildhall.tables.errors import Conflict, Unavailable
from guildhall.tables.receipts import Answer, Contents, Receipt, keeping
from guildhall.tables.storage import receipts
from guildhall.web.callers import COOKIE, key_of
from guildhall.web.refusals import refuse
from guildhall.web.responses import KEY_FIELD
from guildhall.web.site import Site

HEADER = "Idempotency-Key"
_KEY = re.compile(r"[!-~]{20,255}")
_FORMS = ("application/x-www-form-urlencoded", "multipart/form-data")
_LARGEST_KEPT = 2048  # A larger answer, such as a picture or a PDF, is made again.
_LARGEST_PARSED = 64 * 1024  # Larger JSON must be repeated byte for byte.
_ATTEMPTS = 10

PARAMETER = {
    "name": HEADER,
    "in": "header",
    "description": "A random secret, such as a UUID. A repeat with the same key changes nothing.",
    "schema": {"type": "string", "pattern": f"^{_KEY.pattern}$"},
}


class Once:
    """Gives each such request a receipt, which its transactions save along with their changes.

    The answer is added afterwards, and a repeat gets that. If a crash came between, the repeat runs
    the route again, which passes over the steps that are done.
    """

    def __init__(self, app: ASGIApp, site: Site, routes: Sequence[BaseRoute], busiest: str) -> None:
        """The `busiest` route keeps no answer, and reads its receipt only after a refusal."""
        self._app, self._database, self._routes = app, site.database, routes
        self._size = site.settings.limits.body_bytes
        self._busiest = compile_path(busiest)[0]
        self._under_way: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self._app(scope, receive, send)
        request = Request(scope)
        if HEADER not in request.headers and not _is_form(request):
            return await self._app(scope, receive, send)
        sizes = (size for path, size in self._sizes if path.match(scope["path"]))
        limited = RequestBodyLimitMiddleware(partial(self._serve, scope), next(sizes, self._size))
        with suppress(ClientDisconnect):
            await limited(dict(scope), receive, send)

    @cached_property
    def _sizes(self) -> list[tuple[re.Pattern[str], int]]:
        """The routes that have their own limit on a body."""
        posts = (r for r in iter_route_contexts(self._routes) if "POST" in (r.methods or ()))
        return [(r.path_regex, n) for r in posts if (n := getattr(r, "max_body_size", None))]

    async def _serve(self, scope: Scope, _: Scope, receive: Receive, send: Send) -> None:
        """The route gets a scope that no limit has marked, and counts the body afresh."""
        request = Request(scope, receive)
        body = await request.body()
        try:
            key, asked = await _read(request, body)
            if key is None:
                return await self._app(scope, _giving(body, receive), send)
            async with self._under_way.setdefault(f"{key} {scope['path']}", asyncio.Lock()):
                answer = await self._answer(request, body, key, asked)
        except GuildhallError as error:
            return await refuse(request, error)(scope, receive, send)
        start = {"status": answer.status, "headers": answer.headers}
        await send({"type": "http.response.start", **start})
        await send({"type": "http.response.body", "body": answer.body})

    async def _answer(self, request: Request, body: bytes, key: str, asked: str) -> Answer:
        caller, path = key_of(request), request.scope["path"]
        if is_busiest := bool(self._busiest.match(path)):
            receipt = Receipt(_secret(key, path, caller), Contents(body=asked))
        else:
            receipt = await asyncio.to_thread(self._load, key, path, caller, asked)
        for _ in range(_ATTEMPTS):
            if receipt.contents.body != asked:
                raise GuildhallError(
                    f"This {HEADER} was used for a different request. Use a new key, "
                    "or in a browser, load the form again."
                )
            if receipt.contents.answer:
                return receipt.contents.answer
            with keeping(receipt):
                answer = await self._run(request, body)
            if answer.status < 400:
                if not is_busiest:
                    await asyncio.to_thread(self._keep, receipt, answer)
                break
            # The refusal may be only because another sending of the request got there first.
            try:
                latest = await asyncio.to_thread(self._load, key, path, caller, asked)
            except Unavailable:
                break
            if latest.serial <= receipt.serial:
                break
            receipt = latest
        return answer

    async def _run(self, request: Request, body: bytes) -> Answer:
        sent: list[Message] = []

        async def hold(message: Message) -> None:
            sent.append(message)

        await self._app(dict(request.scope), _giving(body, request.receive), hold)
        whole = b"".join(message.get("body", b"") for message in sent)
        return Answer(status=sent[0]["status"], headers=sent[0].get("headers", []), body=whole)

    def _load(self, key: str, path: str, caller: str | None, asked: str) -> Receipt:
        with self._database.reading() as connection:
            receipt = receipts.load(connection, _secret(key, path, caller), asked)
            if caller and not receipt.serial:
                # A newcomer's second tap may carry the cookie that the first one earned.
                first = receipts.load(connection, _secret(key, path, None), asked)
                if first.contents.notes.get(COOKIE) == caller:
                    return first
        return receipt

    def _keep(self, receipt: Receipt, answer: Answer) -> None:
        if len(answer.body) <= _LARGEST_KEPT:
            receipt.contents.answer = answer
        with suppress(Conflict, Unavailable), self._database.writing() as connection:
            receipts.save(connection, receipt)


def describe(openapi: dict[str, Any]) -> None:
    """Add the header to every POST of the API's description."""
    for operations in openapi["paths"].values():
        if (post := operations.get("post")) and PARAMETER not in post.get("parameters", ()):
            post.setdefault("parameters", []).append(PARAMETER)


async def _read(request: Request, body: bytes) -> tuple[str | None, str]:
    """The request's key, and a digest of what it asks, whatever the spacing or the boundaries."""
    key = request.headers.get(HEADER)
    content = body
    if _is_form(request):
        fields = []
        with suppress(HTTPException, ValueError):  # The route says what is wrong with it.
            async with request.form(max_part_size=len(body)) as form:
                for name, value in form.multi_items():
                    if isinstance(value, UploadFile):
                        fields.append((name, hashlib.sha256(await value.read()).hexdigest()))
                    elif name != KEY_FIELD:
                        fields.append((name, value))
                    elif key is None:
                        key = value
            content = json.dumps(fields).encode()
    elif len(body) <= _LARGEST_PARSED:
        with suppress(ValueError, RecursionError):
            content = json.dumps(json.loads(body), sort_keys=True).encode()
    if key is not None and not _KEY.fullmatch(key := key.strip('"')):
        raise GuildhallError(
            f"An {HEADER} is a random secret of 20 to 255 ASCII characters with no spaces, "
            "such as a UUID."
        )
    return key, hashlib.sha256(request.scope["query_string"] + b" " + content).hexdigest()


def _is_form(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith(_FORMS)


def _secret(key: str, path: str, caller: str | None) -> str:
    return json.dumps([key, path, caller])


def _giving(body: bytes, receive: Receive) -> Receive:
    waiting = [{"type": "http.request", "body": body}]

    async def again() -> Message:
        return waiting.pop() if waiting else await receive()

    return again
