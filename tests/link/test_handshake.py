"""Each check of the handshake, against a peer that gets just that one thing wrong."""

import pytest

from koikoi_net.crypto.group import IDENTITY
from koikoi_net.crypto.identity import fingerprint
from koikoi_net.link import handshake
from koikoi_net.link.errors import Broken, Why, WrongCode, WrongVersion
from koikoi_net.link.inputs import Missed
from koikoi_net.link.plans import Appointment, Joining
from koikoi_net.wording.causes import why
from tests.simulator.evening import RULES, identity
from tests.simulator.stand_ins import Disk
from tests.support.links import KEYS, Bench

pytestmark = pytest.mark.usefixtures("codes")
either_seat = pytest.mark.parametrize("seat", [0, 1])


def replacing(kind, position, *values):
    def tamper(message):
        spoilt = [*message[:position], *values, *(message[position + 1 :] if values else ())]
        return spoilt if message[0] == kind else message

    return tamper


FAULTS = {
    "no version in common": (("koikoi", 1, [2]), WrongVersion, "version 2"),
    "versions that are no list": (("koikoi", 1, 1), Broken, "faulty"),
    "a version that is no number": (("koikoi", 1, [True]), Broken, "faulty"),
    "a short nonce": (("koikoi", 2, b"short"), Broken, "faulty"),
    "no nonce": (("koikoi", 2), Broken, "not due"),
    "a proof in place of the greeting": (("koikoi", 0, "proof"), Broken, "not due"),
    "a kind from after the handshake": (("koikoi", 0, "later"), Broken, "not due"),
    "a false proof": (("proof", 1, bytes(32)), WrongCode, "could not prove"),
    "a proof that is text": (("proof", 1, "proof"), Broken, "faulty"),
    "a name with an escape": (("identity", 1, "\x1b[2J"), Broken, "forbidden character"),
    "a name that was not signed": (("identity", 1, "Cat"), Broken, "holds its key"),
    "a short key": (("identity", 2, b"short"), Broken, "faulty"),
    "a short signature": (("identity", 3, b"short"), Broken, "faulty"),
    "a false signature": (("identity", 3, bytes(64)), Broken, "holds its key"),
}


@either_seat
def test_a_true_handshake_passes(seat):
    (bench := Bench(seat)).greet()
    assert bench.closed == {}


@either_seat
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_message_ends_the_handshake(fault, seat):
    spoil, kind, cause = FAULTS[fault]
    bench = Bench(seat)
    error = bench.closed[bench.greet(replacing(*spoil))]
    assert (type(error), cause in why(error)) == (kind, True), why(error)


def test_a_key_for_which_anyone_can_sign_is_refused(monkeypatch):
    monkeypatch.setattr(handshake, "is_signed", lambda *arguments: True)
    bench = Bench(0)
    assert bench.closed[bench.greet(replacing("identity", 2, IDENTITY))].why is Why.UNPROVED_KEY


def test_the_guest_is_told_of_a_wrong_code():
    host, guest = Bench(0), Bench(1)
    assert list(host.sent[host.greet(replacing("proof", 1, bytes(32)))]) == [["wrong-code"]]
    error = guest.closed[guest.greet(replacing("proof", 0, "wrong-code"))]
    assert (type(error), why(error)) == (WrongCode, "the host there has another code")


def test_a_host_cannot_send_the_guests_proof_back():
    link = (guest := Bench(1)).open()
    for _ in ("koikoi", "proof"):
        guest.say(link, *guest.sent[link].popleft())
    assert type(guest.closed[link]) is WrongCode


def test_a_signature_from_another_link_is_refused():
    first, host = [], Bench(0)

    def replay(message):
        first.extend([message] if message[0] == "identity" else [])
        return first[0] if message[0] == "identity" else message

    assert host.greet(replay) not in host.closed
    assert host.closed[host.greet(replay, nonce=b"n" * 32)].why is Why.UNPROVED_KEY


def test_capabilities_cannot_be_stripped_on_the_way():
    host, guest = Bench(0), Bench(1)
    assert type(host.closed[host.greet(replacing("koikoi", 3))]) is WrongCode
    with pytest.raises(WrongCode):  # at the host's end, which the test plays
        guest.greet(replacing("koikoi", 3))


@pytest.mark.parametrize(("named", "chats"), [([], False), ([7], False), ([["chat", 7]], True)])
def test_only_capabilities_that_both_name_are_shared(monkeypatch, named, chats):
    def hello(nonce, capabilities, real=handshake.hello):
        return real(nonce, capabilities) if capabilities else ["koikoi", [1], nonce, *named]

    def shared(theirs, ours, real=handshake._shared):
        return real(theirs, ours) if ours[3:] != named else frozenset()

    monkeypatch.setattr(handshake, "hello", hello)
    monkeypatch.setattr(handshake, "_shared", shared)
    (guest := Bench(1)).greet(named=None)
    assert (guest.closed, guest.sitting.has_chat) == ({}, chats)


@either_seat
def test_a_silent_peer_is_given_ten_seconds(seat):
    link = (bench := Bench(seat)).open()
    bench.wait(9.9)
    bench.say(link, "ping")
    assert bench.closed == {}
    bench.wait(0.1)
    assert bench.closed[link].why is Why.NO_ANSWER


@pytest.mark.parametrize("is_theirs", [True, False])
def test_a_guest_insists_on_the_invites_fingerprint_before_it_gives_its_name(is_theirs):
    expected = fingerprint((KEYS[0] if is_theirs else identity(9)).public)
    link = (guest := Bench(1, Joining("code", expected, patient=True))).greet()
    assert ("identity" in repr(guest.sent[link]) or link not in guest.closed) == is_theirs
    if not is_theirs:
        guest.tell(Missed(guest.place, guest.closed[link]))
        assert guest.over.error.why is Why.NOT_THE_INVITER


@either_seat
def test_only_the_friends_key_is_admitted_by_name(seat):
    keys = sorted((identity(n) for n in range(1, 9)), key=lambda key: key.public)
    ours, friend, thief = (keys[0], *keys[1:3]) if seat == 0 else (keys[-1], *keys[1:3])
    bench = Bench(seat, Appointment(friend.public, "f" * 64, RULES), disk=Disk(ours))
    link = bench.greet(key=thief)
    if seat:
        assert (bench.closed[link].why, list(bench.sent[link])) == (Why.NOT_THE_FRIEND, [])
    else:
        assert list(bench.sent[link]) == [["refuse", "other-key"]]
