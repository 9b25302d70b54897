"""The handshake, the offer, and everyone who is not the real guest."""

import os
import secrets
from contextlib import asynccontextmanager, suppress

import pytest
import trio

from koikoi_net.crypto.identity import Identity
from koikoi_net.link.errors import (
    Broken,
    Declined,
    Forgotten,
    PeerAbsent,
    Refused,
    WrongCode,
    WrongVersion,
)
from koikoi_net.play import tls
from koikoi_net.protocol.codec import pack, unpack
from koikoi_net.protocol.logfile import split_log
from koikoi_net.protocol.verify import verify_log
from koikoi_net.storage.matches import stored_matches
from koikoi_net.transport.invite import new_code
from koikoi_net.transport.tasks import background
from koikoi_net.wording.causes import why
from tests.support.peers import (
    ADDRESS,
    CODE,
    Pair,
    before_each_send,
    ending_for,
    run_mocked,
    send_instead,
)

pytestmark = pytest.mark.usefixtures("quick")


def with_waiting_host(pair, visitor):
    """Run `visitor` against a waiting host, and then let the real guest play."""

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.run, 0)
            await trio.sleep(1)
            await visitor()
            await pair.run(1)

    run_mocked(main)
    assert verify_log(pair.log(0)).verdict == "valid"
    assert len(pair.watchers[0].openings) == len(stored_matches(pair.homes[0])) == 1


def stranger(pair, folder):
    """A second guest, with a key of its own, on the same network."""
    other = Pair(folder)
    other.network = pair.network
    (other.homes[1].path / "identity.key").unlink()
    return other


def test_a_wrong_code_learns_nothing_and_does_not_end_the_wait(tmp_path, monkeypatch):
    pair, sent = Pair(tmp_path), []

    async def visitor():
        def note(seat, kind, fields):
            sent.append((seat, kind))

        with monkeypatch.context() as patch, pytest.raises(WrongCode):
            before_each_send(patch, note)
            await pair.run(1, code=new_code())

    with_waiting_host(pair, visitor)
    assert sent == [(1, "koikoi"), (0, "koikoi"), (1, "proof"), (0, "wrong-code")]


def test_another_version_is_named(tmp_path, monkeypatch):
    def from_the_future(seat, kind, fields):
        return ([7], "whatever comes then") if (seat, kind) == (0, "koikoi") else None

    async def visitor():
        with monkeypatch.context() as patch, pytest.raises(WrongVersion) as raised:
            before_each_send(patch, from_the_future)
            await pair.run(1)
        assert "version 7, and this one 1" in why(raised.value)

    with_waiting_host(pair := Pair(tmp_path), visitor)


def test_declining_leaves_the_host_waiting_and_stores_nothing(tmp_path):
    async def visitor():
        pair.watchers[1].accepts = False
        with pytest.raises(Declined):
            await pair.run(1)
        assert pair.stored(0) is pair.stored(1) is None
        pair.watchers[1].accepts = True

    with_waiting_host(pair := Pair(tmp_path), visitor)
    assert "Ben declined the rules." in pair.watchers[0].notices


def test_someone_in_the_middle_with_a_certificate_of_their_own_is_refused(tmp_path):
    pair = Pair(tmp_path)

    async def pass_on(source, sink):
        with suppress(trio.BrokenResourceError, trio.ClosedResourceError):
            async for data in source:
                await sink.send_all(data)

    async def middle(stream):
        async with real_dial(ADDRESS, "") as onward, trio.open_nursery() as tasks:
            (near, _), (far, _) = await tls.HostTls().accept(stream), await tls.connect(onward)
            tasks.start_soon(pass_on, near, far)
            tasks.start_soon(pass_on, far, near)

    @asynccontextmanager
    async def lured(route, meeting):
        ours, theirs = trio.testing.memory_stream_pair()
        async with background() as tasks:
            tasks.start_soon(middle, theirs)
            yield ours

    async def visitor():
        pair.network.dial = lured
        with pytest.raises(WrongCode):
            await pair.run(1)
        pair.network.dial = real_dial

    real_dial = pair.network.dial
    with_waiting_host(pair, visitor)


