"""What `koikoi join` says when the host, which runs in this process, is not what it should be."""

from contextlib import closing

import msgpack
import trio

from koikoi_net.link import handshake
from koikoi_net.link.plans import Hosting
from koikoi_net.play.driver import Driver, LocalPlayer
from koikoi_net.play.network import Network
from koikoi_net.protocol.verify import verify_log
from koikoi_net.storage.home import Home
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.transport.routes import Port
from koikoi_net.transport.tasks import background
from tests.support.commands import BOT, assert_fails, json_lines
from tests.support.matches import ONE_ROUND
from tests.support.peers import CODE, Watcher, before_each_send


def hosting(home):
    watcher = Watcher()
    rules = ONE_ROUND.changed({"first_dealer": "host", "lucky_hands": "off"})
    me, network = LocalPlayer("Aki", watcher, watcher), Network((Port(0, "127.0.0.1"),))
    return Driver(me, HomeKeeper(Home(home)), Hosting(CODE, rules), network)


async def join(host, start):
    """The exit code and output of a real guest."""
    send, invitations = trio.open_memory_channel(1)
    host.me.lobby.invite = send.send_nowait
    with closing(host.keeper):
        async with background() as tasks:
            tasks.start_soon(host.run)
            guest = start("join", (await invitations.receive()).invite, "--yes", *BOT)
            return await trio.to_thread.run_sync(guest.finish)


async def test_a_cheated_player_is_told_what_verify_says_and_which_file_to_send(
    start, koikoi, tmp_path, monkeypatch
):
    host = hosting(tmp_path / "host")

    def misname_a_card(seat, kind, fields):
        entry = msgpack.unpackb(fields[1][64:]) if kind == "entry" else None
        if entry and entry[2] == "play":
            entry[3][1][0] ^= 1
            log = verify_log(host.keeper.file.stored.read()).log
            raw, head = msgpack.packb(entry), log.signed[entry[0] - 1].head
            return entry[0], host.keeper.identity().sign("entry", head, raw) + raw

    before_each_send(monkeypatch, misname_a_card)
    result = await join(host, start)
    evidence = json_lines(result[1])[0]["log"]
    (verdict,) = json_lines(koikoi("verify", "--json", evidence)[1])
    assert verdict["reason"].startswith("Aki cheated in round 1, turn 1: they passed off another")
    assert_fails(result, 3, verdict["reason"], evidence)
    assert_fails(koikoi("resume"), 2, "no unfinished match")


async def test_another_version_of_the_protocol(start, tmp_path, monkeypatch):
    monkeypatch.setattr(handshake, "VERSIONS", [2])
    host = hosting(tmp_path / "host")
    assert_fails(await join(host, start), 6, "version 2, and this one 1", "upgrade")
    assert "another release of koikoi. Still waiting" in host.me.lobby.notices[0]
