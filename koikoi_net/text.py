"""What people type, as a message quotes or refuses it, and joining words in any language."""

import unicodedata
from collections.abc import Iterable
from typing import Literal

from koikoi_net.errors import BadName
from koikoi_net.language import _, pgettext
from koikoi_net.safe_text import MAX_NAME_LENGTH, UNSAFE, excerpt, is_name

# A Japanese keyboard's dash key gives the long vowel mark.
_DASHES = dict.fromkeys(map(ord, "ー−‐‒–—―"), "-")


def check_name(name: object) -> str:
    """Return a player's name, or raise `BadName`."""
    if is_name(name):
        return name
    if isinstance(name, str) and (unsafe := UNSAFE.search(name)):
        code = f"U+{ord(unsafe[0]):04X}"
        raise BadName(_("a name cannot hold the character {code}").format(code=code))
    raise BadName(_("a name must be 1 to {most} characters").format(most=MAX_NAME_LENGTH))


def quoted(value: object, limit: int = 40) -> str:
    """A short, safe rendering of something that a user or a peer supplied."""
    if isinstance(value, list | tuple | dict):
        return _("a table") if isinstance(value, dict) else _("a list")
    if isinstance(value, int) and value.bit_length() > 128:
        return _("a huge number")
    return excerpt(repr(value), limit)


def narrowed(typed: str) -> str:
    """What an input method types as `ｑ`, `８` or `ー`, as its ASCII twin."""
    return unicodedata.normalize("NFKC", typed).translate(_DASHES)


def with_commas(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def listed(items: list[str], last: Literal["and", "or"] = "and") -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    pattern = _("{items} and {last}") if last == "and" else _("{items} or {last}")
    return pattern.format(items=with_commas(items[:-1]), last=items[-1])


def cells_of(text: str) -> int:
    """The width of our own words in a terminal, for the layers that do not load Rich."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def joined(*sentences: str) -> str:
    """One paragraph. A full-width stop brings its own space."""
    text = ""
    for sentence in filter(None, sentences):
        gap = " " if text and cells_of(text[-1]) == 1 else ""
        text += gap + sentence
    return text
