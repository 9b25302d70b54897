"""All that `static/js/checker/worker.js` calls: `koikoi verify`, on the reader's own device.

It keeps nothing between two jobs, since a job is cancelled by ending its worker.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

from koikoi_net.bots.review import review
from koikoi_net.formats.verdicts import verdict_json
from koikoi_net.language import _
from koikoi_net.protocol.verdict import Log, Signed, find_fork
from koikoi_net.protocol.verify import Progress, skim_log, verify_log
from koikoi_net.viewer.document import replay_document
from koikoi_net.viewer.embedded import BadPage, is_replay_page, unwrap_page
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.isolation import isolated
from koikoi_net.wording.names import names_in
from koikoi_net.wording.verdicts import fork_text, other_match, page_caveat, unreadable_headline

# A server leaves these out of a replay when it is too busy to review the match.
_OF_THE_REVIEW = {"review", "luck"}


def answer(command: str, file: Any, progress: Progress) -> str:
    """JSON to JSON. `file` is a Uint8Array."""
    fields = json.loads(command)
    jobs: dict[str, Callable[..., Json]] = {"check": check, "review": reviewed}
    return json.dumps(jobs[fields.pop("do")](file.to_bytes(), progress, **fields))


def check(
    file: bytes,
    progress: Progress,
    name: str,
    earlier: Sequence[Json] = (),
    served: Json | None = None,
) -> Json:
    """What `POST /api/verify` answers, with no review yet, and what one log cannot show.

    `earlier` has the `seen` of each file before it. `served` is what a server shows of the match:
    its `heading`, and its `replay` if that came.
    """
    try:
        verdict = verify_log(unwrap_page(file), progress)
    except BadPage as error:
        replay = {"verdict": "unreadable", "headline": unreadable_headline(str(error))}
        return {"verdict": "unreadable", "reason": str(error), "replay": replay}
    found = verdict_json(verdict) | {"replay": replay_document(verdict)}
    if log := verdict.log:
        signed = [(seat, head.hex()) for seat, head in log.signed]
        found |= {
            "seen": {"name": name, "match": log.header.digest.hex(), "signed": signed},
            "caveat": page_caveat() if is_replay_page(file) else None,
            "accusation": _falsehood(log, found, served) if served else _fork(log, earlier),
        }
    elif served:
        found["accusation"] = _disagreement()
    return found


def reviewed(file: bytes, progress: Progress) -> Json:
    """The replay of a file that `check` has found valid, with its review."""
    verdict = skim_log(unwrap_page(file))
    assert verdict.log
    return replay_document(verdict, review(verdict.log.record(), progress))


def _fork(log: Log, earlier: Sequence[Json]) -> str | None:
    names = names_in(log.header)
    for other in earlier:
        if other["match"] == log.header.digest.hex():
            signed = [Signed(seat, bytes.fromhex(head)) for seat, head in other["signed"]]
            if fork := find_fork(signed, log.signed):
                return isolated(fork_text(fork, names, other["name"]), names)
    return None


def _falsehood(log: Log, found: Json, served: Json) -> str | None:
    heading, shown = served["heading"], served["replay"]
    if heading["id"] != log.header.id:
        return other_match(log.header.id, heading["id"])
    # Through JSON, as the server's came: a tuple is then a list.
    true = json.loads(json.dumps(found | {"resigned": log.match.resigned}))
    is_heading_true = all(true.get(key) == claim for key, claim in heading.items())
    keys = true["replay"].keys() - _OF_THE_REVIEW
    is_replay_true = shown is None or all(shown.get(key) == true["replay"][key] for key in keys)
    return None if is_heading_true and is_replay_true else _disagreement()


def _disagreement() -> str:
    return _("What this server showed is not what the match's log says. Only the log counts.")
