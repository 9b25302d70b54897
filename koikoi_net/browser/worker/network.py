"""A sitting's effects on the network, carried out with one relay and sealed channels."""

import itertools
import math
from collections.abc import Callable

from koikoi_net.browser.presenter.desk import Reach
from koikoi_net.browser.worker.line import Line, Stage
from koikoi_net.browser.worker.platform import Platform
from koikoi_net.crypto.channel import MAGIC, BadChannel
from koikoi_net.crypto.hashes import hash32
from koikoi_net.link import effects, inputs
from koikoi_net.link.place import Place
from koikoi_net.relay.protocol import Close, socket_url, subprotocols
from koikoi_net.transport.errors import relay_refusal

# Between a host's tries for a relay that it cannot reach.
_PAUSE = 1.0
# An older host hangs up on our first bytes. Once may be chance, and late is a socket that was dead.
_HANG_UPS, _HANG_UP_SECONDS = 2, 3.0
# The close code of a socket that was lost, or that we have given up.
_LOST = 1006

_sockets = itertools.count()


class Network:
    def __init__(
        self,
        platform: Platform,
        secret: bytes,
        tell: Callable[[inputs.Input], None],
        report: Callable[[Reach], None],
    ) -> None:
        """The seats' tokens come of `secret`. `tell` goes to the sitting."""
        self._platform, self._secret, self._tell, self._report = platform, secret, tell, report
        self._lines: dict[int, Line] = {}  # by socket
        self._listening: dict[Place, float] = {}  # when to dial there again
        self._proved: set[int] = set()
        self._links = itertools.count()
        self._hang_ups = 0

    @property
    def next_time(self) -> float:
        deadlines = (line.deadline for line in self._lines.values())
        return min((*deadlines, *self._listening.values()), default=math.inf)

    def carry_out(self, effect: effects.Network) -> None:
        match effect:
            case effects.Listen(place):
                self._listening[place] = self._platform.now()
                self._tell(inputs.Listening(place))
            case effects.Dial(place):
                self._dial(place)
            case effects.Quit(place):
                self._listening.pop(place, None)
                for there in [line for line in self._lines.values() if line.place is place]:
                    self._drop(there)
            case effects.Send(link, data) if line := self._line_of(link):
                line.send(data)
            case effects.Proved(link):
                self._proved.add(link)
            case effects.Close(link, error) if line := self._line_of(link):
                self._drop(line)
                if line.place in self._listening:
                    self._listening[line.place] = self._platform.now()
                elif link not in self._proved:
                    self._tell(inputs.Missed(line.place, error))
                self._proved.discard(link)

    def heard(self, socket: int, data: str | bytes) -> None:
        line = self._lines[socket]
        try:
            if isinstance(data, str):
                line.hear_text(data)
                self._report("waiting" if line.place.hosts else "dialling")
                return
            opened = line.hear_bytes(data)
        except BadChannel:
            self.closed(socket, Close.OTHER_SIDE_LEFT)
            return
        if line.binding and line.link is None:
            line.link, self._hang_ups = next(self._links), 0
            self._tell(inputs.Opened(line.link, line.place, line.binding))
        if opened and line.link is not None:
            self._tell(inputs.Received(line.link, opened))

    def closed(self, socket: int, code: int) -> None:
        line = self._lines[socket]
        self._platform.close(socket)
        if line.link is not None:
            self._tell(inputs.Closed(line.link))  # which it answers with `Close`
            return
        del self._lines[socket]
        if code == Close.OTHER_SIDE_LEFT and self._is_older_terminal(line):
            self._report("older")
        elif line.stage is Stage.DIALLING:
            self._report("absent" if code == Close.NO_HOST else "offline")
        if line.place.hosts:
            pause = _PAUSE if line.stage is Stage.DIALLING else 0
            self._listening[line.place] = self._platform.now() + pause
        else:
            error = relay_refusal(code, self._platform.relay or "")
            self._tell(inputs.Missed(line.place, error, absent=code == Close.NO_HOST))

    def wake(self) -> None:
        now = self._platform.now()
        for line in [line for line in self._lines.values() if line.deadline <= now]:
            self.closed(line.socket, _LOST)
        for place in [place for place, time in self._listening.items() if time <= now]:
            self._listening[place] = math.inf
            self._dial(place)

    def renew(self, may_be_cut: bool) -> None:
        """The page is back. A link is given up only if the device slept or changed its network."""
        for line in list(self._lines.values()):
            if may_be_cut or line.stage is Stage.WAITING:
                self.closed(line.socket, _LOST)

    def hang_up(self) -> None:
        self._listening.clear()
        for line in list(self._lines.values()):
            self._drop(line)

    def _dial(self, place: Place) -> None:
        assert self._platform.relay
        line = Line(self._platform, next(_sockets), place)
        self._lines[line.socket] = line
        # One for each seat, so that a relay cannot tell that two matches are one player's.
        token = hash32("relay-token", self._secret, place.room.encode(), line.seat)[:16].hex()
        url = socket_url(self._platform.relay, place.room, line.seat)
        self._platform.dial(line.socket, url, subprotocols(token))

    def _drop(self, line: Line) -> None:
        del self._lines[line.socket]
        self._platform.close(line.socket)

    def _line_of(self, link: int) -> Line | None:
        return next((line for line in self._lines.values() if line.link == link), None)

    def _is_older_terminal(self, line: Line) -> bool:
        """Judged by how it has hung up, before there was a channel."""
        if line.place.hosts:
            return line.stage is Stage.ANSWERED_TLS and line.tail != MAGIC
        is_prompt = self._platform.now() - line.since < _HANG_UP_SECONDS
        self._hang_ups = self._hang_ups + 1 if line.stage is Stage.PAIRED and is_prompt else 0
        return self._hang_ups >= _HANG_UPS
