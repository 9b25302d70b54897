"""Where uvicorn's handling of connections falls short.

Only this file uses names that uvicorn does not document, which is why its version is pinned.
"""

import asyncio
import logging
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import h11
import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import State

from koikoi_net.relay.rooms import RelayLimits

# Files left for the database, the workers and the pages' own files: a share, and at least this.
_SPARE_SHARE, _SPARE_FILES = 8, 40
# Docker kills after 10 s. Work that is refused at its deadline may linger for two more.
_WORK_SECONDS, SHUTDOWN_SECONDS = 7, 9
_RETRY_SECONDS = 0.05
_WARNING_SECONDS = 60.0
# Also keeps proxies and home routers from forgetting an idle connection.
PING_SECONDS = 8.0
# A socket that is silent or stalled at this many looks in a row, one look to a ping, is dropped:
# after 24 to 32 s, so its slot is free before a player's 45 s are up.
PATIENCE = 4
# No client splits a message this finely, and empty fragments would escape the size limit.
MAX_FRAGMENTS = 1024

_log = logging.getLogger(__name__)


class Server(uvicorn.Server):
    """Accepts connections itself.

    When one `accept` fails, asyncio on Windows closes the listener for good, and elsewhere it
    logs a traceback for every place in the backlog.
    """

    def __init__(
        self,
        config: uvicorn.Config,
        listener: socket.socket,
        end_work_in: Callable[[float], None] = lambda seconds: None,
    ) -> None:
        super().__init__(config)
        self._listener = listener
        self._end_work_in = end_work_in
        self._room = _room_for_connections()
        self._quiet_until = 0.0

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup([])
        self._listener.setblocking(False)
        self._accepting = asyncio.create_task(self._accept_all())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._end_work_in(_WORK_SECONDS)
        await super().shutdown([self._listener])
        if running := set(self.server_state.tasks):  # after a second Ctrl-C
            self._end_work_in(0)
            await asyncio.wait(running, timeout=1)

    async def _accept_all(self) -> None:
        while True:
            if len(self.server_state.connections) >= self._room:
                await self._hold_off("the limit on open files is near; raise it with `ulimit -n`")
                continue
            try:
                await self._accept()
            except ConnectionError:
                pass  # That caller has gone already.
            except OSError as error:
                await self._hold_off(str(error))

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        connection, _ = await loop.sock_accept(self._listener)
        try:
            # asyncio does this only for sockets made its way. Without it, an answer can wait 40 ms.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            await loop.connect_accepted_socket(self._protocol, connection)
        except OSError:
            connection.close()

    def _protocol(self) -> asyncio.Protocol:
        return self.config.http_protocol_class(  # type: ignore[call-arg]
            config=self.config, server_state=self.server_state, app_state={}
        )

    async def _hold_off(self, cause: str) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + _WARNING_SECONDS
            _log.warning("new connections must wait: %s", cause)
        await asyncio.sleep(_RETRY_SECONDS)


def impatient_protocol(seconds: float) -> type[H11Protocol]:
    class Impatient(H11Protocol):
        """Uvicorn by itself waits for ever for headers to come, and for an answer to be read."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            self._unsent = 0
            self._headers_due = self.loop.call_later(seconds, self._close_if_idle)
            self._next_look = self.loop.call_later(seconds, self._drop_if_stalled)

        def on_response_complete(self) -> None:
            self._headers_due.cancel()
            self._headers_due = self.loop.call_later(seconds, self._close_if_idle)
            super().on_response_complete()

        def resume_writing(self) -> None:
            self._unsent = 0
            super().resume_writing()

        def handle_websocket_upgrade(self, event: h11.Request) -> None:
            self._stop_watching()
            super().handle_websocket_upgrade(event)

        def connection_lost(self, exc: Exception | None) -> None:
            self._stop_watching()
            super().connection_lost(exc)

        def _stop_watching(self) -> None:
            self._headers_due.cancel()
            self._next_look.cancel()

        def _close_if_idle(self) -> None:
            if self.conn.their_state is h11.IDLE:
                self.transport.close()

        def _drop_if_stalled(self) -> None:
            before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
            if 0 < before == self._unsent:
                self.transport.abort()
            else:
                self._next_look = self.loop.call_later(seconds, self._drop_if_stalled)

    return Impatient


class RelaySocket(WebSocketsSansIOProtocol):
    """Takes any byte as a sign of life, and aborts a socket that has none or does not drain.

    Uvicorn by itself waits for ever to flush a socket whose reader has stalled, queues pongs
    without limit, and drops a throttled sender whose pong is stuck behind its own data.
    """

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        # Hold the next message back until the kernel has taken all of this one.
        self.transport.set_write_buffer_limits(high=0)
        self._silent = self._stalled = 0
        self._look_later()

    def connection_lost(self, exc: Exception | None) -> None:
        self._next_look.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._silent = 0
        super().data_received(data)
        # We queue one message at most, so the rest is pongs that the client is not reading.
        backlog = self.transport.get_write_buffer_size()
        if backlog > 2 * self.config.ws_max_size or len(self.frames) > MAX_FRAGMENTS:
            self.transport.abort()

    def resume_writing(self) -> None:
        self._stalled = 0
        super().resume_writing()

    def _look_later(self) -> None:
        self._next_look = self.loop.call_later(PING_SECONDS, self._look)

    def _look(self) -> None:
        # A client is not silent while it is we who are not listening.
        self._silent += self.transport.is_reading()
        self._stalled += self.transport.get_write_buffer_size() > 0
        if max(self._silent, self._stalled) >= PATIENCE:
            self.transport.abort()
            return
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_ping(b"")
            self.transport.write(b"".join(self.conn.data_to_send()))
        self._look_later()


def quiet_config(
    app: ASGIApp, limits: RelayLimits, stall_seconds: float, **options: Any
) -> uvicorn.Config:
    """For an application that holds a relay."""
    return uvicorn.Config(
        app,
        http=impatient_protocol(stall_seconds),
        ws=RelaySocket,
        ws_max_size=limits.message_bytes,
        # `RelaySocket` pings. Uvicorn's own, if given no timeout, become a flood after a late pong.
        ws_ping_interval=None,
        ws_per_message_deflate=False,  # Ciphertext does not shrink.
        lifespan="off",
        log_config=None,
        log_level="warning",  # At `info`, uvicorn logs the names of rooms.
        access_log=False,
        server_header=False,
        **options,
    )


def _room_for_connections() -> int:
    """Raises the usual limit of 1,024 files, or 256 on a Mac: a full relay needs more."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return sys.maxsize
    # A Mac states no hard limit, yet refuses more than this.
    wanted = max(soft, 10_240 if hard == resource.RLIM_INFINITY else hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
        soft = wanted
    return max(1, soft - max(_SPARE_FILES, soft // _SPARE_SHARE))
