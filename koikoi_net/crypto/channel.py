"""The sealed channel of protocol.md, for where there is no TLS. It does no I/O.

Like our TLS it says nothing of who is at the other end. The handshake above it does, by `binding`.
"""

from collections.abc import Generator

from koikoi_net.crypto.group import SIZE
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.primitives import CryptoError, sodium

# No TLS record starts with this byte.
MAGIC = b"\x89KOS\r\n\x1a\n"
# Room for the longest message with its padding, so that the two are never parted.
MAX_RECORD = 32 * 1024

_HOST = 0
_HEADER_SIZE, _LENGTH_SIZE, _OVERHEAD = 24, 2, 17


class BadChannel(Exception):
    """The bytes are not this channel's, or were changed on the way. It is of no further use."""


class SealedChannel:
    """Feed it what arrives with `receive`, and send on whatever `outgoing` gives."""

    def __init__(self, seat: int, seed: bytes) -> None:
        """`seed` is 32 random bytes, for this channel only."""
        self.binding: bytes | None = None  # once it is known, `send` may be called
        self._sealing = sodium.crypto_secretstream_xchacha20poly1305_state()
        self._unread, self._opened, self._unsent = bytearray(), bytearray(), bytearray()
        self._reader = self._read(seat, seed)
        self._wanted: int | None = next(self._reader)

    def receive(self, data: bytes) -> bytes:
        """All that can be opened by now."""
        if self._wanted is None:
            raise BadChannel
        self._unread += data
        while len(self._unread) >= self._wanted:
            part = bytes(self._unread[: self._wanted])
            del self._unread[: self._wanted]
            self._wanted = None  # and so it stays, if this part is bad
            try:
                self._wanted = self._reader.send(part)
            except CryptoError:
                raise BadChannel from None
        return _drained(self._opened)

    def send(self, data: bytes) -> None:
        assert self.binding
        for start in range(0, len(data), MAX_RECORD):
            plain = data[start : start + MAX_RECORD]
            record = sodium.crypto_secretstream_xchacha20poly1305_push(self._sealing, plain)
            self._unsent += len(record).to_bytes(_LENGTH_SIZE, "big") + record

    def outgoing(self) -> bytes:
        return _drained(self._unsent)

    def _read(self, seat: int, seed: bytes) -> Generator[int, bytes, None]:
        """Yields how many bytes it needs next."""
        ours, secret = sodium.crypto_kx_seed_keypair(seed)
        if seat != _HOST:
            self._unsent += MAGIC + ours
        if (yield len(MAGIC)) != MAGIC:
            raise BadChannel
        theirs = yield SIZE
        if seat == _HOST:
            self._unsent += MAGIC + ours
            inward, outward = sodium.crypto_kx_server_session_keys(ours, secret, theirs)
            self.binding = hash32("link-sealed", MAGIC, ours, theirs)
        else:
            inward, outward = sodium.crypto_kx_client_session_keys(ours, secret, theirs)
            self.binding = hash32("link-sealed", MAGIC, theirs, ours)
        self._unsent += sodium.crypto_secretstream_xchacha20poly1305_init_push(
            self._sealing, outward
        )

        opening = sodium.crypto_secretstream_xchacha20poly1305_state()
        sodium.crypto_secretstream_xchacha20poly1305_init_pull(
            opening, (yield _HEADER_SIZE), inward
        )
        while True:
            length = int.from_bytes((yield _LENGTH_SIZE), "big")
            if not _OVERHEAD < length <= _OVERHEAD + MAX_RECORD:
                raise BadChannel
            plain, tag = sodium.crypto_secretstream_xchacha20poly1305_pull(opening, (yield length))
            if tag:
                raise BadChannel
            self._opened += plain


def _drained(buffer: bytearray) -> bytes:
    data = bytes(buffer)
    buffer.clear()
    return data
