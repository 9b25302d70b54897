"""A relay on loopback, and rooms in it."""

import asyncio
import secrets
import socket
import threading
import time
from contextlib import asynccontextmanager, contextmanager, suppress

import pytest
import trio
import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute

from koikoi_net.relay.connections import quiet_config
from koikoi_net.relay.rooms import Relay, RelayLimits
from koikoi_net.transport.relay_link import open_relay
from koikoi_net.transport.tasks import background

# Only a failing test waits this long.
DEADLINE = 60


def new_room():
    return secrets.token_hex(16)


def relay_app(relay):
    return Starlette(routes=[WebSocketRoute("/relay/{room}", relay.endpoint)])


class ThreadedRelay(uvicorn.Server):
    def __init__(self, relay, port):
        super().__init__(quiet_config(relay_app(relay), relay.limits, DEADLINE, loop="asyncio"))
        self._relay = relay
        self._ahead = 0
        self.listener = socket.create_server(("127.0.0.1", port))
        self.port = self.listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.thread = threading.Thread(target=self.run, args=([self.listener],), daemon=True)

    async def serve(self, sockets=None):
        self._loop = asyncio.get_running_loop()
        self._loop.time = lambda: time.monotonic() + self._ahead
        await super().serve(sockets)

    @property
    def rooms(self):
        return len(self._relay._rooms)

    def jump(self, seconds):
        """Move the server's clock forward."""
        self._ahead += seconds

    def catch_up(self):
        """Let the server deal with its due timers and with all that it has been sent."""
        self._do(lambda: None)

    def drop_all(self):
        self._do(lambda: [c.transport.abort() for c in self.server_state.connections])

    def _do(self, action):
        async def act_and_settle():
            action()
            for _ in range(20):
                await asyncio.sleep(0)

        asyncio.run_coroutine_threadsafe(act_and_settle(), self._loop).result(DEADLINE)

    def stop(self):
        self.should_exit = True
        deadline = time.monotonic() + DEADLINE
        while self.thread.is_alive() and time.monotonic() < deadline:
            self.jump(0.1)  # over uvicorn's pauses
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(lambda: None)
            self.thread.join(0.002)


@contextmanager
def threaded_relay(relay=None, port=0):
    server = ThreadedRelay(relay or Relay(RelayLimits()), port)
    server.thread.start()
    try:
        while server.thread.is_alive() and not server.started:
            time.sleep(0.005)
        yield server
    finally:
        server.stop()


@asynccontextmanager
async def paired(url, room=None):
    """The host's stream and the guest's."""
    room = room or new_room()
    hosts, host_paired = [], trio.Event()

    async def host(task_status):
        async with open_relay(url, room, 0, task_status.started) as stream:
            hosts.append(stream)
            host_paired.set()
            await trio.sleep_forever()

    async with background() as nursery:
        await nursery.start(host)
        async with open_relay(url, room, 1) as guest:
            await host_paired.wait()
            yield hosts[0], guest


async def receive_exactly(stream, size):
    data = bytearray()
    while len(data) < size and (more := await stream.receive_some(size - len(data))):
        data += more
    return bytes(data)


async def until(condition):
    with trio.fail_after(DEADLINE):
        while not condition():
            await trio.sleep(0.01)


async def failure(kind, url, room=None, seat=0):
    """The message of the error, of exactly this kind, that dialling ends in."""
    with trio.fail_after(DEADLINE), pytest.raises(kind) as caught:
        async with open_relay(url, room or new_room(), seat):
            pass
    assert type(caught.value) is kind
    return str(caught.value)
