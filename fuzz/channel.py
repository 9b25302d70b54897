"""The sealed channel: whatever arrives, nothing opens but what the other side sealed."""

from contextlib import suppress
from pathlib import Path

from fuzz.target import Target
from koikoi_net.crypto.channel import BadChannel, SealedChannel

_SEEDS = (bytes([1]) * 32, bytes([2]) * 32)
_PLAIN = b"only this was ever sealed"


def sealed(folder: Path) -> Target:
    """An input's first byte picks the seat that reads it, and the size of its pieces."""
    host, guest = (SealedChannel(seat, seed) for seat, seed in enumerate(_SEEDS))
    from_guest = guest.outgoing()
    host.receive(from_guest)
    host.send(_PLAIN)
    from_host = host.outgoing()
    guest.receive(from_host)
    guest.send(_PLAIN)
    from_guest += guest.outgoing()

    def run(data: bytes) -> None:
        size, seat = divmod(data[0] if data else 0, 2)
        channel, opened = SealedChannel(seat, _SEEDS[seat]), b""
        with suppress(BadChannel):
            for start in range(1, len(data), size + 1):
                opened += channel.receive(data[start : start + size + 1])
        assert opened in (b"", _PLAIN)

    return Target(run, [b"\x00" + from_guest, b"\xff" + from_host])
