"""The replay document: all that the web viewer shows of a match, so that it needs no rules.

It is worded in the language that is being spoken. A card is an index into `cards`, and null is a
card that the log never shows. A server's API gives it out, so keys may be added but not taken away.
"""

from collections.abc import Sequence

from koikoi_net.bots.review import Review
from koikoi_net.coaching.luck import luck_of
from koikoi_net.crypto.identity import grouped
from koikoi_net.formats.reviews import account_json
from koikoi_net.formats.verdicts import luck_json
from koikoi_net.game import cards
from koikoi_net.game.deal import Deal
from koikoi_net.game.luck import luck_report
from koikoi_net.game.match import Match
from koikoi_net.game.records import Record
from koikoi_net.language import _
from koikoi_net.protocol.snapshots import Snapshot, snapshots_of_log, snapshots_of_record
from koikoi_net.protocol.verdict import Log, LoggedDeal, Verdict
from koikoi_net.text import joined
from koikoi_net.viewer.decisions import review_part
from koikoi_net.viewer.frames import Json, as_changes, whole_frames
from koikoi_net.viewer.isolation import names_isolated
from koikoi_net.viewer.setting import setting
from koikoi_net.wording.deals import how_dealing_works
from koikoi_net.wording.luck import account, counts_caveat
from koikoi_net.wording.match import Names, outcome
from koikoi_net.wording.names import names_in
from koikoi_net.wording.verdicts import headline, meaning, started_at

# Raise it whenever the viewer comes to need a key that older documents lack.
DOCUMENT_VERSION = 4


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
    document |= _match(
        log.match, snapshots_of_log(log), names, log.record(), review if valid else None
    )
    document |= _ending(log.match if valid else None, names)
    document |= {
        "id": log.header.id,
        "started": started_at(log),
        "players": _players(log),
        "dealing": how_dealing_works(),
        "deals": [_deal(deal) for deal in log.deals],
    }
    return names_isolated(document, names)


def record_document(record: Record, review: Review | None = None) -> Json:
    """The same for a record, whose verdict is `record`. It has no keys and no seeds."""
    match, names = record.match, names_in(record)
    document = {
        "version": DOCUMENT_VERSION,
        "verdict": "record",
        "headline": _("This is a record: it is unsigned, and proves nothing about the deals."),
        "meaning": [],
        "players": [{"name": name} for name in names],
        "deals": [],
        **_match(match, snapshots_of_record(record), names, record, review),
        **_ending(match if match.over else None, names),
    }
    return names_isolated(document, names)


def _match(
    match: Match, snapshots: Sequence[Snapshot], names: Names, record: Record, review: Review | None
) -> Json:
    luck = luck_of(record, review) if review else None
    frames = list(whole_frames(snapshots, names))
    frame_of_snapshot = {snapshot: n for n, (snapshot, frame) in enumerate(frames)}
    return {
        **setting(match, names),
        "frames": list(as_changes(frame for snapshot, frame in frames)),
        "review": review_part(review, luck, frame_of_snapshot, names) if review else None,
        "luck": {
            **luck_json(luck_report(record)),
            "account": account_json(luck),
            "summary": joined(*account(luck, names)) if review else "",
            "caveat": counts_caveat(),
        },
    }


def _ending(match: Match | None, names: Names) -> Json:
    """None stands for a match that has no sound end."""
    if match is None:
        return {"outcome": None, "winner": None, "resigned": None, "closing": None}
    closing = said = outcome(match, names)
    if match.resigned is not None:
        closing = _("{name} resigned, and whoever resigns loses, whatever the score.")
        closing = closing.format(name=names[match.resigned])
    return {"outcome": said, "winner": match.winner, "resigned": match.resigned, "closing": closing}


def _players(log: Log) -> list[Json]:
    return [
        {"name": name, "fingerprint": grouped(player.fingerprint), "signed": log.has_signed(seat)}
        for seat, (name, player) in enumerate(
            zip(names_in(log.header), log.header.players, strict=True)
        )
    ]


def _deal(deal: LoggedDeal) -> Json:
    return {
        "round": deal.steps[0].number if deal.steps else None,
        "commitments": [commitment.hex() for commitment in deal.commitments],
        "seeds": [seed.hex() for seed in deal.seeds],
        "cards": deal.opened and _parts(deal.opened),
    }


def _parts(deal: Deal) -> list[list[cards.Card]]:
    return [list(part) for part in (*deal.hands, deal.table, deal.stock)]
