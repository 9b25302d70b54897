"""What happens around every request, whichever route it takes."""

import logging
import time
from urllib.parse import quote

import anyio
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.viewer.readers import SECURITY_HEADERS

# Closing a socket with unread data resets it, and the sender may then never see the answer.
_LINGER_SECONDS = 2.0
# No route's path is longer, even under a prefix.
_LOGGED_PATH_LENGTH = 200

_access_log = logging.getLogger("replay_server.access")


def with_security_headers(app: ASGIApp) -> ASGIApp:
    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in SECURITY_HEADERS.items():
                    headers.setdefault(name, value)  # the page that plays has WebAssembly too
                # A cache must ask again, or it would go on showing a removed match.
                headers.setdefault("cache-control", "no-cache")
            await send(message)

        await app(scope, receive, send_secured)

    return wrapped


def closing_on_unread_body(app: ASGIApp) -> ASGIApp:
    """Uvicorn would otherwise read and discard an endless body for ever."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        unread = scope["type"] == "http" and _has_body(Headers(scope=scope))

        async def receive_noting_end() -> Message:
            nonlocal unread
            message = await receive()
            unread = unread and message.get("more_body", False)
            return message

        async def send_then_close(message: Message) -> None:
            if unread and message["type"] == "http.response.start":
                MutableHeaders(scope=message)["connection"] = "close"
            elif unread and not message.get("more_body"):
                await send({**message, "more_body": True})
                await _linger(receive)
                message = {"type": "http.response.body"}
            await send(message)

        await app(scope, receive_noting_end, send_then_close)

    return wrapped


def with_access_log(app: ASGIApp) -> ASGIApp:
    """Never logs a query, a header or a room's name."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        began = time.monotonic()

        async def send_logged(message: Message) -> None:
            if message["type"] in ("http.response.start", "websocket.accept"):
                before, relay, _ = scope["path"].partition("/relay/")
                _access_log.info(
                    "%s %s %s %d %.0f ms",
                    quote(scope["client"][0], safe=":") if scope.get("client") else "-",
                    scope.get("method", "WS"),
                    quote(before + relay)[:_LOGGED_PATH_LENGTH],
                    message.get("status", 101),
                    (time.monotonic() - began) * 1000,
                )
            await send(message)

        await app(scope, receive, send_logged)

    return wrapped


def _has_body(headers: Headers) -> bool:
    return "transfer-encoding" in headers or headers.get("content-length", "0") != "0"


async def _linger(receive: Receive) -> None:
    discarded = 0
    with anyio.move_on_after(_LINGER_SECONDS):
        while discarded < MAX_LOG and (message := await receive()).get("more_body"):
            discarded += len(message["body"])
