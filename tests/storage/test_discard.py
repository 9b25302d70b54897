"""`koikoi discard`, and what the other commands make of a discarded match."""

from contextlib import closing

import pytest

from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_secrets import Secrets
from tests.support.commands import assert_fails, json_lines
from tests.support.homes import files_of, resigned, store
from tests.support.matches import Table


def held(table, seat=0):
    stored = store(table, seat)
    Secrets(bytes(32)).write(stored.secrets_path)
    return stored


@pytest.fixture
def stored():
    return held(Table())


def test_the_log_stays_and_the_match_is_offered_no_more(koikoi, stored):
    log = stored.log_path.read_bytes()
    assert stored.id[:8] in koikoi()[1]
    code, out, _ = koikoi("discard", stored.id[:4].upper(), typed="y\n")
    assert (code, "Aki v Ben" in out, str(stored.log_path) in out) == (0, True, True)
    assert files_of(stored.folder) == {stored.log_path.name: log, stored.discarded_path.name: b""}
    assert stored.id[:8] not in koikoi()[1]
    assert koikoi("matches")[1].splitlines()[1].endswith("discarded")
    (listed,) = json_lines(koikoi("matches", "--json")[1])
    assert [listed[key] for key in ("discarded", "resumable", "finished")] == [True, False, False]
    assert json_lines(koikoi("friends", "--json")[1])[0]["played"] == 0
    assert_fails(koikoi("resume", stored.id), 2, "was discarded")
    assert_fails(koikoi("resume"), 2, "no unfinished match")
    assert koikoi("verify", stored.id)[0] == 4
    assert koikoi("discard", stored.id) == (0, f"Match {stored.id} was discarded already.\n", "")


def test_nothing_goes_without_a_yes(koikoi, stored, home):
    before = files_of(home.path)
    assert koikoi("discard", stored.id, typed="\n")[1].endswith("Nothing was discarded.\n")
    assert_fails(koikoi("discard", stored.id), 2, "nobody agreed", "--yes")
    assert_fails(koikoi("discard", "--yes"), 2, "ID is missing")
    assert_fails(koikoi("discard", "", "--yes"), 2, "no match here")
    assert files_of(home.path) == before


def test_both_seats_of_one_home_go_unless_one_is_being_played(koikoi, stored):
    guest = held(Table(), seat=1)
    with closing(MatchFile.reopen(guest)):
        assert_fails(koikoi("discard", stored.id, "--yes"), 1, "open in another")
    assert (stored.resumable, guest.resumable) == (True, True)
    assert koikoi("discard", stored.id, "--yes")[0] == 0
    assert (stored.discarded, guest.discarded) == (True, True)


def test_a_damaged_match_can_be_given_up(koikoi, stored):
    stored.secrets_path.write_bytes(b"{")
    stored.log_path.write_bytes(bytes(9))
    assert (koikoi("discard", stored.id, "--yes")[0], stored.resumable) == (0, False)


def test_a_finished_match_keeps_its_result(koikoi):
    stored = held(resigned(1))
    assert "may lack its end" in koikoi("discard", stored.id, "--yes")[1]
    assert "Aki won" in koikoi("matches")[1]
    assert_fails(koikoi("discard", store(resigned(1, seed=1)).id, "--yes"), 2, "not an unfinished")
