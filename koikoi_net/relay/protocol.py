"""What a relay and its clients agree on, as docs/relay-protocol.md specifies it."""

import re
from collections.abc import Iterable
from enum import IntEnum

HOST, GUEST = 0, 1
ROLES = ("host", "guest")
ROOM_NAME = re.compile("[0-9a-f]{32}")
WAITING, PAIRED = "waiting", "paired"

# Clients send no more than this in one message, so no relay may accept less.
MESSAGE_BYTES = 16 * 1024

SUBPROTOCOL = "koikoi"
# In the answer of a relay that has the page at `BASE/play`.
PAGE_HEADER = "koikoi-page"
# In the answer of one that is the host's own, and goes when the host does.
OWN_HEADER = "koikoi-own-room"

_TOKEN = re.compile(r"seat\.([0-9a-f]{32})")


class Close(IntEnum):
    OTHER_SIDE_LEFT = 1000
    MESSAGE_TOO_BIG = 1009
    BAD_REQUEST = 4400
    NO_HOST = 4404
    WAITED_TOO_LONG = 4408
    SLOT_TAKEN = 4409
    DISPLACED = 4410
    TOO_MANY_FROM_ADDRESS = 4429
    RELAY_FULL = 4503


def socket_url(base: str, room: str, seat: int) -> str:
    return f"ws{base.removeprefix('http')}/relay/{room}?role={ROLES[seat]}"


def subprotocols(token: str) -> list[str]:
    """They carry the seat's token, since a browser sets no other header and URLs are logged."""
    return [SUBPROTOCOL, f"seat.{token}"]


def token_in(offered: Iterable[str]) -> str | None:
    return next((found[1] for name in offered if (found := _TOKEN.fullmatch(name))), None)
