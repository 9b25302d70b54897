"""The route through iroh: the host waits at a public relay, under a key that follows from the code.

Nothing is published. The guest works out the same key, and asks for it at every relay.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import trio
from iroh import iroh_ffi as iroh

from koikoi_net.language import _
from koikoi_net.transport.errors import HostNotFound, NoPublicRelay
from koikoi_net.transport.iroh_bridge import IrohStream, call
from koikoi_net.transport.routes import Iroh
from koikoi_net.transport.strangers import Strangers
from koikoi_net.transport.streams import GOODBYE_SECONDS, Notice, Serve
from koikoi_net.transport.tasks import background

ALPN = b"koikoi/1"
_ADDRESS_DISCOVERY_PORT = 7842

# Left to itself, iroh waits 30 s for an absent host, and for ever for a relay.
SEARCH_SECONDS = 10.0
OFFLINE_SECONDS = 4.0
_RELAY_CHECK = 2.0
# QUIC doubles its pauses, so a fresh call finds a host that has just arrived sooner.
_CALL_INTERVAL = 2.0
_OPENING_SECONDS = 10.0


async def listen(route: Iroh, key: bytes, serve: Serve, notice: Notice) -> None:
    strangers = Strangers()

    async def handle(incoming: iroh.Incoming) -> None:
        with strangers.admit("") as proved:
            try:
                with trio.fail_after(_OPENING_SECONDS):
                    connection = await call((await call(incoming.accept())).connect())
                    both = await call(connection.accept_bi())  # once the guest has written
            except (trio.BrokenResourceError, trio.TooSlowError):
                return
            async with _watched(IrohStream(connection, both)) as stream:
                await serve(stream, proved)

    async with _endpoint(route, key) as endpoint, background() as tasks:
        tasks.start_soon(_stay_online, endpoint, _relays(route), notice)
        while incoming := await call(endpoint.accept_next()):
            tasks.start_soon(handle, incoming)


async def _stay_online(endpoint: iroh.Endpoint, relays: iroh.RelayMap, notice: Notice) -> None:
    """Move to another relay when ours goes away, and say so when none answers."""
    offline = 0.0
    while True:
        wait = OFFLINE_SECONDS if offline else _RELAY_CHECK
        if await _comes_online(endpoint, wait):
            if offline > OFFLINE_SECONDS:
                notice(_("A public relay has answered, so your friend can join from anywhere."))
            offline = 0.0
            await trio.sleep(_RELAY_CHECK)
            continue
        if offline <= OFFLINE_SECONDS < offline + wait:
            notice(_("No public relay answers, so only this network can join. Still trying."))
        offline += wait
        # iroh would keep to a dead relay for most of a minute. Any change makes it choose again.
        if config := relays.get(relays.urls()[0]):
            await call(endpoint.insert_relay(config))


async def _comes_online(endpoint: iroh.Endpoint, seconds: float) -> bool:
    with trio.move_on_after(seconds) as waiting:
        await call(endpoint.online())
    return not waiting.cancelled_caught


@asynccontextmanager
async def dial(route: Iroh, key: bytes) -> AsyncIterator[trio.abc.Stream]:
    async with _endpoint(route, None) as endpoint:
        host = iroh.SecretKey.from_bytes(key).public()
        async with _watched(await _search(endpoint, host, _relays(route).urls())) as stream:
            yield stream


async def _search(endpoint: iroh.Endpoint, host: iroh.EndpointId, urls: list[str]) -> IrohStream:
    found: list[IrohStream] = []

    async def ask_at(url: str) -> None:
        with suppress(trio.BrokenResourceError):
            connection = await call(endpoint.connect(iroh.EndpointAddr(host, url, []), ALPN))
            found.append(IrohStream(connection, await call(connection.open_bi())))
            tasks.cancel_scope.cancel()

    with trio.move_on_after(SEARCH_SECONDS):
        async with background() as tasks:
            while True:
                for url in urls:
                    tasks.start_soon(ask_at, url)
                await trio.sleep(_CALL_INTERVAL)
    if found:
        return found[0]  # any other closes with the endpoint
    if await _comes_online(endpoint, 0.5):
        raise HostNotFound(_("nobody is waiting with this code at the public relays"))
    raise NoPublicRelay(_("no public relay answers"))


@asynccontextmanager
async def _watched(stream: IrohStream) -> AsyncIterator[IrohStream]:
    try:
        async with background() as tasks:
            tasks.start_soon(stream.watch)
            yield stream
    finally:
        await stream.hang_up()


@asynccontextmanager
async def _endpoint(route: Iroh, key: bytes | None) -> AsyncIterator[iroh.Endpoint]:
    """Without a key, it has a throwaway one."""
    options = iroh.EndpointOptions(
        preset=iroh.preset_minimal(),  # any other publishes our address in n0's DNS
        secret_key=key,
        alpns=[ALPN] if key else [],
        relay_mode=iroh.RelayMode.custom(_relays(route)),
    )
    try:
        endpoint = await call(iroh.Endpoint.bind(options))
    except trio.BrokenResourceError:
        raise NoPublicRelay(_("no UDP port can be opened for the public relays")) from None
    try:
        yield endpoint
    finally:
        with trio.move_on_after(GOODBYE_SECONDS, shield=True), suppress(trio.BrokenResourceError):
            await call(endpoint.close())


def _relays(route: Iroh) -> iroh.RelayMap:
    if route.relays is None:
        return iroh.RelayMode.default_mode().relay_map()
    relays = iroh.RelayMap.empty()
    for url in route.relays:
        # With no certificate, a relay cannot be trusted to tell us our public address.
        port = _ADDRESS_DISCOVERY_PORT if url.startswith("https:") else None
        try:
            relays.insert(iroh.RelayConfig(url=url, quic_port=port))
        except iroh.IrohError:
            raise NoPublicRelay(_("{url} cannot be a public relay").format(url=url)) from None
    return relays
