"""Hearing every link: the handshake, who is admitted, and which match two friends will play."""

from koikoi_net.crypto.identity import Identity
from koikoi_net.link import handshake
from koikoi_net.link.contact import Contact
from koikoi_net.link.effects import Proved, Store, Work
from koikoi_net.link.errors import Broken, Refused, Trouble, TurnedAway, Why, refusal
from koikoi_net.link.framing import Link
from koikoi_net.link.inputs import Missed
from koikoi_net.link.keeping import Kept
from koikoi_net.link.meeting import OtherPlan, compare, name_matches
from koikoi_net.link.messages import Capability, Message, Stage, fields_of
from koikoi_net.link.peer import Peer
from koikoi_net.link.people import Person
from koikoi_net.link.place import Place, code_key
from koikoi_net.link.seat import Phase
from koikoi_net.protocol.errors import Malformed
from koikoi_net.protocol.header import GUEST, HOST


class Reception:
    """An unfinished match keeps its own code and seats, since the friend may be waiting in it
    still, or may type `resume`. Meanwhile a lookout at the friends' place learns if they have it.
    """

    def __init__(self, peer: Peer, contact: Contact) -> None:
        self._peer, self._contact, self._me = peer, contact, peer.me
        self._lookout: Place | None = None
        self._main_key: Identity | None = None  # for the lookout
        self._is_main_key = True

    async def begin(self, kept: Kept | None) -> None:
        peer, friend = self._peer, self._peer.appointment
        self._is_main_key = kept is None or kept.is_main_key
        await peer.begin(kept)
        place = Place(peer.code, await Work(code_key, peer.code), hosts=peer.SEAT == HOST)
        await peer.advance()  # a resumed match is on the screen before anybody is called
        self._contact.wait_at(place)
        if friend and friend.code != peer.code:
            self._main_key = await Store(self._me.keeper.identity)
            hosts, key = friend.is_hosted_by(self._main_key), await Work(code_key, friend.code)
            self._lookout = Place(friend.code, key, hosts, is_lookout=True)
            self._contact.wait_at(self._lookout)

    async def hear(self) -> bool:
        """Take one message, and return whether there was any."""
        if self._lookout and self._peer.phase is not Phase.WAITING:
            self._contact.quit(self._lookout)
            self._lookout = None
        for link in self._contact.active():
            try:
                if link.stage is Stage.GREETING and not link.handshake:
                    self._greet(link)
                if not (message := link.next_message()):
                    continue
                await self._take(link, message)
            except Malformed as error:
                await self._drop(link, Broken(Why.FAULTY, cause=error))
            except TurnedAway as reason:
                link.part("refuse", *reason.args)
                self._peer.lose(link, refusal(*reason.args))
            except (Broken, Refused) as error:
                await self._drop(link, error)
            return True
        return False

    def missed(self, miss: Missed, *, soon: bool = False) -> None:
        if self._contact.redial(miss.place, soon=soon) and not miss.place.is_lookout:
            self._peer.miss(miss)

    async def _drop(self, link: Link, error: Trouble) -> None:
        if link.stage is not Stage.PARTING:
            link.close(error)
        if not link.person.key:
            return None if link.place.is_lookout else self._peer.lose_stranger(error)
        was_seated = link is self._peer.link or not (link.place.hosts or link.place.is_lookout)
        self._peer.lose(link, error)
        if isinstance(error, Refused) and was_seated:
            await self._peer.hear_refusal(link, error)
        if not link.place.hosts:
            self.missed(Missed(link.place, error), soon=was_seated and isinstance(error, Broken))
        return None

    async def _take(self, link: Link, message: Message) -> None:
        if link.handshake:
            try:
                link.handshake.send(message)
            except StopIteration as done:
                await self._admit(link, done.value)
        elif message[0] == "refuse":
            raise refusal(*fields_of(message, "refuse", 1))
        elif message[0] == "meet":
            await self._meet(link, message)
        else:
            await self._peer.hear_message(link, message)

    def _capabilities(self, place: Place) -> set[Capability]:
        lacking = {Capability.MEET: not place.by_name, Capability.FRIEND: not self._is_main_key}
        return {capability for capability in Capability if not lacking.get(capability)}

    def _identity(self, place: Place) -> Identity:
        identity = self._main_key if place.is_lookout else self._peer.identity
        assert identity
        return identity

    def _greet(self, link: Link) -> None:
        hello = handshake.hello(self._me.random(32), self._capabilities(link.place))
        if link.place.hosts:
            identity = self._identity(link.place)
            link.handshake = handshake.greet_guest(link, hello, self._me.name, identity)
        else:
            link.handshake = handshake.greet_host(link, hello)
        next(link.handshake)

    async def _admit(self, link: Link, person: Person) -> None:
        peer, place = self._peer, link.place
        is_other = peer.pinned not in (None, person.key)
        if not place.hosts:
            if is_other:
                raise Broken(Why.NOT_THE_FRIEND)
            await peer.know_host(person)
            handshake.introduce(link, GUEST, self._me.name, self._identity(place))
        link.handshake, link.person, link.stage = None, person, Stage.NAMING
        peer.out.emit(Proved(link.number))
        if not place.hosts:
            for loser in self._contact.active():
                if loser.place is place and loser is not link:
                    loser.close()
        elif is_other and (place.by_name or peer.appointment):
            raise TurnedAway("other-key")
        if Capability.MEET in link.shared:
            name_matches(link, await Store(self._me.keeper.held_with, person.key))
        else:
            self._welcome(link)

    async def _meet(self, link: Link, message: Message) -> None:
        peer, found = self._peer, compare(link.named, message)
        current = peer.session and peer.session.header.id
        # A host's attempt is replaced by the next `join`, and a live link has the last word.
        is_fixed = peer.link is not None or not (peer.begun or link.place.is_lookout)
        for held in found.spent:
            await peer.retire(held.id)
        for held in found.lacked:
            if held.id != current:
                await peer.forsake(held)
            elif not is_fixed:
                await peer.forsake_current()
        is_planned = found.chosen == current or (is_fixed and found.chosen is None)
        if peer.appointment and peer.phase is Phase.WAITING and not is_planned:
            raise OtherPlan(found.chosen)
        self._welcome(link)

    def _welcome(self, link: Link) -> None:
        if link.place.is_lookout:
            raise Broken(Why.CLOSED)  # the friend will come to the match's own place
        self._peer.welcome(link)
