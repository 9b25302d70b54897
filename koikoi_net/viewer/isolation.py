"""Keeping a right-to-left name from reordering the words around it."""

import re
import unicodedata

from koikoi_net.viewer.frames import Json
from koikoi_net.wording.match import Names


def isolated(text: str, names: Names) -> str:
    """The text, with direction marks around each name that needs them."""
    leftward = _leftward(names)
    if not leftward:
        return text
    pattern = "|".join(map(re.escape, sorted(leftward, key=len, reverse=True)))
    return re.sub(pattern, "\u2068\\g<0>\u2069", text)


def _leftward(names: Names) -> list[str]:
    return [n for n in names if any(unicodedata.bidirectional(c) in ("R", "AL") for c in n)]


def names_isolated(document: Json, names: Names) -> Json:
    """Every sentence at once, so that a new one cannot be forgotten."""

    def within(value: object) -> object:
        if isinstance(value, dict):
            return {key: within(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(within, value))
        return isolated(value, names) if isinstance(value, str) else value

    if not _leftward(names):
        return document
    return {key: value if key == "players" else within(value) for key, value in document.items()}
