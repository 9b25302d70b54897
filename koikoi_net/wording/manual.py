"""The help beside a table: the yaku, the deck, this match's rules and the moves so far."""

from typing import NamedTuple

from koikoi_net.game.cards import Card, month
from koikoi_net.game.events import Drew, Played, TurnEnded
from koikoi_net.game.round import Turn
from koikoi_net.game.rules import OPTIONS, Rules
from koikoi_net.game.yaku import yaku_in_force
from koikoi_net.language import ENGLISH, _, pgettext, spoken
from koikoi_net.wording.cards import flower
from koikoi_net.wording.match import Names, narrate, points
from koikoi_net.wording.rules import options_in_sections, rule_sections, statement
from koikoi_net.wording.yaku import japanese_name, romanised_name, yaku_cards, yaku_name


class YakuRow(NamedTuple):
    name: str
    romanised: str  # empty in the languages that have the game's own names
    japanese: str  # likewise
    worth: str  # "5", or "1+" for one that grows
    points: str  # "5 points"
    cards: str
    example: list[Card]


def yaku_rows(rules: Rules, round: int = 1) -> list[YakuRow]:
    english = spoken() == ENGLISH
    return [
        YakuRow(
            yaku_name(yaku.id),
            romanised_name(yaku.id) if english else "",
            japanese_name(yaku.id) if english else "",
            f"{yaku.points}{'+' if yaku.extras else ''}",
            points(yaku.points),
            yaku_cards(yaku),
            yaku.example,
        )
        for yaku in yaku_in_force(rules, round)
    ]


def all_rules(rules: Rules) -> list[tuple[str, list[str]]]:
    """Every option's statement, under headings."""
    said = {name for section in options_in_sections(rules) for name in section}
    rest = [statement(rules, name) for name in OPTIONS if "." not in name and name not in said]
    return [*rule_sections(rules), (_("Also:"), rest)]


def month_heading(card: Card) -> str:
    # Translators: the heading of a text card, in at most 8 cells.
    return (
        pgettext("month", "1 Jan"),
        pgettext("month", "2 Feb"),
        pgettext("month", "3 Mar"),
        pgettext("month", "4 Apr"),
        pgettext("month", "5 May"),
        pgettext("month", "6 Jun"),
        pgettext("month", "7 Jul"),
        pgettext("month", "8 Aug"),
        pgettext("month", "9 Sep"),
        pgettext("month", "10 Oct"),
        pgettext("month", "11 Nov"),
        pgettext("month", "12 Dec"),
    )[month(card) - 1]


def month_title(card: Card) -> str:
    """`8 Aug: pampas grass`."""
    return _("{month}: {flower}").format(month=month_heading(card), flower=flower(card))


def turn_told(turn: Turn, drawn: Card | None, names: Names) -> list[str]:
    """In whole sentences. `drawn` has yet to take one of two."""
    said = [narrate(Played(turn.seat, turn.play, turn.play_captures), names)]
    if turn.draw is not None and turn.draw != drawn:
        said.append(narrate(Drew(turn.seat, turn.draw, turn.draw_captures), names))
    return list(filter(None, [*said, narrate(TurnEnded(turn), names)]))
