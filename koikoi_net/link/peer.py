"""What the host and the guest have in common: the match, and its end, over whichever link."""

import math
from abc import abstractmethod
from collections import deque
from dataclasses import replace
from typing import ClassVar

from koikoi_net.crypto.identity import Identity
from koikoi_net.game.choices import Choice
from koikoi_net.game.rules import Rules
from koikoi_net.link.chat import Chat, Phrase, Said, Unsaid
from koikoi_net.link.contact import Contact
from koikoi_net.link.effects import Outbox, Seated, Store
from koikoi_net.link.errors import Broken, Forgotten, PeerAbsent, Refused, Trouble, Why
from koikoi_net.link.framing import Link
from koikoi_net.link.friendship import Bond, Friendship
from koikoi_net.link.inputs import Missed
from koikoi_net.link.keeping import Held, Kept
from koikoi_net.link.levelling import Levelling, State
from koikoi_net.link.messages import Capability, Message, Stage
from koikoi_net.link.news import LinkState, Notice, Offer, Opening, Remark
from koikoi_net.link.people import Person
from koikoi_net.link.plans import Appointment, Hosting, Joining, Me, Plan
from koikoi_net.link.seat import Phase, Seat
from koikoi_net.link.session import Session
from koikoi_net.protocol.header import HOST
from koikoi_net.protocol.referee import COINS

# How long a complete log waits for its acknowledgement, by seat. The last entry is the guest's,
# so the host only stays for the guest to notice a dead link, while the guest may be needed.
FAREWELL = (60.0, 300.0)
_UNREMARKABLE_WAIT = 3.0
# Three messages each way, or a new link and then those.
_BEFRIENDING_LIMIT = 10.0
# Between matches, long enough for the other side to find a dead link too, and to make another.
_REMATCH_PATIENCE = 60.0


