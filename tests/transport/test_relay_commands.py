"""The real commands, through a relay."""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.computers import BOT, ONE_ROUND, Computer, finished_log
from tests.support.relay import threaded_relay
from tests.support.server import running_server, wait_until


@pytest.fixture
def computers(tmp_path):
    with ExitStack() as stack:
        yield Computer(stack, tmp_path / "host"), Computer(stack, tmp_path / "guest")


def play_out(player):
    """Answer each question with the first legal choice, until the program ends."""
    answered = 0

    def over():
        nonlocal answered
        for question in player.events("ask")[answered:]:
            player.process.stdin.write(json.dumps(question["legal"][0]).encode() + b"\n")
            answered += 1
        return player.process.poll() is not None

    wait_until(over, "the match to end")


def test_a_wait_and_a_match_each_carry_on_when_the_relay_restarts(computers):
    with threaded_relay() as first:
        host = computers[0].koikoi("host", "--relay", first.url, *ONE_ROUND, *BOT)
        invite = host.event("invite")["invite"]
        assert invite.endswith(f"@{first.url}")
    with threaded_relay(port=first.port):
        guest = computers[1].koikoi("join", invite, "--yes", "--timeout", 120)
        guest.event("ask")
    assert host.event("link")["state"] == guest.event("link")["state"] == "lost"
    with threaded_relay(port=first.port):
        play_out(guest)
        finished_log(host, guest)
    for player in (host, guest):
        assert [event["state"] for event in player.events("link")] == ["lost", "back"]


def test_a_match_begun_directly_is_resumed_through_a_relay(computers):
    host = computers[0].koikoi("host", "--bind", "127.0.0.1", "--port", 0, *ONE_ROUND, *BOT)
    guest = computers[1].koikoi("join", host.event("invite")["invite"], "--yes")
    hand = guest.event("ask")["hand"]
    so_far = Path(guest.event("start")["log"]).read_bytes()
    for player in (host, guest):
        player.process.kill()
        player.wait()

    with running_server() as server:
        host = computers[0].koikoi("resume", "--relay", server.url, *BOT)
        guest = computers[1].koikoi("resume", "--address", server.url)
        assert guest.event("ask")["hand"] == hand
        play_out(guest)
        assert finished_log(host, guest).startswith(so_far)
