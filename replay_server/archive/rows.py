"""A match as the rows that hold it, and back."""

import json
from typing import Any, TypeAlias

from sqlalchemy import Row, Table

from replay_server.archive import times
from replay_server.archive.checking import Checked, compact_json
from replay_server.archive.folding import folded
from replay_server.archive.query import terms_of
from replay_server.archive.schema import contents, matches, search_terms, seats

# The JSON of one match in a list: the verdict's keys, `resigned`, `rules`, `preset`, `started`,
# `uploaded`, `size` and `unlisted`.
Summary = dict[str, Any]
AnyRow: TypeAlias = "Row[*tuple[Any, ...]]"
Values = dict[str, Any]

SUMMARY = (matches.c.id, matches.c.uploaded, matches.c.size, matches.c.unlisted, matches.c.summary)


def summary_of(row: AnyRow) -> Summary:
    """From a row that has the columns of `SUMMARY`."""
    summary: Summary = json.loads(row.summary)
    summary.update(uploaded=times.to_text(row.uploaded), size=row.size, unlisted=row.unlisted)
    return summary


def rows_of(
    checked: Checked, data: bytes, uploaded: int, unlisted: bool = False
) -> dict[Table, list[Values]]:
    """What a match adds to each table but `names`."""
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
        rows[seats] = [place | _seat(checked.summary, seat) for seat in (0, 1)]
    return rows


def _seat(summary: Summary, seat: int) -> Values:
    players, keys, winner = summary["players"], summary["fingerprints"], summary["winner"]
    return {
        "seat": seat,
        "folded": folded(players[seat]),
        "opponent_folded": folded(players[1 - seat]),
        "key": keys[seat],
        "opponent": keys[1 - seat],
        "result": 0 if winner is None else 1 if winner == seat else -1,
        "name": players[seat].encode(),
    }
