"""Seat 0: it makes the offer and the header, and takes the guest back after a break."""

from koikoi_net.game.rules import Rules
from koikoi_net.link.effects import Store
from koikoi_net.link.errors import (
    Broken,
    Declined,
    Refused,
    Trouble,
    TurnedAway,
    Why,
    WrongCode,
    WrongVersion,
)
from koikoi_net.link.framing import Link
from koikoi_net.link.keeping import Kept
from koikoi_net.link.levelling import State
from koikoi_net.link.messages import Capability, Message, Stage, fields_of
from koikoi_net.link.news import Notice, Remark
from koikoi_net.link.peer import Peer
from koikoi_net.protocol.codec import binary
from koikoi_net.protocol.errors import Unreadable
from koikoi_net.protocol.header import (
    HOST,
    Header,
    Participant,
    decode_rules,
    encode_rules,
    newer_options,
)
from koikoi_net.protocol.referee import COINS


class Host(Peer):
    SEAT, RESTING = HOST, Stage.AFTERWARDS

    _latest: Link | None = None  # the last to have had the guest's seat
    _wanted: Rules  # by the guest on a link that is `CONSIDERING`

    async def begin(self, kept: Kept | None) -> None:
        await super().begin(kept)
        self.identity = self.identity or await Store(self.me.keeper.identity)

    @property
    def begun(self) -> bool:
        """Until both coins are stored, a new guest may replace the attempt."""
        return self.session is not None and len(self.session.entries) >= COINS

    @property
    def _has_company(self) -> bool:
        """Anyone with the invite may read the rules for as long as they like, in nobody's way."""
        visitors = (Stage.EXPECTING, Stage.OFFERED) if not self.begun else ()
        return super()._has_company or any(link.stage in visitors for link in self.contact.active())

    def welcome(self, link: Link) -> None:
        link.stage = Stage.EXPECTING

    def lose_stranger(self, error: Trouble) -> None:
        if isinstance(error, WrongCode) and not self.begun:
            self._remark(Remark.OTHER_CODE)
        elif isinstance(error, WrongVersion) and not self.begun:
            self._remark(Remark.OTHER_RELEASE)

    async def hear_refusal(self, link: Link, error: Refused) -> None:
        """No guest can end the wait for another, or spoil a complete log."""
        if self.begun and not self._is_past_play:
            raise error
        await self._write_off()

    async def _hear_leave(self, link: Link) -> None:
        if link.stage is Stage.HEADED and self.session:
            # The guest left without storing the header, and has not seen our coin.
            await Store(self.me.keeper.remove, self.session.header.id)
            self.session = None
        callers = (other.person.key for other in self.contact.active() if other is not link)
        if link.person.key not in callers:  # or else they have come back, and overtaken their word
            await super()._hear_leave(link)

    async def _hear_start(self, link: Link, message: Message) -> None:
        match message[0]:
            case "join":
                await self._hear_join(link, message)
            case "decline":
                self._remark(Remark.DECLINED, name=link.person.name)
                raise Broken(Why.CLOSED)
            case "accept":
                commitment = binary(fields_of(message, "accept", 1)[0], 32, "coin commitment")
                self._seat(link)
                await self._attempt(link, Participant(*link.person, commitment))
            case _:
                theirs, session = State.read(message), self.session
                if not session or theirs.match != session.header.digest:
                    raise TurnedAway("unknown")
                if link.person.key != self._other().key:
                    raise TurnedAway("unknown")
                self._seat(link)
                link.send("state", *State.of(session))
                await self._level(link, theirs)

    def _seat(self, link: Link) -> None:
        """In place of the link that has it, which may be dead unnoticed.

        A guest gives up one link before it dials the next. So if the older of one key's two links
        still hears, it is another copy of that guest, which must not take the seat back.
        """
        latest, old = self._latest, self.link
        if latest and latest.person.key == link.person.key and latest.number > link.number:
            raise TurnedAway("replaced")
        if old and old is not link:
            old.part("refuse", "replaced") if old.person.key == link.person.key else old.close()
        self._latest = link
        super()._seat(link)

    async def _hear_join(self, link: Link, message: Message) -> None:
        assert self.identity
        if link.person.key == self.identity.public:
            raise TurnedAway("same-key")
        may_rematch = self._is_past_play and Capability.REMATCH in link.shared
        if self.pinned not in (None, link.person.key) or (self.begun and not may_rematch):
            raise TurnedAway("begun")
        if self.pinned:
            self._seat(link)
        if self.begun:
            link.stage = Stage.WISHED
            await self._hear_fresh_wish()
        elif self.appointment and not self._is_past_play and len(message) > 1:
            self._hear_rules(link, message[1], self.appointment.asked_for)
        else:
            self._offer(link)

    def _hear_rules(self, link: Link, wanted: object, we_chose: bool) -> None:
        """The friend has chosen rules. If we have too, they are asked about ours."""
        try:
            self._wanted = decode_rules(wanted)
        except Unreadable:
            self._remark(Remark.NEWER_RULES, name=link.person.name)
            raise TurnedAway("declined") from None
        if we_chose or self._wanted == self.rules:
            self._offer(link)
        else:
            link.stage = Stage.CONSIDERING

    async def _advance_start(self) -> None:
        link, session = self.link, self.session
        if session and not session.entries:
            await session.sign(self.me.random)  # our coin, which is the same however often
        if link and link.stage is Stage.CONSIDERING and await self._consents(link, self._wanted):
            self.rules = self._wanted
            self._offer(link)
        if link and link.stage is Stage.WISHED and self._is_rematch_agreed:
            self._offer(link)
        for other in self.contact.active() if self.begun else ():
            if other.stage is Stage.OFFERED and other is not link:
                other.part("refuse", "begun")

    def _decline(self) -> Trouble:
        if self.link:
            self.link.part("refuse", "declined")
        return Declined(Why.DECLINED_WISH)

    def _offer(self, link: Link) -> None:
        assert self.rules
        if not self.pinned:
            self._remark(Remark.READING, name=link.person.name)
        if not link.shared and (newer := newer_options(self.rules)):
            self._remark(Remark.MUST_UPGRADE, name=link.person.name, options=newer)
        link.stage = Stage.OFFERED
        link.send("offer", encode_rules(self.rules))

    async def _attempt(self, link: Link, guest: Participant) -> None:
        assert self.identity and self.rules
        me, master = self.me, self.me.random(32)
        if self.session and not self.begun:
            # A guest that has seen our coin knows the cut, and could leave until it likes it.
            self.out.show(Notice(Remark.RESTARTED, {"name": self._other().name}))
            self._retries += 1
            await Store(me.keeper.remove, self.session.header.id)
            self.session = None
            self._early_chat.clear()
        host = Participant.of(me.name, self.identity.public, master)
        header = Header(int(me.unix_time()), self.rules, (host, guest))
        kept = Kept(header, HOST, self.identity, master, self.code, pinned=bool(self.pinned))
        await self._open(await Store(me.keeper.create, kept))
        link.stage = Stage.HEADED
        link.send("header", header.encoded)
