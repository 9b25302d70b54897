"""Telling the tail that a power cut leaves on a log from any other damage."""

from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import SIGNATURE_SIZE, is_signed
from koikoi_net.protocol.codec import value_length
from koikoi_net.protocol.errors import Unreadable
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import LENGTH_BYTES, join_log, split_log


def surviving_entries(data: bytes) -> tuple[Header, list[bytes]]:
    """The signed entries of our own log, without a last frame that is torn or ends in zeros.

    Such a frame was never synced, so nothing that depends on it was sent. Forgetting any other
    entry would let the peer lead us through the deal again, so other damage raises `Unreadable`.
    """
    log = split_log(data)
    header = Header.decode(log.header)
    head, entries = header.digest, []
    for frame in log.entries:
        following = _head_after(header, head, frame)
        if following is None:
            break
        head = following
        entries.append(frame)

    rest = data[len(join_log(log.header, entries)) :]
    written = split_log(join_log(log.header, []) + rest.rstrip(b"\0"))
    if written.entries or not written.tail_is_torn or _starts_whole(header, head, rest):
        raise Unreadable(f"entry {len(entries)} is not as it was written")
    return header, entries


def _head_after(header: Header, head: bytes, frame: bytes) -> bytes | None:
    following = hash32("entry", head, frame[SIGNATURE_SIZE:])
    signed = any(is_signed(p.key, following, frame[:SIGNATURE_SIZE]) for p in header.players)
    return following if signed else None


def _starts_whole(header: Header, head: bytes, rest: bytes) -> bool:
    """Whether a damaged length only makes a whole, signed entry look torn."""
    frame = rest[LENGTH_BYTES:]
    end = SIGNATURE_SIZE + value_length(frame[SIGNATURE_SIZE:])
    return _head_after(header, head, frame[:end]) is not None
