"""A byte stream to the other player through a relay, as docs/relay-protocol.md specifies.

Four names here are not in websockets' documentation, which has no way to refuse a redirect or to
abort a connection: `process_redirect`, `connect`'s own `connect`, `stream` and `close_stream`.
"""

import logging
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from dataclasses import replace
from functools import cache, partial

import trio
from websockets.datastructures import Headers
from websockets.exceptions import (
    ConnectionClosed,
    InvalidProxyStatus,
    InvalidStatus,
    ProxyError,
    WebSocketException,
)
from websockets.trio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from koikoi_net.language import _
from koikoi_net.relay import protocol
from koikoi_net.relay.protocol import GUEST, HOST, MESSAGE_BYTES
from koikoi_net.text import quoted
from koikoi_net.transport.causes import cause_of
from koikoi_net.transport.errors import (
    BadAddress,
    BadSurroundings,
    LinkError,
    RelayUnreachable,
    relay_refusal,
)
from koikoi_net.transport.proxies import proxy_for, trust_for
from koikoi_net.transport.routes import Door, Path, Relay
from koikoi_net.transport.streams import GOODBYE_SECONDS, Notice, RoutedStream, Serve
from koikoi_net.transport.tasks import Backoff, background
from koikoi_net.transport.urls import parse_relay

# For the proxy, TLS, the upgrade and the relay's first word, on a bad mobile link.
DIAL_SECONDS = 20.0

# A waiting host finds a dead relay within the sum of these. Once paired, the peers ping.
PING_SECONDS = 10.0
PONG_SECONDS = 20.0

# Without a handler, the library's own reports would be printed across the table.
_LOGGER = logging.getLogger(__name__)
_LOGGER.addHandler(logging.NullHandler())


async def listen(
    route: Relay,
    room: str,
    serve: Serve,
    notice: Notice,
    patient: bool,
    task_status: trio.TaskStatus[Door],
) -> None:
    opener = partial(open_relay, route.url, room, HOST, token=secrets.token_hex(16))
    await keep_room(opener, Door((route,), route, page=route), serve, notice, patient, task_status)


async def keep_room(
    opener: Callable[[Callable[[bool], None]], AbstractAsyncContextManager[trio.abc.Stream]],
    door: Door,
    serve: Serve,
    notice: Notice,
    patient: bool,
    task_status: trio.TaskStatus[Door],
) -> None:
    """Serve one guest after another. `opener` is `open_relay`, but for its `waiting`."""
    announced, failures, backoff = patient, 0, Backoff()
    if patient:
        task_status.started(replace(door, page=None))

    def has_slot(has_page: bool) -> None:
        nonlocal announced, failures, backoff
        if not announced:
            task_status.started(replace(door, page=door.page if has_page else None))
        announced, failures, backoff = True, 0, Backoff()

    while True:
        try:
            async with opener(has_slot) as stream:
                await serve(stream, lambda: None)
        except LinkError as error:
            if not announced:
                raise
            failures += 1
            if failures == 5:  # more than an expired room or a quick restart
                notice(_("Still trying: {cause}.").format(cause=error))
        await backoff.wait()


def dial(route: Relay, room: str) -> AbstractAsyncContextManager[trio.abc.Stream]:
    return open_relay(route.url, room, GUEST, token=_guests_token(route, room))


@cache
def _guests_token(route: Relay, room: str) -> str:
    """It lasts as long as this process, so that two copies of one home do not oust each other."""
    return secrets.token_hex(16)


@asynccontextmanager
async def open_relay(
    url: str,
    room: str,
    seat: int,
    waiting: Callable[[bool], None] = lambda has_page: None,
    token: str | None = None,
    by_proxy: bool = True,
) -> AsyncIterator[trio.abc.Stream]:
    """Yield once both players are in the room, or raise a `LinkError`.

    Once it has the room, a host tells `waiting` whether the relay has the page. A guest does not
    wait. Dialling again with the same `token` displaces a socket that has died.
    """
    try:
        url = parse_relay(url)
    except BadAddress as error:
        message = _("that is not the address of a relay: {cause}")
        raise RelayUnreachable(message.format(cause=error)) from None
    async with background() as nursery:
        deadline = trio.current_time() + DIAL_SECONDS
        token = token or secrets.token_hex(16)
        connection = await _dial(nursery, url, room, seat, token, by_proxy, deadline)
        stream = _RelayStream(connection, url)
        try:
            try:
                word = None
                with trio.move_on_at(deadline):
                    word = await connection.recv()
                if seat == HOST and word == protocol.WAITING:
                    waiting(protocol.PAGE_HEADER in _headers(connection))
                    word = await _wait_for_guest(connection)
            except ConnectionClosed as closed:
                raise relay_refusal(closed.rcvd.code if closed.rcvd else 0, url) from None
            if word is None:
                raise LinkError(_("the relay at {url} stopped answering").format(url=url))
            if word != protocol.PAIRED:
                raise RelayUnreachable(_("{url} is not a Koi-Koi relay").format(url=url))
            yield stream
        finally:
            await stream.hang_up()


