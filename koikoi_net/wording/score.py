"""A payment line by line, and the score sheet."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from koikoi_net.game.cards import CHAFF, SAKE_CUP, Pile
from koikoi_net.game.deal import Pattern
from koikoi_net.game.events import RoundEnded, RoundEnding
from koikoi_net.game.payment import Bonus, Ground, Payment
from koikoi_net.game.yaku import YAKU_BY_ID
from koikoi_net.language import _, ngettext
from koikoi_net.text import with_commas
from koikoi_net.wording.match import Names, pattern_name
from koikoi_net.wording.yaku import yaku_name


class Item(NamedTuple):
    """One line of an itemised score, such as ("Three Brights", "5")."""

    label: str
    effect: str


class SheetRow(NamedTuple):
    round: int
    points: tuple[int, int]
    totals: tuple[int, int]
    how: str


def itemised(
    payment: Payment, seat: int, names: Names, cards: Mapping[str, Pile] | None = None
) -> list[Item]:
    """The yaku of the seat that is paid, then what was added to them or multiplied them."""
    return [
        *(Item(_yaku(id, payment, cards or {}), str(n)) for id, n in payment.yaku.items()),
        *(Item(_ground(b, names[seat], names[1 - seat]), effect(b)) for b in payment.bonuses),
    ]


def slip(result: RoundEnded, names: Names) -> list[Item]:
    return itemised(result.payment, result.paid, names, result.cards)


def total_item(payment: Payment) -> Item:
    return Item(_("Total"), str(payment.total))


def effect(bonus: Bonus) -> str:
    if bonus.times != 1:
        return f"x{bonus.times}"
    return f"+{bonus.plus}" if bonus.ground is Ground.OWN_CALLS else str(bonus.plus)


def sheet_rows(results: Iterable[RoundEnded], names: Names) -> list[SheetRow]:
    return [SheetRow(r.number, r.points, r.totals, _how(r, names)) for r in results]


def _how(result: RoundEnded, names: Names) -> str:
    if result.ending is RoundEnding.BOTH_LUCKY:
        return _("a draw: both hands were lucky")
    if result.winner is None:
        paid = _("a draw, which pays {name} as dealer").format(name=names[result.dealer])
        return paid if result.payment.total else _("a draw")
    items = itemised(result.payment, result.winner, names)
    return with_commas(f"{item.label} {item.effect}" for item in items) or _("a lucky hand")


def _yaku(id: str, payment: Payment, counted: Mapping[str, Pile]) -> str:
    """With the call or the number of cards, where the points depend on it."""
    yaku, cards = YAKU_BY_ID[id], counted.get(id)
    if yaku.viewing and (bonus := payment.viewing_bonus):
        said = _("{yaku}: {points} + {bonus} after koi-koi")
        return said.format(yaku=yaku_name(id), points=payment.yaku[id] - bonus, bonus=bonus)
    if not cards or not (yaku.extras or len(cards) > yaku.needs):
        return yaku_name(id)
    count = len(cards)
    said = ngettext("{yaku}: {count} card", "{yaku}: {count} cards", count)
    if yaku.among == CHAFF and SAKE_CUP in cards:
        said = ngettext(
            "{yaku}: {count} card with the sake cup",
            "{yaku}: {count} cards with the sake cup",
            count,
        )
    return said.format(yaku=yaku_name(id), count=count)


def _ground(bonus: Bonus, winner: str, loser: str) -> str:
    count = bonus.number
    match bonus.ground:
        case Pattern() as pattern:
            return _("Lucky hand: {pattern}").format(pattern=pattern_name(pattern))
        case Ground.OWN_CALLS:
            said = ngettext(
                "Bonus for {count} call by {winner}", "Bonus for {count} calls by {winner}", count
            )
        case Ground.CALL_MULTIPLIER:
            said = ngettext(
                "Multiplier for {count} call by {winner}",
                "Multiplier for {count} calls by {winner}",
                count,
            )
        case Ground.BIG_BASE:
            said = _("Yaku worth {count} or more")
        case Ground.LOSER_CALLED:
            said = _("{loser} had called koi-koi")
        case Ground.COMEBACK:
            said = _("Comeback: {loser} held {count} or more")
        case Ground.DEALER_PRIVILEGE:
            said = _("Paid to {winner} as dealer")
    return said.format(count=count, winner=winner, loser=loser)
