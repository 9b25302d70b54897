"""What every route gives: a byte stream that knows how it travels."""

from abc import abstractmethod
from collections.abc import Awaitable, Callable
from typing import TypeAlias

import trio

from koikoi_net.transport.routes import Path

# Deals with one connection, and calls its second argument once the code has been proved.
Serve: TypeAlias = Callable[[trio.abc.Stream, Callable[[], None]], Awaitable[None]]
Notice: TypeAlias = Callable[[str], None]

# Time for our last bytes to arrive before a connection is torn down.
GOODBYE_SECONDS = 1.0


class RoutedStream(trio.abc.Stream):
    """Any stream that is not plain TCP."""

    path: Path
    _unread = b""

    @abstractmethod
    async def _receive(self) -> bytes:
        """The next bytes, however many; none at the end."""

    @abstractmethod
    async def hang_up(self) -> None:
        """Raises nothing, not even `Cancelled`, so it hides no error on the way out."""

    async def receive_some(self, max_bytes: int | None = None) -> bytes:
        await trio.lowlevel.checkpoint()
        unread = self._unread or await self._receive()
        data = unread[:max_bytes]
        self._unread = unread[len(data) :]
        return data

    async def wait_send_all_might_not_block(self) -> None:
        await trio.lowlevel.checkpoint()

    async def aclose(self) -> None:
        await self.hang_up()
        await trio.lowlevel.checkpoint()

    async def path_changed(self) -> None:
        await trio.sleep_forever()


class LayeredStream(RoutedStream):
    """One that runs over another, as TLS does."""

    def __init__(self, transport_stream: trio.abc.Stream) -> None:
        self.transport_stream = transport_stream

    async def hang_up(self) -> None:
        await trio.aclose_forcefully(self.transport_stream)


def path_of(stream: trio.abc.Stream) -> Path:
    routed = _routed(stream)
    return routed.path if routed else Path("tcp", direct=True)


async def follow_path(stream: trio.abc.Stream, report: Callable[[Path], None]) -> None:
    """Report a path that can change now, and at each change until cancelled."""
    while routed := _routed(stream):
        report(routed.path)
        await routed.path_changed()


def _routed(stream: trio.abc.Stream) -> RoutedStream | None:
    while isinstance(stream, trio.SSLStream | LayeredStream):
        stream = stream.transport_stream
    return stream if isinstance(stream, RoutedStream) else None
