"""A nursery for a context manager's own tasks, which its user should never notice."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio


@asynccontextmanager
async def background() -> AsyncIterator[trio.Nursery]:
    """The tasks are cancelled when the block ends, and what the block raises is not grouped."""
    raised: BaseException | None = None
    try:
        async with trio.open_nursery() as nursery:
            try:
                yield nursery
            except BaseException as error:
                raised = error
            nursery.cancel_scope.cancel()
    except BaseExceptionGroup as group:
        _, crashes = group.split(trio.Cancelled)
        if crashes or raised is None:
            raise
    if raised is not None:
        raise raised
