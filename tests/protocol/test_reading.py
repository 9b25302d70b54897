"""What is read from a log besides its verdict."""

import gzip
from dataclasses import replace

import pytest

from koikoi_net.formats.record_check import check_record
from koikoi_net.protocol.codec import pack, value_length
from koikoi_net.protocol.errors import Flaw
from koikoi_net.protocol.logfile import MAGIC, looks_like_a_log
from koikoi_net.protocol.snapshots import snapshots_of_log, snapshots_of_record
from koikoi_net.protocol.verdict import Fork, Signed, find_fork
from koikoi_net.protocol.verify import skim_log, verify_log
from koikoi_net.wording.names import names_in
from tests.support.matches import Table, vector


def test_a_value_has_a_length_only_if_it_is_whole():
    packed = pack([1, b"abc"])
    assert value_length(packed + bytes(9)) == len(packed)
    assert value_length(packed[:-1]) == value_length(b"\xc1") == 0


def test_a_damaged_or_packed_log_is_still_known_for_one():
    for data in (vector("unreadable-line-ends"), gzip.compress(b"")):
        assert looks_like_a_log(data)
    assert not looks_like_a_log(b'{"rules": "standard"}')


def test_a_file_cut_inside_the_magic_bytes_is_not_blamed_on_a_transfer_in_text_mode():
    assert verify_log(MAGIC[:5]).cause.kind is Flaw.NOT_A_LOG


@pytest.mark.parametrize("name", ["unreadable-version", "cheat-coin", "valid-lucky-four"])
def test_skimming_agrees_with_verifying_where_no_proof_or_signature_is_false(name):
    skimmed, verified = skim_log(vector(name)), verify_log(vector(name))
    assert replace(skimmed, log=None) == replace(verified, log=None)


def test_players_of_one_name_are_told_apart():
    assert names_in(Table(names=("Aki", "Aki")).header) == ("Aki (host)", "Aki (guest)")


def test_a_fork_is_where_two_logs_first_differ_and_a_part_of_a_log_is_none():
    ours = [Signed(0, b"a"), Signed(1, b"b"), Signed(0, b"c")]
    assert find_fork(ours, [ours[0], Signed(1, b"x"), Signed(0, b"y")]) == Fork(entry=1, seat=1)
    assert find_fork(ours, ours[:2]) is None


def test_a_deal_shows_as_json_only_the_cards_that_the_log_shows():
    (deal,) = skim_log(vector("incomplete-seed-withheld")).log.deals
    shown = deal.to_json()
    assert (len(shown["commitments"]), len(shown["seeds"])) == (2, 1)
    assert None not in shown["cards"][16:24]
    assert shown["cards"][40:] == [None] * 8


def test_the_stock_loses_a_card_at_each_draw():
    stocks = [
        snapshot.stock for snapshot in snapshots_of_log(skim_log(vector("valid-exhausted")).log)
    ]
    assert stocks == sorted(stocks, reverse=True)
    assert set(stocks) == set(range(8, 25))


def test_the_replay_of_a_record_ends_on_its_resignation():
    record = check_record(skim_log(vector("valid-resigned")).log.record().to_json())
    *_, before, last = snapshots_of_record(record)
    assert (before.match.resigned, last.match.resigned) == (None, 0)
