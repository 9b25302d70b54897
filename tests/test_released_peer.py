"""Each release plays this code, from each seat. `.ci/run` installs them from the history."""

import json
import os

import pytest

from koikoi_net import api
from tests.support.commands import BOT, LOOPBACK, assert_fails, json_lines, processes
from tests.support.needs import require
from tests.support.relay import threaded_relay

RELEASES = {"1.0": "KOIKOI_TEST_RELEASE", "1.1": "KOIKOI_TEST_RELEASE_1_1"}
SHORT = ["--rounds", 1, "--set", "lucky_hands=off", "--set", "first_dealer=host"]


@pytest.fixture(params=RELEASES)
def start(tmp_path, request):
    command = os.environ.get(variable := RELEASES[request.param])
    require(command, f"the released koikoi command in {variable}")
    with processes() as start:

        def either(*arguments, released, home):
            program = {"program": [command]} if released else {}
            return start(*arguments, home=tmp_path / home, **program)

        yield either


def assert_both_end_with_one_valid_log(*players):
    logs = [player.event("result")["log"] for player in players]
    assert [player.finish()[0] for player in players] == [0, 0]
    first, second = map(api.verify, logs)
    assert (first["verdict"], first) == ("valid", second)
    return logs


@pytest.mark.parametrize("released_hosts", [True, False])
def test_a_match_with_the_release(start, released_hosts):
    rules = ["--rules", "nintendo", "--rounds", 2]
    host = start("host", *LOOPBACK, *BOT, *rules, released=released_hosts, home="host")
    invite = host.event("invite")["invite"]
    guest = start("join", invite, "--yes", *BOT, released=not released_hosts, home="guest")
    logs = assert_both_end_with_one_valid_log(host, guest)
    assert start("verify", *logs, released=True, home="host").finish()[0] == 0


@pytest.mark.parametrize("upgrading", ["host", "guest"])
def test_a_player_upgrades_in_the_middle_of_a_deal(start, upgrading):
    flags = {seat: ["--json"] if seat == upgrading else BOT for seat in ("host", "guest")}
    rules = ["--rounds", 2, "--set", "lucky_hands=off"]
    host = start("host", *LOOPBACK, *flags["host"], *rules, released=True, home="host")
    invite = host.event("invite")["invite"]
    guest = start("join", invite, "--yes", *flags["guest"], released=True, home="guest")
    leaving, staying = (host, guest) if upgrading == "host" else (guest, host)
    leaving.event("ask")
    leaving.kill()
    leaving.wait()
    assert_both_end_with_one_valid_log(
        start("resume", *BOT, released=False, home=upgrading), staying
    )


@pytest.mark.parametrize("start", ["1.0"], indirect=True)
def test_a_released_guest_that_is_offered_a_newer_option_is_told_to_upgrade(start):
    host = start(
        "host", *LOOPBACK, *BOT, "--set", "call_multiplier=on", released=False, home="host"
    )
    guest = start(
        "join", host.event("invite")["invite"], "--yes", *BOT, released=True, home="guest"
    )
    assert_fails(guest.finish(), 6, "'call_multiplier' needs a newer release")


@pytest.mark.parametrize("start", ["1.1"], indirect=True)
@pytest.mark.parametrize("old", ["Aki", "Ben"])
def test_chat_a_rematch_and_meeting_by_name_with_the_release(start, tmp_path, old):
    def sit(name, *arguments):
        return start(*arguments, "--name", name, released=name == old, home=name)

    # Aki's key is the smaller, so Aki hosts by name too.
    for name, secret in (("Aki", "02"), ("Ben", "01")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "identity.key").write_text(secret * 32)
    host = sit("Aki", "host", *LOOPBACK, *SHORT, "--matches", 2, "--json")
    guest = sit("Ben", "join", host.event("invite")["invite"], "--yes", "--matches", 2, *BOT)
    host.event("ask")
    for speaker, hearer, text in ((guest, host, "よろしく"), (host, guest, "Hello")):
        speaker.send(json.dumps({"say": text}))
        assert speaker.event("chat")["text"] == hearer.event("chat")["text"] == text
    host.send('{"resign": true}')
    assert host.event("start")["record"]["lost"] == 1
    host.send('{"resign": true}')
    guest.event("result")
    assert_both_end_with_one_valid_log(host, guest)

    with threaded_relay() as relay:
        pairs = (("Aki", "Ben"), ("Ben", "Aki"))
        players = [sit(name, "play", other, "--relay", relay.url, *BOT) for name, other in pairs]
        ends = [player.finish() for player in players]
    assert [(code, error) for code, _, error in ends] == [(0, "")] * 2
    ours, theirs = (json_lines(output) for _, output, _ in ends)
    assert (ours[0]["seat"], sum(ours[-1]["record"].values())) == (0, 3)
    assert api.verify(ours[-1]["log"]) == api.verify(theirs[-1]["log"])
