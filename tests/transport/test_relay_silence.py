"""Real peers and a real relay, on sockets, with every clock mocked."""

from contextlib import asynccontextmanager, suppress
from functools import partial

import pytest
import trio
import trio.testing

from koikoi_net.transport import relay_link
from koikoi_net.transport.errors import LinkError, RoomEmpty
from koikoi_net.transport.relay_link import open_relay
from koikoi_net.transport.routes import Relay
from koikoi_net.transport.tasks import background
from tests.support.relay import new_room, paired, threaded_relay, until
from tests.support.relayed_match import relayed_match

pytestmark = pytest.mark.usefixtures("quick")


@pytest.fixture
def server():
    with threaded_relay() as server:
        yield server


@pytest.fixture
def clock():
    return trio.testing.MockClock(rate=1)


async def let_pass(seconds, clock, server, step=1):
    assert trio.lowlevel.current_clock() is clock
    clock.rate = 0
    for _ in range(seconds // step):
        clock.jump(step)
        server.jump(step)
        for _ in ("ping", "pong"):
            await trio.testing.wait_all_tasks_blocked()
            server.catch_up()
    clock.rate = 1


class Cable:
    """A way to the relay. Once it is cut, its present connections swallow everything."""

    def __init__(self, server):
        self._port = server.port
        self._live = set()

    def cut(self):
        self._live.clear()

    @asynccontextmanager
    async def laid(self):
        async with background() as nursery:
            serve = partial(trio.serve_tcp, self._connect, 0, host="127.0.0.1")
            [listener] = await nursery.start(serve)
            self.url = f"http://127.0.0.1:{listener.socket.getsockname()[1]}"
            yield self

    async def _connect(self, near):
        async def carry(source, sink):
            with suppress(trio.BrokenResourceError):
                async for data in source:
                    if near in self._live:
                        await sink.send_all(data)
            if near in self._live:
                nursery.cancel_scope.cancel()
            await trio.sleep_forever()

        self._live.add(near)
        far = await trio.open_tcp_stream("127.0.0.1", self._port)
        async with far, trio.open_nursery() as nursery:
            nursery.start_soon(carry, near, far)
            nursery.start_soon(carry, far, near)


async def test_an_hours_thought_drops_nothing(tmp_path, server, clock):
    async with relayed_match(tmp_path, server.url) as match:
        await match.first_move()
        await let_pass(3600, clock, server, step=5)
        await match.finish()
    assert [sitter.links for sitter in match.sitters] == [[], []]


@pytest.mark.parametrize("silent", ["host", "guest", "host and guest"])
async def test_a_silent_link_is_found_within_45_s_and_replaced(tmp_path, server, clock, silent):
    async with (
        Cable(server).laid() as host,
        Cable(server).laid() as guest,
        relayed_match(tmp_path, host.url, guest.url) as match,
    ):
        await match.first_move()
        for role in silent.split(" and "):
            {"host": host, "guest": guest}[role].cut()
        await let_pass(15, clock, server)
        assert [sitter.links for sitter in match.sitters] == [[], []]
        await let_pass(30, clock, server)
        assert [sitter.links[:1] for sitter in match.sitters] == [["lost"], ["lost"]]
        await match.finish()
    assert [sitter.links for sitter in match.sitters] == [["lost", "back"]] * 2


async def test_a_waiting_host_and_the_relay_each_notice_silence(server, clock):
    room, failures = new_room(), []

    async def wait(task_status):
        try:
            async with open_relay(cable.url, room, 0, task_status.started):
                pass
        except LinkError as error:
            failures.append(str(error))

    async with Cable(server).laid() as cable, background() as nursery:
        await nursery.start(wait)
        await let_pass(600, clock, server, step=5)
        assert (failures, server.rooms) == ([], 1)
        cable.cut()
        await let_pass(35, clock, server)
        assert (failures, server.rooms) == ([f"the relay at {cable.url} stopped answering"], 0)
        async with paired(server.url, room):
            pass


async def test_a_terminal_takes_its_seat_back_from_a_dead_socket_at_once(server):
    room, served = new_room(), []

    async def serve(stream, proved):
        served.append(stream)
        await stream.receive_some()

    async with Cable(server).laid() as cable, background() as tasks:
        await tasks.start(relay_link.listen, Relay(server.url), room, serve, pytest.fail, False)
        async with relay_link.dial(Relay(cable.url), room):
            cable.cut()
            with pytest.raises(RoomEmpty):  # and not RoomBusy
                async with relay_link.dial(Relay(cable.url), room):
                    pass
            await until(lambda: server.rooms == 1)
            async with relay_link.dial(Relay(cable.url), room):
                await until(lambda: len(served) == 2)
            tasks.cancel_scope.cancel()


async def test_a_host_whose_room_expires_is_still_there_for_the_guest(tmp_path, server, clock):
    async with relayed_match(tmp_path, server.url, guest_joins=False) as match:
        [first_socket] = server.server_state.connections
        await let_pass(1810, clock, server, step=5)
        await until(lambda: server.rooms == 1)
        assert first_socket not in server.server_state.connections
        match.start_guest()
        await match.finish()