def test_a_key_that_its_sender_does_not_hold_is_refused(tmp_path, monkeypatch):
    def borrow(seat, kind, fields):
        if (seat, kind) == (0, "identity"):
            return fields[0], Identity.generate().public, fields[2]

    async def visitor():
        with monkeypatch.context() as patch, ending_for(Broken, "holds its key"):
            before_each_send(patch, borrow)
            await pair.run(1)

    with_waiting_host(pair := Pair(tmp_path), visitor)


def test_a_header_that_is_not_the_agreed_one_gets_no_coin(tmp_path, monkeypatch):
    def rename(seat, kind, fields):
        if kind == "header":
            header = unpack(fields[0])
            header[3][1][0] = "Someone else"
            return (pack(header),)

    async def visitor():
        with monkeypatch.context() as patch, ending_for(Refused, "not what was agreed"):
            before_each_send(patch, rename)
            await pair.run(1)
        assert pair.stored(1) is None

    with_waiting_host(pair := Pair(tmp_path), visitor)


def test_a_new_guest_replaces_an_attempt_that_has_no_second_coin(tmp_path, monkeypatch):
    pair = Pair(tmp_path / "real")
    other = stranger(pair, tmp_path / "other")
    pair.watchers[1].thinking = 10

    async def main():
        def vanish(seat, kind, fields):
            if (seat, kind) == (1, "entry"):
                pair.network.cut()
                first_try.cancel()

        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.run, 0)
            with monkeypatch.context() as patch, trio.CancelScope() as first_try:
                before_each_send(patch, vanish)
                await other.run(1)
            assert pair.stored(0).id == other.stored(1).id
            tasks.start_soon(pair.run, 1)
            await trio.sleep(15)
            with ending_for(Forgotten, "no longer has this match"):
                await other.run(1)

    run_mocked(main)
    assert other.stored(1) is None
    assert pair.log(0) == pair.log(1)
    assert len(stored_matches(pair.homes[0])) == 1
    assert pair.watchers[0].openings[0].retries == 1
    assert any("cut for first dealer is redone" in text for text in pair.watchers[0].notices)


def test_a_guest_whose_start_is_replaced_by_anothers_is_told_so(tmp_path, monkeypatch):
    pair = Pair(tmp_path / "real")
    other = stranger(pair, tmp_path / "other")
    pair.watchers[0].pondering = pair.watchers[1].pondering = 2

    def stall_once(seat, kind, fields):
        if (seat, kind) == (1, "entry") and trio.current_time() < 1:
            pair.network.wires[0].silent = True

    async def come_late():
        await trio.sleep(2)
        await pair.run(1)

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.run, 0)
            tasks.start_soon(come_late)
            with ending_for(Forgotten, "no longer has this match"):
                await other.run(1)

    before_each_send(monkeypatch, stall_once)
    run_mocked(main)
    assert pair.log(0) == pair.log(1)


def test_every_attempt_has_a_new_master(tmp_path, monkeypatch):
    pair, headers = Pair(tmp_path), []
    pair.random = secrets.token_bytes

    def lose_the_first_header(seat, kind, fields):
        if kind == "header":
            headers.append(unpack(fields[0]))
            if len(headers) == 1:
                pair.network.cut()

    before_each_send(monkeypatch, lose_the_first_header)
    run_mocked(pair.play)
    assert len({player[2] for header in headers for player in header[3]}) == 4
    assert len(pair.watchers[1].offers) == 1


def test_a_second_guest_is_told_that_the_match_has_begun_and_disturbs_nothing(tmp_path):
    pair = Pair(tmp_path / "real")
    pair.watchers[0].thinking = 10

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.play)
            await trio.sleep(15)
            with ending_for(Refused, "already begun"):
                await stranger(pair, tmp_path / "other").run(1)

    run_mocked(main)
    assert [watcher.links for watcher in pair.watchers] == [[], []]
    assert verify_log(pair.log(0)).verdict == "valid"


