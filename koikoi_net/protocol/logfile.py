"""The outer layer of a log: magic bytes, then frames that each begin with their length."""

from typing import NamedTuple

from koikoi_net.protocol.errors import Unreadable

# As in PNG, these bytes change if a transfer drops the high bit or converts line ends.
MAGIC = b"\x89KOI\r\n\x1a\n"
MAX_FRAME = 16_384
MAX_LOG = 8 * 1024 * 1024
LENGTH_BYTES = 4


class SplitLog(NamedTuple):
    header: bytes
    entries: list[bytes]  # every whole frame after the header
    tail: bytes  # what follows them: nothing, a torn frame, or a length out of range

    @property
    def tail_is_torn(self) -> bool:
        """Whether the tail could be the start of a frame."""
        return len(self.tail) < LENGTH_BYTES or 1 <= _length(self.tail, 0) <= MAX_FRAME


def framed(payload: bytes) -> bytes:
    return len(payload).to_bytes(LENGTH_BYTES, "big") + payload


def join_log(header: bytes, entries: list[bytes]) -> bytes:
    return MAGIC + b"".join(map(framed, [header, *entries]))


def split_log(data: bytes) -> SplitLog:
    if not data.startswith(MAGIC):
        if data.startswith(MAGIC[:4]) and len(data) >= len(MAGIC):
            raise Unreadable("the log was damaged by a transfer in text mode")
        raise Unreadable("it is not a Koi-Koi log" if data else "the file is empty")
    if len(data) > MAX_LOG:
        raise Unreadable(f"it is larger than {MAX_LOG >> 20} MiB, which no log is")
    frames = []
    offset = len(MAGIC)
    while True:
        start, length = offset + LENGTH_BYTES, _length(data, offset)
        if not 1 <= length <= MAX_FRAME or start + length > len(data):
            break
        offset = start + length
        frames.append(data[start:offset])
    if not frames:
        raise Unreadable("the log has no whole header")
    return SplitLog(frames[0], frames[1:], data[offset:])


def _length(data: bytes, offset: int) -> int:
    return int.from_bytes(data[offset : offset + LENGTH_BYTES], "big")
