"""What an operator can set. Each field is a flag and a `KOIKOI_SERVER_*` variable."""

import ipaddress
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

from koikoi_net.crypto.parallel import usable_cores
from koikoi_net.relay.protocol import MESSAGE_BYTES
from koikoi_net.relay.rooms import RelayLimits

T = TypeVar("T")

_RELAY = RelayLimits()
_UNITS = {"k": 1, "m": 2, "g": 3, "t": 4}
# Far above any sensible count or time, and far below where arithmetic on them overflows.
_HUGE = 10**9


class Option(NamedTuple):
    """`parse` raises a `ValueError` that ends the sentence "It must be ...", without the value."""

    parse: Callable[[str], Any]
    metavar: str
    help: str


def _option(default: T, parse: Callable[[str], T], metavar: str, help: str) -> T:
    return field(default=default, metadata={"option": Option(parse, metavar, help)})


def _whole(least: int, most: int = _HUGE) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch("[0-9]{1,18}", text) or not least <= int(text) <= most:
            raise ValueError(f"a whole number from {least} to {most}")
        return int(text)

    return parse


def _seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text) or not float(text):
        raise ValueError("a number of seconds above 0")
    return float(text)


def _size(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        found = re.fullmatch(r"([0-9]{1,18}(?:\.[0-9]+)?) ?(?:([kmgt])(i?))?b?", text.lower())
        if not found:
            raise ValueError("a size such as 65536, 500MB or 10GiB")
        size = int(float(found[1]) * (1024 if found[3] else 1000) ** _UNITS.get(found[2], 0))
        if size < least:
            raise ValueError(f"at least {least} bytes")
        return size

    return parse


def switch(text: str) -> bool:
    if text.lower() not in ("on", "yes", "true", "1", "off", "no", "false", "0"):
        raise ValueError("on or off")
    return text.lower() in ("on", "yes", "true", "1")


def _text(text: str) -> str:
    if not text:
        raise ValueError("given a value")
    return text


def _token(text: str) -> str:
    if not re.fullmatch("[!-~]+", text):
        raise ValueError("printable ASCII with no spaces, and not empty")
    return text


def _public_url(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w.~-]+)*/?", text, re.ASCII):
        raise ValueError("a URL such as https://example.org/koikoi, with no login or query")
    try:
        _ = urlsplit(text).port
    except ValueError:
        raise ValueError("a URL with a valid host and port") from None
    return text.rstrip("/")


def _networks(text: str) -> tuple[str, ...]:
    try:
        return tuple(str(ipaddress.ip_network(part.strip())) for part in text.split(","))
    except ValueError:
        raise ValueError("addresses or networks, such as 127.0.0.1,10.0.0.0/8") from None


@dataclass(frozen=True, repr=False)  # It holds secrets.
class Settings:
    host: str = _option("127.0.0.1", _text, "ADDRESS", "The address to listen on")
    port: int = _option(8048, _whole(0, 65535), "PORT", "The port to listen on; 0 is any")
    database: str = _option(
        "koikoi-archive.sqlite3", _text, "URL", "A SQLite file, or a postgresql:// URL"
    )
    upload_token: str | None = _option(
        None, _token, "TOKEN", "Needed to upload or check a log; without one, anybody may"
    )
    # Some 30,000 twelve-round matches.
    quota: int = _option(10 << 30, _size(0), "SIZE", "The most that all stored logs may add up to")
    public_url: str | None = _option(
        None, _public_url, "URL", "Where people reach this server, with any path prefix"
    )
    trusted_proxies: tuple[str, ...] = _option(
        (), _networks, "LIST", "Addresses or networks whose X-Forwarded-For is believed"
    )
    access_log: bool = _option(True, switch, "on|off", "Log each request to stderr")
    # A worker checks proofs on up to four threads. With two, one long log holds up nobody.
    workers: int = _option(
        max(2, usable_cores() // 2), _whole(1, 1024), "N", "Logs that are verified at once"
    )
    # Each may hold 8 MiB. Half of it is room for a club's 15 matches from one address.
    queue: int = _option(
        40, _whole(1), "N", "Logs arriving, waiting or being verified; one address may have half"
    )
    # Both players of each of a club's 15 matches may upload at once.
    uploads_per_minute: int = _option(
        30, _whole(1), "N", "Uploads and checks that one address may send in a minute"
    )
    # Several times what the longest match takes on one slow core.
    verify_seconds: float = _option(300.0, _seconds, "SECONDS", "The time limit for one log")
    # Long enough for a phone to change cells.
    stall_seconds: float = _option(
        15.0, _seconds, "SECONDS", "How far a request may fall behind the slowest rate allowed"
    )
    relay_rooms: int = _option(_RELAY.rooms, _whole(0), "N", "Rooms in all; 0 turns the relay off")
    relay_rooms_per_address: int = _option(
        _RELAY.rooms_per_address, _whole(1), "N", "Rooms that hosts at one address may hold"
    )
    relay_message_bytes: int = _option(
        _RELAY.message_bytes, _size(MESSAGE_BYTES), "SIZE", "The largest relayed message"
    )
    relay_bytes_per_second: int = _option(
        _RELAY.bytes_per_second, _size(1), "SIZE", "The rate to which each sender is slowed"
    )
    relay_wait_seconds: float = _option(
        _RELAY.wait_seconds, _seconds, "SECONDS", "How long a room waits for its guest"
    )

    @property
    def prefix(self) -> str:
        """The public URL's path: empty, or such as `/koikoi`."""
        return urlsplit(self.public_url or "").path

    @property
    def relay(self) -> RelayLimits:
        return RelayLimits(
            rooms=self.relay_rooms,
            rooms_per_address=self.relay_rooms_per_address,
            message_bytes=self.relay_message_bytes,
            bytes_per_second=self.relay_bytes_per_second,
            wait_seconds=self.relay_wait_seconds,
        )
