"""One match at the page's table."""

from collections.abc import Callable
from itertools import count

from koikoi_net.browser.presenter.asks import question
from koikoi_net.browser.presenter.guide import guide
from koikoi_net.browser.presenter.lobby import bot_label
from koikoi_net.browser.presenter.steps import frames
from koikoi_net.coaching.next_step import stronger_level
from koikoi_net.crypto.identity import grouped
from koikoi_net.game.choices import Choice, Resign
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View
from koikoi_net.language import _
from koikoi_net.link.news import Ending, LinkState, Opening, Wishes
from koikoi_net.text import joined
from koikoi_net.viewer.frames import Json
from koikoi_net.viewer.isolation import names_isolated
from koikoi_net.wording.match import outcome
from koikoi_net.wording.names import names_at_table
from koikoi_net.wording.next_step import after_a_loss
from koikoi_net.wording.opponent import is_doubtful, link_news, record, rematch_news, who
from koikoi_net.wording.table import result_title

# Across matches, so that a late tap can never answer a later question.
_ASKS = count(1)


class Table:
    def __init__(
        self, post: Callable[[Json], None], opening: Opening, view: View, id: str, level: str | None
    ) -> None:
        self._post, self._level, self._view = post, level, view
        self.seat = opening.seat
        self.names = names_at_table(opening.header, opening.seat, opening.opponent)
        if level:
            self.names = (self.names[0], bot_label(level))
        self.opponent = self.names[1 - self.seat]
        self._ask: int | None = None
        self._resigning = False
        players = [
            {"name": name, "fingerprint": grouped(player.fingerprint)}
            for name, player in zip(self.names, opening.header.players, strict=True)
        ]
        known = opening.opponent
        self.tell(
            "table",
            id=id,
            seat=self.seat,
            players=players,
            practice=level is not None,
            resumed=opening.resumed,
            rematch=opening.is_rematch,
            greeting=known and joined(link_news(LinkState.BACK, self.opponent, ""), record(known)),
            who=known and joined(who(known), record(known)),
            doubtful=bool(known and is_doubtful(known)),
            frame=frames(view, self.names)[-1],
            **guide(view.match, self.names),
        )

    def tell(self, kind: str, **fields: object) -> None:
        self._post(names_isolated({"show": kind, **fields}, self.names))

    def show(self, view: View) -> None:
        before, self._view = self._view, view
        is_new = view.match != before.match
        if is_new or (view.hand != before.hand and view.round.phase is not Phase.OVER):
            self._ask = None
            for frame in frames(view, self.names):
                self.tell("frame", frame=frame, moves=is_new and bool(view.match.events))

    def ask(self, view: View) -> Choice | None:
        """A resignation that has waited for this turn."""
        self.show(view)
        if self._resigning:
            return Resign()
        self._ask = next(_ASKS)
        self.tell("ask", ask=self._ask, **question(view, self.opponent))
        return None

    def choice(self, ask: int, option: int) -> Choice | None:
        """None for an answer that comes twice, or too late."""
        if ask != self._ask:
            return None
        self._ask = None
        return self._view.legal[option]

    def resign(self) -> Choice | None:
        """None if it must wait for our turn."""
        self._resigning = True
        if self._ask is None:
            self.tell("notice", text=_("This takes effect when your turn comes."))
            return None
        self._ask = None
        return Resign()

    def hint(self) -> None:
        from koikoi_net.bots.advice import advise  # only practice needs these
        from koikoi_net.wording.advice import hint

        if self._level is not None and self._ask is not None:
            advice = advise(self._view)
            option = self._view.legal.index(advice.choice)
            self.tell("hint", ask=self._ask, option=option, text=hint(advice))

    def link(self, state: LinkState) -> None:
        said = link_news(state, self.opponent, "")
        if state is LinkState.LEFT:  # a terminal is told a command
            said = _("{name} has left. The match is kept, and goes on when you are both here.")
            said = said.format(name=self.opponent)
        self.tell("link", up=state is LinkState.BACK, text=said)

    def withdraw(self) -> None:
        self._ask = None
        self.tell("withdrawn")

    def finish(self, ending: Ending) -> None:
        match, known = ending.log.match, ending.opponent
        self._ask = None
        lines = [outcome(match, self.names)]
        if known:
            lines.append(joined(record(known), _("Every shuffle and card was checked.")))
        stronger = self._level and stronger_level(match, self.seat, self._level)
        if self._level:
            lines.append(after_a_loss(match, self.seat))
        self.tell(
            "ending",
            title=result_title(match.winner, self.seat, self.names),
            won=match.winner == self.seat,
            lost=match.winner == 1 - self.seat,
            totals=match.totals,
            lines=list(filter(None, lines)),
            stronger=stronger
            and {"level": stronger, "label": _("Try {bot}").format(bot=bot_label(stronger))},
        )
        if ending.wishes:
            self.rematch(ending.wishes)

    def rematch(self, wishes: Wishes) -> None:
        news = "" if self._level else rematch_news(wishes, self.opponent)
        self.tell("rematch", open=wishes.possible and not wishes.ours, news=news)
