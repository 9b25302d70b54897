"""The page's commands on their way to the desk, and the desk's news on its way to the page."""

from base64 import b64encode
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from koikoi_net.browser.presenter import friends, lobby
from koikoi_net.browser.presenter.desk import Claim, Desk, Reach
from koikoi_net.browser.presenter.table import Table
from koikoi_net.browser.presenter.troubles import trouble
from koikoi_net.errors import KoiKoiError
from koikoi_net.game.choices import Choice
from koikoi_net.game.view import View
from koikoi_net.link.chat import Phrase, Said
from koikoi_net.link.news import Ending, LinkState, Notice, Offer, Opening, Remark, Wishes
from koikoi_net.protocol.header import Header
from koikoi_net.storage.matches import has_played
from koikoi_net.text import check_name
from koikoi_net.viewer.frames import Json
from koikoi_net.wording.causes import link_text
from koikoi_net.wording.names import names_in
from koikoi_net.wording.opponent import chat_text, why_unsaid

if TYPE_CHECKING:
    from koikoi_net.browser.presenter.coach import Coach
    from koikoi_net.browser.presenter.shelf import Shelf

# `reaching` covers the first two, and the table the third.
_TOLD_OTHERWISE = (Remark.HOST_AWAY, Remark.STILL_TRYING, Remark.CONFIRMING)


class Presenter:
    def __init__(self, desk: Desk, post: Callable[[Json], None]) -> None:
        self._desk, self._post = desk, post
        self._claim = Claim()
        self._awaited = ""  # what to say of a friend who is met by name, until they come
        self._table: Table | None = None

    def receive(self, command: Json) -> None:
        try:
            self._obey(command)
        except KoiKoiError as error:
            self.failed(error)

    def _obey(self, command: Json) -> None:
        desk, table = self._desk, self._table
        match command:
            case {"do": "home"}:
                self._table, self._claim, self._awaited = None, Claim(), ""
                self._tell("left", {})
                desk.leave()
                has = {
                    "hasPlayed": has_played(desk.home),
                    "hasFriends": desk.home.friends_path.exists(),
                }
                self._tell("home", lobby.home(desk.kept()) | has)
            case {"do": "rules", "rules": form}:
                self._tell("rules", lobby.rules_told(lobby.rules_from(form)))
            case {"do": "practise", "name": name, "rules": form, "level": level}:
                desk.practise(check_name(name), lobby.rules_from(form), level)
            case {"do": "host", "name": name, "rules": form}:
                desk.host(check_name(name), lobby.rules_from(form))
            case {"do": "look", "text": text}:
                self._claim = desk.read_invite(text)
                if self._claim.kept:
                    desk.resume(self._claim.kept)
                else:
                    self._tell("invited", lobby.invited(self._claim))
            case {"do": "join", "name": name, "text": text}:
                desk.join(check_name(name), text)
            case {"do": "meet", "name": name, "key": key, "rules": form} if desk.relay:
                friend = friends.to_meet(desk.home, key)
                self._awaited = friends.awaited(friend, desk.relay)
                desk.meet(check_name(name), friend, form and lobby.rules_from(form))
            case {"do": "answer", "accepted": accepted}:
                desk.accept(accepted)
            case {"do": "resume", "id": id}:
                desk.resume(id)
            case {"do": "save"}:
                name, log = desk.evidence()
                self._tell("file", {"name": name, "base64": b64encode(log).decode()})
            case {"do": "coach"}:
                self._coach.obey(command)
            case {"do": "shelf"}:
                self._shelf.obey(command)
            case {"do": "choose", "ask": ask, "option": option} if table:
                self._choose(table.choice(ask, option))
            case {"do": "resign"} if table:
                self._choose(table.resign())
            case {"do": "hint"} if table:
                table.hint()
            case {"do": "chat", "text": text, "phrase": phrase} if table:
                if unsaid := desk.chat(text, phrase and Phrase(phrase)):
                    table.tell("unsaid", text=why_unsaid(unsaid), line=text * (not phrase))
            case {"do": "rematch"} if table:
                desk.rematch()

    @cached_property
    def _coach(self) -> "Coach":
        from koikoi_net.browser.presenter.coach import Coach  # a first match starts without it

        return Coach(self._desk.home, self._post)

    @cached_property
    def _shelf(self) -> "Shelf":
        from koikoi_net.browser.presenter.shelf import Shelf  # likewise

        return Shelf(self._desk, self._post)

    def _choose(self, choice: Choice | None) -> None:
        if choice:
            self._desk.choose(choice)

    def _tell(self, kind: str, fields: Json) -> None:
        self._post({"show": kind, **fields})

    # What the desk calls. None of it waits.

    def invite(self, link: str, id: str) -> None:
        self._tell("invite", lobby.invite(link) | {"id": id})

    def reaching(self, state: Reach) -> None:
        if state == "older":
            quote = lobby.for_an_older_terminal()
            self._tell("older", {"text": lobby.reaching(state), "quote": quote})
        elif self._awaited and state != "offline":
            self._tell("reaching", {"text": self._awaited, "offline": False})
        else:
            self._tell("reaching", {"text": lobby.reaching(state), "offline": state == "offline"})

    def offer(self, offer: Offer) -> None:
        if lobby.bears_out(offer, self._claim):
            self._desk.accept(True)
        else:
            self._tell("offer", lobby.offered(offer))

    def start(self, opening: Opening, view: View, id: str, level: str | None = None) -> None:
        self._table = Table(self._post, opening, view, id, level)

    def show(self, view: View) -> None:
        if self._table:
            self._table.show(view)

    def ask(self, view: View) -> None:
        if self._table:
            self._choose(self._table.ask(view))

    def link(self, state: LinkState) -> None:
        if self._table:
            self._table.link(state)

    def withdraw(self) -> None:
        if self._table:
            self._table.withdraw()
        else:
            self._tell("withdrawn", {})

    def notice(self, notice: Notice) -> None:
        if notice.remark not in _TOLD_OTHERWISE:
            self._tell("notice", {"text": link_text(notice.remark, notice.facts)})

    def chat(self, said: Said) -> None:
        if self._table:
            self._table.tell("chat", seat=said.seat, text=chat_text(said))

    def rematch(self, wishes: Wishes) -> None:
        if self._table:
            self._table.rematch(wishes)

    def finish(self, ending: Ending) -> None:
        if self._table:
            self._table.finish(ending)

    def failed(self, error: KoiKoiError, header: Header | None = None) -> None:
        """A cheat may come before the table does, and is named from the `header`."""
        table, self._table = self._table, None
        names = table.names if table else names_in(header) if header else None
        self._tell("trouble", trouble(error, names))
