"""From the lettered drawings to colours and terminal cells."""

from enum import Enum
from functools import cache

from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from koikoi_net.terminal.art import large, small
from koikoi_net.terminal.art.palette import INKS, Ink

# A cell is about twice as tall as it is wide, so its halves are two square pixels.
UPPER_HALF = "▀"

CARDS_IN_MONTH = 4


class CardSize(Enum):
    """SMALL suits an 80x24 terminal and LARGE suits 120x40."""

    SMALL = (8, 5)
    LARGE = (12, 8)

    def __init__(self, columns: int, rows: int) -> None:
        self.columns, self.rows = columns, rows  # in cells, each of them two pixels high


_DECKS = {
    CardSize.SMALL: (small.MONTHS, small.BACK),
    CardSize.LARGE: (large.MONTHS, large.BACK),
}


@cache
def card_rows(
    card: int | None, size: CardSize, *, dim: bool = False
) -> tuple[tuple[Segment, ...], ...]:
    """A card (0-47, or None for the back) as terminal rows, with one segment for each cell."""
    colours = [[ink.dim if dim else ink.lit for ink in row] for row in inks(card, size)]
    return tuple(
        tuple(map(_cell, upper, lower))
        for upper, lower in zip(colours[::2], colours[1::2], strict=True)
    )


def inks(card: int | None, size: CardSize) -> list[list[Ink]]:
    months, back = _DECKS[size]
    if card is None:
        rows = back.split()
    elif 0 <= card < len(months) * CARDS_IN_MONTH:
        month, place = divmod(card, CARDS_IN_MONTH)
        # A month's cards are drawn side by side, so every fourth word belongs to this one.
        rows = months[month].split()[place::CARDS_IN_MONTH]
    else:
        raise ValueError(f"there is no card {card}")
    return [[INKS[letter] for letter in row] for row in rows]


@cache
def _cell(upper: int, lower: int) -> Segment:
    return Segment(UPPER_HALF, Style(color=Color.from_ansi(upper), bgcolor=Color.from_ansi(lower)))
