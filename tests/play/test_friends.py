"""Rematches, the friends' secret and meeting by name, with real homes."""

import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
import trio

from koikoi_net.cli.endings import print_ending
from koikoi_net.crypto.identity import Identity
from koikoi_net.game.choices import Resign
from koikoi_net.link import peer
from koikoi_net.link.errors import Declined, PeerAbsent, Refused, RulesDeclined
from koikoi_net.link.people import Standing
from koikoi_net.play import driver
from koikoi_net.protocol.header import encode_rules
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.storage.matches import stored_matches
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.routes import Relay
from tests.support.matches import ONE_ROUND
from tests.support.peers import (
    ADDRESS,
    Pair,
    before_each_send,
    both,
    run_mocked,
    send_instead,
)

RULES = ONE_ROUND.changed({"lucky_hands": "off", "first_dealer": "host"})
OTHER_RULES = RULES.changed({"must_match": True})


@pytest.fixture
def new_pair(tmp_path, monkeypatch, quick):
    """The host resigns each match at its first turn."""

    def make(name="pair"):
        def clock():  # all else is the same in each match, and they must differ
            finished = ([s for s, *_ in stored_matches(h) if not s.resumable] for h in pair.homes)
            return 1_790_000_000 + max(map(len, finished))

        async def resign(view, watcher):
            await trio.sleep(watcher.pondering)
            return Resign()

        pair = Pair(tmp_path / name, RULES)
        for watcher in pair.watchers:
            watcher.choose = lambda view, watcher=watcher: resign(view, watcher)
        monkeypatch.setattr(driver, "time", SimpleNamespace(time=clock))
        return pair

    return make


@pytest.fixture
def friends(new_pair):
    run_mocked((pair := new_pair()).play)
    return pair


def assert_agreed(pair, played):
    """Both homes hold the same finished logs."""
    logs = [
        {
            m.id: m.seats[0].log_path.read_bytes()
            for m in indexed_matches(home)
            if m.summary.finished
        }
        for home in pair.homes
    ]
    assert logs[0] == logs[1]
    assert len(logs[0]) == played
    won, lost, tied = pair.record(0)
    assert pair.record(1) == (lost, won, tied)


def listener(pair):
    return int(pair.homes[1].identity().public < pair.homes[0].identity().public)


def leave_one_unfinished(pair, command):
    async def main():
        with trio.move_on_after(50):
            await both(command)

    for watcher in pair.watchers:
        watcher.pondering = 100
    run_mocked(main)
    for watcher in pair.watchers:
        watcher.pondering = 0
    return pair.watchers[0].openings[-1].header.id


def test_a_rematch_uses_the_same_link_and_the_record_grows(new_pair):
    pair = new_pair()
    pair.matches = 3
    run_mocked(pair.play)
    assert_agreed(pair, 3)
    assert len(pair.network.wires) == 2
    ours, theirs = pair.watchers
    assert [(o.opponent.standing, o.opponent.record.won) for o in theirs.openings] == [
        (Standing.FIRST_TIME, 0),
        (Standing.KNOWN, 1),
        (Standing.KNOWN, 2),
    ]
    assert [ending.opponent.record.lost for ending in ours.endings] == [1, 2, 3]
    assert [ending.meet_as for ending in (ours.endings[0], theirs.endings[0])] == ["Ben", "Aki"]
    assert (len(theirs.offers), ours.links, theirs.links) == (1, [], [])


@pytest.mark.parametrize("eager", [0, 1])
def test_a_wish_for_a_rematch_is_shown_and_so_is_leaving_instead(new_pair, eager):
    pair = new_pair()

    async def ask(ending):
        ending.rematch.ask()
        await ending.rematch.wait_if_asked()

    pair.watchers[eager].finish = ask
    pair.watchers[1 - eager].finish = lambda ending: trio.sleep(100)
    run_mocked(pair.play)
    assert pair.watchers[1 - eager].rematches == [(True, True)]
    assert pair.watchers[eager].rematches in ([], [(False, False)])
    assert_agreed(pair, 1)


def test_a_host_cannot_slip_other_rules_into_a_rematch(new_pair, monkeypatch):
    pair = new_pair()
    pair.matches = 2

    def change(seat, kind, fields):
        if kind == "offer" and pair.watchers[0].endings:
            return (encode_rules(OTHER_RULES),)

    before_each_send(monkeypatch, change)
    run_mocked(pair.play)
    assert_agreed(pair, 1)
    assert len(stored_matches(pair.homes[1])) == len(pair.watchers[1].offers) == 1


