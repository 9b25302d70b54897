"""All that a sitting asks of its driver. Links are numbered by the driver."""

import math
from collections.abc import Callable, Generator
from functools import partial
from typing import Any, Generic, NamedTuple, ParamSpec, TypeAlias, TypeVar

from koikoi_net.game.view import View
from koikoi_net.link.errors import Trouble
from koikoi_net.link.news import News, Offer
from koikoi_net.link.place import Place

P = ParamSpec("P")
T = TypeVar("T")


class Listen(NamedTuple):
    """Answer `Listening`, and take every connection at this place until `Quit`."""

    place: Place


class Dial(NamedTuple):
    """Try once, by any number of routes. Answer `Missed`, unless a link is `Proved`."""

    place: Place


class Quit(NamedTuple):
    """Listen or dial there no more. Its links have been closed."""

    place: Place


class Send(NamedTuple):
    """In one write, since its padding hides what it is."""

    link: int
    data: bytes


class Proved(NamedTuple):
    """The handshake has passed, so this link is no stranger, and has won any race."""

    link: int


class Seated(NamedTuple):
    """The other player is on this link from now on."""

    link: int


class Close(NamedTuple):
    """After what has been sent. It comes once for each link, whichever side ended it."""

    link: int
    error: Trouble


class Work(Generic[T]):
    """Run `job`, and answer `Finished`. There is one at a time, and a deal's takes 0.2 s.

    Awaiting it hands it to the driver. That is the only thing that this package awaits.
    """

    def __init__(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.job: Callable[[], T] = partial(job, *args, **kwargs)

    def __await__(self) -> Generator[Any, Any, T]:
        result: T = yield self
        return result


class Store(Work[T]):
    """Work on the `Keeper`. It is finished only once all that it wrote is durable."""


class Ask(NamedTuple):
    """For a choice in this view, or whether this offer is accepted. There is one at a time."""

    about: View | Offer


class Withdraw:
    """The last question needs no answer after all."""


class Show(NamedTuple):
    news: News


class WakeAt(NamedTuple):
    """Send `Woke` then. It replaces the last one."""

    time: float


class Over(NamedTuple):
    """The last effect. Every link has been closed, and every place quit."""

    error: Exception | None
    unfinished: str | None  # the match that is left to resume, of which the player must be told


Network: TypeAlias = Listen | Dial | Quit | Send | Proved | Seated | Close
Effect: TypeAlias = Network | Work[Any] | Ask | Withdraw | Show | WakeAt | Over


class Outbox:
    """The time of this step, and its effects so far."""

    def __init__(self) -> None:
        self.now = 0.0
        self.count = 0  # of effects, ever
        self.wake = math.inf
        self.effects: list[Effect] = []

    def begin_step(self, now: float) -> None:
        self.now, self.effects = now, []
        if self.wake <= now:
            self.wake = math.inf

    def emit(self, effect: Effect) -> None:
        self.count += 1
        self.effects.append(effect)

    def show(self, news: News) -> None:
        self.emit(Show(news))

    def reached(self, time: float) -> bool:
        """If it is not that time yet, there will be a step when it is."""
        if time > self.now:
            self.wake = min(self.wake, time)
        return time <= self.now
