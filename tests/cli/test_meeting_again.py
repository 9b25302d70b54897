"""Real processes that talk, play again, and meet by name."""

import json

from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from tests.support.commands import BOT, LOOPBACK, assert_fails, json_lines
from tests.support.matches import Table
from tests.support.relay import threaded_relay

SHORT = ["--rounds", 1, "--set", "lucky_hands=off", "--set", "first_dealer=host"]


def test_a_chat_and_a_rematch_from_one_invite_and_then_none(start, koikoi, tmp_path, monkeypatch):
    homes = {"Aki": tmp_path / "aki", "Ben": tmp_path / "ben"}

    def sit(name, *arguments):
        return start(*arguments, "--name", name, home=homes[name])

    host = sit("Aki", "host", *LOOPBACK, *SHORT, "--matches", 2, "--json")
    guest = sit("Ben", "join", host.event()["invite"], "--yes", "--matches", 2, *BOT)
    assert [player.event("start")["known"] for player in (host, guest)] == [False, False]
    host.event("ask")
    guest.send(json.dumps({"say": "よろしく \x1b[2J"}))
    heard = {"event": "chat", "seat": 1, "text": r"よろしく \x1b[2J"}
    assert host.event() == guest.event("chat") == heard
    host.send('{"say": 7}\n{"say": "Sorry"}\n{"resign": true}')
    assert host.event()["fatal"] is False
    assert guest.event("chat")["text"] == "Sorry"
    first = guest.event("result")
    assert host.event("start")["record"] == {"won": 0, "lost": 1, "tied": 0}
    host.send('{"resign": true}')
    again = guest.event("start")
    assert (again["known"], again["id"] != first["id"]) == (True, True)
    assert guest.event("result")["record"]["won"] == 2
    assert [player.finish()[::2] for player in (host, guest)] == [(0, "")] * 2

    books = [Friends(Home(home)) for home in homes.values()]
    for book in books:
        (friend,) = book.all()
        assert friend.relay is None
        book.note_relay(friend.key, "http://127.0.0.1:1")  # a relay that has closed down since
    with threaded_relay() as relay:
        # The second time, each knows where they last met.
        for early, late, there in (("Aki", "Ben", ["--relay", relay.url]), ("Ben", "Aki", [])):
            waiting = sit(early, "play", late.lower(), *there, "--bot", "random")
            waiting.read_until(relay.url)
            code, out, err = sit(late, "play", early, *there, *BOT).finish()
            assert (code, err, json_lines(out)[0]["rules"]) == (0, "", again["rules"])
            code, out, err = waiting.finish()
            assert (code, err) == (0, "")
            assert f"You know {late}'s key." in out
            assert out.endswith(f"koikoi play {late}\n")
            assert [book.all()[0].relay for book in books] == [relay.url] * 2

    records = []
    for home in homes.values():
        monkeypatch.setenv("KOIKOI_HOME", str(home))
        records += json_lines(koikoi("friends", "--json")[1])
    aki, ben = ([record[key] for key in ("played", "won", "lost", "tied")] for record in records)
    assert aki == [4, ben[2], ben[1], ben[3]]


def test_somebody_who_cannot_be_met_by_name_is_to_be_invited(koikoi):
    assert_fails(koikoi("play", "Ben"), 2, "no friend called")
    Friends(Home.locate()).meet("Ben", Table().identities[1].public)
    assert_fails(koikoi("play", "Ben"), 2, "cannot meet without an invite", "koikoi host")
    Friends(Home.locate()).keep_secrets(Table().identities[1].public, [bytes(32)])
    assert_fails(koikoi("play", "Ben"), 5, "knows you", "put identity.key back")


def test_a_home_that_cannot_keep_a_match_is_found_before_inviting(start):
    (home := Home.locate()).path.mkdir(parents=True)
    (home.path / "known.json").touch()
    result = start("host", *LOOPBACK).finish()
    assert_fails(result, 5, "known.json")
    assert result[1] == ""


def test_practice_is_played_again_and_ends_on_the_review(start):
    player = start("practice", "--plain", "--matches", 2, *SHORT)
    player.send("resign\nsorry\nｎ\nｑ\nn\nresign\ny\n" + "１\n" * 30)
    code, out, err = player.finish()
    assert (code, err, out.count("begins."), out.count("resigned")) == (0, "", 2, 1)
    assert all(text in out for text in ("Won with", "estimates", "koikoi replay"))
    assert not any(text in out for text in ("upload", ".koikoi", "not one of"))
