"""Running tasks: nurseries that fail with one exception, and pauses between tries."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

import trio

from koikoi_net.net.errors import LinkError


@asynccontextmanager
async def task_group() -> AsyncIterator[trio.Nursery]:
    try:
        async with trio.open_nursery() as nursery:
            yield nursery
    except BaseExceptionGroup as group:
        raise gravest(group) from None


def gravest(error: BaseException) -> BaseException:
    """The one that must not be lost: a lost link is retried, and a cancellation comes again."""
    return min(
        _leaves(error), key=lambda e: (isinstance(e, trio.Cancelled), isinstance(e, LinkError))
    )


def _leaves(error: BaseException) -> Iterator[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        for inner in error.exceptions:
            yield from _leaves(inner)
    else:
        yield error


class Backoff:
    """Pauses between tries: short for a blip, and never so long that a friend is kept waiting."""

    def __init__(self) -> None:
        self._pause = 0.1

    async def wait(self) -> None:
        await trio.sleep(self._pause)
        self._pause = min(2 * self._pause, 3.0)
