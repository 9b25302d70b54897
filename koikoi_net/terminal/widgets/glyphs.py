"""Stand-ins for the characters that a terminal cannot encode, or may draw too wide."""

import codecs
import unicodedata
from functools import cache

from rich.cells import cell_len

# Terminals set up for Japanese or Chinese give each of these two cells, and others give one.
_TWINS = dict(zip("←→↑↓▲▼…—–·×“”‘’", "<>^v^v~--.x\"\"''", strict=True))


class _StandIns(dict[int, str]):
    """A table for `str.translate`. Each stand-in has the width of what it stands for."""

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding

    def __missing__(self, code: int) -> str:
        character = chr(code)
        shown = _TWINS.get(character, character)
        if not is_unicode(self._encoding):
            encoded = shown.encode(self._encoding, "ignore")
            too_wide = len(encoded) > 1 and unicodedata.east_asian_width(shown) == "A"
            if too_wide or not encoded:
                shown = "?" * cell_len(character)
        if character.isascii():  # chat must not be able to grow the table
            self[code] = shown
        return shown


@cache
def stand_ins(encoding: str) -> dict[int, str]:
    """For text cards."""
    return _StandIns(encoding)


@cache
def is_unicode(encoding: str) -> bool:
    """Only then can the pictures be drawn."""
    return codecs.lookup(encoding).name.startswith("utf")
