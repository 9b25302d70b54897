"""`koikoi club`, and results that collect themselves."""

import io
import socket
import sys

import pytest

from koikoi_net.cli.uploading import offer_upload
from koikoi_net.relay.rooms import Relay as Rooms
from koikoi_net.relay.rooms import RelayLimits
from koikoi_net.storage.config import Config
from koikoi_net.storage.home import Home
from koikoi_net.transport import listening
from koikoi_net.transport.listening import listen
from koikoi_net.transport.routes import Meeting, Port, Relay
from koikoi_net.transport.tasks import background
from replay_server.archive.checking import check_for_archive
from tests.support.archives import listed_ids, opened, threaded_server
from tests.support.commands import assert_fails, json_lines
from tests.support.homes import resigned, store
from tests.support.matches import Table
from tests.support.relay import new_room, threaded_relay
from tests.support.scripted_server import answer, scripted_server

HERE = Port(0, "127.0.0.1")


@pytest.fixture(autouse=True)
def typing(monkeypatch):
    monkeypatch.delenv("KOIKOI_TOKEN", raising=False)

    def type(text):
        monkeypatch.setattr(sys, "stdin", io.StringIO(text))

    type("")
    return type


@pytest.fixture
def archive(tmp_path):
    with opened(tmp_path / "club.db") as archive:
        yield archive


def settings():
    return Home.locate().config()


def test_joining_checks_the_server_and_the_token_first(koikoi, archive, typing):
    assert "no club" in koikoi("club")[1]
    with threaded_server(archive, upload_token="sesame") as server:
        url = server.url
        assert_fails(koikoi("club", f"{url}/typo"), 6, "404")
        assert_fails(koikoi("club", "club.example"), 2, "https://")
        assert_fails(koikoi("club", url, "--token", "wrong"), 6, "does not accept that token")
        assert_fails(koikoi("club", url, "--leave"), 2, "--leave and URL cannot")
        assert settings() == Config()
        assert "you need its token" in koikoi("club", url)[1]
        assert settings() == Config(club=url, server=url)
        typing("sesame\r\n")
        code, out, _ = koikoi("club", f"{url}/", "--token", "-")
        assert (code, f"{url}/players" in out, "sesame" in out) == (0, True, False)
        assert koikoi("club", url)[1] == koikoi("club")[1] == out
    assert settings() == Config(club=url, server=url, token="sesame", token_server=url)
    assert koikoi("club", "--leave")[0] == 0
    assert settings() == Config()


def test_another_servers_token_is_kept_and_is_not_sent_to_the_club(koikoi):
    koikoi("config", "server", "https://old.example"), koikoi("config", "token", "old")
    script = answer(200, {"matches": [], "next": None}), answer(200, {"token_required": True})
    with scripted_server(*script) as (url, seen):
        assert koikoi("club", url)[0] == 0
    assert [request.authorization for request in seen] == [None, None]
    koikoi("club", "--leave")
    assert settings() == Config(token="old", token_server="https://old.example")


def test_all_sends_just_what_the_server_lacks_and_matches_shows_it(koikoi, archive, typing):
    new, theirs, unlisted, removed = tables = [resigned(0, started=n) for n in (1, 2, 3, 4)]
    for table in (*tables, Table(started=5)):
        store(table)
    store(resigned(0, seed=2, names=("Aki", "Normal bot")), met=False)
    for table in (theirs, unlisted, removed):
        archive.add(check_for_archive(table.log), table.log, unlisted=table is unlisted)
    archive.remove(removed.header.id)

    def uploaded():
        lines = json_lines(koikoi("matches", "--json")[1])
        return {line["id"]: line["uploaded_to"] for line in lines if line["uploaded_to"]}

    with threaded_server(archive) as server:
        koikoi("club", server.url)
        assert (uploaded(), "Uploaded" in koikoi("matches")[1]) == ({}, False)
        assert_fails(koikoi("upload", "--all", "abcd"), 2, "--all and ID cannot")
        typing("n\n")
        assert "Upload this match? [y/N] Nothing was" in koikoi("upload", "--all")[1]
        (sent,) = json_lines(koikoi("upload", "--all", "--yes", "--json")[1])
        assert (sent["id"], sent["new"]) == (new.header.id, True)
        assert sorted(listed_ids(server)) == sorted([new.header.id, theirs.header.id])
        code, out, _ = koikoi("upload", "--all")
        assert (code, out.startswith("There is nothing new"), "[y/N]" in out) == (0, True, False)
    assert uploaded() == {table.header.id: [server.url] for table in (new, theirs, unlisted)}
    assert koikoi("matches")[1].count(" yes\n") == 3
    koikoi("config", "server", "https://other.example")
    assert koikoi("matches")[1].count(" elsewhere\n") == 3
    (Home.locate().path / "uploads.json").write_text("[")
    assert uploaded() == {}


