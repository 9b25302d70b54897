"""Keeping other people's text harmless. It says nothing, so the layers without words use it too."""

import re
from typing import TypeGuard

MAX_NAME_LENGTH = 32

# Controls, line separators and direction overrides can redraw or reorder a terminal's text.
# Lone surrogates cannot be encoded at all.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def is_name(name: object) -> TypeGuard[str]:
    """Whether a player may be called this."""
    return isinstance(name, str) and 1 <= len(name) <= MAX_NAME_LENGTH and not UNSAFE.search(name)


def printable(text: str) -> str:
    """One line of text with every unsafe character written as an escape."""
    return UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def excerpt(text: str, limit: int = 40) -> str:
    return printable(text if len(text) <= limit else text[: limit - 3] + "...")
