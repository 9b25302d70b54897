"""A guest races its routes, and takes the first on which the host proves the code."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeAlias, TypeVar

import trio

from koikoi_net.language import _
from koikoi_net.transport import tcp
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.errors import (
    HostNotFound,
    LinkError,
    NoPublicRelay,
    RelayUnreachable,
    RoomEmpty,
    Unreachable,
)
from koikoi_net.transport.iroh_library import load_iroh
from koikoi_net.transport.routes import Iroh, Meeting, Relay, Route, Routes, in_use
from koikoi_net.transport.tasks import Backoff, background

T = TypeVar("T")
Dial: TypeAlias = Callable[[Route, Meeting], AbstractAsyncContextManager[trio.abc.Stream]]

# A host on the same network has proved the code by then, and nobody else need hear of the match.
HEAD_START = 0.5
# After these the host may yet be on another route, or come to this one.
_NOBODY_THERE = (Unreachable, RoomEmpty, RelayUnreachable)


def dial(route: Route, meeting: Meeting) -> AbstractAsyncContextManager[trio.abc.Stream]:
    match route:  # The libraries are slow to load, so only those in use are.
        case Endpoint():
            return tcp.dial(route)
        case Relay():
            from koikoi_net.transport import relay_link

            return relay_link.dial(route, meeting.room)
        case Iroh():
            load_iroh()
            from koikoi_net.transport import iroh_route

            return iroh_route.dial(route, meeting.iroh_key)
        case _:
            raise AssertionError(f"{route} is a host's route")


@asynccontextmanager
async def reach(
    routes: Routes,
    meeting: Meeting,
    greet: Callable[[trio.abc.Stream], Awaitable[T]],
    dial: Dial = dial,
) -> AsyncIterator[T]:
    """Yield what the first `greet` to succeed returns, or raise a `LinkError`.

    The address in an invite may be some other machine's on the guest's own network, so no failure
    on one route ends the race for the others.
    """
    routes = in_use(routes)
    racers = [trio.CancelScope() for route in routes]
    stumbled = [trio.Event() for route in routes]
    failures: dict[Route, LinkError] = {}
    won: list[T] = []
    decided = trio.Event()

    async def race(number: int, route: Route) -> None:
        with racers[number]:
            if number:
                with trio.move_on_after(number * HEAD_START):
                    await stumbled[number - 1].wait()
            backoff = Backoff()
            while True:
                try:
                    async with dial(route, meeting) as stream:
                        await claim(number, await greet(stream))
                except LinkError as error:
                    failures[route] = error
                    stumbled[number].set()
                    if len(failures) == len(set(routes)):
                        return decided.set()
                    if not isinstance(error, _NOBODY_THERE):
                        return None
                await backoff.wait()  # the host may come back while a slower route is still trying

    async def claim(number: int, greeted: T) -> None:
        if not won:
            won.append(greeted)
            for loser in racers[:number] + racers[number + 1 :]:
                loser.cancel()
            decided.set()
        await trio.sleep_forever()

    async with background() as tasks:
        for number, route in enumerate(routes):
            tasks.start_soon(race, number, route)
        if routes:
            await decided.wait()
        if not won:
            raise _summed_up({route: failures[route] for route in routes})
        yield won[0]


def _summed_up(failures: dict[Route, LinkError]) -> LinkError:
    if not failures:
        return HostNotFound(_("the host has no known address, and public relays are off"))
    for route, error in failures.items():
        # Whoever answers on a route that is found by the code is the host.
        answered = not isinstance(route, Endpoint) and not isinstance(error, _NOBODY_THERE)
        if answered or len(failures) == 1:
            return error
    causes = "; ".join(map(str, failures.values()))
    kinds = set(map(type, failures.values()))
    offline = NoPublicRelay in kinds and RoomEmpty not in kinds  # a club needs no internet
    kind = NoPublicRelay if offline else HostNotFound
    return kind(_("your friend was not found: {causes}").format(causes=causes))
