"""iroh's asyncio bindings, as a trio byte stream. They run on a loop in a thread of their own."""

import asyncio
import threading
from collections.abc import Coroutine
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

import trio
from iroh import iroh_ffi as iroh

from koikoi_net.transport.routes import Path
from koikoi_net.transport.streams import GOODBYE_SECONDS, RoutedStream

T = TypeVar("T")

# QUIC's keep-alives come every 5 s, and iroh would wait 30 s for a peer that was killed.
SILENCE_LIMIT = 12.0
_WATCH_INTERVAL = 0.25
_READ_BYTES = 64 * 1024


@cache
def _loop() -> asyncio.AbstractEventLoop:
    """Made in its own thread: on Windows' main one, it would take trio's wake-up for signals."""
    made: SimpleQueue[asyncio.AbstractEventLoop] = SimpleQueue()

    def run() -> None:
        made.put(loop := asyncio.new_event_loop())
        loop.run_forever()

    threading.Thread(target=run, name="iroh", daemon=True).start()
    return made.get()


class _Call(Generic[T]):
    """It goes on, and keeps its result, when a task that waits for it is cancelled."""

    def __init__(self, work: Coroutine[Any, Any, T]) -> None:
        self._done, self._token = trio.Event(), trio.lowlevel.current_trio_token()
        self.future = asyncio.run_coroutine_threadsafe(work, _loop())
        self.future.add_done_callback(self._wake)

    def _wake(self, future: object) -> None:
        with suppress(trio.RunFinishedError):
            self._token.run_sync_soon(self._done.set)

    async def result(self) -> T:
        await self._done.wait()
        try:
            return self.future.result()
        except iroh.IrohError as error:
            raise trio.BrokenResourceError(error.message()) from None


async def call(work: Coroutine[Any, Any, T]) -> T:
    """Raises `BrokenResourceError` for any error of iroh's."""
    pending = _Call(work)
    try:
        return await pending.result()
    finally:
        pending.future.cancel()


class IrohStream(RoutedStream):
    def __init__(self, connection: iroh.Connection, both: iroh.BiStream) -> None:
        self._connection, self._out, self._in = connection, both.send(), both.recv()
        self._reading: _Call[bytes] | None = None
        self._changed = trio.Event()
        self.path = Path("iroh", direct=bool(self._is_direct()))

    async def send_all(self, data: bytes | bytearray | memoryview) -> None:
        await call(self._out.write_all(bytes(data)))

    async def _receive(self) -> bytes:
        # A read outlives a cancelled call, or the bytes that it had just taken would be lost.
        self._reading = self._reading or _Call(self._in.read(_READ_BYTES))
        data = await self._reading.result()
        self._reading = None
        return data

    async def hang_up(self) -> None:
        with trio.move_on_after(GOODBYE_SECONDS, shield=True), suppress(trio.BrokenResourceError):
            await call(self._out.finish())
            await call(self._out.stopped())
        self._connection.close(0, b"")

    async def path_changed(self) -> None:
        await self._changed.wait()

    async def watch(self) -> None:
        """Keep `path` true, and hang up on a peer that has fallen silent."""
        received, silence = 0, 0.0
        while silence < SILENCE_LIMIT:
            await trio.sleep(_WATCH_INTERVAL)
            before, received = received, self._connection.stats().udp_rx_datagrams
            silence = silence + _WATCH_INTERVAL if received == before else 0.0
            if self._is_direct() not in (None, self.path.direct):
                self.path = Path("iroh", direct=not self.path.direct)
                changed, self._changed = self._changed, trio.Event()
                changed.set()
        self._connection.close(0, b"")

    def _is_direct(self) -> bool | None:
        return next((path.is_ip for path in self._connection.paths() if path.is_selected), None)
