"""What a peer needs from whoever sits at it. `terminal/` has the implementations.

Only the `async` methods may wait for a person, and any of them can be cancelled.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol

from koikoi_net.errors import KoiKoiError
from koikoi_net.game.choices import Choice
from koikoi_net.game.view import View
from koikoi_net.link import news
from koikoi_net.link.chat import Phrase, Said, Unsaid
from koikoi_net.link.news import LinkState, Offer, Wishes
from koikoi_net.play.changes import Changes
from koikoi_net.transport import routes
from koikoi_net.transport.invite import Invite


class Left(KoiKoiError):
    """The player left the match unfinished. This is not a resignation."""


class InputEnded(Left):
    """Standard input can give no more answers."""


class Unfinished(Left):
    """The sitting is over, and has left a match that the player may never have seen."""


class Invitation(NamedTuple):
    invite: Invite  # with the host's fingerprint
    door: routes.Door
    resumed: bool = False  # the friend already has it, so there is nothing to send

    @property
    def link(self) -> str | None:
        return replace(self.invite, address=self.door.page).link if self.door.page else None


@dataclass
class Chat:
    """A screen's end of the conversation, which goes on through rematches."""

    say: Callable[[str, Phrase | None], Unsaid | None]  # never waits; what is sent is also shown
    available: bool = True  # unless the other player's release has no chat
    muted: bool = False  # then the other player's lines are dropped, and they are not told


class Rematch(Changes):
    """A screen's end of the wishes for another match."""

    def __init__(self, wishes: Wishes, wish: Callable[[], object] = lambda: None) -> None:
        super().__init__()
        self.wishes, self._wish = wishes, wish

    def ask(self) -> None:
        self.change(ours=True)
        self._wish()

    def change(self, **wishes: bool) -> None:
        self.wishes = self.wishes._replace(**wishes)
        self.announce()

    async def wait_if_asked(self) -> None:
        """For a screen with nothing else to do in `finish`. Returns if none will follow."""
        await self.wait_until(lambda: not (self.wishes.ours and self.wishes.possible))


@dataclass(frozen=True)
class Opening(news.Opening):
    chat: Chat | None = None  # None in practice


@dataclass(frozen=True)
class Ending(news.Ending):
    rematch: Rematch | None = None  # None if there can be none


class Lobby(Protocol):
    """Before the match begins."""

    def invite(self, invitation: Invitation) -> None: ...

    def notice(self, text: str) -> None: ...

    async def accept(self, offer: Offer) -> bool: ...


class Screen(Protocol):
    """During the match. It is given nothing that its seat may not see."""

    def start(self, opening: Opening, view: View) -> None:
        """Called first, and again for each rematch. The view is of round 0 unless it is resumed."""

    def show(self, view: View) -> None:
        """Called after each step; `view.match.events` says what happened, if anything.

        Play does not wait.
        """

    async def choose(self, view: View) -> Choice:
        """Return an item of `view.legal` or `Resign()`, or raise `Left`."""

    def link(self, state: LinkState) -> None: ...

    def route(self, path: routes.Path) -> None:
        """Called when a link first carries the match, and whenever its path is another."""

    def notice(self, text: str, command: str = "") -> None:
        """`command` is one to copy, which `text` introduces."""

    def chat(self, said: Said) -> None:
        """A line from either player, at any time after `start`."""

    def rematch(self, rematch: Rematch) -> None:
        """During `finish`: the other player wants a rematch, or has gone."""

    async def finish(self, ending: Ending) -> None:
        """Called when a match ends valid. Return when the player is done with the whole sitting.

        It is cancelled if a rematch is agreed, and `start` follows.
        """
