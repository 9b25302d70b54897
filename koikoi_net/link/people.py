"""The person at the other end, and what a home knows of them."""

from enum import Enum, auto
from typing import NamedTuple

# Enough of a fingerprint to tell one's own friends apart. It is no proof against a forger.
SHORT_FINGERPRINT = 8


class Person(NamedTuple):
    name: str  # what they call themselves
    key: bytes


class Standing(Enum):
    OWN = auto()  # one of this home's keys
    KNOWN = auto()
    FIRST_TIME = auto()
    NEW_KEY = auto()  # the name is a friend's, but the key is not that friend's


class Tally(NamedTuple):
    """Finished matches, from this home's side."""

    won: int = 0
    lost: int = 0
    tied: int = 0
    last: int | None = None  # when the latest of them began, in Unix time

    @property
    def played(self) -> int:
        return self.won + self.lost + self.tied


class Opponent(NamedTuple):
    name: str
    fingerprint: str
    standing: Standing
    record: Tally = Tally()  # against their key
    label: str = ""  # our name for that key; for `NEW_KEY`, for the friend whose name it uses
    namesake: str = ""  # for `NEW_KEY`, that friend's fingerprint
