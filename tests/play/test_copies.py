"""Homes that are copied, and copies that are brought back."""

import secrets
import shutil

import pytest
import trio

from koikoi_net.link.errors import PeerAbsent, Replaced, StaleCopy
from koikoi_net.protocol.logfile import join_log, split_log
from koikoi_net.protocol.verify import verify_log
from koikoi_net.storage.errors import MissingKey
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Secrets
from tests.support.matches import ONE_ROUND
from tests.support.peers import Pair, before_each_send, both, run_mocked

pytestmark = pytest.mark.usefixtures("quick")

TWO_ROUNDS = ONE_ROUND.changed({"rounds": 2, "lucky_hands": "off"})


def play_until(pair, round):
    """Both leave at the first question of that round."""

    async def main():
        async def choose(view, real):
            if view.match.number == round:
                await trio.sleep(1)
                scope.cancel()
            return await real(view)

        for watcher in pair.watchers:
            watcher.choose = lambda view, real=watcher.choose: choose(view, real)
        with trio.CancelScope() as scope:
            await pair.play()
        for watcher in pair.watchers:
            del watcher.choose

    run_mocked(main)


def copy_of(home, name):
    return Home(shutil.copytree(home.path, home.path.with_name(name)))


def commitments(pair, deal):
    return verify_log(pair.log(0)).log.deals[deal].commitments


def test_a_seed_is_on_disk_before_its_key_is_sent_and_replaces_the_last(tmp_path, monkeypatch):
    pair, stored = Pair(tmp_path, TWO_ROUNDS), []

    def note(seat, kind, fields):
        if kind == "entry" and b"\xa3key" in fields[1][64:76]:
            stored.append(pair.stored(seat).secrets_path.read_text())

    before_each_send(monkeypatch, note)
    run_mocked(pair.play)
    seeds = [seed.hex() for deal in verify_log(pair.log(0)).log.deals for seed in deal.seeds]
    assert [[seed for seed in seeds if seed in text] for text in stored] == [[s] for s in seeds]


def test_a_home_that_is_rolled_back_never_deals_a_later_round_again(tmp_path, monkeypatch):
    pair = Pair(tmp_path, TWO_ROUNDS)
    play_until(pair, 1)
    copies = [copy_of(home, f"copy-{seat}") for seat, home in enumerate(pair.homes)]
    play_until(pair, 2)
    opened = commitments(pair, -1)
    pair.homes = copies  # the opponent pretends to have gone back too
    pair.random = secrets.token_bytes
    play_until(pair, 2)
    assert not set(opened) & set(commitments(pair, -1))
    for watcher in pair.watchers:
        assert sum("may already know this round's cards" in n for n in watcher.notices) == 1


@pytest.mark.parametrize("seat", [0, 1])
def test_an_old_copy_signs_nothing_in_a_deal_that_it_did_not_begin(tmp_path, seat):
    pair = Pair(tmp_path, TWO_ROUNDS)
    play_until(pair, 1)
    real, old = pair.homes[seat], copy_of(pair.homes[seat], "old")
    play_until(pair, 2)
    before, pair.homes[seat], pair.timeout = pair.log(1 - seat), old, 10

    async def resume(who):
        with pytest.raises(StaleCopy if who == seat else PeerAbsent):
            await pair.run(who)

    pair.watchers[1 - seat].thinking = 100
    run_mocked(both, resume)
    assert pair.log(0) == pair.log(1) == before
    pair.homes[seat], pair.watchers[1 - seat].thinking = real, 0
    run_mocked(pair.play)
    assert verify_log(pair.log(seat)).verdict == "valid"


def test_a_log_that_is_older_than_its_seed_is_not_played_on_from(tmp_path):
    pair = Pair(tmp_path, TWO_ROUNDS)
    play_until(pair, 2)
    for seat in (0, 1):
        header, entries, _ = split_log(pair.log(seat))
        pair.stored(seat).log_path.write_bytes(short := join_log(header, entries[:3]))
    pair.timeout = 10

    async def resume(who):
        with pytest.raises((StaleCopy, PeerAbsent)) as raised:
            await pair.run(who)
        stopped.add(raised.type)

    stopped = set()
    run_mocked(both, resume)
    assert StaleCopy in stopped
    assert pair.log(0) == pair.log(1) == short


def test_of_two_copies_of_a_guest_the_first_stops_and_says_why(tmp_path):
    pair, twin = Pair(tmp_path / "real"), Pair(tmp_path / "twin")
    play_until(pair, 1)
    twin.network, twin.homes[1] = pair.network, copy_of(pair.homes[1], "copy")
    for watcher in pair.watchers:
        watcher.thinking = 10

    async def second():
        await trio.sleep(5)
        await twin.run(1)

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.run, 0)
            tasks.start_soon(second)
            with pytest.raises(Replaced):
                await pair.run(1)

    links_before = len(pair.network.wires)
    run_mocked(main)
    assert len(pair.network.wires) == links_before + 4
    assert verify_log(twin.log(1)).verdict == "valid"
    assert Secrets.read(pair.stored(1).secrets_path).seed


@pytest.mark.parametrize("seat", [0, 1])
def test_a_resume_without_the_key_asks_for_it_and_makes_none(tmp_path, seat):
    pair = Pair(tmp_path)
    play_until(pair, 1)
    (pair.homes[seat].path / "identity.key").unlink()
    with pytest.raises(MissingKey):
        run_mocked(pair.run, seat)
    assert pair.homes[seat].identities() == {}
