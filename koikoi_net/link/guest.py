"""Seat 1: it accepts the offer, and goes on dialling for as long as that is worth it."""

from koikoi_net.crypto.identity import fingerprint
from koikoi_net.game.rules import Rules
from koikoi_net.link.effects import Store
from koikoi_net.link.errors import (
    Broken,
    Declined,
    PeerAbsent,
    Refused,
    Trouble,
    Why,
    WrongCode,
    WrongVersion,
)
from koikoi_net.link.framing import Link
from koikoi_net.link.inputs import Missed
from koikoi_net.link.keeping import Kept
from koikoi_net.link.levelling import State
from koikoi_net.link.meeting import OtherPlan
from koikoi_net.link.messages import Capability, Message, Stage, fields_of
from koikoi_net.link.news import LinkState, Remark
from koikoi_net.link.peer import Peer
from koikoi_net.link.people import Person
from koikoi_net.link.seat import Phase
from koikoi_net.protocol.codec import typed
from koikoi_net.protocol.errors import Unreadable
from koikoi_net.protocol.header import GUEST, HOST, Header, Participant, decode_rules, encode_rules

# Before there is a match, how long failures are retried. A relay's host may be redialling just
# now; and once the host has been met, a relay may need its pings to free our last slot.
_PATIENCE_AT_FIRST = 3.0
_PATIENCE_ONCE_MET = 60.0


class Guest(Peer):
    SEAT, RESTING = GUEST, Stage.IDLE

    _met = False
    _misses = 0  # since the host was last met
    _first_miss = 0.0
    _last_error: Exception | None = None
    _host_is_afresh = False  # it has started again since our last match, and awaits a `join`
    _offered: Rules
    _master: bytes

    async def begin(self, kept: Kept | None) -> None:
        await super().begin(kept)
        if self.pinned and self.rules:
            self._accepted = (self.pinned, self.rules)

    @property
    def begun(self) -> bool:
        return self.session is not None

    # Reaching the host.

    async def know_host(self, host: Person) -> None:
        if not fingerprint(host.key).startswith(self.invite.fingerprint):
            raise WrongCode(Why.NOT_THE_INVITER)
        if not self.session:
            self.identity = await Store(self.me.keeper.identity, host.key)

    def welcome(self, link: Link) -> None:
        self._met, self._misses = True, 0
        self._seat(link)
        link.stage = Stage.IDLE
        if self.session and not (self._host_is_afresh or self._is_rematch_agreed):
            self._state(link)

    def miss(self, miss: Missed) -> None:
        self._last_error, self._misses = miss.error, self._misses + 1
        if self._misses == 1:
            self._first_miss = self.out.now
        if not self.pinned and self._gives_up(miss):
            raise miss.error
        if self.invite.patient and miss.absent and not self.session:
            self._remark(Remark.HOST_AWAY)
        elif self._misses > 2 and self._is_news(miss):
            self._remark(Remark.STILL_TRYING, cause=miss.error)

    def _gives_up(self, miss: Missed) -> bool:
        if isinstance(miss.error, WrongCode | WrongVersion):
            return True
        if self.me.timeout is not None:
            return False
        if miss.hopeless and not (self._met or (self.invite.patient and miss.absent)):
            return True
        patience = _PATIENCE_ONCE_MET if self._met else _PATIENCE_AT_FIRST
        return not (self.invite.patient or self.ask) and self.out.now > self._first_miss + patience

    def _is_news(self, miss: Missed) -> bool:
        """That a friend is not there is no news if they have left, or are yet to come."""
        if self.phase is Phase.ENDED or self._presence is LinkState.LEFT:
            return False
        if self.appointment and self.phase is Phase.WAITING:
            return not miss.absent
        return bool(self.session or self.me.timeout or self.invite.patient)

    def _absence(self, error: PeerAbsent) -> Exception:
        return self._last_error if self._last_error and not self.pinned else error

    async def hear_refusal(self, link: Link, error: Refused) -> None:
        has_met = Capability.MEET in link.shared  # then we know already what the host holds
        if self._is_past_play:
            return await self._hear_late_refusal(error, has_met)
        is_elsewhere = error.why is Why.BEGUN or (error.why is Why.UNKNOWN and has_met)
        if is_elsewhere and self.appointment and self.phase is Phase.WAITING:
            return self._remark(Remark.STILL_TRYING, cause=Refused(Why.ELSEWHERE))
        if error.why is Why.UNKNOWN and self.session and not has_met:
            await self.forsake_current()
            raise OtherPlan(None)
        raise Refused(Why.ELSEWHERE) if error.why is Why.UNKNOWN and has_met else error

    async def _hear_late_refusal(self, error: Refused, has_met: bool) -> None:
        """The result stands, whatever the host now says."""
        assert self.session
        if error.why is Why.UNKNOWN and has_met and self._acknowledged:
            self._host_is_afresh = True
            return await self._hear_fresh_wish()
        if error.why is Why.UNKNOWN and not has_met:
            await self.retire(self.session.header.id)
        if self.phase is Phase.ENDED:
            self._remark(Remark.NO_REMATCH, cause=error)
        return await self._write_off()

    # Starting.

    async def _advance_start(self) -> None:
        if not (link := self.link):
            return
        if link.stage is Stage.IDLE and (not self.session or self._is_rematch_agreed):
            asks = self.appointment and self.appointment.asked_for and not self.session
            link.stage = Stage.JOINED
            link.send("join", *([encode_rules(self.rules)] if asks and self.rules else []))
        if link.stage is Stage.CONSIDERING and await self._consents(link, self._offered):
            self._master, link.stage = self.me.random(32), Stage.ACCEPTED
            link.send("accept", self._participant().coin_commitment)

    def _decline(self) -> Trouble:
        if self.link:
            self.link.part("decline")
        return Declined(Why.DECLINED_OFFER if self.appointment else Why.DECLINED_INVITE)

    async def _hear_start(self, link: Link, message: Message) -> None:
        try:
            match message[0]:
                case "offer":
                    self._hear_offer(link, decode_rules(fields_of(message, "offer", 1)[0]))
                case "header":
                    encoded = typed(fields_of(message, "header", 1)[0], bytes, "header")
                    await self._hear_header(link, Header.decode(encoded))
                case _:
                    assert self.session
                    if (theirs := State.read(message)).match != self.session.header.digest:
                        raise Broken(Why.OTHER_MATCH)
                    await self._level(link, theirs)
        except Unreadable as error:
            raise Refused(Why.UNPLAYABLE, cause=error) from None

    def _hear_offer(self, link: Link, rules: Rules) -> None:
        if self.session and rules != self.session.header.rules:
            link.part("decline")
            raise Refused(Why.OTHER_RULES)
        self._offered, link.stage = rules, Stage.CONSIDERING

    async def _hear_header(self, link: Link, header: Header) -> None:
        assert self.identity
        host, guest = header.players[HOST], header.players[GUEST]
        if (header.rules, host[:2], guest) != (self._offered, link.person, self._participant()):
            raise Refused(Why.NOT_AGREED)
        kept = Kept(header, GUEST, self.identity, self._master, self.code)
        await self._open(await Store(self.me.keeper.create, kept))
        self._host_is_afresh = False
        self._state(link)

    def _participant(self) -> Participant:
        assert self.identity
        return Participant.of(self.me.name, self.identity.public, self._master)

    def _state(self, link: Link) -> None:
        assert self.session
        link.stage = Stage.STATED
        link.send("state", *State.of(self.session))
