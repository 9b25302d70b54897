"""Joins two WebSockets that name the same room. What they send is opaque to the relay.

docs/relay-protocol.md specifies both ends. Serve it with `connections.quiet_config`.
"""

import ipaddress
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import compare_digest

import anyio
from starlette.websockets import WebSocket, WebSocketDisconnect

from koikoi_net.relay import protocol
from koikoi_net.relay.protocol import GUEST, HOST, MESSAGE_BYTES, Close

# A tiny message costs about as much work as a small one, and is charged as one.
MIN_CHARGE_BYTES = 256


@dataclass(frozen=True)
class RelayLimits:
    # Two sockets each.
    rooms: int = 1000
    # Counted by the host's address. A club plays 15 matches at once.
    rooms_per_address: int = 64
    message_bytes: int = 128 * 1024
    # For each sender, who is slowed, not dropped. A round is 30 KB, and the longest log 4 MB.
    bytes_per_second: int = 512 * 1024
    # For a host with no guest, who then dials again. A paired room has no time limit.
    wait_seconds: float = 1800.0

    def __post_init__(self) -> None:
        if self.message_bytes < MESSAGE_BYTES:
            raise ValueError(f"the relay's message size must be at least {MESSAGE_BYTES}")
        if not (self.bytes_per_second > 0 and self.wait_seconds > 0):
            raise ValueError("the relay's byte rate and waiting time must be above 0")


@dataclass
class _Room:
    address: str  # its host's
    tokens: list[str | None]  # by seat
    guest: WebSocket | None = None
    life: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    joined: anyio.Event = field(default_factory=anyio.Event)
    over: anyio.Event = field(default_factory=anyio.Event)
    # How the host and the guest are to be closed.
    endings: list[Close] = field(default_factory=lambda: [Close.OTHER_SIDE_LEFT] * 2)


class Relay:
    """A room lives in its host's task, and is gone as soon as either side is."""

    def __init__(
        self,
        limits: RelayLimits,
        has_page: Callable[[], bool] = lambda: False,
        is_own: bool = False,
    ) -> None:
        self.limits = limits
        self._has_page, self._is_own = has_page, is_own
        self._rooms: dict[str, _Room] = {}

    async def endpoint(self, socket: WebSocket) -> None:
        name, role = socket.path_params["room"], socket.query_params.get("role")
        offered = socket.scope.get("subprotocols", ())
        chosen = protocol.SUBPROTOCOL if protocol.SUBPROTOCOL in offered else None
        facts = {protocol.PAGE_HEADER: self._has_page(), protocol.OWN_HEADER: self._is_own}
        headers = [(header.encode(), b"1") for header, holds in facts.items() if holds]
        # Refusals are close codes, because a proxy's own HTTP errors would look like ours.
        with _unless_gone():
            await socket.accept(chosen, headers)
        if protocol.ROOM_NAME.fullmatch(name) and role in protocol.ROLES:
            seat, token = protocol.ROLES.index(role), protocol.token_in(offered)
            await self._displace(name, seat, token)
            ending = await (self._host, self._guest)[seat](name, socket, token)
        else:
            ending = Close.BAD_REQUEST
        with _unless_gone():
            await socket.close(ending, ending.name.lower().replace("_", " "))

    async def _displace(self, name: str, seat: int, token: str | None) -> None:
        """Whoever comes again with a seat's token has given up the socket that holds it."""
        room = self._rooms.get(name)
        if room and token and compare_digest(token, room.tokens[seat] or ""):
            room.endings[seat] = Close.DISPLACED
            room.life.cancel()
            await room.over.wait()

    async def _host(self, name: str, host: WebSocket, token: str | None) -> Close:
        address = address_group(host.client.host if host.client else "")
        if name in self._rooms:
            return Close.SLOT_TAKEN
        if len(self._rooms) >= self.limits.rooms:
            return Close.RELAY_FULL
        held = sum(room.address == address for room in self._rooms.values())
        if held >= self.limits.rooms_per_address:
            return Close.TOO_MANY_FROM_ADDRESS
        room = self._rooms[name] = _Room(address, [token, None])
        try:
            with room.life, _unless_gone():
                await host.send_text(protocol.WAITING)
                if guest := await self._wait_for_guest(room, host):
                    await self._join(room, host, guest)
        finally:
            del self._rooms[name]
            room.over.set()
        return room.endings[HOST]

    async def _guest(self, name: str, guest: WebSocket, token: str | None) -> Close:
        room = self._rooms.get(name)
        if room is None:
            return Close.NO_HOST
        if room.guest is not None:
            return Close.SLOT_TAKEN
        room.guest, room.tokens[GUEST] = guest, token
        room.joined.set()
        await room.over.wait()
        return room.endings[GUEST]

    async def _wait_for_guest(self, room: _Room, host: WebSocket) -> WebSocket | None:
        async def watch_host() -> None:
            await host.receive()  # It has left, or has spoken before its time.
            room.endings[HOST] = Close.BAD_REQUEST
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch_host)
            with anyio.move_on_after(self.limits.wait_seconds):
                await room.joined.wait()
            if room.guest is None:
                room.endings[HOST] = Close.WAITED_TOO_LONG
            tasks.cancel_scope.cancel()
        return room.guest if room.endings[HOST] is Close.OTHER_SIDE_LEFT else None

    async def _join(self, room: _Room, host: WebSocket, guest: WebSocket) -> None:
        async def forward(seat: int, source: WebSocket, sink: WebSocket) -> None:
            room.endings[seat] = await self._forward(source, sink)
            tasks.cancel_scope.cancel()

        await host.send_text(protocol.PAIRED)
        await guest.send_text(protocol.PAIRED)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(forward, HOST, host, guest)
            tasks.start_soon(forward, GUEST, guest, host)

    async def _forward(self, source: WebSocket, sink: WebSocket) -> Close:
        """One message at a time, so a slow reader slows the sender and nothing piles up here."""
        paid_until = anyio.current_time()
        while (message := await source.receive())["type"] == "websocket.receive":
            data = message.get("bytes")
            if data is None:
                return Close.BAD_REQUEST
            if len(data) > self.limits.message_bytes:
                return Close.MESSAGE_TOO_BIG
            # A sink that has gone ends the room itself, once its last words are passed on.
            with _unless_gone():
                await sink.send_bytes(data)
            now = anyio.current_time()
            cost = max(len(data), MIN_CHARGE_BYTES) / self.limits.bytes_per_second
            # One second's allowance can be saved up.
            paid_until = max(paid_until, now - 1) + cost
            if paid_until > now:
                await anyio.sleep(paid_until - now)
        return Close.OTHER_SIDE_LEFT


def address_group(address: str) -> str:
    """What counts as one address: an IPv6 subscriber has a whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _unless_gone() -> suppress:
    # Starlette and uvicorn raise RuntimeError for a socket that they have already closed.
    return suppress(WebSocketDisconnect, RuntimeError)
