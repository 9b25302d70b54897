"""Each check after the handshake, against a peer that gets just that one thing wrong."""

from dataclasses import replace

import pytest

from koikoi_net.link import errors
from koikoi_net.link.chat import Said
from koikoi_net.link.errors import Why
from koikoi_net.link.inputs import Answer, Leave, Listening, Missed, Wish
from koikoi_net.link.keeping import Kept
from koikoi_net.link.messages import Capability
from koikoi_net.link.news import Ending, Notice, Remark
from koikoi_net.link.plans import Appointment, Joining, Resuming
from koikoi_net.protocol.errors import Cheat, Fault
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
        ([["refuse", "unknown"]], Why.UNKNOWN),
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
@pytest.mark.parametrize("tag", [bytes(32), None, b"short"])
def test_only_the_right_tag_keeps_the_friends_secret(seat, tag):
    (disk := Disk(KEYS[seat])).friend = b"old"
    match = Match(seat, disk=disk).finish()
    match.send("friend", tag)
    match.send("secret", b"short")
    assert (disk.friend, match.dropped_for) == (b"old" if tag == b"short" else None, Why.FAULTY)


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


@either_seat
def test_one_who_holds_no_secret_takes_no_tag_for_a_match(seat):
    match = Match(seat).finish()
    match.send("friend", bytes(32))
    assert match.last_word[0] == "secret"


@either_seat
def test_one_who_cannot_forget_an_old_secret_gives_no_half_of_a_new_one(seat):
    def fail(before):
        raise DiskFull

    match = Match(seat).finish()
    match.disk._hazard = fail
    match.send("friend", None)
    assert (match.last_word[0], match.news[-1].meet_as, match.over) == ("friend", None, None)


@either_seat
def test_a_cheat_is_kept_and_ends_the_match_for_good(seat, monkeypatch):
    def push(self, frame, real=CheapPlayer.push):
        if frame != b"evidence":
            return real(self, frame)
        (cheat := Cheat(Fault(0, None))).evidence = frame
        raise cheat

    monkeypatch.setattr(CheapPlayer, "push", push)
    match = Match(seat).play(3 + seat)
    secrets = dict(match.disk.secrets)
    match.send("entry", len(match.log), b"evidence")
    assert (type(match.over.error), match.log[-1], match.disk.secrets) == (Cheat, b"evidence", {})
    match.disk.secrets = secrets  # as after a crash between the two writes
    again = Bench(seat, Resuming(HEADER.id), match.disk)
    assert (type(again.over.error), match.disk.secrets) == (Cheat, {})


@either_seat
def test_a_longer_log_than_ours_is_taken_entry_by_entry(seat):
    match = Match(seat).play(6)
    whole, match.disk.logs[HEADER.id] = match.log[:6], match.log[:4]
    copy = Bench(seat, Resuming(HEADER.id), match.disk)
    copy.say(link := copy.greet(), "state", HEADER.digest, 6, match.far.head)
    for seq in (4, 5):
        copy.say(link, "entry", seq, whole[seq])
    assert (match.log[:6], copy.closed) == (whole, {})


def test_a_rematch_needs_both_wishes_and_the_same_rules():
    match = Match(1).finish()
    match.send("rematch")
    match.wait(10)
    assert match.last_word[0] == "friend"
    match.tell(Wish())
    match.send("offer", encode_rules(RULES))
    assert match.last_word[0] == "accept"


def test_a_refusal_before_the_coins_does_not_end_a_hosts_wait():
    match = Match(0)
    match.send("refuse", "diverged")
    assert (match.over, match.link in match.closed) == (None, True)


def test_a_no_to_the_rules_is_passed_on():
    guest = Bench(1)
    guest.accepts = False
    guest.say(link := guest.greet(), "offer", encode_rules(RULES))
    guest.wait(1)
    assert (guest.sent[link][-1], type(guest.over.error)) == (["decline"], errors.Declined)


class Holder(Bench):
    """One who holds a match with a friend, and types `play NAME` or else `resume`."""

    def __init__(self, seat, code="f" * 64, resumes=False, entries=4, **options):
        self.keys = sorted((identity(1), identity(2)), key=lambda key: key.public)
        players = [Participant.of(NAMES[s], self.keys[s].public, bytes(32)) for s in (0, 1)]
        self.header, disk = Header(0, RULES, tuple(players)), Disk(self.keys[seat])
        disk.create(Kept(self.header, seat, self.keys[seat], bytes(32), code, pinned=True))
        player = CheapPlayer(self.header, seat, None, None, b"")
        disk.logs[self.header.id] = tuple(player.act() for _ in range(entries))
        self.head = player.head
        plan = Appointment(self.keys[1 - seat].public, "f" * 64, RULES)
        super().__init__(seat, Resuming(self.header.id) if resumes else plan, disk, **options)

    def meet(self, *named):
        link = self.greet(key=self.keys[1 - self.seat], named=set(Capability))
        if self.place.by_name:
            self.say(link, "meet", [[id, False] for id in named])
        return link

    @property
    def is_set_aside(self):
        return self.disk.secrets[self.header.id].set_aside


