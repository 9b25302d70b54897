"""Each check of the handshake, against a peer that gets just that one thing wrong."""

import pytest
import trio
import trio.testing
from koikoi_net.play.exchange import State, unless_refused
from koikoi_net.play.stages import Capability

from koikoi_net.crypto.group import IDENTITY
from koikoi_net.crypto.identity import Identity
from koikoi_net.link.errors import Refused, WrongCode, WrongVersion
from koikoi_net.play import handshake, linked, tls
from koikoi_net.protocol.verify import verify_log
from koikoi_net.transport.errors import LinkError
from tests.support.peers import (
    ADDRESS,
    CODE,
    Pair,
    before_each_send,
    both,
    run_mocked,
    send_instead,
)

pytestmark = pytest.mark.usefixtures("quick")

KEYS = [Identity(bytes([seat + 1]) * 32) for seat in (0, 1)]


async def shake_hands():
    """By seat: the link, or the error."""
    streams, outcomes, code = trio.testing.memory_stream_pair(), {}, linked.CodeKey(CODE)

    async def greet(seat):
        try:
            if seat:
                greeted = await handshake.greet_host(streams[1], code, "Ben", lambda host: KEYS[1])
            else:
                greeted = await handshake.greet_guest(
                    streams[0], tls.HostTls(), code, "Aki", KEYS[0]
                )
            outcomes[seat] = greeted[0]
        except LinkError as error:
            outcomes[seat] = error
            await streams[seat].aclose()

    await both(greet)
    return outcomes


def replaced(position, value):
    return lambda fields: (*fields[:position], value, *fields[position + 1 :])


FAULTS = {
    "no version in common": ("koikoi", replaced(0, [2]), WrongVersion, "version 2"),
    "versions that are no list": ("koikoi", replaced(0, 1), LinkError, "faulty"),
    "a version that is no number": ("koikoi", replaced(0, [True]), LinkError, "faulty"),
    "a short nonce": ("koikoi", replaced(1, b"short"), LinkError, "faulty"),
    "no nonce": ("koikoi", lambda fields: fields[:1], LinkError, "not due"),
    "a false proof": ("proof", replaced(0, bytes(32)), WrongCode, "could not prove"),
    "a proof that is text": ("proof", replaced(0, "proof"), LinkError, "faulty"),
    "a name with an escape": ("identity", replaced(0, "\x1b[2J"), LinkError, "bad name"),
    "a name that was not signed": ("identity", replaced(0, "Cat"), LinkError, "holds its key"),
    "a short key": ("identity", replaced(1, b"short"), LinkError, "faulty"),
    "a short signature": ("identity", replaced(2, b"short"), LinkError, "faulty"),
    "a false signature": ("identity", replaced(2, bytes(64)), LinkError, "holds its key"),
}


@pytest.mark.parametrize("sender", [0, 1])
@pytest.mark.parametrize("fault", FAULTS)
def test_a_faulty_message_ends_the_handshake(monkeypatch, fault, sender):
    message, spoil, kind, cause = FAULTS[fault]

    async def tamper(seat, sent, fields):
        return spoil(fields) if (seat, sent) == (sender, message) else None

    before_each_send(monkeypatch, tamper)
    error = run_mocked(shake_hands)[1 - sender]
    assert (type(error), cause in str(error)) == (kind, True), error


def test_a_key_for_which_anyone_can_sign_is_refused(monkeypatch):
    monkeypatch.setattr(handshake, "is_signed", lambda *arguments: True)
    send_instead(monkeypatch, 1, "identity", "identity", "Ben", IDENTITY, bytes(64))
    assert "holds its key" in str(run_mocked(shake_hands)[0])


def test_the_guest_is_told_of_a_wrong_code(monkeypatch):
    send_instead(monkeypatch, 1, "proof", "proof", bytes(32))
    error = run_mocked(shake_hands)[1]
    assert (type(error), str(error)) == (WrongCode, "the host there has another code")


def test_a_host_cannot_send_the_guests_proof_back(monkeypatch):
    proofs = []

    async def echo(seat, kind, fields):
        if kind == "proof":
            proofs.append(fields)
            return proofs[0]

    before_each_send(monkeypatch, echo)
    assert type(run_mocked(shake_hands)[1]) is WrongCode


def test_a_signature_from_another_link_is_refused(monkeypatch):
    first = []

    async def replay(seat, kind, fields):
        if (seat, kind) == (1, "identity"):
            first.append(fields)
            return first[0]

    before_each_send(monkeypatch, replay)
    assert run_mocked(shake_hands)[0].shared
    assert "holds its key" in str(run_mocked(shake_hands)[0])


@pytest.mark.parametrize("sender", [0, 1])
def test_capabilities_cannot_be_stripped_on_the_way(monkeypatch, sender):
    async def strip(seat, kind, fields):
        return fields[:2] if (seat, kind) == (sender, "koikoi") else None

    before_each_send(monkeypatch, strip)
    assert [type(error) for error in run_mocked(shake_hands).values()] == [WrongCode] * 2


@pytest.mark.parametrize(
    ("named", "shared"), [([], ()), ([7], ()), ([["chat", "later", 7]], [Capability.CHAT])]
)
def test_only_capabilities_that_both_name_are_shared(monkeypatch, named, shared):
    monkeypatch.setattr(handshake, "_hello", lambda ours: ["koikoi", [1], bytes(32), *named])
    assert run_mocked(shake_hands)[0].shared == frozenset(shared)


def test_a_silent_peer_is_given_ten_seconds(monkeypatch):
    async def stall(seat, kind, fields):
        if (seat, kind) == (1, "proof"):
            await trio.sleep(11)

    before_each_send(monkeypatch, stall)
    assert "did not answer" in str(run_mocked(shake_hands)[0])


@pytest.mark.parametrize("fault", ["another key", "another match", "the host's key"])
def test_one_who_knows_the_code_cannot_take_the_returning_guests_seat(tmp_path, fault):
    pair = Pair(tmp_path)
    pair.watchers[0].pondering = pair.watchers[1].pondering = 2

    async def intrude():
        key = {"another key": Identity.generate(), "another match": KEYS[1]}.get(fault, KEYS[0])
        match = pair.watchers[0].openings[0].header.digest
        match = bytes(32) if fault == "another match" else match
        async with pair.network.dial(ADDRESS, None) as stream:
            link, *_ = await handshake.greet_host(
                stream, linked.CodeKey(CODE), "Ben", lambda h: key
            )
            await link.send("state", *State(match, 0, match))
            with pytest.raises(Refused, match="no longer has this match"):
                await unless_refused(link)

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.play)
            await trio.sleep(1)
            await intrude()

    run_mocked(main)
    assert len(pair.network.wires) == 4
    assert verify_log(pair.log(0)).verdict == "valid"


def test_a_host_does_not_play_its_own_key(tmp_path):
    pair = Pair(tmp_path)

    async def main():
        async with trio.open_nursery() as tasks:
            tasks.start_soon(pair.run, 0)
            await trio.sleep(1)
            async with pair.network.dial(ADDRESS, None) as stream:
                code = linked.CodeKey(CODE)
                link, *_ = await handshake.greet_host(stream, code, "Ben", lambda host: KEYS[0])
                await link.send("join")
                assert await link.receive() == ["refuse", "same-key"]
            tasks.cancel_scope.cancel()

    run_mocked(main)
