"""Each check after the handshake, against a peer that gets just that one thing wrong."""

from dataclasses import replace

import pytest

from koikoi_net.link import errors
from koikoi_net.link.chat import Said
from koikoi_net.link.errors import Why
from koikoi_net.link.inputs import Answer, Leave, Missed, Wish
from koikoi_net.link.messages import Capability
from koikoi_net.link.news import Ending, Notice, Remark
from koikoi_net.link.plans import Appointment, Joining, Resuming
from koikoi_net.protocol.header import Header, Participant, encode_rules
from koikoi_net.protocol.logfile import MAX_FRAME
from tests.simulator.evening import OTHER_RULES, RULES, identity
from tests.simulator.stand_ins import ORDER, CheapPlayer, Disk, DiskFull
from tests.support.links import KEYS, NAMES, Bench

pytestmark = pytest.mark.usefixtures("cheap")
either_seat = pytest.mark.parametrize("seat", [0, 1])
HEADER = Header(
    0, RULES, tuple(Participant.of(NAMES[seat], KEYS[seat].public, bytes(32)) for seat in (0, 1))
)


class Match(Bench):
    """The test's seat starts a match truly, and can play it on to any entry."""

    def __init__(self, seat, **options):
        super().__init__(seat, **options)
        self.far = CheapPlayer(HEADER, 1 - seat, None, None, b"")
        self.link = self.greet()
        if seat:
            self.send("offer", encode_rules(RULES))
            self.send("header", HEADER.encoded)
        else:
            self.send("join")
            self.send("accept", HEADER.players[1].coin_commitment)
        self.state()

    def send(self, *message):
        self.say(self.link, *message)

    def state(self):
        self.send("state", HEADER.digest, len(self.far.signed), self.far.head)

    def play(self, count=None):
        while len(self.far.signed) < (count or len(ORDER)):
            seq = len(self.far.signed)
            if self.far.is_due:
                self.send("entry", seq, self.far.act("left"))
            elif len(self.log) > seq:
                self.far.push(self.log[seq])
            else:
                self.tell(Answer(self.ask, "left"))
        return self

    def finish(self):
        self.play().send("done", self.far.head)
        return self

    def end(self):
        self.finish().wait(10)
        assert isinstance(self.news[-1], Ending)
        return self

    def relink(self, **options):
        self.hang_up(self.link)
        self.link = self.greet(**options)

    @property
    def log(self):
        return self.disk.logs[HEADER.id]

    @property
    def dropped_for(self):
        return self.closed[self.link].why

    @property
    def last_word(self):
        return self.sent[self.link][-1]


@either_seat
def test_a_true_match_is_acknowledged(seat):
    match = Match(seat).finish()
    assert (match.closed, match.disk.secrets, len(match.log)) == ({}, {}, len(ORDER))


@either_seat
@pytest.mark.parametrize("count", [5, len(ORDER)])
def test_an_early_or_false_done_takes_no_secrets(seat, count):
    match = Match(seat).play(count)
    ours = CheapPlayer(HEADER, seat, None, None, b"")
    ours.restore(match.log)
    match.send("done", ours.head if count == 5 else bytes(32))
    assert (match.dropped_for, list(match.disk.secrets)) == (Why.EARLY_END, [HEADER.id])


@either_seat
@pytest.mark.parametrize(
    ("seq", "frame", "why"),
    [
        (1, None, Why.OUT_OF_ORDER),
        (0, bytes(80), Why.UNSIGNED),
        (0, bytes(MAX_FRAME + 1), Why.ENTRY_TOO_LONG),
        (0, "text", Why.FAULTY),
        (None, None, Why.FAULTY),
    ],
    ids=["skips", "unsigned", "long", "text", "unnumbered"],
)
def test_a_faulty_entry_only_drops_the_link(seat, seq, frame, why):
    match = Match(seat).play(3 + seat)
    before = match.log
    number = "next" if seq is None else len(before) + seq
    match.send("entry", number, frame or match.far.act("left"))
    assert (match.dropped_for, match.log, match.over) == (why, before, None)


@either_seat
def test_a_head_that_is_not_on_our_chain_ends_the_match(seat):
    (match := Match(seat).play(4)).relink()
    match.send("state", HEADER.digest, 3, bytes(32))
    assert match.last_word == ["refuse", "diverged"]
    match.wait(2)
    assert type(match.over.error) is errors.Diverged


@either_seat
@pytest.mark.parametrize(
    "fields", [(b"short", 0, HEADER.digest), (HEADER.digest, -1, bytes(32)), (HEADER.digest, 0, 7)]
)
def test_a_faulty_state_drops_the_link(seat, fields):
    (match := Match(seat).play(4)).relink()
    match.send("state", *fields)
    assert (match.dropped_for, match.over) == (Why.FAULTY, None)


def test_a_host_that_answers_for_another_match_is_dropped():
    (match := Match(1).play(4)).relink()
    match.send("state", bytes(32), 0, HEADER.digest)
    assert match.dropped_for is Why.OTHER_MATCH