@pytest.mark.parametrize("name", ["Aki", "Normal bot"])
def test_upload_says_that_a_match_is_practice_before_it_asks(koikoi, typing, name):
    store(resigned(0, seed=2, names=(name, "Normal bot")), met=False)
    typing("n\n")
    out = koikoi("upload", "--server", "http://127.0.0.1:1")[1]
    assert out.index("counts in no record") < out.index("[y/N]")


def test_the_offer_names_what_is_still_unsent(capsys, typing):
    first, second = (store(resigned(0, started=n)) for n in (1, 2))
    typing("y\n")
    with scripted_server(answer(201, {"id": first.id}), answer(507)) as (url, seen):
        offer_upload([first.log_path, second.log_path], Config(server=url))
    out = capsys.readouterr().out
    assert (len(seen), "Upload 2 matches?" in out) == (2, True)
    assert out.endswith(f"  koikoi upload {second.id}\n")


async def door_of(*routes, notices):
    async with background() as tasks:
        meeting = Meeting(new_room(), bytes(32))
        return await tasks.start(listen, routes, meeting, None, notices.append, False)


async def test_a_host_keeps_its_own_address_and_gets_the_clubs_page(monkeypatch):
    monkeypatch.setattr(listening, "SIDE_RELAY_SECONDS", 60)
    with threaded_relay(Rooms(RelayLimits(), has_page=lambda: True)) as relay:
        door = await door_of(HERE, Relay(relay.url), notices=(notices := []))
    assert (door.address.host, door.page, door.has_club) == ("127.0.0.1", Relay(relay.url), True)
    assert notices == []


@pytest.mark.parametrize("is_silent", [False, True])
async def test_a_club_that_is_down_stops_no_host(monkeypatch, is_silent):
    monkeypatch.setattr(listening, "SIDE_RELAY_SECONDS", 0.1 if is_silent else 60)
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        if is_silent:
            down.listen()
        club = Relay(f"http://127.0.0.1:{down.getsockname()[1]}")
        door = await door_of(HERE, club, notices=(notices := []))
    assert (door.address.host, door.page, club in door.routes) == ("127.0.0.1", None, True)
    assert notices == [f"{club} does not answer yet, so only your other routes are open."]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_members_meet_by_the_code_alone_and_a_rematch_hides_no_result(
    koikoi, archive, start, tmp_path
):
    from tests.support.pseudo_terminal import Terminal

    with threaded_server(archive) as server:
        koikoi("club", server.url)
        Home.locate().note_lesson()
        rules = ["--set", "lucky_hands=off", "--set", "first_dealer=host", "--matches", 2]
        host = start("host", "--relay", server.url, *rules, "--json", home=tmp_path / "host")
        code = host.event()["invite"].partition("@")[0]
        with Terminal("join", code, "-y", "--plain", "--name", "Ben", "--matches", 2) as guest:
            ids = []
            for _ in range(2):
                host.event("ask")
                host.send('{"resign": true}')
                ids.append(host.event("result")["id"])
                guest.read(0)
            guest.wait_for("Upload 2 matches? [y/N]")
            guest.type("y\n")
            guest.wait_for(f"/m/{ids[1]}")
        assert sorted(listed_ids(server)) == sorted(ids)
