"""Turns each error into a status and a reason: JSON for programs, a page for people."""

import math

from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from guildhall.core.text import printable
from guildhall.tables import errors
from guildhall.web.rendering import render

_STATUS = {
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.Damaged: 410,
    errors.TooMuch: 429,
    errors.Unavailable: 503,
}
_REASONS = {404: "There is nothing at this address.", 413: "That is too large to send."}
_HEADINGS = {404: "Not found", 410: "A damaged table", 429: "Slow down", 503: "Not just now"}


def refuse(request: HTTPConnection, error: Exception) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, HTTPException):
        status = 422 if error.status_code == 400 else error.status_code
        reason, headers = _REASONS.get(status, str(error.detail)), dict(error.headers or {})
    elif isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        status, reason = 422, f"{'.'.join(map(str, fault['loc']))[:100] or 'body'}: {fault['msg']}."
    else:
        status, reason = _STATUS.get(type(error), 422), str(error)
    if isinstance(error, errors.TooMuch):
        headers["Retry-After"] = str(math.ceil(error.wait))
    return _answer(request, status, printable(reason, keep="\n"), headers)


def apologise(request: HTTPConnection, error: Exception) -> Response:
    """For a fault of ours. The server logs it."""
    return _answer(request, 500, "Something went wrong on the server. Nothing was lost.", {})


def _answer(request: HTTPConnection, status: int, reason: str, headers: dict[str, str]) -> Response:
    path = request.scope["path"]
    if "text/html" not in request.headers.get("accept", "") or path.startswith("/api/"):
        return JSONResponse({"reason": reason}, status, headers)
    heading = _HEADINGS.get(status, "That did not work")
    asked = {"path": path, "posted": request.scope.get("method") == "POST"}
    html = render("site/refusal.html", None, heading=heading, reason=reason, status=status, **asked)
    return HTMLResponse(html, status, headers)
