"""The worker's own Python, run here: tabs and a relay on one queue of events, with a fake clock."""

import json
import math
from collections import deque
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from koikoi_net.browser.worker.main import Engine
from koikoi_net.protocol.verify import verify_log
from koikoi_net.relay.protocol import PAIRED, WAITING, Close, token_in

RELAY = "https://play.test/koikoi"
ONE_ROUND = {"preset": "standard", "options": {"rounds": 1, "lucky_hands": "off"}}


class World:
    def __init__(self, folder):
        self.folder, self.now, self.events = folder, 0.0, deque()
        self.tabs, self.owners, self.rooms = [], {}, {}
        self.is_reachable = True

    def tab(self, browser):
        self.tabs.append(Tab(self, browser))
        return self.tabs[-1]

    def run(self, until=lambda: False, seconds=0.0):
        """The clock moves only when nothing else can happen, and by no more than `seconds`."""
        end = self.now + seconds
        while not until():
            if self.events:
                self.events.popleft()()
                continue
            tab = min(self.tabs, key=lambda tab: tab.alarm)
            self.now = max(self.now, min(tab.alarm, end))
            if tab.alarm > end:
                return False
            tab.alarm = math.inf
            tab.engine.wake()
        return True

    def connect(self, end, room, role):
        held = self.rooms.get(room, {})
        if not self.is_reachable:
            return end.closed(1006)
        if role in held and held[role].token == end.token:
            self.disconnect(held[role])
            held = {}
        if role in held or (role == "guest" and not held):
            return end.closed(Close.SLOT_TAKEN if held else Close.NO_HOST)
        held = self.rooms[room] = held | {role: end}
        for each in held.values():
            each.heard(PAIRED if role == "guest" else WAITING)

    def other_end(self, end):
        rooms = [ends for ends in self.rooms.values() if end in ends.values()]
        return next((other for ends in rooms for other in ends.values() if other is not end), None)

    def disconnect(self, end):
        if other := self.other_end(end):
            other.closed(Close.OTHER_SIDE_LEFT)
        self.rooms = {room: ends for room, ends in self.rooms.items() if end not in ends.values()}


class End:
    """A socket of the test's own, which keeps what it hears."""

    def __init__(self, token=None):
        self.token, self.log = token, []
        self.heard = self.closed = self.log.append


class Tab:
    """A `Platform`, and a player who takes the first choice once `plays` is set."""

    base = relay = RELAY

    def __init__(self, world, browser):
        self.world, self.home = world, str(world.folder / browser)
        self.alarm, self.plays, self.is_cut_off = math.inf, False, False
        self.shown, self.tokens, self.sockets = [], [], {}
        self._held = set()
        self.engine = Engine(self)

    def do(self, command, path=None, **fields):
        self.engine.receive(json.dumps({"do": command, **fields}), path and str(path))

    def told(self, kind):
        return [message for message in self.shown if message["show"] == kind]

    def wait_for(self, kind, seconds=30):
        assert self.world.run(partial(self.told, kind), seconds), self.shown[-3:]
        return self.told(kind)[-1]

    def host(self):
        self.do("host", name="Aki", rules=ONE_ROUND)
        return self.wait_for("invite")

    def join(self, link):
        self.do("look", text=link)
        self.do("join", name="Ben", text=link)

    def now(self):
        return self.world.now

    def post(self, message, path):
        self.shown.append(message := json.loads(message))
        if self.plays and message["show"] == "ask":
            self._soon(partial(self.do, "choose", ask=message["ask"], option=0))

    def dial(self, socket, url, subprotocols):
        end = self.sockets[socket] = End(token_in(subprotocols))
        self.tokens.append(end.token)
        end.heard = lambda data: self._soon(self._hear, socket, self.engine.heard, _given(data))
        end.closed = lambda code: self._soon(self._hear, socket, self.engine.closed, code)
        address = urlsplit(url)
        room, role = address.path.rpartition("/")[2], address.query.removeprefix("role=")
        self._soon(self.world.connect, end, room, role)

    def send(self, socket, data):
        if not self.is_cut_off and (other := self.world.other_end(self.sockets.get(socket))):
            other.heard(data)

    def close(self, socket):
        if (end := self.sockets.pop(socket, None)) and not self.is_cut_off:
            self._soon(self.world.disconnect, end)

    def wake_in(self, seconds):
        self.alarm = math.inf if seconds is None else self.world.now + seconds

    def transact(self):
        self._soon(self._transact)

    def claim(self, name):
        self.world.owners[self.home, name] = self
        self._held.add(name)

    def release(self):
        self._held.clear()

    def hear_of_a_claim(self):
        if any(self.world.owners[self.home, name] is not self for name in self._held):
            self._held.clear()
            self.engine.taken()

    def _transact(self):
        self.hear_of_a_claim()
        self.engine.work()
        self.engine.stored()

    def _hear(self, socket, method, what):
        if socket in self.sockets and not self.is_cut_off:
            method(socket, what)

    def _soon(self, function, *arguments):
        self.world.events.append(partial(function, *arguments))


def files(tab, pattern):
    return sorted(Path(tab.home).glob(pattern))


def seated(world, browsers=("aki", "ben")):
    host, guest = map(world.tab, browsers)
    guest.join(host.host()["link"])
    assert world.run(lambda: host.told("ask") or guest.told("ask"), 30)
    return host, guest


def finish(world, *tabs, matches=1):
    for tab in tabs:
        tab.plays = True
        for ask in tab.told("ask")[-1:]:
            tab.do("choose", ask=ask["ask"], option=0)
    for tab in tabs:
        tab.wait_for("ending")
    world.run()
    logs = {path.read_bytes() for tab in tabs for path in files(tab, "matches/*.koikoi")}
    assert [verify_log(log).verdict for log in logs] == ["valid"] * matches
    assert not any(files(tab, "matches/*.secrets") + files(tab, "invites/*") for tab in tabs)


def _given(data):
    """As Pyodide gives an ArrayBuffer."""
    return data if isinstance(data, str) else SimpleNamespace(to_bytes=lambda: data)
