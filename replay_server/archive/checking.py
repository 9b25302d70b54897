"""The slow work on a log. It runs in worker processes, so what goes in and out is plain data."""

import gzip
import hashlib
import json
import zlib
from dataclasses import dataclass
from typing import Any

from koikoi_net.bots.review import Review, review
from koikoi_net.formats.reviews import dump_review, load_review
from koikoi_net.formats.verdicts import verdict_json
from koikoi_net.game.records import rules_json
from koikoi_net.language import speaking
from koikoi_net.protocol.verify import skim_log, verify_log
from koikoi_net.viewer.document import replay_document
from replay_server.archive import times

BAD_GZIP = (gzip.BadGzipFile, zlib.error, EOFError)


@dataclass(frozen=True)
class Checked:
    """All that the archive stores beside a valid log. Only `check_for_archive` makes one."""

    id: str
    head: str
    sha256: str
    summary: dict[str, Any]
    record: bytes  # gzipped JSON


def check_for_archive(data: bytes) -> Checked | dict[str, Any]:
    """What to store of a valid log, or else the verdict's JSON."""
    verdict = verify_log(data)
    if verdict.verdict != "valid":
        return verdict_json(verdict)
    assert verdict.log
    header = verdict.log.header
    summary = verdict_json(verdict) | {
        "resigned": verdict.log.match.resigned,
        "rules": rules_json(header.rules),
        "preset": header.rules.preset,
        "started": times.to_text(header.started * 1_000_000),
    }
    return Checked(
        id=header.id,
        head=verdict.log.head.hex(),
        sha256=sha256(data),
        summary=summary,
        record=_gzipped(verdict.log.record().to_json()),
    )


def check_for_viewer(data: bytes, language: str) -> bytes:
    """The verdict on any bytes, with the replay of their sound part, as gzipped JSON."""
    verdict = verify_log(data)
    # A log that stops early may be of a match that is still being played.
    judged = review(verdict.log.record()) if verdict.log and verdict.verdict == "valid" else None
    with speaking(language):
        replay = replay_document(verdict, judged)
    return _gzipped(verdict_json(verdict) | {"replay": replay})


def review_stored(data: bytes) -> bytes:
    """The review of a log that was verified when it was stored, in the form that is kept."""
    log = skim_log(data).log
    assert log
    return gzip.compress(dump_review(review(log.record())).encode(), mtime=0)


def unpack_review(kept: bytes) -> Review | None:
    """None for anything but a sound review of this version."""
    try:
        return load_review(gzip.decompress(kept))
    except BAD_GZIP:
        return None


def word_stored(data: bytes, judged: Review | None, language: str) -> bytes:
    """The replay of a log that was verified when it was stored, as gzipped JSON."""
    with speaking(language):
        return _gzipped(replay_document(skim_log(data), judged))


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def compact_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _gzipped(value: object) -> bytes:
    return gzip.compress(compact_json(value).encode(), mtime=0)
