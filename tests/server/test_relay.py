"""The relay's side of docs/relay-protocol.md, with a plain WebSocket client."""

import os
import socket
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import pytest
import trio
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.trio.client import connect

from koikoi_net.relay import connections
from koikoi_net.relay.rooms import Relay, RelayLimits, address_group
from koikoi_net.transport.tasks import background
from tests.support.relay import (
    DEADLINE,
    new_room,
    paired,
    receive_exactly,
    threaded_relay,
    until,
)


@pytest.fixture
def quick_pings(monkeypatch):
    """Patience of 1.5 to 2 s in place of half a minute."""
    monkeypatch.setattr(connections, "PING_SECONDS", 0.5)


@pytest.fixture(scope="module")
def server():
    with threaded_relay() as server:
        yield server


def dial(server, room, role, **options):
    return connect(f"ws://127.0.0.1:{server.port}/relay/{room}?role={role}", **options)


@asynccontextmanager
async def hosting(server, room, **options):
    async with dial(server, room, "host", **options) as host:
        assert await host.recv() == "waiting"
        yield host


@asynccontextmanager
async def both(server, room):
    async with hosting(server, room) as host, dial(server, room, "guest") as guest:
        assert await host.recv() == await guest.recv() == "paired"
        yield host, guest


async def close_code(connection):
    with trio.fail_after(DEADLINE), pytest.raises(ConnectionClosed) as closed:
        await connection.recv()
    return closed.value.rcvd.code


async def refusal(server, room, role, **options):
    async with dial(server, room, role, **options) as connection:
        return await close_code(connection)


async def deaf_host(server, room):
    """A host that reads nothing more once it has the room, and so answers no ping."""
    raw = trio.socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    await raw.connect(("127.0.0.1", server.port))
    stream = trio.SocketStream(raw)
    await stream.send_all(
        f"GET /relay/{room}?role=host HTTP/1.1\r\nHost: relay\r\nUpgrade: websocket\r\n"
        f"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    heard = b""
    while b"waiting" not in heard:
        heard += await stream.receive_some() or pytest.fail("the relay refused the host")
    return stream


def frame(opcode, data=b"", fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


async def test_messages_pass_both_ways_uncompressed(server):
    async with both(server, new_room()) as (host, guest):
        await host.send(b"koi")
        await guest.send(b"koi-koi")
        assert (await guest.recv(), await host.recv()) == (b"koi", b"koi-koi")
        assert host.protocol.extensions == []


@pytest.mark.parametrize(
    ("room", "role"), [("a" * 31, "host"), ("A" * 32, "host"), ("a" * 32, "umpire"), ("a" * 32, "")]
)
async def test_a_bad_room_or_role_is_refused(server, room, role):
    assert await refusal(server, room, role) == 4400


async def test_a_guest_with_no_host_is_refused(server):
    assert await refusal(server, new_room(), "guest") == 4404


@pytest.mark.parametrize("role", ["host", "guest"])
async def test_a_newcomer_does_not_disturb_a_pair(server, role):
    room = new_room()
    async with both(server, room) as (host, guest):
        assert await refusal(server, room, role) == 4409
        await host.send(b"still here")
        assert await guest.recv() == b"still here"


@pytest.mark.parametrize("leaver", [0, 1])
async def test_a_leavers_last_words_arrive_and_then_the_room_is_free(server, leaver):
    room = new_room()
    async with both(server, room) as sides:
        words = [bytes([number]) for number in range(100)]
        for word in words:
            await sides[leaver].send(word)
        await sides[leaver].aclose()
        assert [word async for word in sides[1 - leaver]] == words
    async with both(server, room):
        pass


async def test_only_binary_messages_and_only_once_paired(server):
    async with hosting(server, new_room()) as host:
        await host.send(b"too soon")
        assert await close_code(host) == 4400
    async with both(server, new_room()) as (host, guest):
        await guest.send("paired")
        assert (await close_code(guest), await close_code(host)) == (4400, 1000)


async def test_the_message_size_limit(server):
    largest = bytes(RelayLimits().message_bytes)
    async with both(server, new_room()) as (host, guest):
        await host.send(largest)
        assert await guest.recv() == largest
        with suppress(ConnectionClosed):
            await host.send(largest + b"!")
        assert await close_code(guest) == 1000


async def test_the_room_limits_count_each_address_and_are_given_back():
    def behind_a_proxy(address):
        return {"additional_headers": {"X-Forwarded-For": address}}

    with threaded_relay(Relay(RelayLimits(rooms=2, rooms_per_address=1))) as server:
        for _ in range(2):
            async with hosting(server, new_room(), **behind_a_proxy("2001:db8::1")):
                neighbour = behind_a_proxy("2001:db8::2")
                assert await refusal(server, new_room(), "host", **neighbour) == 4429
                async with both(server, new_room()):
                    stranger = behind_a_proxy("192.0.2.1")
                    assert await refusal(server, new_room(), "host", **stranger) == 4503
            await until(lambda: not server.server_state.tasks)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("192.0.2.1", "192.0.2.2", False),
        ("192.0.2.1", "::ffff:192.0.2.1", True),
        ("::ffff:192.0.2.1", "::ffff:192.0.2.2", False),
        ("2001:db8:0:1::1", "2001:db8:0:1:ffff::", True),
        ("2001:db8:0:1::1", "2001:db8:0:2::1", False),
    ],
)
def test_what_counts_as_one_address(one, other, same):
    assert (address_group(one) == address_group(other)) is same


async def test_a_clubs_15_matches_from_one_address_fit(server):
    async with AsyncExitStack() as stack:
        club = [await stack.enter_async_context(paired(server.url)) for _ in range(15)]
        rounds = [os.urandom(30_000) for _ in club]
        for (host, _), data in zip(club, rounds, strict=True):
            await host.send_all(data)
        assert [await receive_exactly(guest, 30_000) for _, guest in club] == rounds


