"""A match in any form but a bare log."""

import binascii
import json
from contextlib import suppress
from pathlib import Path

from fuzz.target import Target
from koikoi_net.bots.review import review
from koikoi_net.formats.errors import InvalidRecord, MalformedRecord, UnreadableFile
from koikoi_net.formats.record_check import check_record
from koikoi_net.formats.record_files import find_records
from koikoi_net.formats.reviews import dump_review, load_review
from koikoi_net.protocol.snapshots import snapshots_of_record
from koikoi_net.protocol.verify import skim_log
from koikoi_net.viewer.embedded import BadPage, embedded, is_replay_page, unwrap_page
from tests.support.matches import GENERATED_RECORDS, vector


def record(folder: Path) -> Target:
    def run(data: bytes) -> None:
        with suppress(UnreadableFile):
            for found in find_records(data):
                try:
                    checked = found.check()
                except (MalformedRecord, InvalidRecord):
                    continue
                snapshots_of_record(checked)
                assert check_record(checked.to_json()).match.results == checked.match.results

    records = [json.loads(line) for line in GENERATED_RECORDS.read_text().splitlines()[::12]]
    extras = {"players": ["Aki", "Ben"], "resigned": 0}
    short = [{"rules": r["rules"], "rounds": r["rounds"][:1], **extras} for r in records]
    return Target(run, [json.dumps(item, separators=",:").encode() for item in short])


def their_layout(folder: Path) -> Target:
    """KoiKoi-AI's, which is read wherever a record is."""
    whole = json.loads((GENERATED_RECORDS.parent / "made-up-in-their-layout.json").read_text())
    begun = {**whole, "result": {"isOver": False}, "record": {"round1": whole["record"]["round1"]}}
    seeds = [json.dumps(match, separators=",:").encode() for match in (whole, begun)]
    return record(folder)._replace(seeds=seeds)


def page(folder: Path) -> Target:
    def run(data: bytes) -> None:
        assert unwrap_page(f'<html><a href="{embedded(data)}">'.encode()) == data
        with suppress(BadPage):
            assert (unwrap_page(data) != data) == is_replay_page(data)

    html = f'<!doctype html><a href="{embedded(vector("valid-steps")[:60])}">'
    archived = b"From: <Saved by Blink>\r\n\r\n" + binascii.b2a_qp(html.encode())
    return Target(run, [html.encode(), html.encode("utf-16"), archived])


def stored_review(folder: Path) -> Target:
    def run(data: bytes) -> None:
        if found := load_review(data):
            assert all(decision.best in decision.options for decision in found.decisions)

    judged = review(skim_log(vector("valid-stake-lost")).log.record())
    return Target(run, [dump_review(judged).encode()])
