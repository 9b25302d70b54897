"""Names and dates as people type them, at home and against a server."""

import time
from datetime import datetime

import pytest

from koikoi_net.link.people import Person
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.wording.names import names_at_table
from replay_server.archive.checking import check_for_archive
from tests.support.archives import opened, threaded_server
from tests.support.commands import assert_fails, json_lines
from tests.support.homes import resigned, store

TABLES = [
    resigned(0, seed, ("Aki", name)) for seed, name in enumerate(["İpek", "İpeksu", "Zoë", "Zoé"])
]
# Ten past midnight on the 26th in Tokyo, and the morning of the 25th in Los Angeles.
UPLOADED = int(datetime.fromisoformat("2026-12-25T15:10Z").timestamp())


@pytest.fixture
def server(tmp_path):
    with opened(tmp_path / "db") as archive, threaded_server(archive) as server:
        for table in TABLES:
            archive.add(check_for_archive(table.log), table.log, UPLOADED * 10**6)
        yield ["--server", server.url]


@pytest.fixture(params=["home", "server"])
def where(request):
    if request.param == "server":
        return request.getfixturevalue("server")
    for table in TABLES:
        store(table)
    return []


@pytest.fixture
def zone(monkeypatch):
    def move(name):
        patch.setenv("TZ", name)
        time.tzset()

    if not hasattr(time, "tzset"):
        pytest.skip("a process cannot change its time zone here")
    with monkeypatch.context() as patch:
        yield move
    time.tzset()


def guests(result):
    assert result[0] == 0
    return [match["players"][1] for match in json_lines(result[1])]


def test_a_player_is_folded_as_a_search_is_but_matched_whole(koikoi, where, monkeypatch):
    def listed(*names):
        return koikoi("matches", *where, "--json", *(f"--player={name}" for name in names))

    assert guests(listed("ipek")) == guests(listed("AKI", "ipek")) == ["İpek"]
    assert guests(listed("ipe")) == []
    assert guests(listed("zoë")) == ["Zoë"]
    assert_fails(listed("zoe"), 2, "fits more than one name: Zoé, Zoë")
    monkeypatch.setattr("koikoi_net.cli.choosing.in_terminal", lambda: True)
    assert_fails(listed("zoe"), 2, "fits more than one name")
    out = koikoi("matches", *where, "--player", "zoe", typed="\n3\n２\n")[1]
    assert "2.  Zoë" in out and "Aki v Zoë" in out and "Aki v Zoé" not in out


def test_so_is_an_opponent_or_a_friend(koikoi, home, monkeypatch):
    for table in TABLES:
        store(table)
    assert guests(koikoi("matches", "--json", "--against", "ipek")) == ["İpek"]
    assert_fails(koikoi("stats", "--against", "zoe"), 2, "fits more than one name")
    assert_fails(koikoi("play", "ipek"), 2, "you and İpek cannot meet")
    assert_fails(koikoi("play", "zoe"), 2, "fits more than one key")
    monkeypatch.setattr("koikoi_net.cli.choosing.in_terminal", lambda: True)
    assert "you and Zoé cannot meet" in koikoi("play", "zoe", typed="2\n")[2]
    assert "Zoë is now called Z." in koikoi("friends", "rename", "zoe", "Z", typed="1\n")[1]


def test_a_renamed_friend_has_the_new_name_in_the_list_and_at_the_table(koikoi, home):
    def at_table(table):
        opponent = HomeKeeper(home).opponent(Person(*table.header.players[1][:2]), True)
        return names_at_table(table.header, 0, opponent)

    store(TABLES[0]), store(impostor := resigned(0, 1, ("Aki", "İPEK")))
    koikoi("friends", "rename", TABLES[0].header.players[1].fingerprint, "Mum")
    out = koikoi("matches")[1]
    assert "Aki v Mum" in out and "Mum won" in out and "Aki v İPEK" in out
    assert guests(koikoi("matches", "--json", "--player", "mum")) == ["İpek"]
    assert (at_table(TABLES[0]), at_table(impostor)) == (("Aki", "Mum"), ("Aki", "İPEK"))
    # Somebody who had no name when you first met is not called Player for ever.
    Friends(home).meet("Player", TABLES[2].identities[1].public)
    assert at_table(TABLES[2]) == ("Aki", "Zoë")


def test_a_bare_date_is_the_players_own_day_on_a_server_too(koikoi, server, zone):
    def finds(*flags):
        return bool(guests(koikoi("matches", *server, "--json", *flags)))

    for name, day, before, after in (("JST-9", 26, 25, 27), ("PST8", 25, 24, 26)):
        zone(name)
        assert f"2026-12-{day}" in koikoi("matches", *server)[1]
        assert finds("--since", f"2026-12-{day}", "--until", f"2026-12-{day}")
        assert not finds("--until", f"2026-12-{before}")
        assert not finds("--since", f"2026-12-{after}")
        assert finds("--since", "2026-12-25T15:10Z", "--until", "2026-12-26T00:10+09:00")
        assert not finds("--since", "2026-12-25T15:10:00.5Z")
    assert finds("--since", "2026-12-25 07:10") and not finds("--since", "2026-12-25 07:11")
    assert finds("--since", "0001-01-01", "--until", "9999-12-31")
