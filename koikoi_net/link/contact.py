"""The places at which a sitting waits, and the links that have come of them."""

import math
from contextlib import suppress

from koikoi_net.link.effects import Dial, Listen, Outbox, Quit
from koikoi_net.link.errors import Broken
from koikoi_net.link.framing import Link
from koikoi_net.link.inputs import Opened
from koikoi_net.link.messages import Capability, Stage
from koikoi_net.link.place import Place
from koikoi_net.protocol.errors import Malformed

# Between tries: short for a blip, and never so long that a friend is kept waiting.
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 3.0


class Contact:
    def __init__(self, out: Outbox) -> None:
        self.links: dict[int, Link] = {}
        self._out = out
        self._pauses: dict[Place, float] = {}  # one for each place at which we wait
        self._dial_at: dict[Place, float] = {}
        self._is_leaving = False

    def active(self) -> list[Link]:
        links = self.links.values()
        return [link for link in links if link.is_open and link.stage is not Stage.PARTING]

    def wait_at(self, place: Place) -> None:
        self._pauses[place] = _FIRST_PAUSE
        self._out.emit(Listen(place) if place.hosts else Dial(place))

    def admit(self, opened: Opened) -> None:
        link = self.links[opened.link] = Link(opened.link, opened.place, opened.binding, self._out)
        if self._is_leaving or opened.place not in self._pauses:
            link.close()

    def redial(self, place: Place, *, soon: bool = False) -> bool:
        """Unless we have quit that place since."""
        if place in self._pauses:
            pause = _FIRST_PAUSE if soon else self._pauses[place]
            self._dial_at[place] = self._out.now + pause
            self._pauses[place] = min(2 * pause, _LONGEST_PAUSE)
        return place in self._pauses

    def advance(self) -> bool:
        """Returns whether any link is still open."""
        for place in self._pauses:
            if self._out.reached(self._dial_at.get(place, math.inf)):
                del self._dial_at[place]
                self._out.emit(Dial(place))
        for link in list(self.links.values()):
            if link.is_open and link.stage is Stage.PARTING:
                with suppress(Broken, Malformed):
                    if not link.next_message():
                        continue
                link.close()
            if not link.is_open:
                del self.links[link.number]
        return bool(self.links)

    def hang_up(self, *, by_choice: bool) -> None:
        """Dial no more, and part from every link. `advance` sees them close."""
        self._dial_at.clear()
        self._is_leaving = True
        for link in self.active():
            # A guest's `done` must get through to a peer that knows no `leave`.
            may_linger = Capability.LEAVE in link.shared or link.stage is Stage.IDLE
            if by_choice and link.person.key and may_linger:
                link.part("leave")
            else:
                link.close()

    def quit(self, *places: Place) -> None:
        """With none, all of them."""
        for place in places or list(self._pauses):
            for link in self.links.values():
                if link.place is place:
                    link.close()
            del self._pauses[place]
            self._out.emit(Quit(place))
