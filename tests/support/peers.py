"""Real hosts and guests on an in-memory network, under a mock clock."""

import functools
import itertools
import os
from contextlib import asynccontextmanager, closing, contextmanager
from random import Random
from types import SimpleNamespace

import pytest
import trio
import trio.testing

from koikoi_net.crypto import group, identity, parallel
from koikoi_net.crypto.identity import Identity
from koikoi_net.link import framing, place, reception
from koikoi_net.link.messages import ASIDES
from koikoi_net.link.plans import Appointment, Hosting, Joining, Resuming
from koikoi_net.play import driver, network
from koikoi_net.play.driver import Driver, LocalPlayer
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.history import tally
from koikoi_net.storage.home import Home
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.storage.match_index import indexed_matches
from koikoi_net.storage.matches import stored_matches
from koikoi_net.transport.addresses import Endpoint
from koikoi_net.transport.errors import HostNotFound
from koikoi_net.transport.invite import check_character
from koikoi_net.transport.routes import Door
from koikoi_net.transport.tasks import task_group
from koikoi_net.wording.causes import why
from tests.support.matches import ONE_ROUND

CODE = "0123456789ABCDE" + check_character("0123456789ABCDE")
ADDRESS = Endpoint("memory", 1)
NAMES = ("Aki", "Ben")

_remembered = SimpleNamespace(
    **{
        name: functools.cache(getattr(group.sodium, name))
        for name in dir(group.sodium)
        if "ed25519" in name and callable(getattr(group.sodium, name))
    }
)
_remembered_key = functools.cache(place.code_key)
_remembered_signatures = functools.cache(identity.is_signed)


def at_once(job):
    """`parallel.start` without a thread."""
    future = parallel.Future()
    try:
        future.set_result(job())
    except Exception as error:
        future.set_exception(error)
    return future


@pytest.fixture
def quick(monkeypatch):
    """One match played many times over: the same secrets, so pure results can be remembered.

    Threads are not used, since a mock clock would jump while they work.
    """

    async def inline(work, *arguments, **options):
        await trio.lowlevel.checkpoint()
        return work(*arguments)

    monkeypatch.setattr(trio.to_thread, "run_sync", inline)
    monkeypatch.setattr(parallel, "start", at_once)
    monkeypatch.setattr(group, "sodium", _remembered)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(driver, "time", SimpleNamespace(time=lambda: 1_790_000_000))
    for module in ("koikoi_net.protocol.referee", "koikoi_net.storage.recovery"):
        monkeypatch.setattr(f"{module}.is_signed", _remembered_signatures)
    monkeypatch.setattr(reception, "code_key", _remembered_key)


def run_mocked(main, *arguments):
    async def bounded():
        with trio.fail_after(100_000):
            return await main(*arguments)

    return trio.run(bounded, clock=trio.testing.MockClock(autojump_threshold=0))


class Watcher:
    """A lobby and a screen that keep what they are told, and choose by the position alone."""

    def __init__(self):
        self.views, self.links, self.notices, self.offers, self.invitations = [], [], [], [], []
        self.openings, self.asked, self.paths = [], [], []
        self.endings, self.said, self.rematches = [], [], []
        self.accepts = True
        self.thinking = 0  # over the rules, and over each move
        self.pondering = 0  # more, over each move

    def invite(self, invitation):
        self.invitations.append(invitation)

    def notice(self, text, command=""):
        self.notices.append(f"{text} {command}".strip())

    def route(self, path):
        self.paths.append(path)

    async def accept(self, offer):
        self.offers.append(offer)
        await trio.sleep(self.thinking)
        return self.accepts

    def start(self, opening, view):
        self.openings.append(opening)

    def show(self, view):
        self.views.append(view)

    def link(self, state):
        self.links.append((state.value, trio.current_time()))

    def chat(self, said):
        self.said.append(said)

    def rematch(self, rematch):
        self.rematches.append(rematch.wishes[1:])

    async def finish(self, ending):
        self.endings.append(ending)
        if ending.rematch:
            await ending.rematch.wait_if_asked()

    async def choose(self, view):
        self.asked.append(view)
        await trio.sleep(self.thinking + self.pondering)
        return Random(repr((view.hand, view.table))).choice(view.legal)


class Wire(trio.abc.Stream):
    """One end of a connection that can be made to swallow what is sent."""

    def __init__(self, stream, network):
        self.stream, self.network = stream, network
        self.silent = False

    async def send_all(self, data):
        self.network.traffic += data
        await self.stream.send_all(b"" if self.silent else data)

    async def wait_send_all_might_not_block(self):
        await self.stream.wait_send_all_might_not_block()

    async def receive_some(self, max_bytes=None):
        return await self.stream.receive_some(max_bytes)

    async def aclose(self):
        if not self.silent:
            await self.stream.aclose()


