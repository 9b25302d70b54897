"""What the presenter needs from whoever keeps the matches and drives the link."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, Protocol, TypeAlias, TypeVar

from koikoi_net.errors import KoiKoiError
from koikoi_net.game.choices import Choice
from koikoi_net.game.rules import Rules
from koikoi_net.link.chat import Phrase, Unsaid
from koikoi_net.storage.friend_file import Friend
from koikoi_net.storage.home import Home
from koikoi_net.transport.errors import BadInvite
from koikoi_net.transport.invite import Invite

_Result = TypeVar("_Result")

# A host is `waiting`, and a guest is `dialling` or finds the host `absent`. Either
# is `offline` while the relay cannot be reached, and may find an `older` terminal at the other end.
Reach: TypeAlias = Literal["waiting", "dialling", "absent", "offline", "older"]


class OtherRelay(BadInvite):
    """An invite that this page cannot dial: another server's, or one for a terminal."""

    def __init__(self, invite: Invite) -> None:
        super().__init__()
        self.invite = invite


class Kept(NamedTuple):
    """An unfinished match, or an invite that is still open."""

    id: str
    opponent: str | None  # None for an invite
    rules: Rules
    round: int = 0
    totals: tuple[int, int] = (0, 0)  # ours first


class Claim(NamedTuple):
    """What a link says of itself. Only the host's offer bears it out."""

    name: str | None = None
    rules: Rules | None = None
    kept: str | None = None  # the id of the match or invite that this home has for it


class Desk(Protocol):
    """Nothing waits. Any call may raise a `KoiKoiError`."""

    home: Home
    relay: str | None

    def kept(self) -> Iterable[Kept]: ...

    def practise(self, name: str, rules: Rules, level: str) -> None: ...

    def host(self, name: str, rules: Rules) -> None: ...

    def read_invite(self, text: str) -> Claim:
        """Dials nothing."""

    def join(self, name: str, text: str) -> None: ...

    def meet(self, name: str, friend: Friend, rules: Rules | None) -> None:
        """With no rules, those of their last match."""

    def resume(self, id: str) -> None: ...

    def accept(self, accepted: bool) -> None: ...

    def choose(self, choice: Choice) -> None: ...

    def chat(self, text: str, phrase: Phrase | None) -> Unsaid | None: ...

    def rematch(self) -> None: ...

    def leave(self) -> None:
        """A match is kept, and an unused invite is dropped. There may be nothing to leave."""

    def change(
        self, job: Callable[[], _Result], then: Callable[[_Result | KoiKoiError], None]
    ) -> None:
        """`job` writes in the home, and `then` hears once that is stored."""

    def discard(self, id: str) -> None:
        """Only as the job of a `change`."""

    def evidence(self) -> tuple[str, bytes]:
        """The file name and the log of the latest match, also after it has failed."""
