"""A sitting's places and links on trio: it listens, races routes, and pumps each link's bytes."""

import itertools
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeAlias

import trio

from koikoi_net.crypto.identity import fingerprint
from koikoi_net.formats.link_rules import rules_in_link
from koikoi_net.language import _
from koikoi_net.link import effects
from koikoi_net.link.errors import Broken, Trouble, Why
from koikoi_net.link.framing import PARTING_LIMIT
from koikoi_net.link.inputs import Closed, Listening, Missed, Opened, Received
from koikoi_net.link.place import Place
from koikoi_net.link.plans import Appointment, Hosting
from koikoi_net.play.channels import GuestChannels, HostChannels
from koikoi_net.play.driver import Driver
from koikoi_net.play.frontend import Invitation
from koikoi_net.protocol.header import HOST
from koikoi_net.protocol.referee import COINS
from koikoi_net.storage.match_file import MatchFile
from koikoi_net.transport import dialling, listening
from koikoi_net.transport.errors import (
    HostNotFound,
    LinkError,
    RelayUnreachable,
    RoomEmpty,
    Unreachable,
)
from koikoi_net.transport.invite import Invite
from koikoi_net.transport.routes import Door, Meeting, Relay, Routes
from koikoi_net.transport.streams import follow_path, path_of
from koikoi_net.transport.tasks import background
from koikoi_net.wording.causes import why

_Order: TypeAlias = effects.Listen | effects.Dial | effects.Quit


class _Pipe:
    """One link's channel, until the sitting has closed it and its last bytes are out."""

    def __init__(
        self,
        place: Place,
        stream: trio.abc.Stream,
        binding: bytes,
        proved: Callable[[], None] = lambda: None,
    ) -> None:
        self.place, self.stream, self.binding = place, stream, binding
        self.proved, self.is_proved = proved, False
        self.error: Trouble = Broken(Why.CLOSED)
        self.judged, self.seated, self.ended = trio.Event(), trio.Event(), trio.Event()
        self.post, self.posted = trio.open_memory_channel[bytes](math.inf)
        self.sending = trio.CancelScope()


class _Stay(NamedTuple):
    scope: trio.CancelScope
    calls: trio.Semaphore
    left: trio.Event


