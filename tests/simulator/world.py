"""A clock, a network and processes that drive the real `Sitting`, all from one seed."""

import heapq
import itertools
from functools import lru_cache
from random import Random

from koikoi_net.errors import KoiKoiError
from koikoi_net.link import effects
from koikoi_net.link.inputs import Closed, Finished, Listening, Missed, Opened, Received, Woke
from koikoi_net.link.plans import Me
from koikoi_net.link.sitting import Sitting
from koikoi_net.protocol.codec import unpack
from tests.simulator.stand_ins import Crash

_unpack = lru_cache(64)(unpack)


class NobodyThere(KoiKoiError):
    pass


def messages_in(data):
    while data:
        end = 4 + int.from_bytes(data[:4], "big")
        if not data.startswith(b"\xa4ping", 5):
            yield _unpack(data[4:end])
        data = data[end:]


class World:
    def __init__(self, seed, tell=None):
        self.random, self.now, self.tell = Random(seed), 0.0, tell
        self.is_rough = False  # whether delays may be long, and writes split
        self.listeners = {}  # by room: a process and its place
        self.ends = []  # of every connection so far
        self._queue, self._order = [], itertools.count()

    def after(self, seconds, action, *arguments):
        heapq.heappush(self._queue, (self.now + seconds, next(self._order), action, arguments))

    def run(self, seconds, until=lambda: False):
        """Returns whether `until` came about."""
        end, steps = self.now + seconds, 0
        while not until():
            if not self._queue or self._queue[0][0] > end:
                self.now = end
                return False
            self.now, _, action, arguments = heapq.heappop(self._queue)
            action(*arguments)
            assert (steps := steps + 1) < 200_000, "the sitting spins"
        return True

    def delay(self):
        chance = self.random.random()
        return chance * (12 if self.is_rough and self.random.random() < 0.01 else 0.1)

    def break_links(self, silently):
        for end in self.ends:
            end.sever(silently)
        self.ends = []


class End:
    """One process's end of a connection."""

    def __init__(self, process, place):
        self.process, self.place, self.world = process, place, process.world
        self.far = self.number = self.race = None
        self.is_dead = self.has_said_leave = False
        self._free_at = 0.0  # a stream keeps its order
        self.world.ends.append(self)

    def open(self, binding):
        if self.process.is_running:
            self.number = next(self.process.numbers)
            self.process.ends[self.number] = self
            self.process.tell(Opened(self.number, self.place, binding))
        else:
            self.close()

    def pass_on(self, action, *arguments):
        if not self.is_dead:
            self._free_at = max(self._free_at, self.world.now + self.world.delay()) + 1e-6
            self.world.after(self._free_at - self.world.now, action, *arguments)

    def send(self, data):
        random = self.world.random
        cut = random.randrange(len(data)) if self.world.is_rough and random.random() < 0.1 else 0
        for piece in filter(None, (data[:cut], data[cut:])):
            self.pass_on(self.far.receive, piece)

    def close(self):
        self.pass_on(self.far.hear_close)

    def receive(self, data):
        if not self.is_dead and self.number in self.process.ends:
            self.process.tell(Received(self.number, data))

    def hear_close(self):
        if self.number in self.process.ends:
            self.process.tell(Closed(self.number))

    def sever(self, silently):
        """What is on its way may yet arrive."""
        if not (silently or self.is_dead):
            self.world.after(self.world.delay(), self.hear_close)
        self.is_dead = self.is_dead or self.world.random.random() < 0.8
        self.world.after(1, setattr, self, "is_dead", True)


class Process:
    """One run of a command. `player` is told of all that is not the network's or the disk's."""

    def __init__(self, player, plan, timeout=None, matches=None):
        self.player, self.world, self.plan = player, player.world, plan
        random = self.world.random.randbytes
        me = Me(player.name, player.disk, random, lambda: self.world.now, timeout, matches)
        self.sitting, self.is_running = Sitting(me, plan), True
        self.ends, self.numbers = {}, itertools.count()
        self.last_met = None  # the end that was last proved, and when
        self._wake = None
        self.world.after(0, self.tell, Woke())

    def tell(self, event):
        if not self.is_running:
            return
        for effect in self.sitting.step(event, self.world.now):
            if self.is_running:
                self._carry_out(effect)

    def stop(self, silently=False):
        """A kill closes its sockets, and a power cut does not."""
        self.is_running = False
        for end in () if silently else self.ends.values():
            end.close()
        self.ends = {}
        for room in [room for room, there in self.world.listeners.items() if there[0] is self]:
            del self.world.listeners[room]

    def _carry_out(self, effect):
        world = self.world
        match effect:
            case effects.Send(number, data):
                end = self.ends[number]
                for message in messages_in(data):
                    end.has_said_leave |= message[0] == "leave"
                    self.player.sends(message)
                if self.is_running:
                    end.send(data)
            case effects.Work():
                world.after(world.delay() / 4, self._work, effect.job)
            case effects.WakeAt(time):
                self._wake = effect
                if time < float("inf"):
                    world.after(time - world.now + 1e-9, self._ring, effect)
            case effects.Listen(place):
                world.listeners[place.room] = (self, place)
                world.after(0, self.tell, Listening(place))
            case effects.Quit(place):
                if world.listeners.get(place.room, (None,))[0] is self:
                    del world.listeners[place.room]
            case effects.Dial(place):
                world.after(world.delay(), self._dial, place)
            case effects.Proved(number):
                self.last_met = (self.ends[number], world.now)
                if race := self.ends[number].race:
                    race.clear()
            case effects.Close(number, error):
                (end := self.ends.pop(number)).close()
                if end.race and end in end.race:
                    end.race.remove(end)
                    if not end.race:
                        world.after(0, self.tell, Missed(end.place, error))
            case effects.Over():
                assert not self.ends, "a link was left open"
                self.stop()
                self.player.sees(effect)
            case effects.Show() | effects.Ask() | effects.Withdraw():
                self.player.sees(effect)

    def _ring(self, wake):
        if wake is self._wake:
            self.tell(Woke())

    def _work(self, job):
        if self.is_running:
            try:
                finished = Finished(job())
            except Crash:
                return self.player.crash()
            except KoiKoiError as error:
                finished = Finished(error=error)
            self.tell(finished)

    def _dial(self, place):
        if not self.is_running:
            return None
        if not (listener := self.world.listeners.get(place.room)):
            return self.tell(Missed(place, NobodyThere(), absent=True))
        race = []
        for _ in range(1 + (self.world.is_rough and self.world.random.random() < 0.2)):
            ours, theirs, binding = End(self, place), End(*listener), self.world.random.randbytes(8)
            ours.far, theirs.far, ours.race = theirs, ours, race
            race.append(ours)
            self.world.after(0, theirs.open, binding)
            self.world.after(0, ours.open, binding)
