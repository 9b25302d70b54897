"""The replay document: all that the web viewer shows of a match, so that it needs no rules.

It is worded in the language that is being spoken. A card is an index into `cards`, and null is a
card that the log never shows. A server's API gives it out, so keys may be added but not taken away.
"""

import re
import unicodedata
from collections.abc import Sequence

from koikoi_net.bots.review import Review
from koikoi_net.crypto.identity import grouped
from koikoi_net.formats.verdicts import luck_json
from koikoi_net.game import cards
from koikoi_net.game.deal import Deal
from koikoi_net.game.events import RoundEnded, RoundEnding
from koikoi_net.game.luck import luck_report
from koikoi_net.game.match import Match
from koikoi_net.game.records import Record
from koikoi_net.game.yaku import Yaku, yaku_in_force
from koikoi_net.language import _, pgettext
from koikoi_net.protocol.snapshots import Snapshot, snapshots_of_log, snapshots_of_record
from koikoi_net.protocol.verdict import Log, LoggedDeal, Verdict
from koikoi_net.text import joined
from koikoi_net.viewer.decisions import review_part
from koikoi_net.viewer.frames import Json, as_changes, whole_frames
from koikoi_net.wording.cards import title, with_kind
from koikoi_net.wording.deals import how_dealing_works
from koikoi_net.wording.luck import luck_summary
from koikoi_net.wording.match import Names, outcome, points
from koikoi_net.wording.names import names_in
from koikoi_net.wording.rules import rule_sections, rules_summary
from koikoi_net.wording.score import slip
from koikoi_net.wording.verdicts import headline, meaning, started_at
from koikoi_net.wording.yaku import japanese_name, yaku_cards, yaku_name, yaku_notes

# Raise it whenever the viewer comes to need a key that older documents lack.
DOCUMENT_VERSION = 3


def replay_document(verdict: Verdict, review: Review | None = None) -> Json:
    """JSON-ready, for any verdict. An unreadable log has only its verdict and its reason.

    `review` is of the log's record. Only a valid log shows it: any other may still be in play.
    """
    document: Json = {
        "version": DOCUMENT_VERSION,
        "verdict": verdict.verdict,
        "headline": headline(verdict),
        "meaning": meaning(verdict),
    }
    log = verdict.log
    if log is None:
        return document
    names, valid = names_in(log.header), verdict.verdict == "valid"
    document |= _match(log.match, snapshots_of_log(log), names, review if valid else None)
    document |= _ending(log.match if valid else None, names)
    document |= {
        "id": log.header.id,
        "started": started_at(log),
        "players": _players(log),
        "luck": _luck(log.record()),
        "dealing": how_dealing_works(),
        "deals": [_deal(deal) for deal in log.deals],
    }
    return _names_isolated(document, names)


def record_document(record: Record, review: Review | None = None) -> Json:
    """The same for a record, whose verdict is `record`. It has no keys and no seeds."""
    match, names = record.match, names_in(record)
    document = {
        "version": DOCUMENT_VERSION,
        "verdict": "record",
        "headline": _("This is a record: it is unsigned, and proves nothing about the deals."),
        "meaning": [],
        "players": [{"name": name} for name in names],
        "luck": _luck(record),
        "deals": [],
        **_match(match, snapshots_of_record(record), names, review),
        **_ending(match if match.over else None, names),
    }
    return _names_isolated(document, names)


def isolated(text: str, names: Names) -> str:
    """The text, with marks that keep a right-to-left name from reordering the words around it."""
    leftward = _leftward(names)
    if not leftward:
        return text
    pattern = "|".join(map(re.escape, sorted(leftward, key=len, reverse=True)))
    return re.sub(pattern, "\u2068\\g<0>\u2069", text)


def _leftward(names: Names) -> list[str]:
    return [n for n in names if any(unicodedata.bidirectional(c) in ("R", "AL") for c in n)]


def _names_isolated(document: Json, names: Names) -> Json:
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


def _match(
    match: Match, snapshots: Sequence[Snapshot], names: Names, review: Review | None
) -> Json:
    rules = match.rules
    frames = list(whole_frames(snapshots, names))
    frame_of_snapshot = {snapshot: n for n, (snapshot, frame) in enumerate(frames)}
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
        "results": [_result(result, names, rules.stake) for result in match.results],
        "frames": list(as_changes(frame for snapshot, frame in frames)),
        "review": review_part(review, frame_of_snapshot, names) if review else None,
    }


def _ending(match: Match | None, names: Names) -> Json:
    """None stands for a match that has no sound end."""
    if match is None:
        return {"outcome": None, "winner": None, "closing": None}
    closing = said = outcome(match, names)
    if match.resigned is not None:
        closing = _("{name} resigned, and whoever resigns loses, whatever the score.")
        closing = closing.format(name=names[match.resigned])
    return {"outcome": said, "winner": match.winner, "closing": closing}


def _players(log: Log) -> list[Json]:
    return [
        {"name": name, "fingerprint": grouped(player.fingerprint), "signed": log.has_signed(seat)}
        for seat, (name, player) in enumerate(
            zip(names_in(log.header), log.header.players, strict=True)
        )
    ]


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


def _result(result: RoundEnded, names: Names, stake: int) -> Json:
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


def _luck(record: Record) -> Json:
    report = luck_report(record)
    return luck_json(report) | {"summary": luck_summary(report, names_in(record))}


def _deal(deal: LoggedDeal) -> Json:
    return {
        "round": deal.steps[0].number if deal.steps else None,
        "commitments": [commitment.hex() for commitment in deal.commitments],
        "seeds": [seed.hex() for seed in deal.seeds],
        "cards": deal.opened and _parts(deal.opened),
    }


def _parts(deal: Deal) -> list[list[cards.Card]]:
    return [list(part) for part in (*deal.hands, deal.table, deal.stock)]
