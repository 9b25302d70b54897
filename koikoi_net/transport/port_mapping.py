"""Keeps a port of the home router forwarded to this machine, for `--open-port`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from koikoi_net.language import _
from koikoi_net.text import joined
from koikoi_net.transport import upnp
from koikoi_net.transport.errors import NoPortMapping
from koikoi_net.transport.streams import Notice
from koikoi_net.transport.tasks import background

# Far more often than the lease needs, so that a router's restart or a laptop's sleep heals soon.
RENEW_SECONDS = 60.0


@asynccontextmanager
async def open_port(port: int, notice: Notice) -> AsyncIterator[tuple[str, int]]:
    """Yield the public address and port that lead to `port`, or raise `NoPortMapping`."""
    router = await trio.to_thread.run_sync(upnp.find_router, abandon_on_cancel=True)
    mapping = upnp.Mapping(router, port)
    try:
        # A change to the router is never abandoned half way, or it could outlive its removal.
        outside_port = await trio.to_thread.run_sync(mapping.add)
        async with background() as nursery:
            nursery.start_soon(_keep, mapping, notice)
            yield router.public_address, outside_port
    finally:
        with trio.CancelScope(shield=True):
            try:
                await trio.to_thread.run_sync(mapping.remove)
            except NoPortMapping as error:
                failed = _("Could not close the router's port: {cause}.").format(cause=error)
                notice(joined(failed, mapping.fate))


async def _keep(mapping: upnp.Mapping, notice: Notice) -> None:
    address, failing = mapping.router.public_address, False
    while True:
        await trio.sleep(RENEW_SECONDS)
        try:
            await trio.to_thread.run_sync(mapping.renew)
        except NoPortMapping as error:
            if not failing:
                failed = _("Could not keep the router's port open: {cause}. Still trying.")
                notice(failed.format(cause=error))
            failing = True
            continue
        if failing:
            notice(_("The router's port is open again."))
        failing = False
        if mapping.router.public_address != address:
            address = mapping.router.public_address
            changed = _("Your public address has changed to {address}.")
            notice(changed.format(address=f"{address}:{mapping.outside_port}"))
