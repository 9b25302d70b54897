"""A player's side of one match after another: what practice, host and guest all share.

    WAITING ──> PLAYING ──> CONFIRMING ──> BEFRIENDING ──> ENDED ──> GONE
                   ^                                         │
                   └──────────────── rematch ────────────────┘

`ENDED` lasts until the next match is really there. Practice skips the two phases before it.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from enum import Enum, auto

from koikoi_net.game.choices import Choice
from koikoi_net.game.view import View
from koikoi_net.link.chat import Phrase, Said, Unsaid
from koikoi_net.link.effects import Ask, Outbox, Withdraw, Work
from koikoi_net.link.keeping import Kept
from koikoi_net.link.news import Ending, Notice, Offer, Opening, Remark, Start, Wishes
from koikoi_net.link.plans import Me
from koikoi_net.link.session import Session
from koikoi_net.protocol.verify import verdict_of


class Phase(Enum):
    WAITING = auto()  # for the first match
    PLAYING = auto()
    CONFIRMING = auto()  # the log is complete, and the other side has yet to say so
    BEFRIENDING = auto()
    ENDED = auto()
    GONE = auto()  # nothing more can follow


class Seat(ABC):
    def __init__(self, me: Me, out: Outbox) -> None:
        self.me, self.out = me, out
        self.phase = Phase.WAITING
        self.session: Session | None = None  # of the latest match, or attempt to start one
        self.ask: Ask | None = None  # the question that our player has yet to answer
        self._since = 0.0  # when this phase began
        self._resumed = False
        self._played = 0
        self._wishes = Wishes()
        self._shown: View | None = None
        self._remarks: set[str] = set()

    @abstractmethod
    async def begin(self, kept: Kept | None) -> None: ...

    @abstractmethod
    async def advance(self) -> None:
        """Do what the state and the time now call for. It is repeated until it does nothing."""

    @abstractmethod
    async def end_match(self, *, rematch: bool) -> None:
        """Show the ending of the complete match."""

    def say(self, text: str, phrase: Phrase | None) -> Said | Unsaid:
        return Unsaid.NOBODY_THERE

    async def answer(self, value: Choice | bool) -> None:
        assert self.session and not isinstance(value, bool)
        if self.session.is_ours_to_sign():  # or else a new link has more of the log to give
            await self.session.sign(self.me.random, value)

    def wish(self) -> None:
        if self.phase is Phase.ENDED:
            self._change_wishes(ours=True)

    async def stand_up(self, *, failed: bool) -> None:
        """A player who leaves just after the last entry is still shown the result."""
        self._put(None)
        if self._owes_ending and not failed:
            await self.end_match(rematch=False)
        self._enter(Phase.GONE)

    @property
    def unfinished(self) -> str | None:
        return self.session.header.id if self.session and not self.session.complete else None

    @property
    def _is_past_play(self) -> bool:
        return self.phase not in (Phase.WAITING, Phase.PLAYING)

    @property
    def _owes_ending(self) -> bool:
        complete = self.session is not None and self.session.complete
        return complete and self.phase not in (Phase.WAITING, Phase.ENDED, Phase.GONE)

    @property
    def _is_rematch_agreed(self) -> bool:
        return self.phase is Phase.ENDED and self._wishes.agreed

    def _enter(self, phase: Phase) -> None:
        self.phase, self._since = phase, self.out.now

    async def _open(self, kept: Kept) -> Session:
        self.session = await Session.open(kept, self.me.keeper)
        return self.session

    def _start_match(self, opening: Opening) -> None:
        assert self.session
        self._put(None)
        opening = replace(opening, resumed=self._resumed, is_rematch=self._played > 0)
        self._shown, self._wishes = self.session.view, Wishes()
        self.out.show(Start(opening, self._shown))
        self._enter(Phase.PLAYING)

    async def _play(self, session: Session) -> None:
        """Show the last entry, and then make ours or ask for it."""
        view, player = session.view, session.player
        if self.ask and self.ask.about is not view:
            self._put(None)  # the peer has sent back an entry that we made before
        if self._shown and view.match is not self._shown.match:
            self._shown = view
            if view.match.number and not player.lacks_seed:
                self.out.show(view)
        is_ours = session.is_ours_to_sign()
        if is_ours and not player.must_choose:
            return await session.sign(self.me.random)
        if is_ours and not self.ask:
            self._put(view)
        if player.can_prepare:
            await Work(player.prepare_turn)
        return None

    def _ending(self) -> Ending:
        assert self.session
        log, kept = verdict_of(self.session.player.referee).log, self.session.kept
        assert log
        return Ending(log, kept.log_path, kept.seat, level=kept.bot_level)

    def _show_ending(self, ending: Ending, rematch: bool) -> None:
        self._played, self._resumed = self._played + 1, False
        rematch = rematch and self._played != self.me.matches
        self._wishes = self._wishes._replace(ours=bool(self.me.matches))
        self.out.show(replace(ending, wishes=self._wishes if rematch else None))
        self._enter(Phase.ENDED if rematch and self._wishes.possible else Phase.GONE)

    def _change_wishes(self, **changes: bool) -> None:
        before, self._wishes = self._wishes, self._wishes._replace(**changes)
        if self.phase is Phase.ENDED and self._wishes != before:
            self.out.show(self._wishes)
            if not self._wishes.possible:
                self._enter(Phase.GONE)

    def _put(self, question: View | Offer | None) -> None:
        """To our player, in place of any other."""
        if self.ask:
            self.out.emit(Withdraw())
        self.ask = None if question is None else Ask(question)
        if self.ask:
            self.out.emit(self.ask)

    def _remark(self, remark: Remark, **facts: object) -> None:
        """Once only, however often its cause comes again."""
        if (said := repr((remark, facts))) not in self._remarks:
            self._remarks.add(said)
            self.out.show(Notice(remark, facts))