class Peer(Seat):
    SEAT: ClassVar[int]
    RESTING: ClassVar[Stage]  # a link's stage between matches

    def __init__(self, me: Me, out: Outbox, contact: Contact, plan: Plan) -> None:
        super().__init__(me, out)
        self.contact, self.chat = contact, Chat(self.SEAT)
        self.appointment = plan if isinstance(plan, Appointment) else None
        self.invite = plan if isinstance(plan, Joining) else Joining("")
        self.code = plan.code if isinstance(plan, Hosting | Joining | Appointment) else ""
        self.rules = plan.rules if isinstance(plan, Hosting | Appointment) else None
        self.identity: Identity | None = None
        self.link: Link | None = None  # the one that the other player is on
        self.pinned = self.appointment.key if self.appointment else None  # nobody else may play
        self._presence = self._presence_shown = LinkState.WAITING
        self._away_since = math.inf if self.SEAT == HOST else out.now  # until it is `Listening`
        self._levelling: Levelling | None = None
        self._friendship: Friendship | None = None
        self._early_chat = deque[Said](maxlen=8)  # the guest's screen opens before the host's
        self._accepted: tuple[bytes, Rules] | None = None  # what needs no question, and from whom
        self._asked: tuple[bytes, Rules] | None = None
        self._retries = 0
        # Of the match on the screen.
        self._on_screen: Session | None = None
        self._acknowledged = self._may_rematch = False
        self._wished_on: Link | None = None

    @property
    @abstractmethod
    def begun(self) -> bool:
        """Whether `session` is a match, and not an attempt that may yet be replaced."""

    @abstractmethod
    async def _hear_start(self, link: Link, message: Message) -> None:
        """A message that leads up to `LEVELLING`."""

    @abstractmethod
    async def _advance_start(self) -> None: ...

    @abstractmethod
    def _decline(self) -> Trouble:
        """Pass on our player's no, and return what the sitting ends with."""

    @abstractmethod
    def welcome(self, link: Link) -> None:
        """It has passed the handshake, and any `meet`."""

    @abstractmethod
    async def hear_refusal(self, link: Link, error: Refused) -> None: ...

    async def know_host(self, host: Person) -> None:
        """Before our own name and key go out."""

    def miss(self, miss: Missed) -> None:
        """A try to reach the host has failed."""

    def lose_stranger(self, error: Trouble) -> None:
        """A handshake has failed."""

    async def begin(self, kept: Kept | None) -> None:
        if kept:
            self._resumed, self.identity = True, kept.identity
            self.code, self.rules = kept.code, kept.header.rules
            await self._open(kept)
            if kept.pinned or self.SEAT != HOST:
                self.pinned = self._other().key

    @property
    def _is_ready(self) -> bool:
        """Whether there is a new match for the screen. A friend may have another in mind."""
        if not self.begun or self.session is self._on_screen:
            return False
        assert self.session
        return not (self.appointment and self._resumed and self.session.peer_has is None)

    @property
    def _has_company(self) -> bool:
        return self.link is not None

    async def advance(self) -> None:
        await self._advance_start()
        if self._is_ready:
            await self._start()
        if self._levelling:
            self._levelling.send_entries()
            # The host speaks first, so that it is still there if the guest has to ask again.
            if self.SEAT == HOST and self.session and self.session.complete:
                self._levelling.say_done()
        if self.phase is Phase.PLAYING and self._on_screen:
            await self._play(self._on_screen)
            if self._on_screen.complete:
                self._enter(Phase.CONFIRMING)
        await self._advance_end()
        await self._mind_absence()

    # The other player's link.

    def start_waiting(self) -> None:
        self._away_since = self.out.now

    def _seat(self, link: Link) -> None:
        if link is not self.link:
            self.link, self._levelling, self._presence = link, None, LinkState.BACK
            self.chat.available = Capability.CHAT in link.shared
            self.out.emit(Seated(link.number))

    def lose(self, link: Link, error: Trouble) -> None:
        """A link that had passed the handshake is closed, or parting."""
        if (link is self.link or not self.begun) and not isinstance(error, Refused):
            self._away_since = self.out.now
        if link is self.link:
            self.link = self._levelling = None
            self._presence = LinkState.LEFT if error.why is Why.LEFT else LinkState.LOST

    async def _mind_absence(self) -> None:
        in_play = self.phase in (Phase.PLAYING, Phase.CONFIRMING)
        if in_play and self._presence is not self._presence_shown:
            self._presence_shown = self._presence
            self.out.show(self._presence)
        limit = self.me.timeout
        if self.phase is Phase.ENDED:
            limit = limit or _REMATCH_PATIENCE
        if limit is None or self._has_company or not self.out.reached(self._away_since + limit):
            return
        if not self._is_past_play:
            raise self._absence(PeerAbsent(Why.ABSENT, seconds=f"{limit:g}"))
        await self._write_off()

    def _absence(self, error: PeerAbsent) -> Exception:
        return error

    async def hear_message(self, link: Link, message: Message) -> None:
        """From someone who has proved the code, and whom we have admitted."""
        match message[0]:
            case "entry" if self._levelling:
                await self._levelling.hear_entry(message)
            case "done" if self._levelling:
                await self._hear_done(link, self._levelling, message)
            case "chat":
                if link is self.link or link.person.key == self.pinned:
                    self._hear_chat(*[*message, None, None][1:3])
            case "leave":
                if link is self.link:
                    await self._hear_leave(link)
                raise Broken(Why.LEFT)
            case "rematch":
                if link.stage is self.RESTING:
                    self._change_wishes(theirs=True)
            case "friend" | "secret":
                if self._friendship and self._friendship.link is link:
                    await self._friendship.hear(message)
            case _:
                await self._hear_start(link, message)

    async def _hear_leave(self, link: Link) -> None:
        await self._write_off()

    def say(self, text: str, phrase: Phrase | None) -> Said | Unsaid:
        link = self.link if self.phase is not Phase.GONE else None
        return self.chat.say(text, phrase, link.send if link else None, self.out.now)

    def _hear_chat(self, text: object, phrase: object) -> None:
        if said := self.chat.hear(text, phrase, self.out.now):
            (self._early_chat.append if self.phase is Phase.WAITING else self.out.show)(said)

    # Before a match.

    async def _consents(self, link: Link, rules: Rules) -> bool:
        """Our player is asked if need be. The question outlives the link."""
        terms = (link.person.key, rules)
        if terms != self._accepted and not (self.ask and terms == self._asked):
            self._asked = terms
            self._put(Offer(await Store(self.me.keeper.opponent, link.person, False), rules))
        return terms == self._accepted

    async def answer(self, value: Choice | bool) -> None:
        if not isinstance(value, bool):
            await super().answer(value)
        elif value:
            self._accepted = self._asked
        else:
            raise self._decline()

    async def _level(self, link: Link, theirs: State) -> None:
        assert self.session
        self._levelling = Levelling(link, self.session, theirs)
        if self.session.kept.set_aside:
            await Store(self.me.keeper.set_aside, self.session.header.id, False)

    async def forsake(self, held: Held) -> None:
        """The friend does not have this match. Say so once, and stop offering it."""
        if held.entries <= COINS:
            await Store(self.me.keeper.remove, held.id)
            self.out.show(Notice(Remark.START_DROPPED, {}))
        elif not held.set_aside:
            await Store(self.me.keeper.set_aside, held.id, True)
            self.out.show(Notice(Remark.SET_ASIDE, {"id": held.id[:8]}))

    async def forsake_current(self) -> None:
        """It ends the sitting, unless there may yet be another plan."""
        assert self.session
        session, self.session = self.session, None
        held = Held(session.header.id, False, len(session.entries), session.kept.set_aside)
        await self.forsake(held)
        if not (self.appointment and self.phase is Phase.WAITING):
            raise Forgotten(Why.FORGOTTEN)

    async def _start(self) -> None:
        assert self.session
        kept, other, keeper = self.session.kept, self._other(), self.me.keeper
        opening = Opening(
            kept.header,
            self.SEAT,
            kept.log_path,
            retries=self._retries,
            opponent=await Store(keeper.opponent, other, True),
            rules_read=self._asked == (other.key, kept.header.rules),
        )
        if self.phase is Phase.WAITING:
            self._presence_shown = LinkState.BACK
        self._start_match(opening)
        self.pinned, self._on_screen, self._retries = other.key, self.session, 0
        self._acknowledged = self._may_rematch = False
        self._friendship = self._wished_on = None
        while self._early_chat:
            self.out.show(self._early_chat.popleft())
        if kept.was_copied and not self.session.complete:
            self._remark(Remark.COPIED)
        if not self._resumed and self.link and Capability.MEET not in self.link.shared:
            # With no lists to compare, a new match is the sign that the old ones are done with.
            for held in await Store(keeper.held_with, other.key):
                if held.finished:
                    await Store(keeper.retire, held.id)

    def _other(self) -> Person:
        assert self.session
        return Person(*self.session.header.players[1 - self.SEAT][:2])

    # After a match.

    async def retire(self, match: str) -> None:
        await Store(self.me.keeper.retire, match)
        if self._on_screen and match == self._on_screen.header.id:
            self._acknowledged = True

    async def _hear_done(self, link: Link, levelling: Levelling, message: Message) -> None:
        assert self.session
        levelling.check_done(message)
        await self.retire(self.session.header.id)
        levelling.say_done()
        link.stage, self._levelling = self.RESTING, None
        self._may_rematch = Capability.REMATCH in link.shared
        if self.phase is Phase.CONFIRMING:
            self._enter(Phase.BEFRIENDING)
        if Capability.FRIEND in link.shared:
            self._friendship = Friendship(link, self.SEAT, self.me)
            await self._friendship.begin()

    async def _advance_end(self) -> None:
        match self.phase:
            case Phase.CONFIRMING if self.out.reached(self._since + _UNREMARKABLE_WAIT):
                self._remark(Remark.CONFIRMING, number=self._played)
                if self.out.reached(self._since + _UNREMARKABLE_WAIT + FAREWELL[self.SEAT]):
                    await self.end_match(rematch=False)
            case Phase.BEFRIENDING:
                bond = self._friendship.state if self._friendship else Bond.FAILED
                is_known = bond in (Bond.FRIENDS, Bond.FAILED)
                if is_known or self.out.reached(self._since + _BEFRIENDING_LIMIT):
                    await self.end_match(rematch=True)
            case Phase.ENDED if self._wishes.ours and self.link is not self._wished_on:
                if self.link and self.link.stage is self.RESTING:
                    self._wished_on = self.link
                    self.link.send("rematch")

    async def end_match(self, *, rematch: bool) -> None:
        other, keeper = self._other(), self.me.keeper
        are_friends = self._friendship and self._friendship.state is Bond.FRIENDS
        ending = replace(
            self._ending(),
            opponent=await Store(keeper.opponent, other, False),
            meet_as=await Store(keeper.meet_as, other.key) if are_friends else None,
            acknowledged=self._acknowledged,
        )
        self._show_ending(ending, rematch and self._may_rematch)

    async def _write_off(self) -> None:
        """The other player is gone for good, unless there is a match to finish."""
        if self._is_past_play:
            self._change_wishes(possible=False)
            if self._owes_ending:
                await self.end_match(rematch=True)

    async def _hear_fresh_wish(self) -> None:
        """The other side has started afresh, so it needs nothing more of the last match."""
        assert self.session
        await self.retire(self.session.header.id)
        self._may_rematch = True
        self._change_wishes(theirs=True)
        if self.phase is Phase.CONFIRMING:
            self._enter(Phase.BEFRIENDING)
