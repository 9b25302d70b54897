"""The game in one minute, for the table and for plain play."""

from typing import NamedTuple

from koikoi_net.game.cards import Cards, parse_cards
from koikoi_net.language import _
from koikoi_net.wording.yaku import yaku_name


class Step(NamedTuple):
    title: str
    words: str
    cards: Cards  # an example
    caption: str  # what the example shows
    at_table: str = ""  # where to see it, which only the full screen can say


def lesson_title() -> str:
    return _("Koi-Koi in one minute")


def lesson_steps() -> list[Step]:
    # Translators: all that is said of one step shares 5 lines of 48 cells.
    match = _(
        "Play a card: it takes a table card of its month, or else stays there. Then the top card "
        "of the stock is turned up and does the same."
    )
    collect = _("Cards that you take score only in sets, called yaku.")
    decide = _(
        "With a yaku, stop and score it, or call koi-koi and play on. Only the player who stops "
        "scores, so a call can lose it all."
    )
    return [
        Step(
            _("1. Match months"),
            match,
            parse_cards("8-3 8-1"),
            _("A card's first number is its month. These are both of month 8, so they match."),
        ),
        Step(
            _("2. Collect a yaku"),
            collect,
            parse_cards("1-1 3-1 8-1"),
            _("These make {yaku}.").format(yaku=yaku_name("sanko")),
            _(
                'The piles show how near each player is: "2/3 brights" means two of the three '
                "that a yaku needs."
            ),
        ),
        Step(
            _("3. Stop, or call koi-koi"),
            decide,
            parse_cards("1-2 2-2 3-2"),
            _("These make {yaku}: stop now, or try for more?").format(yaku=yaku_name("akatan")),
        ),
    ]
