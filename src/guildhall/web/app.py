"""Puts the site together."""

from importlib.metadata import PackageNotFoundError, version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from guildhall.core.errors import GuildhallError
from guildhall.web import plugins
from guildhall.web.api import play
from guildhall.web.guard import Guard
from guildhall.web.pages import records
from guildhall.web.refusals import apologise, refuse
from guildhall.web.settings import Settings
from guildhall.web.site import Site


def create_app(settings: Settings) -> FastAPI:
    site = Site(settings)
    app = FastAPI(
        title="Guildhall",
        version=_version(),
        lifespan=site.running,
        docs_url=None,  # Both viewers load their scripts from other sites.
        redoc_url=None,
        max_body_size=settings.limits.body_bytes,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    for kind in (GuildhallError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, refuse)
    app.add_exception_handler(Exception, apologise)
    app.add_middleware(Guard, settings=settings)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=5)
    app.router.routes.insert(0, Route(play.MOVES, play.make_move_directly, methods=["POST"]))
    for router in plugins.found("router"):
        app.include_router(router)
    app.include_router(records.uploads, max_body_size=settings.limits.record_bytes)
    return app


def _version() -> str:
    try:
        return version("guildhall-tabletop")
    except PackageNotFoundError:
        return "0"