class Network:
    def __init__(self):
        self.wires = []
        self.traffic = bytearray()
        self.down = False
        self.has_rooms = False  # as at a relay; or else every code reaches the one host
        self._accept = {}

    async def listen(self, routes, meeting, serve, notice, patient, *, task_status):
        async def handle(wire):
            try:
                await serve(wire, lambda: None)
            finally:
                await trio.aclose_forcefully(wire)

        room = self.has_rooms and meeting.room
        try:
            async with task_group() as tasks:
                self._accept[room] = functools.partial(tasks.start_soon, handle)
                task_status.started(Door(routes, ADDRESS))
                await trio.sleep_forever()
        finally:
            del self._accept[room]

    @asynccontextmanager
    async def dial(self, route, meeting):
        await trio.lowlevel.checkpoint()
        accept = self._accept.get(self.has_rooms and meeting.room)
        if self.down or not accept:
            raise HostNotFound("nobody is listening")
        ours, theirs = (Wire(end, self) for end in trio.testing.memory_stream_pair())
        self.wires += [ours, theirs]
        accept(theirs)
        try:
            yield ours
        finally:
            await trio.aclose_forcefully(ours)

    def silence(self):
        for wire in self.wires:
            wire.silent = True

    def cut(self):
        for wire in self.wires:
            wire.stream.send_stream.close()


class Pair:
    """Two homes, and the commands that their owners would type."""

    def __init__(self, folder, rules=ONE_ROUND):
        self.rules = rules
        self.network = Network()
        self.homes = [Home(folder / name) for name in NAMES]
        self.watchers = [Watcher(), Watcher()]
        self.timeout = self.matches = self.random = None
        for seat, home in enumerate(self.homes):
            home.path.mkdir(parents=True)
            (home.path / "identity.key").write_text(Identity(bytes([seat + 1]) * 32).secret.hex())

    def stored(self, seat):
        return next(itertools.chain.from_iterable(stored_matches(self.homes[seat])), None)

    def log(self, seat):
        return self.stored(seat).log_path.read_bytes()

    def driver(self, seat, plan):
        watcher, net = self.watchers[seat], self.network
        me = LocalPlayer(NAMES[seat], watcher, watcher, self.timeout, self.matches)
        me = me._replace(random=self.random or (lambda count: bytes([seat]) * count))
        carrier = network.Network((ADDRESS,), None, net.listen, net.dial)
        return Driver(me, HomeKeeper(self.homes[seat]), plan, carrier)

    async def sit(self, seat, plan):
        with closing((driver := self.driver(seat, plan)).keeper):
            await driver.run()

    def secrets(self, seat):
        friend = Friends(self.homes[seat]).with_key(self.homes[1 - seat].identity().public)
        return friend.secrets if friend else ()

    def record(self, seat):
        return tally(indexed_matches(self.homes[seat]))[:3]

    async def meet(self, seat, rules=None):
        """`koikoi play NAME`, with rule flags if there are `rules`."""
        self.network.has_rooms = True
        key, (secret,) = self.homes[1 - seat].identity().public, self.secrets(seat)
        plan = Appointment(key, secret.hex(), rules or self.rules, rules is not None)
        await self.sit(seat, plan)

    async def run(self, seat, code=CODE):
        """`resume` if there is something to resume, or else `host` or `join`."""
        if seat == 1:
            await trio.testing.wait_all_tasks_blocked()
        if (stored := self.stored(seat)) and stored.resumable:
            return await self.resume(seat)
        await self.sit(seat, Joining(code) if seat else Hosting(code, self.rules))

    async def resume(self, seat):
        await self.sit(seat, Resuming(self.stored(seat).id))

    async def play(self):
        await both(self.run)


async def both(command):
    async with trio.open_nursery() as tasks:
        tasks.start_soon(command, 0)
        tasks.start_soon(command, 1)


@contextmanager
def ending_for(kind, words):
    """As `pytest.raises`, by the sentence that a player would read."""
    with pytest.raises(kind) as raised:
        yield
    assert words in why(raised.value)


def note_messages(monkeypatch):
    """The kinds that each seat sends from now on."""
    sent = ([], [])

    def note(seat, kind, fields):
        sent[seat].append(kind)

    before_each_send(monkeypatch, note)
    return sent


def before_each_send(monkeypatch, hook):
    """Call `hook(seat, kind, fields)` before each message. It may return other fields."""
    real = framing.Link.send

    def send(self, kind, *fields):
        is_sent = kind not in ASIDES or ASIDES[kind] in self.shared
        real(self, kind, *((is_sent and hook(int(not self.place.hosts), kind, fields)) or fields))

    monkeypatch.setattr(framing.Link, "send", send)


def send_instead(monkeypatch, seat, kind, *message):
    """Make a seat send this message in place of each one of a kind."""
    real = framing.Link.send

    def send(self, *meant):
        real(self, *(message if (not self.place.hosts, meant[0]) == (seat, kind) else meant))

    monkeypatch.setattr(framing.Link, "send", send)
