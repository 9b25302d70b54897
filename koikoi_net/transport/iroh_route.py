"""The route through iroh: the host waits at a public relay, under a key that follows from the code.

Nothing is published. The guest works out the same key, and asks for it at every relay.
"""

import math
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass
from itertools import cycle
from typing import TypeAlias

import trio
from iroh import iroh_ffi as iroh

from koikoi_net.language import _
from koikoi_net.transport.errors import HostNotFound, NoPublicRelay
from koikoi_net.transport.iroh_bridge import IrohStream, call
from koikoi_net.transport.routes import Iroh
from koikoi_net.transport.strangers import Strangers
from koikoi_net.transport.streams import GOODBYE_SECONDS, Notice, Serve
from koikoi_net.transport.tasks import background

Urls: TypeAlias = tuple[str, ...]

ALPN = b"koikoi/1"
_ADDRESS_DISCOVERY_PORT = 7842
# Where the guest of every release looks. A later wheel of iroh may add relays, or rename these.
COMMON_RELAYS = tuple(
    f"https://{region}-1.relay.n0.iroh.link./" for region in ("aps1", "euc1", "use1", "usw1")
)

# Left to itself, iroh waits 30 s for an absent host, and for ever for a relay.
SEARCH_SECONDS = 10.0
OFFLINE_SECONDS = 4.0
_RELAY_CHECK = 2.0
# QUIC repeats a call after 1, 3, 7 and 15 s, so even the longest pause leaves no gap over 8 s.
FIRST_PAUSE, LONGEST_PAUSE = 1.5, 16.0
# iroh forgets where to look for a key that it has not called for a minute.
_MEMORY_SECONDS = 50.0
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

    urls, spares = _waiting_places(route)
    async with _endpoint(urls, key) as endpoint, background() as tasks:
        tasks.start_soon(_stay_online, endpoint, urls[0], spares, notice)
        while incoming := await call(endpoint.accept_next()):
            tasks.start_soon(handle, incoming)


async def _stay_online(endpoint: iroh.Endpoint, first: str, spares: Urls, notice: Notice) -> None:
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
        for url in (first, *spares) if offline > OFFLINE_SECONDS else (first,):
            await call(endpoint.insert_relay(_relay(url)))


async def _comes_online(endpoint: iroh.Endpoint, seconds: float) -> bool:
    with trio.move_on_after(seconds) as waiting:
        await call(endpoint.online())
    return not waiting.cancelled_caught


@asynccontextmanager
async def dial(route: Iroh, key: bytes) -> AsyncIterator[trio.abc.Stream]:
    if (caller := _callers.get(None)) is None:
        urls = route.relays or (*COMMON_RELAYS, *_wheels_relays())
        _callers.set(caller := _Caller(tuple(dict.fromkeys(urls))))
    async with _watched(await caller.search(key)) as stream:
        yield stream


@dataclass
class _Search:
    """For one host. It outlives a dial, so that a long wait costs the relays little."""

    pause: float = FIRST_PAUSE
    last_call: float = -math.inf


class _Caller:
    """A guest's one endpoint. Each new one would leave a mapping in the router for two hours."""

    def __init__(self, urls: Urls) -> None:
        self._urls, self._in_turn = urls, cycle(urls)
        self._searches: defaultdict[bytes, _Search] = defaultdict(_Search)
        self._endpoint: iroh.Endpoint | NoPublicRelay
        self._opened = trio.Event()
        trio.lowlevel.spawn_system_task(self._keep_open, context=copy_context())

    async def _keep_open(self) -> None:
        """Until the program's last task has ended."""
        try:
            async with _endpoint(self._urls, None) as self._endpoint:
                self._opened.set()
                await trio.sleep_forever()
        except NoPublicRelay as error:
            self._endpoint = error
            self._opened.set()
            _callers.set(None)

    async def search(self, key: bytes) -> IrohStream:
        await self._opened.wait()
        if isinstance(endpoint := self._endpoint, NoPublicRelay):
            raise endpoint
        host, search = iroh.SecretKey.from_bytes(key).public(), self._searches[key]
        found: list[IrohStream] = []

        async def ask_at(url: str) -> None:
            with suppress(trio.BrokenResourceError):
                connection = await call(endpoint.connect(iroh.EndpointAddr(host, url, []), ALPN))
                found.append(IrohStream(connection, await call(connection.open_bi())))
                tasks.cancel_scope.cancel()

        async with background() as tasks:
            deadline = trio.current_time() + SEARCH_SECONDS
            while (now := trio.current_time()) < deadline:
                # A call names one relay, and goes to all that recent calls have named.
                is_known = now < search.last_call + _MEMORY_SECONDS
                for url in [next(self._in_turn)] if is_known else self._urls:
                    tasks.start_soon(ask_at, url)
                pause = search.pause
                search.pause, search.last_call = min(2 * pause, LONGEST_PAUSE), now
                await trio.sleep(pause)
        if found:
            self._searches.pop(key, None)
            return found[0]  # any other closes as it is dropped
        if await _comes_online(endpoint, 0.5):
            raise HostNotFound(_("nobody is waiting with this code at the public relays"))
        raise NoPublicRelay(_("no public relay answers"))


_callers = trio.lowlevel.RunVar[_Caller | None]("iroh's caller")


@asynccontextmanager
async def _watched(stream: IrohStream) -> AsyncIterator[IrohStream]:
    try:
        async with background() as tasks:
            tasks.start_soon(stream.watch)
            yield stream
    finally:
        await stream.hang_up()


@asynccontextmanager
async def _endpoint(urls: Urls, key: bytes | None) -> AsyncIterator[iroh.Endpoint]:
    """Without a key, it has a throwaway one."""
    relays = iroh.RelayMap.empty()
    for url in urls:
        try:
            relays.insert(_relay(url))
        except iroh.IrohError:
            raise NoPublicRelay(_("{url} cannot be a public relay").format(url=url)) from None
    options = iroh.EndpointOptions(
        preset=iroh.preset_minimal(),  # any other publishes our address in n0's DNS
        secret_key=key,
        alpns=[ALPN] if key else [],
        relay_mode=iroh.RelayMode.custom(relays),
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


def _waiting_places(route: Iroh) -> tuple[Urls, Urls]:
    """Where a host waits, and what it adds when none of those answers.

    A guest of release 1.1 looks only at its own wheel's relays, which may be older or newer.
    """
    if route.relays:
        return route.relays, ()
    wheels = _wheels_relays()
    if both := tuple(url for url in COMMON_RELAYS if url in wheels):
        return both, ()
    return COMMON_RELAYS, wheels


def _wheels_relays() -> Urls:
    return tuple(iroh.RelayMode.default_mode().relay_map().urls())


def _relay(url: str) -> iroh.RelayConfig:
    # With no certificate, a relay cannot be trusted to tell us our public address.
    port = _ADDRESS_DISCOVERY_PORT if url.startswith("https:") else None
    return iroh.RelayConfig(url=url, quic_port=port)
