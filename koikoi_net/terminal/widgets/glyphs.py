"""Stand-ins for the characters that a terminal cannot encode, or may draw too wide."""

import unicodedata

from rich.cells import cell_len

# Terminals set up for Japanese or Chinese give each of these two cells, and others give one.
_TWINS = str.maketrans("←→↑↓▲▼…—–·×“”‘’", "<>^v^v~--.x\"\"''")


def with_stand_ins(text: str, encoding: str) -> str:
    """For text cards. Each stand-in has the width of what it stands for."""

    def fits(character: str) -> bool:
        encoded = character.encode(encoding, "ignore")
        # In Japanese and Chinese encodings, such a character has as many cells as bytes.
        too_wide = len(encoded) > 1 and unicodedata.east_asian_width(character) == "A"
        return is_unicode(encoding) or (bool(encoded) and not too_wide)

    return "".join(c if fits(c) else "?" * cell_len(c) for c in text.translate(_TWINS))


def is_unicode(encoding: str) -> bool:
    """Only then can the pictures be drawn. Python gives its streams' encodings their own names."""
    return encoding == "utf-8"
