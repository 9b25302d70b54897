"""TLS or the sealed channel, whichever the other side has. Each is a stream and its binding."""

import secrets

import trio

from koikoi_net.crypto.channel import MAGIC, BadChannel, SealedChannel
from koikoi_net.play import tls
from koikoi_net.protocol.header import GUEST, HOST
from koikoi_net.transport.errors import LinkError
from koikoi_net.transport.streams import LayeredStream

# A browser that has answered our TLS hello must dial its relay again, perhaps on a slow network.
_RETURN_SECONDS, _RETURN_PAUSE = 5.0, 0.1


class HostChannels:
    def __init__(self) -> None:
        self._tls = tls.HostTls()

    async def accept(self, stream: trio.abc.Stream) -> tuple[trio.abc.Stream, bytes]:
        with tls.securing():
            peeked = _Peeked(stream)
            if await peeked.start(1) == MAGIC[:1]:
                return await _seal(peeked, HOST)
            return await self._tls.accept(peeked)


class GuestChannels:
    """For one call only, since a host's wish for the sealed channel proves nothing."""

    def __init__(self) -> None:
        self._asked_at: float | None = None
        self._has_sealed = False

    async def connect(self, stream: trio.abc.Stream) -> tuple[trio.abc.Stream, bytes]:
        with tls.securing():
            if self._asked_at is not None:
                self._has_sealed = True
                return await _seal(stream, GUEST)
            peeked = _Peeked(stream)
            try:
                return await tls.connect(peeked)
            except LinkError:
                if await peeked.start(len(MAGIC)) == MAGIC:
                    self._asked_at = trio.current_time()
                    await stream.send_all(MAGIC)  # which an older release would not
                raise

    async def dials_again(self) -> bool:
        """Whether the last failure is only a step on the way to the sealed channel."""
        if self._asked_at is None or self._has_sealed:
            return False
        await trio.sleep(_RETURN_PAUSE)
        return trio.current_time() < self._asked_at + _RETURN_SECONDS


class _Peeked(LayeredStream):
    """A stream whose first bytes can be looked at, before they are read or after."""

    _start = b""

    async def start(self, length: int) -> bytes:
        while len(self._start) < length and (data := await self._receive()):
            self._unread += data
        return self._start[:length]

    async def _receive(self) -> bytes:
        data = bytes(await self.transport_stream.receive_some())
        self._start += data[: len(MAGIC) - len(self._start)]
        return data

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await self.transport_stream.send_all(data)


class _Sealed(LayeredStream):
    def __init__(self, stream: trio.abc.Stream, seat: int) -> None:
        super().__init__(stream)
        self._channel = SealedChannel(seat, secrets.token_bytes(32))

    async def shake_hands(self) -> bytes:
        await self._flush()
        while not self._channel.binding:
            if (opened := await self._open_more()) is None:
                raise trio.BrokenResourceError
            self._unread += opened
        await self._flush()
        return self._channel.binding

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        self._channel.send(bytes(data))
        await self._flush()

    async def _receive(self) -> bytes:
        while (opened := await self._open_more()) == b"":
            pass  # only part of a record has come
        return opened or b""

    async def _open_more(self) -> bytes | None:
        """None at the end of the stream."""
        if not (data := await self.transport_stream.receive_some()):
            return None
        try:
            return self._channel.receive(bytes(data))
        except BadChannel:
            raise trio.BrokenResourceError from None

    async def _flush(self) -> None:
        if data := self._channel.outgoing():
            await self.transport_stream.send_all(data)


async def _seal(stream: trio.abc.Stream, seat: int) -> tuple[trio.abc.Stream, bytes]:
    sealed = _Sealed(stream, seat)
    return sealed, await sealed.shake_hands()