@either_seat
def test_nothing_is_made_or_sent_after_a_failed_write(seat):
    def fail(before):
        raise DiskFull

    match = Match(seat).play(4 + seat)
    sent, match.disk._hazard = len(match.sent[match.link]), fail
    match.tell(Answer(match.ask, "left"))
    assert (type(match.over.error), len(match.sent[match.link])) == (DiskFull, sent)


@either_seat
def test_an_answer_counts_once(seat):
    match = Match(seat).play(4 + seat)
    first = match.ask
    match.play(5 + seat).tell(Answer(first, "right"))
    assert match.finish().closed == {}


@either_seat
def test_a_move_waits_for_what_a_new_link_has_to_give(seat):
    (match := Match(seat).play(4 + seat)).relink()
    match.send("state", HEADER.digest, 7, bytes(32))
    match.tell(Answer(match.ask, "left"))
    assert len(match.log) == 4 + seat


@either_seat
@pytest.mark.parametrize(
    ("changes", "why"), [({"seed_entry": 7}, Why.LOST_MOVES), ({"seed": b"old"}, Why.LOST_SEED)]
)
def test_an_old_copy_signs_nothing(seat, changes, why):
    match = Match(seat).play(4)
    match.disk.secrets[HEADER.id] = replace(match.disk.secrets[HEADER.id], **changes)
    copy = Bench(seat, Resuming(HEADER.id), match.disk)
    copy.say(copy.greet(), "state", HEADER.digest, 4, match.far.head)
    assert (type(copy.over.error), copy.over.error.why) == (errors.StaleCopy, why)


def test_a_damaged_log_is_named():
    disk = Match(0).play(4).disk
    disk.logs[HEADER.id] += (bytes(80),)
    assert type(Bench(0, Resuming(HEADER.id), disk).over.error) is errors.Damaged


@pytest.mark.parametrize("fault", ["another key", "another match", "the host's key"])
def test_one_who_knows_the_code_cannot_take_the_returning_guests_seat(fault):
    match = Match(0).play(4)
    link = match.greet(key={"another key": identity(9), "the host's key": KEYS[0]}.get(fault))
    match.say(link, "state", bytes(32) if fault == "another match" else HEADER.digest, 0, bytes(32))
    assert list(match.sent[link]) == [["refuse", "unknown"]]
    assert match.link not in match.finish().closed


def test_a_host_with_no_match_knows_no_state_and_does_not_play_its_own_key():
    host = Bench(0)
    host.say(first := host.greet(), "state", HEADER.digest, 0, HEADER.digest)
    host.say(second := host.greet(key=KEYS[0]), "join")
    assert [*host.sent[first], *host.sent[second]] == [
        ["refuse", "unknown"],
        ["refuse", "same-key"],
    ]


@pytest.mark.parametrize("who", ["the guest, too early", "a stranger", "an older guest"])
def test_a_join_after_the_coins_is_refused_unless_it_is_for_a_rematch(who):
    match = Match(0).play(4) if who == "the guest, too early" else Match(0).end()
    options = {"a stranger": {"key": identity(9)}, "an older guest": {"named": set()}}
    match.say(link := match.greet(**options.get(who, {})), "join")
    assert list(match.sent[link]) == [["refuse", "begun"]]


def test_the_older_of_one_guests_two_links_cannot_take_the_seat_back():
    match = Match(0).play(4)
    older, newer = match.greet(), match.greet()
    for link in (newer, older):
        match.say(link, "state", HEADER.digest, 4, match.far.head)
    assert match.last_word == match.sent[older][-1] == ["refuse", "replaced"]
    assert match.sent[newer][0][0] == "state"


def test_a_newer_guest_is_not_held_back_by_another_keys_later_link():
    host = Bench(0)
    first, second = host.greet(), host.greet(key=identity(9))
    for link in (second, first):
        host.say(link, "join")
        host.say(link, "accept", bytes(32))
    assert (host.sent[first][-1][0], second in host.closed) == ("header", True)


@pytest.mark.parametrize(
    ("answer", "why"), [(["accept", b"short"], Why.FAULTY), (["decline"], Why.CLOSED)]
)
def test_only_a_whole_acceptance_makes_a_match(answer, why):
    host = Bench(0)
    host.say(link := host.greet(), "join")
    host.say(link, *answer)
    assert (host.closed[link].why, host.disk.logs) == (why, {})


@pytest.mark.parametrize(
    ("messages", "why"),
    [
        ([["offer", [["later_option", True]]]], Why.UNPLAYABLE),
        ([["offer", encode_rules(OTHER_RULES)], ["header", HEADER.encoded]], Why.NOT_AGREED),
        ([["refuse", "a later reason"]], Why.REFUSED),
        ([["refuse", "begun"]], Why.BEGUN),
    ],
)
def test_a_guest_stores_only_what_it_agreed_to(messages, why):
    link = (guest := Bench(1)).greet()
    for message in messages:
        guest.say(link, *message)
    assert (guest.over.error.why, guest.disk.logs) == (why, {})


