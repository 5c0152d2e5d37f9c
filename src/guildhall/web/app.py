"""Puts the site together."""

from importlib.metadata import PackageNotFoundError, version
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route, WebSocketRoute

from guildhall.core.errors import GuildhallError
from guildhall.web import once, plugins, spectators
from guildhall.web.api import live, play
from guildhall.web.guard import Guard
from guildhall.web.pages import uploads
from guildhall.web.refusals import apologise, refuse
from guildhall.web.settings import Settings
from guildhall.web.site import Site


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        description = super().openapi()
        once.describe(description)
        return description


def create_app(settings: Settings) -> FastAPI:
    site = Site(settings)
    app = _App(
        title="Guildhall",
        version=_version(),
        lifespan=site.running,
        docs_url=None,  # Both viewers load their scripts from other sites.
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    for kind in (GuildhallError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, refuse)
    app.add_exception_handler(Exception, apologise)
    # The last to be added is outermost. Once reads bodies early, so the limit goes inside it.
    app.add_middleware(RequestBodyLimitMiddleware, max_body_size=settings.limits.body_bytes)
    app.add_middleware(once.Once, site=site, routes=app.routes, busiest=play.MOVES)
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=5)
    app.router.routes.insert(0, Route(play.MOVES, play.make_move_directly, methods=["POST"]))
    app.router.routes.insert(1, WebSocketRoute(live.PATH, live.live))
    for router in plugins.found("router"):
        app.include_router(router, dependencies=[Depends(spectators.admit)])
    app.include_router(uploads.large, max_body_size=settings.limits.record_bytes)
    return app


def _version() -> str:
    try:
        return version("guildhall-tabletop")
    except PackageNotFoundError:
        return "0"