def _headers(connection: ClientConnection) -> Headers:
    assert connection.response
    return connection.response.headers


async def _wait_for_guest(connection: ClientConnection) -> str | bytes | None:
    """The relay's next word, or None if it has fallen silent."""
    while True:
        with trio.move_on_after(PING_SECONDS):
            return await connection.recv()
        with trio.move_on_after(PONG_SECONDS) as silence:
            pong = await connection.ping(ack_on_close=True)
            await pong.wait()
        if silence.cancelled_caught:
            return None


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        """Follow none: we dial only what the invite names."""
        return exc


async def _dial(
    nursery: trio.Nursery,
    url: str,
    room: str,
    seat: int,
    token: str,
    by_proxy: bool,
    deadline: float,
) -> ClientConnection:
    proxy = None
    try:
        proxy = proxy_for(url) if by_proxy else None
        with trio.fail_at(deadline):
            return await _Connect(
                protocol.socket_url(url, room, seat),
                subprotocols=list(map(Subprotocol, protocol.subprotocols(token))),
                ssl=trust_for(url),
                proxy=proxy.url if proxy else None,
                proxy_ssl=proxy.trust if proxy else None,
                compression=None,
                open_timeout=None,
                ping_interval=None,
                close_timeout=GOODBYE_SECONDS,
                logger=_LOGGER,
            ).connect(nursery)
    except Exception as error:  # Sockets, TLS, IDNA, HTTP and SOCKS each have their own.
        message = _("cannot reach the relay at {url}: {cause}")
        if proxy:
            message = _("cannot reach the relay at {url} through the proxy {proxy}: {cause}")
        cause, through = cause_of(error, _known_cause), proxy and proxy.endpoint
        raise RelayUnreachable(message.format(url=url, proxy=through, cause=cause)) from None


def _known_cause(error: BaseException) -> str | None:
    match error:
        case BadSurroundings():
            return str(error)
        case trio.TooSlowError():
            return _("no answer in {seconds:g} seconds").format(seconds=DIAL_SECONDS)
        case InvalidProxyStatus(response=response):
            message = _("the proxy refused (HTTP {status})")
            if response.status_code in (401, 407):
                message = _("the proxy wants a valid user name and password (HTTP {status})")
            return message.format(status=response.status_code)
        case ProxyError():
            return _("the proxy did not open a tunnel")
        case InvalidStatus(response=response):
            status = response.status_code
            if 300 <= status < 400 and (places := response.headers.get_all("Location")):
                place = quoted(places[0].partition("/relay/")[0], 100)
                return _("it redirects to {url}").format(url=place)
            message = _("no relay is there, or WebSockets do not get through (HTTP {status})")
            if status >= 500:
                message = _("it is down, or the web server in front of it is (HTTP {status})")
            return message.format(status=status)
        case WebSocketException():
            return _("what answers there is not a relay")
    return None


class _RelayStream(RoutedStream):
    """The room's binary messages, run together."""

    def __init__(self, connection: ClientConnection, url: str) -> None:
        is_own = protocol.OWN_HEADER in _headers(connection)
        self.path = Path("relay", direct=is_own, relay=None if is_own else url)
        self._connection = connection
        self._closed = False

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        try:
            for start in range(0, len(data), MESSAGE_BYTES):
                await self._connection.send(bytes(data[start : start + MESSAGE_BYTES]))
        except ConnectionClosed:
            self._check_open()
            raise trio.BrokenResourceError("the relay closed the connection") from None

    async def _receive(self) -> bytes:
        with suppress(ConnectionClosed):
            while not self._closed:
                if isinstance(message := await self._connection.recv(), str):
                    raise trio.BrokenResourceError("the relay sent text in place of data")
                if message:
                    return message
        self._check_open()
        return b""

    async def hang_up(self) -> None:
        if self._closed:
            return
        self._closed = True
        hurried = trio.current_effective_deadline() <= trio.current_time()
        with trio.move_on_after(0 if hurried else GOODBYE_SECONDS, shield=True):
            await self._connection.aclose()
        with trio.CancelScope(shield=True):
            await trio.aclose_forcefully(self._connection.stream)
            # Wakes any task that is reading; the library does not if it is paused or cancelled.
            await self._connection.close_stream()

    def _check_open(self) -> None:
        if self._closed:
            raise trio.ClosedResourceError("the stream to the relay is closed")
