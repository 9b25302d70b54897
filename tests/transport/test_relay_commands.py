"""The real commands, through a relay."""

import json
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx2
import pytest

from koikoi_net.browser import runtime
from koikoi_net.formats.link_rules import rules_from_link
from koikoi_net.relay.rooms import Relay, RelayLimits
from koikoi_net.transport.invite import Invite
from tests.support.computers import BOT, ONE_ROUND, Computer, finished_log, refusal
from tests.support.needs import require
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
        invite = host.event("invite", link=None)["invite"]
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


@pytest.mark.skipif(sys.platform == "win32", reason="stops a process")
def test_a_links_guest_insists_on_its_fingerprint_and_waits_for_an_absent_host(computers):
    def relay(port=0):
        return threaded_relay(Relay(RelayLimits(), has_page=lambda: True), port)

    with relay() as first:
        host = computers[0].koikoi("host", "--relay", first.url, "--name", "秋", *ONE_ROUND, *BOT)
        event = host.event("invite")
        link = Invite.parse(event["link"])
        assert (str(link), link.name) == (event["invite"], "秋")
        assert rules_from_link(link.rules).rounds == 1
        forged = computers[1].koikoi("join", event["link"][:-32] + "0" * 32, "--yes")
        assert "another key than the invite names" in refusal(forged)[0]
        host.process.send_signal(signal.SIGSTOP)
    with relay(first.port):
        guest = computers[1].python(
            "-m", "koikoi_net", "join", event["link"], "--plain", "-y", *BOT
        )
        guest.wait_for("Your friend is not here just now")
        host.process.send_signal(signal.SIGCONT)
        assert (host.wait(), guest.wait()) == (0, 0)


def test_a_match_hosted_with_web_is_served_again_by_resume(computers):
    require(runtime.is_fetched(), "the page's runtime: koikoi-server fetch-runtime")
    host = computers[0].koikoi(
        "host", "--web", "--bind", "127.0.0.1", "--port", 0, *ONE_ROUND, *BOT
    )
    link = host.event("invite")["link"]
    guest = computers[1].koikoi("join", link, "--yes")
    guest.event("ask")
    host.kill()
    host = computers[0].koikoi("resume", *BOT)
    assert host.event("invite")["link"] == link
    assert "engine-config" in httpx2.get(link, trust_env=False).text
    play_out(guest)
    finished_log(host, guest)
