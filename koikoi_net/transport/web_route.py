"""The route of `host --web`: the host serves the page, and a relay that has only its own room."""

import asyncio
import logging
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from ipaddress import ip_address
from threading import Thread
from urllib.parse import urlsplit

import trio
from starlette.applications import Starlette
from starlette.responses import RedirectResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.websockets import WebSocket

from koikoi_net.language import _
from koikoi_net.relay import connections, rooms
from koikoi_net.relay.protocol import GUEST, HOST, ROLES, token_in
from koikoi_net.transport import relay_link, tcp
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.routes import Door, Interface, Port, Relay, Web
from koikoi_net.transport.streams import GOODBYE_SECONDS, Notice, Serve

_LIMITS = rooms.RelayLimits(rooms=1)
_STALL_SECONDS = 30.0

# Without a handler, what they report of a stranger's request would be printed across the table.
for _name in ("uvicorn", "asyncio", connections.__name__):
    logging.getLogger(_name).addHandler(logging.NullHandler())


async def listen(
    route: Web, room: str, serve: Serve, notice: Notice, task_status: trio.TaskStatus[Door]
) -> None:
    listener, *spares = await tcp.bind(route.bind or "0.0.0.0", route.port)
    for spare in spares:
        spare.socket.close()
    with listener.socket:
        host, port = listener.socket.getsockname()[:2]
        door = _door(replace(route, port=port), tcp.door_of(Port(port), [listener]), notice)
        bound = socket.socket(fileno=listener.socket.detach())
    if ip_address(host).is_unspecified:
        host = "::1" if ":" in host else "127.0.0.1"
    url, token = f"http://{Endpoint(host, port)}", secrets.token_hex(16)
    opener = partial(relay_link.open_relay, url, room, HOST, token=token, by_proxy=False)
    async with _serving(_application(route, room, token), bound):
        await relay_link.keep_room(opener, door, serve, notice, False, task_status)


def _door(route: Web, direct: Door, notice: Notice) -> Door:
    """At the address that it first had, while that is still one of this machine's."""
    places = [Interface(str(direct.address), _("this network")), *direct.others]
    places = [Interface(f"http://{address}", name) for address, name in places]
    places.sort(key=lambda place: place.address != route.first_url)
    url = route.public_url or places[0].address
    if route.first_url not in (None, url):
        text = _(
            "The page's address has changed from {old} to {new}. A browser keeps a match under "
            "the old address, so a friend who plays in one can go on only when the page is there "
            "again: on the same network and port, or through the same tunnel."
        )
        notice(text.format(old=route.first_url, new=url))
    others = () if route.public_url else tuple(places[1:])
    route = replace(route, first_url=route.first_url or url)
    return Door((route,), Relay(url), others, page=Relay(url))


def _application(route: Web, room: str, token: str) -> Starlette:
    relay = rooms.Relay(_LIMITS, has_page=lambda: True, is_own=True)
    closed = rooms.Relay(replace(_LIMITS, rooms=0))

    async def own_room(caller: WebSocket) -> None:
        is_guest = caller.query_params.get("role") == ROLES[GUEST]
        is_host = secrets.compare_digest(token_in(caller.scope["subprotocols"]) or "", token)
        is_let_in = caller.path_params["room"] == room and (is_guest or is_host)
        await (relay if is_let_in else closed).endpoint(caller)

    routes = [
        Route("/", RedirectResponse("play")),
        WebSocketRoute("/relay/{room}", own_room),
        *route.pages,
    ]
    # A tunnel may pass its own path on, or take it off.
    prefix = urlsplit(route.public_url or "").path
    return Starlette(routes=[*routes, Mount(prefix, routes=routes)] if prefix else routes)


@asynccontextmanager
async def _serving(application: Starlette, listener: socket.socket) -> AsyncIterator[None]:
    """Uvicorn needs asyncio, and so a thread. Callers wait in the backlog while it starts."""
    config = connections.quiet_config(
        application, _LIMITS, _STALL_SECONDS, timeout_graceful_shutdown=int(GOODBYE_SECONDS)
    )
    server = connections.Server(config, listener)
    thread = Thread(target=lambda: asyncio.run(server.serve()), name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        with trio.CancelScope(shield=True):
            await trio.to_thread.run_sync(thread.join)