class Network:
    def __init__(
        self,
        routes: Routes,
        routes_of: Callable[[MatchFile], Routes] | None = None,  # if a stored match has others
        listen: listening.Listen = listening.listen,
        dial: dialling.Dial = dialling.dial,
    ) -> None:
        self._routes, self._routes_of, self._listen, self._dial = routes, routes_of, listen, dial
        self._numbers = itertools.count()
        self._pipes: dict[int, _Pipe] = {}
        self._order, self._orders = trio.open_memory_channel[_Order](math.inf)
        self._driver: Driver

    def do(self, effect: effects.Network) -> None:
        match effect:
            case effects.Send(number, data) if pipe := self._pipes.get(number):
                pipe.post.send_nowait(data)
            case effects.Proved(number) if pipe := self._pipes.get(number):
                pipe.is_proved = True
                pipe.proved()
                pipe.judged.set()
            case effects.Seated(number) if pipe := self._pipes.get(number):
                self._driver.post(path_of(pipe.stream))  # before any news of the match
                pipe.seated.set()
            case effects.Close(number, error) if pipe := self._pipes.get(number):
                pipe.error, pipe.sending.deadline = error, trio.current_time() + PARTING_LIMIT
                pipe.post.close()
            case effects.Listen() | effects.Dial() | effects.Quit():
                self._order.send_nowait(effect)

    def stop(self) -> None:
        self._order.close()

    async def run(self, driver: Driver) -> None:
        """A place is quit before the next is opened, which may want the same port or room."""
        self._driver = driver
        async with background() as tasks:
            places: dict[Place, _Stay] = {}
            async for order in self._orders:
                if (place := order.place) not in places:
                    places[place] = await tasks.start(self._stay, place)
                if isinstance(order, effects.Dial):
                    places[place].calls.release()
                elif isinstance(order, effects.Quit):
                    for pipe in [pipe for pipe in self._pipes.values() if pipe.place is place]:
                        await pipe.ended.wait()
                    places[place].scope.cancel()
                    await places.pop(place).left.wait()

    async def _stay(self, place: Place, task_status: trio.TaskStatus[_Stay]) -> None:
        keeper, routes = self._driver.keeper, self._routes
        if keeper.file and self._routes_of and not place.is_lookout:
            routes = self._routes_of(keeper.file)
        if not (place.hosts or place.is_lookout):
            keeper.use_routes(routes)
        stay = _Stay(trio.CancelScope(), trio.Semaphore(0), trio.Event())
        task_status.started(stay)
        with stay.scope:
            if place.hosts:
                await self._take_calls(place, routes)
            while True:
                await stay.calls.acquire()
                await self._call(place, routes, GuestChannels())
        stay.left.set()

    async def _take_calls(self, place: Place, routes: Routes) -> None:
        driver, channels = self._driver, HostChannels()

        async def serve(stream: trio.abc.Stream, proved: Callable[[], None]) -> None:
            with suppress(LinkError):
                await self._pump(_Pipe(place, *await channels.accept(stream), proved))

        notice = (lambda text: None) if place.is_lookout else driver.post
        # Only a new invite is worth nothing if its relay is down at first.
        patient = not isinstance(driver.plan, Hosting)
        async with background() as tasks:
            meeting = Meeting(place.room, place.door)
            door = await tasks.start(self._listen, routes, meeting, serve, notice, patient)
            if not place.is_lookout:
                driver.keeper.use_routes(door.routes)
            if not isinstance(driver.plan, Appointment):
                self._announce(place, door)
            driver.tell(Listening(place))
            await trio.sleep_forever()

    def _announce(self, place: Place, door: Door) -> None:
        me, keeper = self._driver.me, self._driver.keeper
        file = keeper.file
        resumed = file is not None and len(file.entries) >= COINS
        if file and resumed:
            me.screen.notice(*_how_to_continue(file.stored.id, door, place.by_name))
        if not place.by_name:
            invite = self._signed(Invite(place.code, door.address))
            me.lobby.invite(Invitation(invite, door, resumed))

    def _signed(self, invite: Invite) -> Invite:
        """With who invites, and to what."""
        keeper, plan = self._driver.keeper, self._driver.plan
        if keeper.file:
            key, rules = keeper.file.header.players[HOST].key, keeper.file.header.rules
        else:
            assert isinstance(plan, Hosting)
            key, rules = keeper.identity().public, plan.rules
        name = self._driver.me.name
        return replace(invite, fingerprint=fingerprint(key), name=name, rules=rules_in_link(rules))

    async def _call(self, place: Place, routes: Routes, channels: GuestChannels) -> None:
        async def greet(stream: trio.abc.Stream) -> _Pipe:
            pumps.start_soon(self._pump, pipe := _Pipe(place, *await channels.connect(stream)))
            await pipe.judged.wait()
            if not pipe.is_proved:
                raise LinkError(why(pipe.error)) from pipe.error
            return pipe

        meeting = Meeting(place.room, place.door)
        try:
            async with (
                background() as pumps,
                dialling.reach(routes, meeting, greet, self._dial) as winner,
            ):
                await winner.ended.wait()
        except LinkError as error:
            if await channels.dials_again():
                return await self._call(place, routes, channels)
            cause = error.__cause__ if isinstance(error.__cause__, Trouble) else error
            absent = isinstance(error, HostNotFound | RoomEmpty)
            if absent and place.by_name:  # they share no invite or code to speak of
                cause = HostNotFound(_("your friend is not waiting for you"))
            hopeless = isinstance(error, Unreachable | RelayUnreachable)
            self._driver.tell(Missed(place, cause, absent, hopeless))

    async def _pump(self, pipe: _Pipe) -> None:
        tell, broken = self._driver.tell, (trio.BrokenResourceError, trio.ClosedResourceError)

        async def read() -> None:
            with suppress(*broken):
                async for data in pipe.stream:
                    tell(Received(number, bytes(data)))
            tell(Closed(number))

        async def report_path() -> None:
            await pipe.seated.wait()
            await follow_path(pipe.stream, self._driver.post)

        self._pipes[number := next(self._numbers)] = pipe
        try:
            tell(Opened(number, pipe.place, pipe.binding))
            async with background() as tasks:
                tasks.start_soon(read)
                tasks.start_soon(report_path)
                with pipe.sending:
                    async for data in pipe.posted:
                        with suppress(*broken):  # `read` reports it, after what has come
                            await pipe.stream.send_all(data)
        finally:
            del self._pipes[number]
            pipe.judged.set()
            pipe.ended.set()
            tell(Closed(number))


def _how_to_continue(match: str, door: Door, by_name: bool) -> tuple[str, str]:
    """For a host to pass on: a sentence, and what to copy."""
    command = f"koikoi resume {match}"
    if door.public:
        return _("Public relays are in use. Your friend continues, from anywhere, with:"), command
    if door.web:
        text = _("Your friend opens this in the same browser as before, or runs koikoi resume:")
        return text, f"{door.address}/play"
    if door.address and not door.has_club:  # which the flag would take from the guest
        flag = "--relay" if by_name and isinstance(door.address, Relay) else "--address"
        command += f' {flag} "{door.address}"'
    return _("Your friend continues with:"), command
