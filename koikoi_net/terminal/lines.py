"""Writing lines of text, or of JSON, to standard output."""

import json
import os
import shutil
import stat
import sys
from collections.abc import Iterable

from rich.cells import cell_len, set_cell_size

from koikoi_net.safe_text import printable
from koikoi_net.terminal.wrapping import wrapped

# Longer lines are tiring to read.
_WIDEST = 100
# What is laid out in columns fits the usual terminal, whichever it is written to.
TABLE_WIDTH = 79
# A last column any narrower would be all breaks.
_NARROWEST_COLUMN = 20


def say(*lines: str) -> None:
    say_all(lines)


def say_all(lines: Iterable[str]) -> None:
    """In a terminal, sentences are wrapped. Indented lines, such as commands, never are."""
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST) if sys.stdout.isatty() else 0
    for line in map(printable, lines):
        if width > 2 and line.startswith("- "):
            line = "- " + "\n  ".join(wrapped(line[2:], width - 2))
        elif width > 0 and not line.startswith(" "):
            line = "\n".join(wrapped(line, width))
        print(line)
    sys.stdout.flush()


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def padded(text: str, width: int) -> str:
    """`text` and enough spaces to fill `width` cells, whatever its script."""
    return text + " " * (width - cell_len(text))


def centred(text: str, width: int, fill: str = " ") -> str:
    """`text` in the middle of exactly `width` cells."""
    spare = max(width - cell_len(text), 0)
    return set_cell_size(fill * (spare // 2) + text + fill * (spare - spare // 2), width)


def cut(text: str, width: int, mark: str) -> str:
    """`text` in at most `width` cells, ending in `mark` if any of it is left out."""
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - cell_len(mark)).rstrip() + mark


def columns(rows: list[list[str]]) -> list[str]:
    """An indented table."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  " + "  ".join(map(padded, row, widths)).rstrip() for row in rows]


def flowing_columns(rows: list[list[str]]) -> list[str]:
    """As `columns`, for a last column of words, which wrap within it."""
    leads = (max(map(cell_len, column)) + 2 for column in zip(*(r[:-1] for r in rows), strict=True))
    room = max(TABLE_WIDTH - 2 - sum(leads), _NARROWEST_COLUMN)
    return columns(
        [
            [*([""] * len(lead) if further else lead), line]
            for *lead, words in rows
            for further, line in enumerate(wrapped(words, room))
        ]
    )


def in_terminal() -> bool:
    """Whether there is someone to ask."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def has_full_screen() -> bool:
    """Textual draws on standard error."""
    return in_terminal() and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"


def silence_lost_terminal() -> None:
    """So that the closing words raise no error."""
    for descriptor in (1, 2):
        if not os.isatty(descriptor) and stat.S_ISCHR(os.fstat(descriptor).st_mode):
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), descriptor)
