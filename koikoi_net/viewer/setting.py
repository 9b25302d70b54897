"""What a board needs beside its frames: the cards, the yaku, the rules and the results so far."""

from koikoi_net.game import cards
from koikoi_net.game.events import RoundEnded, RoundEnding
from koikoi_net.game.match import Match
from koikoi_net.game.yaku import Yaku, yaku_in_force
from koikoi_net.language import _, pgettext
from koikoi_net.text import joined
from koikoi_net.viewer.frames import Json
from koikoi_net.wording.cards import title, with_kind
from koikoi_net.wording.match import Names, points
from koikoi_net.wording.rules import rule_sections, rules_summary
from koikoi_net.wording.score import slip
from koikoi_net.wording.yaku import japanese_name, yaku_cards, yaku_name, yaku_notes


def setting(match: Match, names: Names) -> Json:
    rules = match.rules
    return {
        "rules": rules_summary(rules),
        "rule_sections": [section._asdict() for section in rule_sections(rules)],
        "rounds": rules.rounds,
        "stake": rules.stake,
        "totals": list(match.totals),
        "cards": [_card(card) for card in cards.DECK],
        "yaku": {yaku.id: _yaku(yaku) for yaku in yaku_in_force(rules)},
        # The first note explains a sign that only the terminal uses.
        "yaku_notes": joined(*yaku_notes(rules)[1:]),
        "results": [round_result(result, names, rules.stake) for result in match.results],
    }


def _card(card: cards.Card) -> Json:
    return {
        "code": cards.code(card),
        "title": title(card),
        "label": with_kind(title(card), card),
        "kind": cards.kind(card).value,
        "month": cards.month(card),
    }


def _yaku(yaku: Yaku) -> Json:
    said = _("{points} for {cards}.")
    if yaku.extras:
        said = joined(said, _("Each further card of the kind adds a point."))
    return {
        "name": yaku_name(yaku.id),
        "japanese": japanese_name(yaku.id),
        "cards": yaku_cards(yaku),
        "points": yaku.points,
        "guide": said.format(points=points(yaku.points), cards=yaku_cards(yaku)),
        "example": yaku.example,
    }


def round_result(result: RoundEnded, names: Names, stake: int) -> Json:
    items = slip(result, names)
    # A lucky hand is paid for no yaku, and its one item names it.
    won_with = list(map(yaku_name, result.payment.yaku)) or [item.label for item in items]
    if result.winner is None:
        won_with = [pgettext("a round that nobody won", "Draw"), *won_with]
    return {
        "winner": result.winner,
        "yaku": list(result.payment.yaku),
        "ending": result.ending,
        "won_with": " · ".join(won_with),
        "items": [list(item) for item in items],
        "paid": result.payment.total,
        "note": _note(result, names, stake),
        "points": list(result.points),
        "totals": list(result.totals),
    }


def _note(result: RoundEnded, names: Names, stake: int) -> str:
    """What a slip's figures leave unsaid."""
    notes = []
    if result.ending is RoundEnding.EXHAUSTED:
        notes.append(_("Nobody stopped."))
    if result.ending is RoundEnding.BOTH_LUCKY:
        notes.append(_("Both hands are lucky."))
    if result.winner is None and not result.payment.total:
        notes.append(_("Nobody is paid."))
    if stake and result.totals[payer := 1 - result.paid] <= 0:
        notes.append(
            _("{name}'s stake has run out, which ends the match.").format(name=names[payer])
        )
    return joined(*notes)
