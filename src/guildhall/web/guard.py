"""Checks that every request passes first, and headers that every response carries."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from guildhall.core.errors import GuildhallError
from guildhall.tables.errors import Forbidden
from guildhall.tables.limits import Allowance
from guildhall.web.callers import client_of
from guildhall.web.refusals import refuse
from guildhall.web.settings import Settings

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_FOR_DATA = [(b"x-content-type-options", b"nosniff")]
_FOR_PAGES = [
    *_FOR_DATA,
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]
_READING = ("GET", "HEAD", "OPTIONS")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._writes = Allowance(settings.limits.writes_per_minute, 60, "many requests")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        added = _FOR_DATA if scope["path"].startswith("/api/") else _FOR_PAGES

        async def send_guarded(message: Message) -> None:
            # A browser keeps the headers of a file that has not changed.
            if message["type"] == "http.response.start" and message["status"] != 304:
                headers = message["headers"] = [*message.get("headers", ()), *added]
                if all(name != b"cache-control" for name, _ in headers):
                    headers.append((b"cache-control", b"no-store"))
            await send(message)

        try:
            if scope.get("method") not in _READING:
                self._check_origin(request)
                self._writes.take(client_of(request))
            elif scope["path"] == "/healthz":  # It tries a write.
                self._writes.take(client_of(request))
        except GuildhallError as error:
            return await refuse(request, error)(scope, receive, send_guarded)
        await self._app(scope, receive, send_guarded if scope["type"] == "http" else send)

    def _check_origin(self, request: HTTPConnection) -> None:
        """Browsers name the page that sends a form or opens a socket. Programs name none."""
        origin = request.headers.get("origin")
        if origin is None:
            ours = request.headers.get("sec-fetch-site") in (None, "same-origin", "none")
        else:
            host = request.headers.get("host")
            ours = origin in (f"http://{host}", f"https://{host}", self._settings.public_url)
        if not ours:
            raise Forbidden("This request came from another site's page.")
