"""The whole application: the API, the pages and the relay."""

import logging

from sqlalchemy.exc import SQLAlchemyError
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router, WebSocketRoute
from starlette.types import ASGIApp

from koikoi_net.browser import runtime
from koikoi_net.browser import serving as play_page
from koikoi_net.relay.rooms import Relay
from replay_server.archive import database
from replay_server.archive.store import Archive
from replay_server.errors import Damaged, Refusal
from replay_server.settings import Settings
from replay_server.web import middleware, pages
from replay_server.web.admission import BUSY_RETRY_SECONDS, Closing
from replay_server.web.api import Api

_log = logging.getLogger(__name__)


def create_app(settings: Settings, archive: Archive, closing: Closing | None = None) -> ASGIApp:
    routes: list[BaseRoute] = [
        *Api(settings, archive, closing or Closing()).routes(),
        Route("/healthz", _health),
        WebSocketRoute("/relay/{room}", Relay(settings.relay, runtime.is_fetched).endpoint),
        *pages.routes(settings.prefix),
        *play_page.routes(settings.prefix, archive="./", checker="verify", app=play_page.APP),
        *play_page.app_routes(settings.prefix, ["verify", *pages.FRAME_FILES]),
    ]
    app = Starlette(
        routes=routes + _under_prefix(settings.prefix, routes),
        exception_handlers=dict.fromkeys(
            (Refusal, HTTPException, SQLAlchemyError, Exception), _answer_error
        ),
    )
    # Such a redirect would name the address behind the proxy, and lose the prefix.
    app.router.redirect_slashes = False
    app.state.archive, app.state.settings = archive, settings
    wrapped = middleware.closing_on_unread_body(middleware.with_security_headers(app))
    return middleware.with_access_log(wrapped) if settings.access_log else wrapped


def _under_prefix(prefix: str, routes: list[BaseRoute]) -> list[BaseRoute]:
    """The same routes again, for a proxy that passes the prefix on."""
    if not prefix:
        return []
    return [
        Route(prefix, RedirectResponse(f"{prefix}/")),
        Mount(prefix, Router(routes, redirect_slashes=False)),
    ]


async def _health(request: Request) -> Response:
    return JSONResponse({"status": "ok"})


async def _answer_error(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(request, error)
    if _is_for_programs(request):
        response: Response = JSONResponse(
            refusal.details | {"message": refusal.message}, refusal.status
        )
    else:
        response = pages.failure_page(request, refusal.status)
    response.headers.add_vary_header("accept")
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    if refusal.status == 401:
        response.headers["www-authenticate"] = "Bearer"
    if refusal.retry_after is not None:
        response.headers["retry-after"] = str(refusal.retry_after)
    return response


def _is_for_programs(request: Request) -> bool:
    if "text/html" not in request.headers.get("accept", "").lower():
        return True
    path = f"{request.scope['path']}/"
    return path.startswith(("/api/", f"{request.app.state.settings.prefix}/api/"))


def _as_refusal(request: Request, error: Exception) -> Refusal:
    if isinstance(error, Damaged):
        _log.error("%s; uploading a sound copy may mend it", error.message)
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Refusal(error.status_code, error.detail.lower())
    if not isinstance(error, SQLAlchemyError):
        return Refusal(500, "the server met a fault of its own")  # Uvicorn logs the traceback.
    _log.error("%s", database.failure(request.app.state.archive.engine.url, error))
    if database.is_full(error):
        return Refusal(507, "the server's disk is full")
    if database.is_damage(error):
        return Refusal(500, "the server's database is damaged")
    return Refusal(503, "the server cannot use its database", retry_after=BUSY_RETRY_SECONDS)