@either_seat
@pytest.mark.parametrize("resumes", [False, True])
def test_a_match_that_the_friend_lacks_is_set_aside_and_ends_only_a_resume(seat, resumes):
    holder = Holder(seat, resumes=resumes)
    holder.meet()
    assert holder.is_set_aside
    assert type(holder.over.error) is errors.Forgotten if resumes else holder.over is None
    assert resumes or holder.disk.open is None


@either_seat
def test_a_friend_who_loses_the_match_in_the_middle_ends_it(seat):
    holder = Holder(seat)
    holder.say(link := holder.meet(holder.header.id), "state", holder.header.digest, 4, holder.head)
    holder.hang_up(link)
    holder.meet()
    assert type(holder.over.error) is errors.Forgotten


@either_seat
@pytest.mark.parametrize("resumes", [False, True])
def test_nobody_changes_to_a_later_match_once_one_is_on_the_screen(seat, resumes):
    holder = Holder(seat, resumes=resumes)
    holder.say(link := holder.meet(holder.header.id), "state", holder.header.digest, 4, holder.head)
    holder.hang_up(link)
    later = replace(holder.header, started=1)
    holder.disk.secrets[later.id] = replace(holder.disk.secrets[holder.header.id], header=later)
    holder.disk.logs[later.id] = ()
    link = holder.meet(later.id, holder.header.id)
    assert (link in holder.closed, holder.disk.open) == (False, holder.header.id)
    if seat:
        holder.say(link, "refuse", "unknown")
        assert (holder.over.error.why, holder.is_set_aside) == (Why.ELSEWHERE, False)


@either_seat
def test_the_lookout_only_compares_lists(seat):
    holder = Holder(seat, code="an invite")
    assert holder.place.is_lookout
    assert (holder.meet(holder.header.id) in holder.closed, holder.is_set_aside) == (True, False)


def test_a_host_who_lacks_our_match_at_its_own_place_is_met_at_the_friends():
    holder = Holder(1, code="an invite")
    holder.place = holder.places[0]
    holder.say(holder.meet(), "refuse", "unknown")
    assert (holder.is_set_aside, holder.place.by_name, holder.place.is_lookout) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(("code", "resumes"), [("an invite", False), ("f" * 64, True)])
def test_a_host_who_waits_for_a_friend_turns_other_keys_away_at_once(code, resumes):
    holder = Holder(0, code, resumes)
    holder.place = holder.places[0]
    assert list(holder.sent[holder.greet(key=identity(9))]) == [["refuse", "other-key"]]


def test_a_host_that_finds_two_histories_before_its_screen_opens_says_so():
    holder = Holder(0)
    holder.say(holder.meet(holder.header.id), "state", holder.header.digest, 3, bytes(32))
    holder.wait(1)
    assert type(holder.over.error) is errors.Diverged


@pytest.mark.parametrize("reason", ["a timeout", "a match", "a link's host who was met"])
def test_a_guest_with_a_reason_to_wait_outlasts_any_failure(reason):
    if reason == "a match":
        guest = Holder(1, resumes=True)
    elif reason == "a timeout":
        guest = Bench(1, timeout=500)
    else:
        (guest := Bench(1, Joining("code", patient=True))).hang_up(guest.greet())
    for _ in range(100):
        guest.tell(Missed(guest.place, OSError(), hopeless=True))
        guest.wait(1)
    remarks = [news.remark for news in guest.news if isinstance(news, Notice)]
    assert (guest.over, remarks) == (None, [Remark.STILL_TRYING])


@pytest.mark.parametrize("has_ended", [False, True])
def test_that_a_friend_who_has_left_or_finished_is_not_there_is_no_news(has_ended):
    match = Match(1).end() if has_ended else Match(1).play(4)
    match.hang_up(match.link) if has_ended else match.send("leave")
    for _ in range(5):
        match.tell(Missed(match.place, OSError()))
    assert not any(isinstance(news, Notice) for news in match.news)


def test_a_hosts_timeout_runs_only_from_when_a_guest_can_come():
    host = Bench(0, timeout=5)
    host.wait(60)
    host.tell(Listening(host.place))
    host.wait(4.9)
    assert host.over is None
    host.wait(0.2)
    assert host.over.error.why is Why.ABSENT


def test_a_host_who_resumes_a_broken_start_does_not_change_to_another_match():
    holder = Holder(0, resumes=True, entries=1)
    later = replace(holder.header, started=1)
    holder.disk.secrets[later.id] = replace(holder.disk.secrets[holder.header.id], header=later)
    holder.disk.logs[later.id] = ()
    link = holder.meet(later.id)
    assert (holder.disk.open, link in holder.closed) == (holder.header.id, False)