def test_no_secret_comes_of_an_unfinished_match(new_pair):
    leave_one_unfinished(pair := new_pair(), pair.run)
    assert pair.secrets(0) == pair.secrets(1) == ()


def test_a_match_begun_by_name_is_resumed_without_showing_the_secret(friends):
    leave_one_unfinished(friends, friends.meet)
    for watcher in friends.watchers:
        watcher.invitations.clear()
    run_mocked(both, friends.resume)
    assert_agreed(friends, 2)
    assert [watcher.invitations for watcher in friends.watchers] == [[], []]


def test_a_match_begun_by_name_speaks_of_no_invite_or_address(friends, monkeypatch):
    leave_one_unfinished(friends, friends.meet)
    monkeypatch.setattr("tests.support.peers.ADDRESS", Relay("https://relay.example"))

    async def host_comes_late(seat):
        await trio.sleep(0 if friends.stored(seat).seat else 60)
        await friends.resume(seat)

    run_mocked(both, host_comes_late)
    told = " ".join(friends.watchers[0].notices + friends.watchers[1].notices)
    assert f'resume {friends.stored(0).id} --relay "https://relay.example"' in told
    assert "Still trying: your friend is not waiting for you." in told


@pytest.mark.parametrize("last_met", [None, "https://relay.example"])
def test_the_end_promises_a_meeting_only_if_there_is_a_place(
    friends, monkeypatch, capsys, last_met
):
    monkeypatch.setenv("KOIKOI_HOME", str(friends.homes[0].path))
    if last_met:
        Friends(friends.homes[0]).note_relay(friends.homes[1].identity().public, last_met)
    print_ending(friends.watchers[0].endings[-1])
    assert capsys.readouterr().out.endswith("play Ben\n" if last_met else "play Ben --relay URL\n")


def test_a_match_under_a_key_that_was_put_aside_leaves_the_secret_alone(new_pair):
    leave_one_unfinished(pair := new_pair(), pair.run)
    home, ben = pair.homes[0], pair.homes[1].identity().public
    (home.path / "identity.key").rename(home.path / "identity-2.key")
    home.write_key("identity.key", Identity(bytes(32)))
    Friends(home).keep_secrets(ben, [b"restored"])
    run_mocked(both, pair.resume)
    assert pair.secrets(0) == (b"restored",)


def test_the_secret_stays_until_one_of_them_loses_it(friends):
    first = friends.secrets(0)
    run_mocked(friends.play)
    assert friends.secrets(0) == friends.secrets(1) == first
    theirs = Friends(friends.homes[1])
    theirs.forget(theirs.find("Aki"))
    run_mocked(friends.play)
    assert first != friends.secrets(0) == friends.secrets(1) != ()


def test_one_who_cannot_forget_an_old_secret_gives_no_half_of_a_new_one(new_pair, monkeypatch):
    def fail(self, key, secrets, real=Friends.keep_secrets):
        if self._home == pair.homes[0]:
            raise CannotWrite("the disk is full")
        real(self, key, secrets)

    pair = new_pair()
    monkeypatch.setattr(Friends, "keep_secrets", fail)
    run_mocked(pair.play)
    assert_agreed(pair, 1)
    assert pair.secrets(1) == ()
    assert [watcher.endings[0].meet_as for watcher in pair.watchers] == [None, None]


@pytest.mark.parametrize("late", [0, 1])
def test_they_meet_by_name_in_either_order_with_no_question_or_invite(friends, late):
    async def come(seat):
        await trio.sleep(20 * (seat == late))
        await friends.meet(seat)

    run_mocked(both, come)
    assert_agreed(friends, 2)
    assert [(len(w.offers), len(w.invitations)) for w in friends.watchers] == [(0, 1), (1, 0)]


@pytest.mark.parametrize("accepts", [True, False])
@pytest.mark.parametrize("asker", [0, 1])
def test_either_may_ask_for_other_rules(friends, asker, accepts):
    other, raised = friends.watchers[1 - asker], {}
    other.accepts, friends.timeout = accepts, 3
    for watcher in friends.watchers:
        watcher.offers.clear()

    async def come(seat):
        try:
            await friends.meet(seat, OTHER_RULES if seat == asker else None)
        except (Declined, RulesDeclined, PeerAbsent) as error:
            raised[seat] = type(error)

    run_mocked(both, come)
    assert [offer.rules for offer in other.offers] == [OTHER_RULES]
    assert friends.watchers[asker].offers == []
    assert_agreed(friends, 1 + accepts)
    if accepts:
        assert other.openings[-1].header.rules == OTHER_RULES
    else:
        told = PeerAbsent if asker == listener(friends) else RulesDeclined
        assert raised == {1 - asker: Declined, asker: told}


