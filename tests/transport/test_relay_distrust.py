"""Whoever runs the relay can watch, alter and pretend, and gains nothing by it."""

from contextlib import suppress

import pytest
import trio

from koikoi_net.play import tls
from koikoi_net.protocol.codec import unpack
from koikoi_net.protocol.header import GUEST, HOST
from koikoi_net.protocol.logfile import split_log
from koikoi_net.relay.rooms import Relay, RelayLimits
from koikoi_net.transport.relay_link import open_relay
from koikoi_net.transport.tasks import task_group
from tests.support.peers import CODE
from tests.support.relay import threaded_relay, until
from tests.support.relayed_match import NAMES, ROOM, relayed_match

pytestmark = pytest.mark.usefixtures("quick", "no_pauses")


class Recorder(Relay):
    """Keeps each socket's request and all that it sends."""

    def __init__(self):
        super().__init__(RelayLimits())
        self.recordings = []

    async def endpoint(self, socket):
        recording = bytearray(f"{socket.url} {socket.headers}".encode())
        self.recordings.append(recording)
        receive = socket.receive

        async def record():
            message = await receive()
            recording.extend(message.get("bytes") or repr(message).encode())
            return message

        socket.receive = record
        await super().endpoint(socket)


class Meddler(Relay):
    """On successive links, spoils the message to `victim` whose number is next in `plan`."""

    def __init__(self, victim, spoil, plan):
        super().__init__(RelayLimits())
        self.victim, self.spoil, self.plan = victim, spoil, plan
        self.spoilt = 0

    async def endpoint(self, socket):
        send, sent = socket.send_bytes, []

        async def meddle(data):
            if self.plan and len(sent) == self.plan[0] and None not in sent:
                del self.plan[0]
                self.spoilt += 1
                data = self.spoil(data, sent)
                sent.append(None)
            sent.append(data)
            await send(data)

        if socket.query_params["role"] == self.victim:
            socket.send_bytes = meddle
        await super().endpoint(socket)


def flip_a_bit(data, earlier):
    return data[:-1] + bytes([data[-1] ^ 1])


def replay_the_last(data, earlier):
    return earlier[-1] + data


async def test_the_relay_sees_no_name_key_code_or_entry(tmp_path):
    relay = Recorder()
    with threaded_relay(relay) as server:
        async with relayed_match(tmp_path, server.url) as match:
            log = await match.finish()
    seen = b"".join(relay.recordings)
    assert len(seen) > len(log)
    assert ROOM.encode() in seen

    header = match.host.opening.header
    private = [text.encode() for text in (*NAMES, CODE, header.id)]
    private += [player.key for player in header.players]
    assert not [item for item in private if item in seen or item.hex().encode() in seen]
    # No 12 bytes of the log either, which covers the header and every entry.
    pieces = {bytes(seen[start : start + 12]) for start in range(len(seen))}
    assert not [start for start in range(len(log) - 12) if log[start : start + 12] in pieces]


@pytest.mark.parametrize("victim", ["host", "guest"])
@pytest.mark.parametrize("spoil", [flip_a_bit, replay_the_last])
async def test_altered_bytes_only_drop_the_link(tmp_path, victim, spoil):
    # In TLS's handshake, in ours, and among the entries.
    relay = Meddler(victim, spoil, plan=[1, 3, 9, 2, 7])
    with threaded_relay(relay) as server:
        async with relayed_match(tmp_path, server.url) as match:
            await match.finish()
    assert relay.spoilt == 5
    assert all("lost" in sitter.links for sitter in match.sitters)


async def test_a_relay_that_poses_as_each_peer_to_the_other_is_told_nothing(tmp_path):
    """It ends TLS on both sides and passes on all that it hears, the guest's true proof too."""
    heard = []

    async def pass_on(source, sink):
        with suppress(trio.BrokenResourceError):
            async for data in source:
                heard.append(unpack(data[4:])[0])
                await sink.send_all(data)
        listening.cancel_scope.cancel()

    with threaded_relay() as honest, threaded_relay() as false:
        async with relayed_match(tmp_path, honest.url) as match:
            await match.first_move()
            entries = list(match.host.keeper.file.entries)

            def lure_the_guest(has_page):
                match.detours += [false.url] * 100
                honest.drop_all()

            async with open_relay(false.url, ROOM, HOST, lure_the_guest) as guest_stream:
                await until(lambda: honest.rooms == 1)
                async with open_relay(honest.url, ROOM, GUEST) as host_stream:
                    guest, _ = await tls.HostTls().accept(guest_stream)
                    host, _ = await tls.connect(host_stream)
                    async with task_group() as listening:
                        listening.start_soon(pass_on, guest, host)
                        listening.start_soon(pass_on, host, guest)
            assert heard == ["koikoi", "koikoi", "proof", "wrong-code"]
            assert match.host.keeper.file.entries == entries

            match.detours.clear()
            assert split_log(await match.finish()).entries[: len(entries)] == entries


async def test_a_relay_that_poses_as_the_host_cannot_return_the_guests_own_proof(tmp_path):
    with threaded_relay() as honest, threaded_relay() as false:
        async with relayed_match(tmp_path, honest.url) as match:
            await match.first_move()

            def lure_the_guest(has_page):
                match.detours.append(false.url)
                honest.drop_all()

            async with open_relay(false.url, ROOM, HOST, lure_the_guest) as stream:
                guest, _ = await tls.HostTls().accept(stream)
                for _ in ("hello", "proof"):
                    await guest.send_all(await guest.receive_some())
                assert await guest.receive_some() == b""
            await match.finish()
