"""One WebSocket to a room of the relay, and the sealed channel inside it."""

import os
from enum import Enum, auto

from koikoi_net.browser.worker.platform import Platform
from koikoi_net.crypto.channel import MAGIC, BadChannel, SealedChannel
from koikoi_net.link.framing import HANDSHAKE_LIMIT
from koikoi_net.link.place import Place
from koikoi_net.relay import protocol
from koikoi_net.relay.protocol import GUEST, HOST, MESSAGE_BYTES

# A page cannot ping, so this is how a waiting host notices a socket that has died in silence.
_WAITING_LIMIT = 60.0
_TLS_HELLO = b"\x16"


class Stage(Enum):
    DIALLING = auto()
    WAITING = auto()  # a host, for a guest
    PAIRED = auto()
    ANSWERED_TLS = auto()  # a host has said that it has none
    SECURED = auto()


class Line:
    def __init__(self, platform: Platform, socket: int, place: Place) -> None:
        self.socket, self.place = socket, place
        self.seat = HOST if place.hosts else GUEST
        self.stage, self.since = Stage.DIALLING, platform.now()
        self.link: int | None = None  # the sitting's number for it, once it is secured
        self.tail = b""  # the last few bytes that came before it was secured
        self._platform = platform
        self._channel = SealedChannel(self.seat, os.urandom(32))

    @property
    def binding(self) -> bytes | None:
        return self._channel.binding

    @property
    def deadline(self) -> float:
        """Once it is secured, the sitting keeps the time."""
        limits = {Stage.WAITING: _WAITING_LIMIT, Stage.SECURED: float("inf")}
        return self.since + limits.get(self.stage, HANDSHAKE_LIMIT)

    def hear_text(self, text: str) -> None:
        if self.stage not in (Stage.DIALLING, Stage.WAITING):
            raise BadChannel
        if text == protocol.PAIRED:
            self.stage, self.since = Stage.PAIRED, self._platform.now()
            self._flush()
        elif text == protocol.WAITING:
            self.stage, self.since = Stage.WAITING, self._platform.now()

    def hear_bytes(self, data: bytes) -> bytes:
        """What they open to. Raises `BadChannel`."""
        if self.stage in (Stage.DIALLING, Stage.WAITING):
            raise BadChannel
        if self.stage is not Stage.SECURED:
            if self.seat == HOST and not self.tail and data.startswith(_TLS_HELLO):
                self.stage = Stage.ANSWERED_TLS
                self._platform.send(self.socket, MAGIC)
            self.tail = (self.tail + data)[-len(MAGIC) :]
        if self.stage is Stage.ANSWERED_TLS:
            return b""
        opened = self._channel.receive(data)
        if self.binding:
            self.stage = Stage.SECURED
        self._flush()
        return opened

    def send(self, data: bytes) -> None:
        self._channel.send(data)
        self._flush()

    def _flush(self) -> None:
        data = self._channel.outgoing()
        for start in range(0, len(data), MESSAGE_BYTES):
            self._platform.send(self.socket, data[start : start + MESSAGE_BYTES])