@pytest.mark.parametrize("begun_by", ["run", "meet"])
@pytest.mark.parametrize("resumer", [None, 0, 1])
def test_an_unfinished_match_goes_on_whoever_types_play_or_resume(friends, begun_by, resumer):
    match = leave_one_unfinished(friends, getattr(friends, begun_by))
    friends.network.has_rooms = True
    run_mocked(both, lambda seat: friends.resume(seat) if seat == resumer else friends.meet(seat))
    assert [watcher.endings[-1].log.header.id for watcher in friends.watchers] == [match] * 2
    assert_agreed(friends, 2)


def test_a_resume_goes_the_way_by_which_they_last_met(friends):
    leave_one_unfinished(friends, friends.run)
    with closing(MatchFile.reopen(friends.stored(1))) as file:
        file.update(routes=(Endpoint("elsewhere", 1),))
    leave_one_unfinished(friends, friends.meet)
    assert Secrets.read(friends.stored(1).secrets_path).routes == (ADDRESS,)


@pytest.mark.parametrize("begun_by", ["run", "meet"])
@pytest.mark.parametrize("loser", [0, 1])
def test_a_match_that_one_of_them_has_lost_does_not_keep_them_apart(friends, begun_by, loser):
    match = leave_one_unfinished(friends, getattr(friends, begun_by))
    for path in friends.homes[loser].matches_folder.glob(f"{match}.*"):
        path.unlink()
    friends.rules = OTHER_RULES  # or the new match would have the same id
    run_mocked(both, friends.meet)
    assert_agreed(friends, 2)
    assert any(f"unfinished match {match[:8]}" in n for n in friends.watchers[1 - loser].notices)


@pytest.mark.parametrize("unfinished", [False, True])
@pytest.mark.parametrize("victim", [0, 1])
def test_a_thief_of_the_secret_is_not_admitted(friends, new_pair, victim, unfinished):
    match = unfinished and leave_one_unfinished(friends, friends.run)
    thief, real = new_pair("thief"), 1 - victim
    thief.network, thief.timeout, friends.timeout = friends.network, 1, 100
    thief.secrets, thief.homes[victim] = friends.secrets, friends.homes[victim]
    keys = (Identity(bytes([n]) * 32) for n in range(3, 99))
    ours = friends.homes[victim].identity().public
    key = next(k for k in keys if (k.public < ours) == (listener(friends) == real))
    shutil.rmtree(thief.homes[real].path)
    thief.homes[real].path.mkdir()
    (thief.homes[real].path / "identity.key").write_text(key.secret.hex())

    async def come(seat):
        if seat == real:
            is_told = victim == listener(friends)
            with pytest.raises(Refused if is_told else PeerAbsent):
                await thief.meet(real)
        await friends.meet(seat)

    run_mocked(both, come)
    assert thief.watchers[real].openings == []
    assert match in (False, friends.watchers[victim].endings[-1].log.header.id)
    assert_agreed(friends, 2)


@pytest.mark.parametrize("message", [("friend", 7), ("secret", b"short"), ("secret",)])
def test_a_faulty_message_about_the_secret_leaves_the_match_finished(
    new_pair, monkeypatch, message
):
    send_instead(monkeypatch, 1, message[0], *message)
    monkeypatch.setattr(peer, "_BEFRIENDING_LIMIT", 0.5)
    run_mocked((pair := new_pair()).play)
    assert_agreed(pair, 1)
    assert pair.watchers[0].endings[0].meet_as is None


def test_a_new_key_under_a_known_name_is_pointed_out_even_after_a_finished_match(new_pair):
    pair = new_pair()
    pair.matches = 2
    Friends(pair.homes[0]).meet("Ben", Identity.generate().public)
    run_mocked(pair.play)
    standings = [opening.opponent.standing for opening in pair.watchers[0].openings]
    assert standings == [Standing.NEW_KEY] * 2
    ending = pair.watchers[0].endings[-1]
    assert ending.meet_as == ending.opponent.fingerprint[:8]