def test_a_header_that_is_text_drops_the_link():
    link = (guest := Bench(1)).greet()
    guest.say(link, "offer", encode_rules(RULES))
    guest.say(link, "header", "text")
    assert guest.closed[link].why is Why.FAULTY


def test_other_rules_for_a_rematch_are_declined_and_the_player_is_told():
    match = Match(1).end()
    match.tell(Wish())
    match.send("rematch")
    match.send("offer", encode_rules(OTHER_RULES))
    assert match.last_word == ["decline"]
    assert Remark.NO_REMATCH in [news.remark for news in match.news if isinstance(news, Notice)]


@either_seat
def test_a_refusal_ends_a_match_in_play_but_spoils_no_complete_log(seat):
    playing, complete = Match(seat).play(4), Match(seat).play()
    for match in (playing, complete):
        match.send("refuse", "diverged")
    assert (type(playing.over.error), complete.over.error) == (errors.Diverged, None)


def test_a_guest_who_leaves_before_it_has_the_rematch_leaves_the_host_with_none():
    match = Match(0).end()
    match.tell(Wish())
    match.send("join")
    match.send("accept", b"c" * 32)
    assert len(match.disk.secrets) == 1
    match.send("leave")
    assert (match.over, match.disk.secrets) == ((None, None), {})


def test_a_host_who_leaves_as_the_rematch_begins_is_told_of_it():
    match = Match(0).end()
    match.tell(Wish())
    match.send("join")
    match.send("accept", b"c" * 32)
    match.tell(Leave())
    match.wait(2)
    assert [match.over.unfinished] == list(match.disk.secrets)


@either_seat
def test_a_flood_of_chat_and_of_unknown_messages_is_dropped(seat):
    match = Match(seat).play(4)
    odd = [["chat"], ["chat", 7], ["chat", "x" * 9000], ["chat", ""], ["later", 1], ["rematch"]]
    for message in 50 * [*odd, ["secret", bytes(32)], ["chat", "spam " * 40, ["no phrase"]]]:
        match.send(*message)
    assert [n for n in match.news if isinstance(n, Said)] == [Said(1 - seat, "spam " * 40)] * 16
    assert not match.end().news[-1].wishes.theirs


def test_a_stranger_with_the_code_cannot_chat():
    match = Match(0).play(4)
    match.say(match.greet(key=identity(9)), "chat", "psst", None)
    assert not any(isinstance(news, Said) for news in match.news)


@either_seat
@pytest.mark.parametrize("tag", [bytes(32), b"short"])
def test_only_the_right_tag_keeps_the_friends_secret(seat, tag):
    (disk := Disk(KEYS[seat])).friend = b"old"
    match = Match(seat, disk=disk).finish()
    match.send("friend", tag)
    match.send("secret", b"short")
    assert (disk.friend, match.dropped_for) == (None if len(tag) == 32 else b"old", Why.FAULTY)


def by_name(seat, **options):
    keys = sorted((identity(1), identity(2)), key=lambda key: key.public)
    plan = Appointment(keys[1 - seat].public, "f" * 64, RULES)
    bench = Bench(seat, plan, Disk(keys[seat]), **options)
    return bench, bench.greet(key=keys[1 - seat], named=set(Capability))


@either_seat
@pytest.mark.parametrize("named", [7, [7], [["id"]], [[7, True]], [["id", 1]]])
def test_a_faulty_list_of_matches_drops_the_link(seat, named):
    bench, link = by_name(seat)
    bench.say(link, "meet", named)
    assert bench.closed[link].why is Why.FAULTY


def test_a_friend_who_asks_for_unknown_rules_is_told():
    host, link = by_name(0)
    host.say(link, "meet", [])
    host.say(link, "join", [["later_option", True]])
    assert host.sent[link][-1] == ["refuse", "declined"]


def test_a_friend_who_waits_in_another_match_does_not_end_our_wait_or_stop_its_clock():
    guest, link = by_name(1, timeout=5)
    guest.say(link, "meet", [])
    guest.wait(4)
    guest.say(link, "refuse", "begun")
    assert (guest.over, guest.news[-1].facts["cause"].why) == (None, Why.ELSEWHERE)
    guest.wait(1)
    assert type(guest.over.error) is errors.PeerAbsent


@pytest.mark.parametrize(
    ("patient", "kind", "seconds"),
    [(False, "hopeless", 0), (False, "absent", 4), (True, "hopeless", 0), (True, "absent", None)],
)
def test_how_long_a_guest_tries_to_reach_a_host(patient, kind, seconds):
    guest = Bench(1, Joining("code", patient=patient))
    while guest.now < 100:
        guest.tell(Missed(guest.place, error := OSError(), **{kind: True}))
        if guest.over:
            break
        guest.wait(1)
    assert (guest.over, guest.now) == ((None, 100) if seconds is None else ((error, None), seconds))
    assert [notice.remark for notice in guest.news] == [Remark.HOST_AWAY] * (seconds is None)


@either_seat
def test_a_silent_link_is_pinged_and_then_given_up(seat):
    match = Match(seat).play(4)
    match.wait(39)
    assert match.closed == {}
    match.wait(1)
    assert match.dropped_for is Why.SILENT