def test_a_guest_that_idles_over_the_rules_does_not_hide_the_real_guests_absence(tmp_path):
    pair = Pair(tmp_path / "real")
    idler = stranger(pair, tmp_path / "other")
    pair.timeout, pair.watchers[0].thinking, idler.watchers[1].thinking = 60, 1000, 5000

    async def idle():
        with ending_for(Refused, "already begun"):
            await idler.run(1)

    async def leave():
        await trio.sleep(10)
        with trio.move_on_after(10):
            await pair.run(1)

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(idle)
            tasks.start_soon(leave)
            with pytest.raises(PeerAbsent):
                await pair.run(0)
            tasks.cancel_scope.cancel()
        return trio.current_time()

    assert run_mocked(main) == pytest.approx(80, abs=1)
    assert len(idler.watchers[1].offers) == 1
    assert pair.watchers[0].links[0][0] == "left"


@pytest.mark.parametrize(("seat", "instead_of"), [(0, "offer"), (1, "entry")])
def test_a_refusal_before_the_coins_ends_only_the_guests_try(
    tmp_path, monkeypatch, seat, instead_of
):
    async def visitor():
        with monkeypatch.context() as patch, trio.move_on_after(0.05):
            send_instead(patch, seat, instead_of, "refuse", "diverged")
            with pytest.raises(Refused):
                await pair.run(1)

    with_waiting_host(pair := Pair(tmp_path), visitor)


@pytest.mark.parametrize("knows_code", [False, True])
def test_a_false_host_never_ends_a_match(tmp_path, knows_code):
    pair = Pair(tmp_path / "real")
    pair.watchers[0].thinking = 10
    false = stranger(pair, tmp_path / "false")
    (false.homes[0].path / "identity.key").unlink()
    false.timeout = 70

    async def main():
        with trio.move_on_after(15):
            await pair.play()
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.run, 1)
            with pytest.raises(PeerAbsent):
                await false.run(0, CODE if knows_code else new_code())
            await pair.run(0)

    run_mocked(main)
    assert verify_log(pair.log(1)).verdict == "valid"


def test_both_screens_learn_that_the_first_turn_has_begun(tmp_path):
    pair = Pair(tmp_path)
    run_mocked(pair.play)
    for watcher in pair.watchers:
        assert [view.round.phase for view in watcher.views[:3]] == ["claim", "play", "draw"]


def test_the_wire_shows_no_name_key_or_entry(tmp_path):
    pair = Pair(tmp_path)
    run_mocked(pair.play)
    header, entries, _ = split_log(pair.log(0))
    keys = [home.identity().public for home in pair.homes]
    for secret in (b"\xa3Aki\xc4", CODE.encode(), header[-40:], *keys, *(e[:64] for e in entries)):
        assert secret not in pair.network.traffic
    assert len(pair.network.traffic) > len(pair.log(0))


def test_nothing_is_sent_before_it_is_synced(tmp_path, monkeypatch):
    pair, synced, checked = Pair(tmp_path), [b"", b""], []

    def sync(descriptor):
        synced[:] = [pair.log(s) if is_its_log(s, descriptor) else synced[s] for s in (0, 1)]

    def is_its_log(seat, descriptor):
        stored = pair.stored(seat)
        return stored and os.path.samestat(os.fstat(descriptor), stored.log_path.stat())

    def check(seat, kind, fields):
        if kind == "entry":
            assert split_log(synced[seat]).entries[fields[0]] == fields[1]
            assert pair.stored(seat).resumable
            checked.append(fields[0])

    monkeypatch.setattr(os, "fsync", sync)
    before_each_send(monkeypatch, check)
    run_mocked(pair.play)
    assert checked == list(range(len(split_log(pair.log(0)).entries)))
