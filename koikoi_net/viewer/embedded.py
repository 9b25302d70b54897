"""The log inside a one-file replay: putting it there, and taking it out again.

It is the address of the page's download link, because a browser's "save as" may drop scripts and
comments, but keeps links.
"""

import binascii
import json
import re

from koikoi_net.errors import KoiKoiError
from koikoi_net.language import _
from koikoi_net.protocol.logfile import MAX_LOG

# Room for the largest log in base64, with its pictures.
MAX_PAGE = 2 * MAX_LOG

# Longer than any name, so that no player can put a second one on the page.
_PREFIX = "data:application/vnd.koikoi-net.match;base64,"
# An editor or a mail program may break the line.
_LINK = re.compile(re.escape(_PREFIX) + r"""([A-Za-z0-9+/=\s]*)(["'>]?)""", re.ASCII)
_HTML = re.compile(r"[\s\ufeff]*<(!doctype html|html|!--)", re.IGNORECASE)
# What Chromium saves as "Webpage, Single File".
_WEB_ARCHIVE = b"From: <Saved by Blink>"


class BadPage(KoiKoiError):
    """A web page that does not hold one whole match. The message follows a colon."""


def embedded(match: bytes) -> str:
    """A log or a record as an address, which `unwrap_page` finds again."""
    return _PREFIX + binascii.b2a_base64(match, newline=False).decode()


def unwrap_page(data: bytes) -> bytes:
    """The log or record inside a one-file replay. What is not a web page comes back as it is.

    Raises `BadPage`.
    """
    page = _page(data)
    if page is None:
        return data
    links = set(_LINK.findall(page))
    if not links:
        raise BadPage(_("it is a web page with no log inside"))
    if len(links) > 1:
        raise BadPage(_("the page holds more than one log"))
    text, closed = links.pop()
    try:
        if closed:
            return binascii.a2b_base64("".join(text.split()), strict_mode=True)
    except binascii.Error:
        pass
    raise BadPage(_("the log inside the page is damaged or cut short"))


def is_replay_page(data: bytes) -> bool:
    return bool(_LINK.search(_page(data) or ""))


def _page(data: bytes) -> str | None:
    if data.startswith(_WEB_ARCHIVE):
        return binascii.a2b_qp(data).decode("ascii", "replace")
    text = data.decode(json.detect_encoding(data), "replace")
    return text if _HTML.match(text) else None
