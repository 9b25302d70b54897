"""The one check of a URL that a user gives. No error repeats it, for it may hold a password."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import urlsplit

from koikoi_net.language import _
from koikoi_net.text import narrowed
from koikoi_net.transport.addresses import bracketed, parse_host
from koikoi_net.transport.errors import BadAddress

USUAL_PORTS = {"http": 80, "https": 443, "socks5h": 1080}
# Markdown's escapes, as a chat's "copy as text" leaves them.
_ESCAPE = re.compile(r"\\(?=[-_.@:\[\]])")
# Brackets and quotation marks, or the first half of a Markdown link.
_OPENING = re.compile(r"(?:\[[^\]]*\]\(|[\s<(\[\"'`*“‘„«「『【〈《])*(?=https?://)", re.IGNORECASE)
_CLOSING = " \t\r\n>)\"'`*”’“»」』】〉》.,;!?。、"


class Url(NamedTuple):
    origin: str
    path: str  # with no slash at its end

    def __str__(self) -> str:
        return self.origin + self.path


def as_typed(text: str) -> str:
    """With full-width forms as ASCII, one kind of dash, and no invisible marks."""
    visible = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return _ESCAPE.sub("", narrowed(visible))


def is_url(text: str) -> bool:
    """Whether it is meant as one, however it was pasted."""
    return _OPENING.match(as_typed(text)) is not None


def parse_url(text: str) -> Url:
    """A server's or a match's, in one spelling. A query and a fragment are dropped."""
    text = _unwrapped(text)
    try:
        parts = urlsplit(text)
        host, port = parse_host(parts.hostname or ""), parts.port
        if port == 0:
            raise ValueError
    except (ValueError, BadAddress):
        raise BadAddress(_("the URL has no valid host and port")) from None
    if "@" in parts.netloc:
        raise BadAddress(_("a URL cannot hold a user name or a password"))
    if not parts.path.isprintable():
        raise BadAddress(_("the URL holds a character that cannot be sent"))
    origin = f"{parts.scheme}://{bracketed(host)}"
    if port not in (None, USUAL_PORTS[parts.scheme]):
        origin += f":{port}"
    # Punctuation is dropped from the end of a pasted link, so no URL of ours may end in any.
    path = parts.path.rstrip("/" + _CLOSING)
    return Url(origin if path else origin.rstrip("."), path)


def parse_relay(text: str) -> str:
    """As `parse_url`, and fit for a command that a friend pastes into a shell."""
    url = parse_url(text)
    if re.search("[?#].", _unwrapped(text)) or not re.fullmatch("[A-Za-z0-9._~%/+=-]*", url.path):
        raise BadAddress(_("a relay's URL has only a host, a port and a plain path"))
    return str(url)


def parse_public_relays(text: str) -> tuple[str, ...] | None:
    """The `public_relays` setting: None for `default`, nothing for `off`, or else the URLs."""
    word = as_typed(text).strip().lower()
    if word in ("default", "off"):
        return None if word == "default" else ()
    items = [item for item in re.split("[,、]", as_typed(text)) if item.strip()]
    if not items or not all(map(is_url, items)):
        raise BadAddress(_("it must be default, off, or relay URLs separated by commas"))
    return tuple(dict.fromkeys(map(parse_relay, items)))


def _unwrapped(text: str) -> str:
    text = as_typed(text)
    if not (opening := _OPENING.match(text)):
        raise BadAddress(_("a URL begins with https:// or http://"))
    # A square bracket may close an IPv6 address.
    return text[opening.end() :].rstrip(_CLOSING + "]" * opening[0].endswith("["))
