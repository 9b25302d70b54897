"""Who sits down, and to do what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from koikoi_net.crypto.identity import Identity
from koikoi_net.game.rules import Rules
from koikoi_net.link.keeping import Keeper


class Me(NamedTuple):
    name: str
    keeper: Keeper
    random: Callable[[int], bytes]  # so many secret bytes
    unix_time: Callable[[], float]  # only for a header
    timeout: float | None = None  # for an absent peer; None is the default for each stage
    matches: int | None = None  # how many to play unasked; None leaves it to the player


@dataclass(frozen=True)
class Hosting:
    code: str = field(repr=False)
    rules: Rules


@dataclass(frozen=True)
class Joining:
    code: str = field(repr=False)
    fingerprint: str = ""  # the host's, if the invite gave it
    patient: bool = False  # whether to wait for a host who is not there


class Resuming(NamedTuple):
    match: str


class Practising(NamedTuple):
    level: str
    rules: Rules


@dataclass(frozen=True)
class Appointment:
    """Meeting by name: the latest unfinished match that both have, or else a new one."""

    key: bytes  # the friend's
    code: str = field(repr=False)  # the friends' secret, in hex
    rules: Rules  # for a new match
    asked_for: bool = False  # whether the player chose those, or they are the last match's

    def is_hosted_by(self, identity: Identity) -> bool:
        return identity.public < self.key


Plan: TypeAlias = Hosting | Joining | Resuming | Practising | Appointment
