"""One sitting's news on its way to the presenter, and what this tab holds meanwhile."""

from collections.abc import Callable
from functools import partial

from koikoi_net.browser.presenter.desk import Reach
from koikoi_net.browser.presenter.presenter import Presenter
from koikoi_net.browser.worker.invites import OpenInvite, code_id
from koikoi_net.browser.worker.platform import Platform
from koikoi_net.browser.worker.store import Store
from koikoi_net.errors import KoiKoiError
from koikoi_net.game.view import View
from koikoi_net.link.chat import Said, Unsaid
from koikoi_net.link.effects import Ask
from koikoi_net.link.keeping import Kept
from koikoi_net.link.news import Ending, LinkState, News, Notice, Offer, Start, Wishes
from koikoi_net.storage.keeper import HomeKeeper
from koikoi_net.storage.matches import ROLES


def seat_id(id: str, seat: int) -> str:
    """Two tabs may hold the two seats of one match."""
    return f"{id}.{ROLES[seat]}"


def known(error: Exception) -> KoiKoiError:
    """Any other is a fault of ours, which stops the engine."""
    if not isinstance(error, KoiKoiError):
        raise error
    return error


class Sitter:
    def __init__(
        self,
        presenter: Presenter,
        platform: Platform,
        store: Store,
        keeper: HomeKeeper,
        stood_up: Callable[[], None],
    ) -> None:
        self.keeper = keeper
        self.invite: OpenInvite | None = None  # until it is taken
        self.link = ""
        self.kept: Kept | None = None  # the latest match
        self.question: Ask | None = None
        self.unsaid: Unsaid | None = None
        self._presenter: Presenter | None = presenter  # until the player walks away
        self._platform, self._store, self._stood_up = platform, store, stood_up
        self._reach: Reach | None = None

    def begin(self) -> None:
        if self.invite and self._presenter:
            self._presenter.invite(self.link, self.invite.id)

    def walk_away(self) -> None:
        self._presenter = None

    def show(self, news: News) -> None:
        if not (presenter := self._presenter):
            return
        match news:
            case Start(opening, view):
                self.drop_invite()
                id = seat_id(opening.header.id, opening.seat)
                presenter.start(opening, view, id, self.kept.bot_level if self.kept else None)
            case View():
                presenter.show(news)
            case Ending():
                presenter.finish(news)
            case Wishes():
                presenter.rematch(news)
            case LinkState():
                presenter.link(news)
            case Notice():
                presenter.notice(news)
            case Said():
                presenter.chat(news)
            case Unsaid():
                self.unsaid = news

    def ask(self, ask: Ask | None) -> None:
        self.question = ask
        if not self._presenter:
            return
        if ask is None:
            self._presenter.withdraw()
        elif isinstance(ask.about, Offer):
            self._presenter.offer(ask.about)
        else:
            self._presenter.ask(ask.about)

    def reaching(self, reach: Reach) -> None:
        if self._presenter and reach != self._reach:
            self._reach = reach
            self._presenter.reaching(reach)

    def stored(self, result: object) -> None:
        if isinstance(result, Kept):
            self.kept = result
            self._platform.claim(seat_id(result.header.id, result.seat))
            if result.code:  # or two tabs could wait in one room, each for a match of its own
                self._platform.claim(seat_id(code_id(result.code), result.seat))

    def over(self, error: Exception | None) -> None:
        self.keeper.close()
        self._stood_up()
        if error and self._presenter:
            self._presenter.failed(known(error), self.kept.header if self.kept else None)

    def drop_invite(self) -> None:
        if self.invite:
            self._store.transact(partial(self.invite.drop, self.keeper.home))
        self.invite = None
