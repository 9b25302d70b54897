"""Joins two WebSockets that name the same room. What they send is TLS, opaque to the relay.

docs/relay-protocol.md specifies both ends. Serve it with `connections.uvicorn_settings`.
"""

import ipaddress
import re
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum

import anyio
from starlette.websockets import WebSocket, WebSocketDisconnect

ROOM_NAME = re.compile("[0-9a-f]{32}")

# Clients send no more than this in one message, so no relay may accept less.
MIN_MESSAGE_BYTES = 16 * 1024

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
        if self.message_bytes < MIN_MESSAGE_BYTES:
            raise ValueError(f"the relay's message size must be at least {MIN_MESSAGE_BYTES}")
        if not (self.bytes_per_second > 0 and self.wait_seconds > 0):
            raise ValueError("the relay's byte rate and waiting time must be above 0")


class Close(IntEnum):
    OTHER_SIDE_LEFT = 1000
    MESSAGE_TOO_BIG = 1009
    BAD_REQUEST = 4400
    NO_HOST = 4404
    WAITED_TOO_LONG = 4408
    SLOT_TAKEN = 4409
    TOO_MANY_FROM_ADDRESS = 4429
    RELAY_FULL = 4503


@dataclass
class _Room:
    address: str  # its host's
    guest: WebSocket | None = None
    joined: anyio.Event = field(default_factory=anyio.Event)
    over: anyio.Event = field(default_factory=anyio.Event)
    # How the host and the guest are to be closed.
    endings: list[Close] = field(default_factory=lambda: [Close.OTHER_SIDE_LEFT] * 2)


class Relay:
    """A room lives in its host's task, and is gone as soon as either side is."""

    def __init__(self, limits: RelayLimits) -> None:
        self.limits = limits
        self._rooms: dict[str, _Room] = {}

    async def endpoint(self, socket: WebSocket) -> None:
        # Refusals are close codes, because a proxy's own HTTP errors would look like ours.
        with _unless_gone():
            await socket.accept()
        name, role = socket.path_params["room"], socket.query_params.get("role")
        if not ROOM_NAME.fullmatch(name) or role not in ("host", "guest"):
            ending = Close.BAD_REQUEST
        elif role == "host":
            ending = await self._host(name, socket)
        else:
            ending = await self._guest(name, socket)
        with _unless_gone():
            await socket.close(ending, ending.name.lower().replace("_", " "))

    async def _host(self, name: str, host: WebSocket) -> Close:
        address = address_group(host.client.host if host.client else "")
        if name in self._rooms:
            return Close.SLOT_TAKEN
        if len(self._rooms) >= self.limits.rooms:
            return Close.RELAY_FULL
        held = sum(room.address == address for room in self._rooms.values())
        if held >= self.limits.rooms_per_address:
            return Close.TOO_MANY_FROM_ADDRESS
        room = self._rooms[name] = _Room(address)
        try:
            with _unless_gone():
                await host.send_text("waiting")
                if guest := await self._wait_for_guest(room, host):
                    await self._join(room, host, guest)
        finally:
            del self._rooms[name]
            room.over.set()
        return room.endings[0]

    async def _guest(self, name: str, guest: WebSocket) -> Close:
        room = self._rooms.get(name)
        if room is None:
            return Close.NO_HOST
        if room.guest is not None:
            return Close.SLOT_TAKEN
        room.guest = guest
        room.joined.set()
        await room.over.wait()
        return room.endings[1]

    async def _wait_for_guest(self, room: _Room, host: WebSocket) -> WebSocket | None:
        async def watch_host() -> None:
            await host.receive()  # It has left, or has spoken before its time.
            room.endings[0] = Close.BAD_REQUEST
            tasks.cancel_scope.cancel()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch_host)
            with anyio.move_on_after(self.limits.wait_seconds):
                await room.joined.wait()
            if room.guest is None:
                room.endings[0] = Close.WAITED_TOO_LONG
            tasks.cancel_scope.cancel()
        return room.guest if room.endings[0] is Close.OTHER_SIDE_LEFT else None

    async def _join(self, room: _Room, host: WebSocket, guest: WebSocket) -> None:
        async def forward(seat: int, source: WebSocket, sink: WebSocket) -> None:
            room.endings[seat] = await self._forward(source, sink)
            tasks.cancel_scope.cancel()

        await host.send_text("paired")
        await guest.send_text("paired")
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(forward, 0, host, guest)
            tasks.start_soon(forward, 1, guest, host)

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
