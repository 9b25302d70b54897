"""One link: messages as bytes, with pings that find it dead and hide what a message is."""

from collections.abc import Generator
from typing import TypeAlias

from koikoi_net.link.effects import Close, Outbox, Send
from koikoi_net.link.errors import Broken, Trouble, Why
from koikoi_net.link.keeping import Held
from koikoi_net.link.messages import ASIDES, AWAITED, STAGED, Capability, Message, Stage
from koikoi_net.link.people import Person
from koikoi_net.link.place import Place
from koikoi_net.protocol.codec import pack, typed, unpack
from koikoi_net.protocol.logfile import LENGTH_BYTES, MAX_FRAME, MAX_LOG, framed

# Five round trips on a poor mobile link, and no longer for a silent socket to hold a place.
HANDSHAKE_LIMIT = 10.0
# Home routers may forget an idle connection after a minute.
PING_INTERVAL = 15.0
# Two pings missed, and room for a slow third.
SILENCE_LIMIT = 40.0
# Closing with unread pings resets the connection, which can destroy our last message.
PARTING_LIMIT = 1.0
# The largest entry, and its envelope.
MAX_MESSAGE = MAX_FRAME + 64
# Every move of a turn fits one block, and so do a ping and a short line of chat.
BLOCK = 512
# What may wait to be read: from a stranger a few messages, and later a whole log with its padding.
_STRANGERS_BACKLOG = 8 * MAX_MESSAGE
_BACKLOG = 2 * MAX_LOG

Handshake: TypeAlias = Generator[None, Message, Person]


class Link:
    def __init__(self, number: int, place: Place, binding: bytes, out: Outbox) -> None:
        self.number, self.place, self.binding = number, place, binding
        self.stage = Stage.GREETING
        self.handshake: Handshake | None = None
        # These three come of the handshake.
        self.shared: frozenset[Capability] = frozenset()
        self.transcript = b""
        self.person = Person("", b"")
        self.named: list[Held] = []  # in our `meet`
        self.is_open = True
        self._out = out
        self._buffer = bytearray()
        self._ended: Why | None = None  # to be raised once the buffer has been read
        self._deadline = out.now + HANDSHAKE_LIMIT  # of `GREETING` or `PARTING`
        self._heard = self._spoke = out.now

    def send(self, kind: str, *fields: object) -> None:
        """An aside goes only to a peer that knows its kind."""
        if kind in ASIDES and ASIDES[kind] not in self.shared:
            return
        data = framed(pack([kind, *fields]))
        if self.stage is not Stage.GREETING:
            data = _padding(len(data)) + data
        self._spoke = self._out.now
        self._out.emit(Send(self.number, data))

    def keep_alive(self) -> None:
        if self.stage not in (Stage.GREETING, Stage.PARTING):
            while self._out.reached(self._spoke + PING_INTERVAL):
                self.send("ping")

    def part(self, kind: str, *fields: object) -> None:
        """Send one more message, and hear no more."""
        self.send(kind, *fields)
        self.stage, self._deadline = Stage.PARTING, self._out.now + PARTING_LIMIT

    def close(self, error: Trouble | None = None) -> None:
        if self.is_open:
            self.is_open = False
            self._out.emit(Close(self.number, error or Broken(Why.CLOSED)))

    def feed(self, data: bytes) -> None:
        self._heard = self._out.now
        if len(self._buffer) > (_BACKLOG if self.person.key else _STRANGERS_BACKLOG):
            self.end(Why.TOO_LONG)
        if not self._ended:
            self._buffer += data

    def end(self, why: Why) -> None:
        self._ended = self._ended or why

    def next_message(self) -> Message | None:
        """One that is awaited, a refusal or a shared aside. Raises `Broken` or `Malformed`."""
        while message := self._next_frame():
            kind = message[0]
            if self.stage is Stage.PARTING and kind != "leave":
                continue
            if kind in AWAITED.get(self.stage, ()):
                return message
            if kind in STAGED or (self.stage is Stage.GREETING and kind != "ping"):
                raise Broken(Why.NOT_DUE)
            if kind == "refuse" or ASIDES.get(kind) in self.shared:
                return message
        if self._ended:
            raise Broken(self._ended)
        hurried = self.stage in (Stage.GREETING, Stage.PARTING)
        if hurried and self._out.reached(self._deadline):
            raise Broken(Why.NO_ANSWER)
        if self._out.reached(self._heard + SILENCE_LIMIT):
            raise Broken(Why.SILENT)
        return None

    def _next_frame(self) -> Message | None:
        length = int.from_bytes(self._buffer[:LENGTH_BYTES], "big")
        if length > MAX_MESSAGE:
            raise Broken(Why.TOO_LONG)
        if len(self._buffer) < (end := LENGTH_BYTES + length):
            return None
        data = bytes(self._buffer[LENGTH_BYTES:end])
        del self._buffer[:end]
        message = typed(unpack(data), list, "message")
        typed(message[0] if message else None, str, "kind of message")
        return message


def _padding(length: int) -> bytes:
    """A ping that fills up the last block of a message. Every release passes over it."""
    room = -(length + _BARE_PING) % BLOCK
    # From 256 bytes on, msgpack takes one more to state the length.
    fillers: list[object] = [bytes(room if room < 256 else room - 1)]
    if room == 256:
        fillers.append(None)
    return framed(pack(["ping", *fillers]))


_BARE_PING = len(framed(pack(["ping", b""])))
