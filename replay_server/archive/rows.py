"""A match as the rows that hold it, and back."""

import json
import re
from functools import lru_cache
from typing import Any, TypeAlias

from sqlalchemy import Row, Table

from koikoi_net.bots.names import practice_level
from koikoi_net.formats.errors import MalformedRecord
from koikoi_net.formats.record_check import read_rules
from replay_server.archive import times
from replay_server.archive.checking import Checked, compact_json
from replay_server.archive.folding import folded
from replay_server.archive.query import terms_of
from replay_server.archive.schema import contents, matches, search_terms, seats
from replay_server.errors import Damaged

# The JSON of one match in a list: the verdict's keys, `resigned`, `rules`, `preset`, `started`,
# `played`, `uploaded`, `size`, `unlisted` and `practice`.
Summary = dict[str, Any]
AnyRow: TypeAlias = "Row[*tuple[Any, ...]]"
Values = dict[str, Any]

SUMMARY = (matches.c.id, matches.c.uploaded, matches.c.size, matches.c.unlisted, matches.c.summary)

_TWO_KEYS = re.compile("[0-9a-f]{32} [0-9a-f]{32}")


def summary_of(row: AnyRow) -> Summary:
    """From a row that has the columns of `SUMMARY`. Raises `Damaged`."""
    try:
        summary: Summary = json.loads(row.summary)
        if not _is_whole(summary) or summary["id"] != row.id:
            raise Damaged(row.id)
        _stake(summary)
        played = _played(summary, row.uploaded)
    except (ValueError, MalformedRecord):
        raise Damaged(row.id) from None
    return summary | {
        "played": times.to_text(played),
        "uploaded": times.to_text(row.uploaded),
        "size": row.size,
        "unlisted": row.unlisted,
        "practice": practice_level(summary["players"]) is not None,
    }


def rows_of(
    checked: Checked, data: bytes, uploaded: int, unlisted: bool = False
) -> dict[Table, list[Values]]:
    """What a match adds to each table but `names` and `renamed`."""
    place = {"id": checked.id, "uploaded": uploaded}
    listed = {
        "head": checked.head,
        "sha256": checked.sha256,
        "size": len(data),
        "summary": compact_json(checked.summary),
        "unlisted": unlisted,
    }
    stored = {
        "id": checked.id,
        "review_version": 0,
        "review": b"",
        "record": checked.record,
        "log": data,
    }
    rows: dict[Table, list[Values]] = {matches: [place | listed], contents: [stored]}
    if not unlisted:
        terms = terms_of(checked.summary["players"], checked.summary["fingerprints"])
        rows[search_terms] = [place | {"term": term} for term in terms]
        rows[seats] = seats_of(checked.summary, uploaded)
    return rows


def seats_of(summary: Summary, uploaded: int) -> list[Values]:
    players, keys, winner = summary["players"], summary["fingerprints"], summary["winner"]
    names, played, stake = list(map(folded, players)), _played(summary, uploaded), _stake(summary)
    results = {None: (0, 0), 0: (1, -1), 1: (-1, 1)}[winner]
    return [
        {
            "uploaded": uploaded,
            "id": summary["id"],
            "seat": seat,
            "folded": names[seat],
            "opponent_folded": names[1 - seat],
            "key": keys[seat],
            "opponent": keys[1 - seat],
            "name": players[seat].encode(),
            "played": played,
            "result": None if practice_level(players) else results[seat],
            "points": summary["totals"][seat] - stake,
            "rounds": summary["rounds"],
        }
        for seat in (0, 1)
    ]


def _is_whole(summary: object) -> bool:
    match summary:
        case {
            "id": str(),
            "players": [str(host), str(guest)],
            "fingerprints": [str(), str()] as keys,
            "totals": [int(), int()],
            "rounds": int(),
            "winner": 0 | 1 | None,
            "resigned": 0 | 1 | None,
            "rules": _,
            "started": str(),
        }:
            (host + guest).encode()  # Half of a surrogate pair raises a `ValueError`.
            return bool(_TWO_KEYS.fullmatch(" ".join(keys)))
    return False


def _played(summary: Summary, uploaded: int) -> int:
    return min(times.from_text(summary["started"]), uploaded)


def _stake(summary: Summary) -> int:
    return _stake_under(compact_json(summary["rules"]))


@lru_cache
def _stake_under(rules: str) -> int:
    return read_rules(json.loads(rules)).stake
