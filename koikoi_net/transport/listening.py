"""A host waits on all of its routes at once."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

import trio

from koikoi_net.language import _
from koikoi_net.transport import tcp
from koikoi_net.transport.errors import LinkError, NoPublicRelay
from koikoi_net.transport.iroh_library import load_iroh
from koikoi_net.transport.routes import Door, Iroh, Meeting, Port, Relay, Route, Routes, Web
from koikoi_net.transport.streams import Notice, Serve
from koikoi_net.transport.tasks import task_group

Listen: TypeAlias = Callable[..., Awaitable[None]]  # as `listen`

# Enough for TLS to a distant server, and bearable when a club's is out of reach.
SIDE_RELAY_SECONDS = 3


async def listen(
    routes: Routes,
    meeting: Meeting,
    serve: Serve,
    notice: Notice,
    patient: bool,
    *,
    task_status: trio.TaskStatus[Door],
) -> None:
    """Serve until cancelled. A `patient` host does not mind a relay that is down at first."""

    async def listen_on(route: Route, task_status: trio.TaskStatus[Door]) -> None:
        match route:  # The libraries are slow to load, so only those in use are.
            case Port():
                await tcp.listen(route, serve, notice, task_status)
            case Relay():
                from koikoi_net.transport import relay_link

                keep_room = partial(relay_link.listen, route, meeting.room, serve, notice)
                if patient or len(routes) == 1:
                    await keep_room(patient, task_status)
                else:
                    await _listen_beside_others(route, keep_room, notice, task_status)
            case Web():
                from koikoi_net.transport import web_route

                await web_route.listen(route, meeting.room, serve, notice, task_status)
            case Iroh() if route.relays != ():
                task_status.started(Door((route,)))
                await _listen_through_iroh(route, meeting, serve, notice)
            case _:
                task_status.started(Door((route,)))

    async with task_group() as tasks:
        doors: list[Door] = [await tasks.start(listen_on, route) for route in routes]
        named = next((door for door in doors if door.address), Door(()))
        bound = tuple(route for door in doors for route in door.routes)
        page = next((door.page for door in doors if door.page), None)
        task_status.started(Door(bound, named.address, named.others, page))


async def _listen_beside_others(
    route: Relay, keep_room: Listen, notice: Notice, task_status: trio.TaskStatus[Door]
) -> None:
    """The invite waits a little to learn of the relay's page, and does not fail with it."""
    async with task_group() as tasks:
        with suppress(LinkError), trio.move_on_after(SIDE_RELAY_SECONDS):
            return task_status.started(await tasks.start(keep_room, False))
        text = _("{url} does not answer yet, so only your other routes are open.")
        notice(text.format(url=route))
        return await keep_room(True, task_status)


async def _listen_through_iroh(route: Iroh, meeting: Meeting, serve: Serve, notice: Notice) -> None:
    """The invite does not wait for this, and the other routes outlive its failure."""
    try:
        await trio.to_thread.run_sync(load_iroh)
        from koikoi_net.transport import iroh_route

        await iroh_route.listen(route, meeting.iroh_key, serve, notice)
    except NoPublicRelay as error:
        notice(_("Only this network can join: {cause}.").format(cause=error))
