"""All that a driver tells a sitting."""

from typing import NamedTuple, TypeAlias

from koikoi_net.game.choices import Choice
from koikoi_net.link.chat import Phrase
from koikoi_net.link.effects import Ask
from koikoi_net.link.place import Place


class Woke:
    """Only time has passed. It also starts a sitting."""


class Listening(NamedTuple):
    """The answer to `Listen`: the other player can come from now on, and has been told how."""

    place: Place


class Opened(NamedTuple):
    """A secure channel is up. Each has a greater number than the last."""

    link: int
    place: Place
    binding: bytes  # protocol.md's `cert`


class Received(NamedTuple):
    link: int
    data: bytes


class Closed(NamedTuple):
    link: int


class Missed(NamedTuple):
    """A `Dial` has failed, for the driver's own reason or for that of a `Close`."""

    place: Place
    error: Exception
    absent: bool = False  # the place was reached, and nobody waits there
    hopeless: bool = False  # nothing answers, which a moment will not mend


class Finished(NamedTuple):
    """What the job of a `Work` or a `Store` returned or raised."""

    result: object = None
    error: Exception | None = None


class Answer(NamedTuple):
    """One to a question that has been answered or withdrawn is passed over."""

    ask: Ask
    value: Choice | bool


class Say(NamedTuple):
    """The same step shows it as `Said`, or shows why it is `Unsaid`."""

    text: str
    phrase: Phrase | None = None


class Wish:
    """Our player wants a rematch."""


class Leave:
    """Our player goes. This is no resignation."""


Input: TypeAlias = (
    Woke | Listening | Opened | Received | Closed | Missed | Finished | Answer | Say | Wish | Leave
)
