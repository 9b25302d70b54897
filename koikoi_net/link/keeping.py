"""What a sitting needs from a home. It calls these only inside a `Store`."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from koikoi_net.crypto.identity import Identity
from koikoi_net.link.people import Opponent, Person
from koikoi_net.protocol.header import Header


@dataclass(frozen=True, repr=False)
class Kept:
    """One seat of a match, as it was created or reopened."""

    header: Header
    seat: int
    identity: Identity
    master: bytes
    code: str = ""
    pinned: bool = False  # whether only the header's guest may replace an attempt to start
    bot_level: str | None = None
    bot_seed: bytes = b""
    entries: list[bytes] = field(default_factory=list)
    seed: bytes = b""  # of the latest deal
    seed_entry: int = 0  # how long the log was when that was drawn
    log_path: str = ""
    is_main_key: bool = True  # the friends' secrets belong to the home's main key
    was_copied: bool = False
    set_aside: bool = False


class Held(NamedTuple):
    """A match whose secrets a home still has."""

    id: str
    finished: bool
    entries: int
    set_aside: bool  # the friend has been found to lack it, and the player has been told


class Keeper(Protocol):
    """It has one match open at a time: the last that was created or reopened."""

    def identity(self, other_than: bytes | None = None) -> Identity:
        """The home's key, or its second if that one is `other_than`."""

    def create(self, kept: Kept) -> Kept: ...

    def reopen(self, match: str) -> Kept: ...

    def close(self) -> None: ...

    def append(self, frame: bytes) -> None: ...

    def keep_seed(self, seed: bytes) -> None:
        """In place of the last deal's, so that a copy of the home holds no deal but one."""

    def retire(self, match: str) -> None:
        """Forget the secrets: nothing more will be added to this log."""

    def remove(self, match: str) -> None:
        """Delete an attempt that never became a match."""

    def set_aside(self, match: str, aside: bool) -> None:
        """Whether to stop offering it. Nothing is deleted, since a backup may bring it back."""

    def held_with(self, key: bytes) -> list[Held]:
        """The latest `started` first, and then the greatest id."""

    def opponent(self, person: Person, remember: bool) -> Opponent: ...

    def meet_as(self, key: bytes) -> str | None:
        """What leads `koikoi play` to this key."""

    def friends_secret(self, key: bytes) -> bytes | None: ...

    def keep_friends_secret(self, key: bytes, secret: bytes | None) -> None: ...
