"""The real link under a seeded clock, network and disk."""

import itertools
import os
from contextlib import suppress

import pytest

from koikoi_net.link import guest, peer, reception, seat, session
from koikoi_net.link.effects import Work
from koikoi_net.link.errors import Refused, Why
from koikoi_net.protocol.logfile import join_log
from koikoi_net.protocol.verify import verify_log
from tests.simulator.evening import Evening, run_seed
from tests.simulator.stand_ins import Crash, Disk, DiskFull

SEEDS = 1000 if os.environ.get("CI") else 200


@pytest.mark.parametrize("first", range(0, SEEDS, 100))
def test_evenings_of_faults(cheap, first):
    for seed in range(first, first + 100):
        run_seed(seed)


def test_a_friend_whose_return_overtakes_their_leaving_is_not_said_to_have_left(cheap):
    run_seed(8920)


def test_a_seed_repeats_its_evening(cheap):
    stories = [[], [], []]
    for seed, story in zip((7, 7, 8), stories, strict=True):
        run_seed(seed, tell=lambda *words, story=story: story.append(words[:2]))
    assert stories[0] == stories[1] != stories[2]


@pytest.mark.parametrize("seed", [1, 2])
def test_an_evening_with_the_real_deck(codes, seed):
    disk = run_seed(seed).players[0].disk
    (match, *_) = (match for match in disk.logs if disk.is_finished(match))
    assert verify_log(join_log(disk.headers[match], disk.logs[match])).verdict == "valid"


# One fault, at each step of two matches in turn.


def two_matches(step, fault, at):
    """Returns None once `step` is past the evening's last."""
    evening, steps, struck = Evening(0), itertools.count(), []

    def strike(*arguments, **options):
        if next(steps) == step:
            struck.append(step)
            fault(evening)

    evening.is_scripted = True
    if at == "message":
        evening.on_send = strike
    for player in evening.players if at == "write" else ():
        player.disk._hazard = strike
    evening.invite(matches=2, timeout=100)
    evening.wait_for_both(1000)
    evening.is_scripted = False
    return evening if struck else None


def at_every_step(fault, at="message"):
    evenings = (two_matches(step, fault, at) for step in itertools.count())
    evenings = list(itertools.takewhile(bool, evenings))
    assert len(evenings) > 40
    return evenings


@pytest.mark.parametrize("silently", [False, True])
def test_a_link_lost_at_any_step_costs_no_match_no_rematch_and_no_friend(cheap, silently):
    for step, evening in enumerate(at_every_step(lambda e: e.world.break_links(silently))):
        host, guest = evening.players
        assert host.endings == guest.endings, step
        assert (len(host.endings), host.disk.logs) == (2, guest.disk.logs), step
        assert host.disk.friend == guest.disk.friend is not None, step
        assert host.over == guest.over == (None, None), step


@pytest.mark.parametrize("victims", [(0,), (1,), (0, 1)], ids=["host", "guest", "both"])
def test_a_kill_at_any_message_is_recovered_from(cheap, victims):
    for evening in at_every_step(lambda e: [e.players[victim].crash() for victim in victims]):
        evening.calm_down()


def test_a_crash_before_or_after_any_write_is_recovered_from(cheap):
    def crash(evening):
        raise Crash

    for evening in at_every_step(crash, at="write"):
        evening.calm_down()


# Each of these puts a fault back, which the simulator must find.


def send_before_storing(patch):
    async def add(self, make):
        if len(self.entries) > (stored := len(self._keeper.logs[self.header.id])):
            self._keeper.append(self.entries[stored])
        self.entries.append(await Work(make))
        self.view = self.player.view

    patch.setattr(session.Session, "_add", add)


def go_on_after_a_failed_write(patch):
    def append(self, frame, real=Disk.append):
        with suppress(DiskFull):
            real(self, frame)

    patch.setattr(Disk, "append", append)


def sign_before_hearing_the_peer(patch):
    patch.setattr(session.Session, "hear_count", lambda self, count: setattr(self, "peer_has", 0))


def mention_only_a_match_that_was_shown(patch):
    def unfinished(self, real=seat.Seat.unfinished.fget):
        return real(self) if self.session is self._on_screen or not self._played else None

    patch.setattr(peer.Peer, "unfinished", property(unfinished))


def take_a_restarted_host_for_gone(patch):
    patch.setattr(guest.Guest, "_hear_fresh_wish", peer.Peer._write_off)


def keep_the_secrets_of_earlier_matches(patch):
    def compare(*arguments, real=reception.compare):
        return real(*arguments)._replace(spent=[])

    patch.setattr(reception, "compare", compare)


def offer_a_lost_match_again(patch):
    patch.setattr("tests.simulator.stand_ins.Disk.set_aside", lambda *arguments: None)


def resume_without_comparing_lists(patch):
    def named(self, place, real=reception.Reception._capabilities):
        return real(self, place) - (set() if self._peer.appointment else {"meet"})

    async def give_up(self, link, error, real=guest.Guest.hear_refusal):
        if error.why is Why.BEGUN and not self.session:
            raise Refused(Why.BEGUN)
        await real(self, link, error)

    patch.setattr(reception.Reception, "_capabilities", named)
    patch.setattr(guest.Guest, "hear_refusal", give_up)


@pytest.mark.parametrize(
    ("put_back", "complaint"),
    [
        (send_before_storing, "sent before it was stored|sent unstored"),
        (go_on_after_a_failed_write, "before it was stored|sent unstored|before its seed"),
        (sign_before_hearing_the_peer, "two histories|diverged"),
        (mention_only_a_match_that_was_shown, "nobody mentioned"),
        (take_a_restarted_host_for_gone, "said to have left"),
        (keep_the_secrets_of_earlier_matches, "outlive a later meeting"),
        (offer_a_lost_match_again, "mentioned twice|still offered"),
        (resume_without_comparing_lists, "sent away"),
    ],
)
def test_the_simulator_finds_a_fault_that_is_put_back(cheap, monkeypatch, put_back, complaint):
    put_back(monkeypatch)
    with pytest.raises(AssertionError, match=rf"seed \d+: .*({complaint})"):
        for seed in range(1000):
            run_seed(seed)