async def test_waiting_expires():
    with threaded_relay(Relay(RelayLimits(wait_seconds=0.05))) as server:
        room = new_room()
        async with hosting(server, room) as host:
            assert await close_code(host) == 4408
        assert await refusal(server, room, "guest") == 4404


async def test_a_fast_sender_is_slowed_and_loses_nothing(quick_pings):
    data = os.urandom(400_000)
    with threaded_relay(Relay(RelayLimits(bytes_per_second=100_000))) as server:
        async with paired(server.url) as (host, guest), background() as nursery:
            started = trio.current_time()
            nursery.start_soon(host.send_all, data)
            assert await receive_exactly(guest, len(data)) == data
            # A second's allowance was saved up. The rest outlasts the relay's patience for a pong.
            assert trio.current_time() - started > 2.5
            await host.send_all(b"!")
            assert await guest.receive_some() == b"!"


async def test_pings_free_a_dead_slot_and_keep_a_live_one(quick_pings):
    with threaded_relay() as server:
        live, dead = new_room(), new_room()
        async with hosting(server, live, ping_interval=None), await deaf_host(server, dead):
            await until(lambda: len(server.server_state.tasks) == 1)
            assert await refusal(server, live, "host") == 4409
            async with hosting(server, dead):
                pass


async def test_a_late_pong_does_not_hasten_the_pings():
    def let_pass(seconds):
        server.catch_up()
        server.jump(seconds)
        server.catch_up()

    with threaded_relay() as server:
        async with await deaf_host(server, new_room()) as host:
            let_pass(connections.PING_SECONDS)
            ping = await host.receive_some()
            let_pass(connections.PING_SECONDS - 1)
            await host.send_all(frame(Opcode.PONG, ping[2:]))
            for _ in range(connections.PATIENCE * 2):
                let_pass(1)
            server.drop_all()
            later = await receive_exactly(host, 1000)
    assert 1 <= len(later) // len(ping) <= 2


async def test_a_stalled_reader_piles_nothing_up_and_is_dropped_though_it_talks(quick_pings):
    limits = RelayLimits(bytes_per_second=10**9)
    backlogs = []

    async def talk_and_measure():
        with suppress(trio.BrokenResourceError):
            while True:
                await host.send_all(frame(Opcode.PONG))
                for connection in list(server.server_state.connections):
                    queued = connection.queue.qsize() * limits.message_bytes
                    backlogs.append(queued + connection.transport.get_write_buffer_size())
                await trio.sleep(0.01)

    with threaded_relay(Relay(limits)) as server:
        room = new_room()
        host = await deaf_host(server, room)
        async with host, dial(server, room, "guest") as guest, background() as nursery:
            nursery.start_soon(talk_and_measure)
            with trio.fail_after(DEADLINE), pytest.raises(ConnectionClosed):
                for _ in range(2000):
                    await guest.send(bytes(limits.message_bytes))
        assert 0 < max(backlogs) <= 4 * limits.message_bytes
        await until(lambda: not server.server_state.connections)


@pytest.mark.parametrize(
    ("first", "repeated"),
    [
        pytest.param(b"", frame(Opcode.PING, bytes(125)), id="pings with the pongs unread"),
        pytest.param(
            frame(Opcode.BINARY, fin=False), frame(Opcode.CONT, fin=False), id="an endless message"
        ),
    ],
)
async def test_frames_that_would_pile_up_end_the_connection(first, repeated, monkeypatch):
    monkeypatch.setattr(connections, "PING_SECONDS", 3600)  # so that nothing else can end it
    with threaded_relay() as server:
        async with await deaf_host(server, new_room()) as host:
            await host.send_all(first)
            with pytest.raises(trio.BrokenResourceError):
                for _ in range(1000):
                    await host.send_all(repeated * (32_000 // len(repeated)))


@pytest.mark.parametrize(
    "limit", [{"message_bytes": 1000}, {"bytes_per_second": 0}, {"wait_seconds": 0}]
)
def test_limits_that_no_match_could_live_with_are_refused(limit):
    with pytest.raises(ValueError, match="the relay's"):
        RelayLimits(**limit)


def bearing(token):
    return {"subprotocols": ["koikoi", f"seat.{token * 32}"]}


async def test_only_its_own_token_displaces_a_host(server):
    room = new_room()
    async with hosting(server, room, **bearing("a")) as old:
        assert old.subprotocol == "koikoi"  # or a browser would hang up
        for other in ({}, bearing("b"), bearing("x")):
            assert await refusal(server, room, "host", **other) == 4409
        async with dial(server, room, "guest") as guest:
            assert await old.recv() == await guest.recv() == "paired"
            async with hosting(server, room, **bearing("a")):
                assert (await close_code(old), await close_code(guest)) == (4410, 1000)


async def test_only_its_own_token_displaces_a_guest_and_the_host_is_let_go(server):
    room = new_room()
    async with (
        hosting(server, room, **bearing("a")) as host,
        dial(server, room, "guest", **bearing("b")) as old,
    ):
        assert await host.recv() == await old.recv() == "paired"
        for other in ({}, bearing("a")):
            assert await refusal(server, room, "guest", **other) == 4409
        assert await refusal(server, room, "host", **bearing("b")) == 4409
        assert await refusal(server, room, "guest", **bearing("b")) == 4404
        assert (await close_code(old), await close_code(host)) == (4410, 1000)


async def test_a_seat_that_was_taken_with_no_token_yields_to_none(server):
    room = new_room()
    async with hosting(server, room):
        for other in (bearing("a"), bearing("")):
            assert await refusal(server, room, "host", **other) == 4409
