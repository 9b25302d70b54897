"""One real sitting, whose other end is played by the test, message by message."""

import math
from collections import deque

from koikoi_net.crypto.identity import Identity
from koikoi_net.link import effects, handshake
from koikoi_net.link.framing import Link
from koikoi_net.link.inputs import Answer, Closed, Finished, Opened, Received, Woke
from koikoi_net.link.messages import Capability
from koikoi_net.link.news import Offer
from koikoi_net.link.plans import Hosting, Joining, Me
from koikoi_net.link.sitting import Sitting
from koikoi_net.protocol.codec import pack
from koikoi_net.protocol.header import GUEST
from koikoi_net.protocol.logfile import framed
from tests.simulator.evening import RULES
from tests.simulator.stand_ins import Disk
from tests.simulator.world import messages_in

KEYS = [Identity(bytes([seat + 1]) * 32) for seat in (0, 1)]
NAMES = ("Aki", "Ben")
EVERYDAY = set(Capability) - {Capability.MEET}


class Bench:
    """It runs each job at once, accepts any rules, and keeps every other effect."""

    def __init__(self, seat, plan=None, disk=None, random=bytes, **options):
        self.seat, self.disk, self.now = seat, disk or Disk(KEYS[seat]), 0.0
        me = Me(NAMES[seat], self.disk, random, lambda: 0, **options)
        self.sitting = Sitting(me, plan or (Joining("code") if seat else Hosting("code", RULES)))
        self.place = self.ask = self.over = None
        self.places, self.accepts = [], True
        self.news, self.sent, self.closed, self._wake = [], {}, {}, math.inf
        self.tell(Woke())

    def tell(self, event):
        for effect in self.sitting.step(event, self.now):
            match effect:
                case effects.Work():
                    self.tell(_finished(effect.job))
                case effects.Listen(place) | effects.Dial(place):
                    self.places.append(place)
                    self.place = place
                case effects.Send(link, data):
                    self.sent[link] += messages_in(data)
                case effects.Close(link, error):
                    self.closed[link] = error
                case effects.Ask(Offer()):
                    self._accepting = effect
                case effects.Ask():
                    self.ask = effect
                case effects.Show(news):
                    self.news.append(news)
                case effects.WakeAt(time):
                    self._wake = time
                case effects.Over():
                    self.over = effect
        if accepting := vars(self).pop("_accepting", None):
            self.tell(Answer(accepting, self.accepts))

    def wait(self, seconds):
        end = self.now + seconds
        while self._wake <= end and not self.over:
            self.now = self._wake
            self.tell(Woke())
        self.now = end

    def open(self, binding=b"binding"):
        self.sent[link := len(self.sent)] = deque()
        self.tell(Opened(link, self.place, binding))
        return link

    def say(self, link, *message):
        self.tell(Received(link, framed(pack(list(message)))))

    def hang_up(self, link):
        self.tell(Closed(link))

    def greet(self, tamper=lambda message: message, key=None, named=EVERYDAY, nonce=bytes(32)):
        """A true handshake from the other seat, but that each message goes through `tamper`."""
        number, key, name = self.open(), key or KEYS[1 - self.seat], NAMES[1 - self.seat]
        far = Link(number, self.place, b"binding", effects.Outbox())
        far.send = lambda *message: self.say(number, *tamper(list(message)))
        hello = handshake.hello(nonce, named)
        if self.seat == GUEST:
            shaking = handshake.greet_guest(far, hello, name, key)
        else:
            shaking = handshake.greet_host(far, hello)
        next(shaking)
        try:
            while self.sent[number] and number not in self.closed:
                shaking.send(self.sent[number].popleft())
        except StopIteration:
            if self.seat != GUEST:
                handshake.introduce(far, GUEST, name, key)
        self.transcript = far.transcript
        return number


def _finished(job):
    try:
        return Finished(job())
    except Exception as error:
        return Finished(error=error)
