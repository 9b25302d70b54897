"""The message that a host sends, and the prompt into which a guest pastes it."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import segno

from koikoi_net.cli.pasting import ask_for_invite
from koikoi_net.crypto.identity import fingerprint
from koikoi_net.play.frontend import Invitation
from koikoi_net.storage.home import Home
from koikoi_net.terminal.plain import invitation
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.invite import Invite, new_code
from koikoi_net.transport.routes import Door, Interface, Port, Relay, Web
from tests.support.commands import BOT, LOOPBACK, assert_fails, processes
from tests.support.needs import require

HOME = Relay("http://192.168.100.200:4848")
WEB = {"invite": Invite(new_code(), HOME), "door": Door((Web(),), HOME, page=HOME)}
INVITE = Invite(new_code(), Endpoint("192.0.2.7", 4848))
FINGERPRINT, RULES = "0123abcd" * 4, (("rules", "standard"), ("rounds", "12"))
SOURCE = "https://git.example.org/aki/koikoi.git"


@pytest.fixture
def message(monkeypatch, capsys):
    def installed_from(url=None, vcs="git", invite=INVITE, door=None):
        record = url and json.dumps({"url": url, "vcs_info": {"vcs": vcs, "commit_id": "0" * 40}})
        installed = SimpleNamespace(read_text={"direct_url.json": record}.get)
        monkeypatch.setattr("importlib.metadata.distribution", lambda name: installed)
        door = door or Door((Port(),), invite.address, (Interface("10.0.0.2:4848", "eth1"),))
        signed = replace(
            invite, fingerprint=invite.fingerprint or FINGERPRINT, name="Aki", rules=RULES
        )
        invitation.print_invitation(Invitation(signed, door))
        return capsys.readouterr().out.rstrip("\n")

    return installed_from


def test_a_public_source_gives_one_command_that_installs_and_joins(message):
    assert f'  uvx --from "git+{SOURCE}" koikoi join "{INVITE}"\n' in message(SOURCE)
    assert Invite.parse(message(SOURCE)) == INVITE


@pytest.mark.parametrize(
    "source",
    [
        None, "file:///home/aki/koikoi", "ssh://git@example.org/k", "http://example.org/k",
        "https://aki:hunter2@example.org/k", "https://hunter2@example.org/k", "https://nas/k",
        "https://example.org/k?token=hunter2", "https://10.0.0.1/k", "https://git.lan/k",
        "https://example.org/$(id)",
    ],
)  # fmt: skip
def test_any_other_source_is_not_named(message, source):
    text = message(source)
    assert "It needs Python" in text
    assert not any(word in text for word in ("uvx", "hunter2", "://", "pip"))
    assert Invite.parse(text) == INVITE


def test_a_computer_without_iroh_says_what_to_use(message, monkeypatch):
    monkeypatch.setattr(invitation, "has_iroh", lambda: False)
    assert all(text in message() for text in ("this kind of computer", "--open-port", "--relay"))


def test_a_link_is_offered_only_where_there_is_a_page(message):
    assert Invite.parse(message(**WEB)).is_link
    assert "/play" not in message(invite=WEB["invite"], door=Door((HOME,), HOME))


def test_the_qr_code_is_the_link_and_fits_24_rows(message):
    lines = message(**WEB).splitlines()
    link = next(line.strip() for line in lines if "/play#" in line)
    rows = [line for line in lines if line.startswith(("█", "▀"))]
    # Light squares are drawn, two to a cell.
    dark = [[cell not in half for cell in row] for row in rows for half in ("█▀", "█▄")]
    expected = segno.make_qr(link, error="l").matrix_iter(border=2)
    assert dark[:-1] == [list(map(bool, row)) for row in expected]
    assert len(rows) < 24


def test_a_qr_code_that_would_be_folded_is_left_out(message, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert not any(sign in message(**WEB) for sign in ("█", "scan this"))


@pytest.mark.parametrize(
    ("web", "told"),
    [
        (Web(), "--bind and its address:\n  10.0.0.2  (eth1)"),
        (Web(bind="127.0.0.1"), "Only this computer can open the link"),
        (Web(5, public_url="https://example.org"), "tunnel must lead to port 5"),
    ],
)
def test_a_web_host_is_told_who_can_open_the_link(message, web, told):
    door = Door((web,), HOME, (Interface("http://10.0.0.2:4848", "eth1"),), HOME)
    text = message(invite=WEB["invite"], door=door)
    assert all(words in text for words in (told, "is trusting you", "scan this"))
    assert Invite.parse(text) == WEB["invite"]


@pytest.mark.parametrize("source", [None, SOURCE])
def test_release_1_1_finds_the_same_invite_in_a_message_with_a_link(message, source):
    release = os.environ.get("KOIKOI_TEST_RELEASE_1_1")
    require(release, "the koikoi command of release 1.1 in KOIKOI_TEST_RELEASE_1_1")
    script = "import sys, koikoi_net.transport.invite as i; print(i.Invite.parse(sys.stdin.read()))"
    command = [Path(release).with_name("python"), "-IXutf8", "-c", script]
    found = subprocess.check_output(command, input=message(source, **WEB), encoding="utf-8")
    assert found.strip() == str(WEB["invite"])


def test_join_alone_reads_the_message_from_a_pipe(message):
    with processes() as start:
        guest = start("join")
        guest.send(message(invite=Invite(INVITE.code, Endpoint("127.0.0.1", 1))))
        assert_fails(guest.finish(), 6, "nobody is listening at 127.0.0.1:1")


@pytest.mark.skipif(sys.platform == "win32", reason="cannot tell that more is coming")
@pytest.mark.parametrize("whole", [False, True])
def test_a_pipe_is_read_to_the_invites_end_and_no_further(tmp_path, message, whole):
    text = f"{INVITE.code}@192.0.\n2.7:4848"
    if whole:
        text = message(SOURCE).split("\n\n")[1]
    (tmp_path / "piped").write_text(f"{text}\nmove\n")
    before = os.dup(0)
    with (tmp_path / "piped").open() as piped:
        os.dup2(piped.fileno(), 0)
    try:
        read = ask_for_invite(quietly=True)
        assert (read, os.read(0, 99)) == (INVITE, b"move\n")
        assert read.fingerprint == (FINGERPRINT if whole else None)
    finally:
        os.dup2(before, 0)
        os.close(before)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_join_alone_asks_again_and_no_pasted_line_answers_the_next_question(message):
    from tests.support.pseudo_terminal import Terminal

    with processes() as start:
        invite = Invite.parse(start("host", *LOOPBACK, *BOT).event()["invite"])
        invite = replace(invite, fingerprint=fingerprint(Home.locate().identity().public))
        with Terminal("join", "--name", "Ben") as guest:
            guest.wait_for("Paste your friend's message")
            guest.type("hello\n")
            guest.wait_for("no invite in that text")
            guest.type(message(invite=invite) + "\ny\ny")
            guest.wait_for("Play?")
            guest.type("n\n")
            guest.wait_for("Declined")
