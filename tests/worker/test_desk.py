"""The browser's driver and desk, with no browser."""

from base64 import b64decode
from pathlib import Path

import msgpack
import pytest

from koikoi_net.crypto.channel import MAGIC
from koikoi_net.link.place import Place, code_key
from koikoi_net.protocol.logfile import join_log, split_log
from koikoi_net.protocol.verify import verify_log
from koikoi_net.relay.protocol import PAIRED
from koikoi_net.storage.friend_file import read_friends
from koikoi_net.storage.home import Home
from koikoi_net.transport.invite import Invite
from tests.support.peers import before_each_send
from tests.support.tabs import ONE_ROUND, RELAY, End, files, finish, seated


def room_of(link):
    code = Invite.parse(link).code
    return Place(code, code_key(code), hosts=True).room


def test_two_tabs_of_one_browser_take_the_two_seats(world):
    finish(world, *seated(world, ("aki", "aki")))


def test_each_remembers_the_relay_where_they_met(world):
    finish(world, *(tabs := seated(world)))
    for tab in tabs:
        assert [friend.relay for friend in read_friends(Home(Path(tab.home)))] == [RELAY]


def test_a_phone_that_changes_network_is_back_with_no_wait_for_its_dead_socket(world):
    host, guest = seated(world)
    began = world.now
    for phone in (host, guest):
        phone.is_cut_off = True
        phone.engine.returned(True)
        phone.is_cut_off = False
        world.run(seconds=1)
    finish(world, host, guest)
    assert world.now - began < 3
    assert len(set(host.tokens)) == len(set(guest.tokens)) == 1
    assert host.tokens[0] != guest.tokens[0]


def test_a_glance_at_another_tab_keeps_the_link(world):
    host, guest = seated(world)
    dialled = len(host.tokens)
    host.engine.returned(False)
    world.run(seconds=100)
    assert (len(host.tokens), guest.told("link")) == (dialled, [])


def test_a_host_that_died_on_storing_its_attempt_goes_on_from_its_invite(world):
    host, guest = world.tab("aki"), world.tab("ben")
    invite = host.host()
    guest.join(invite["link"])
    world.run(lambda: files(guest, "matches/*.koikoi"), 30)
    host.is_cut_off = True
    host.engine.taken()

    again = world.tab("aki")
    again.do("home")
    assert [match["id"] for match in again.wait_for("home")["matches"]] == [invite["id"]]
    again.do("resume", id=invite["id"])
    assert again.wait_for("invite")["link"] == invite["link"]
    finish(world, again, guest)


def test_an_invite_moves_to_the_newest_tab_and_is_gone_once_cancelled(world):
    old, new = world.tab("aki"), world.tab("aki")
    invite = old.host()
    new.do("resume", id=invite["id"])
    new.wait_for("invite")
    old.hear_of_a_claim()
    assert old.wait_for("trouble")["way"] == "take-over"
    new.do("home")
    assert new.told("home")[-1]["matches"] == []
    world.run(seconds=2)
    new.do("resume", id=invite["id"])
    assert "no longer has it" in new.wait_for("trouble")["cause"]


def test_a_waiting_host_renews_a_socket_that_may_have_died_and_outlasts_an_outage(world):
    host = world.tab("aki")
    room = room_of(host.host()["link"])
    world.run()
    first = world.rooms[room]["host"]
    world.is_reachable = False
    world.run(seconds=90)
    assert "cannot be reached" in host.told("reaching")[-1]["text"]
    world.is_reachable = True
    world.run(seconds=2)
    assert world.rooms[room]["host"] is not first
    assert "Waiting" in host.told("reaching")[-1]["text"]


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\n", MAGIC + bytes(32)])
def test_a_stranger_who_opens_no_channel_is_dropped_and_the_host_waits_on(world, sent):
    host = world.tab("aki")
    room = room_of(host.host()["link"])
    world.run()
    world.connect(stranger := End(), room, "guest")
    world.other_end(stranger).heard(sent)
    world.run(seconds=11)
    assert (stranger.log, list(world.rooms[room])) == ([PAIRED, 1000], ["host"])
    assert not host.told("trouble")


@pytest.mark.parametrize(("answer", "is_older"), [(MAGIC, False), (b"\x15\x03\x03", True)])
def test_a_terminal_that_does_not_send_the_magic_back_is_an_older_one(world, answer, is_older):
    host = world.tab("aki")
    room = room_of(host.host()["link"])
    world.run()
    world.connect(terminal := End(), room, "guest")
    for data in (b"\x16\x03\x01 hel", b"lo", answer[:2], answer[2:]):
        world.other_end(terminal).heard(data)
    world.run()
    world.disconnect(terminal)
    world.run()
    assert terminal.log == [PAIRED, MAGIC]
    assert bool(host.told("older")) == is_older


def test_a_guest_insists_on_the_fingerprint_in_the_link(world):
    host, guest = world.tab("aki"), world.tab("ben")
    guest.join(host.host()["link"][:-32] + "0" * 32)
    assert "another key" in guest.wait_for("trouble")["cause"]
    assert files(guest, "matches/*") == []


@pytest.mark.parametrize("address", ["https://other.test", "192.0.2.1:4848"])
def test_nothing_is_dialled_for_an_invite_to_anywhere_else(world, address):
    code = Invite.parse(world.tab("aki").host()["link"]).code
    guest = world.tab("ben")
    guest.do("join", name="Ben", text=f"{code}@{address}")
    guest.wait_for("trouble")
    guest.do("join", name="Ben", text=f"{code}@{RELAY}/")
    guest.wait_for("offer")
    assert len(guest.tokens) == 1


def test_a_cheat_is_named_and_the_evidence_convicts_them(world, monkeypatch):
    host, guest = world.tab("aki"), world.tab("ben")

    def forge(seat, kind, fields):
        if (seat, kind) != (1, "entry"):
            return None
        log = split_log(files(host, "matches/*.koikoi")[0].read_bytes())
        head = verify_log(join_log(log.header, log.entries[:1])).log.head
        raw = msgpack.packb([1, 1, "coin", bytes(32)])
        return 1, Home(Path(guest.home)).identity().sign("entry", head, raw) + raw

    before_each_send(monkeypatch, forge)
    guest.join(host.host()["link"])
    assert "Ben" in host.wait_for("trouble")["text"]
    host.do("save")
    assert verify_log(b64decode(host.wait_for("file")["base64"])).fault.seat == 1


def test_a_practice_that_was_left_is_listed_and_goes_on(world):
    tab = world.tab("aki")
    tab.do("practise", name="Aki", rules=ONE_ROUND, level="random")
    tab.wait_for("ask")
    tab.do("home")
    (kept,) = tab.wait_for("home")["matches"]
    tab.shown.clear()
    tab.do("resume", id=kept["id"])
    assert tab.wait_for("table")["practice"]
    finish(world, tab)
    assert tab.tokens == []


def test_a_copy_names_its_relay_in_its_links_and_explains_an_invite_for_another(world):
    host, guest, stranger = world.tab("aki"), world.tab("ben"), world.tab("cy")
    host.base = stranger.base = "https://copy.test"
    stranger.relay = "https://other.test"
    link = host.host()["link"]
    assert link.startswith("https://copy.test/play.html#")
    stranger.do("look", text=link)
    trouble = stranger.wait_for("trouble")
    assert RELAY in trouble["text"] and trouble["link"].startswith(f"{RELAY}/play#")
    assert stranger.sockets == {}
    guest.join(link.replace("play.html", "play.zh-Hant.html"))
    guest.wait_for("table")
