"""Keeping two logs level over one link, up to the last acknowledgement."""

from typing import NamedTuple

from koikoi_net.link.errors import Broken, Diverged, Why
from koikoi_net.link.framing import Link
from koikoi_net.link.messages import Message, Stage, fields_of
from koikoi_net.link.session import Session
from koikoi_net.protocol.codec import binary, integer, typed
from koikoi_net.protocol.logfile import MAX_LOG


class State(NamedTuple):
    match: bytes
    entries: int
    head: bytes

    @classmethod
    def of(cls, session: Session) -> "State":
        count = len(session.entries)
        return cls(session.header.digest, count, session.head_after(count))

    @classmethod
    def read(cls, message: Message) -> "State":
        match, entries, head = fields_of(message, "state", 3)
        count = integer(entries, range(MAX_LOG), "count")
        return cls(binary(match, 32, "a match"), count, binary(head, 32, "head"))


class Levelling:
    """A first connection, a reconnection and a resume next week are all this."""

    def __init__(self, link: Link, session: Session, theirs: State) -> None:
        is_part_of_ours = theirs.entries <= len(session.entries)
        if is_part_of_ours and theirs.head != session.head_after(theirs.entries):
            link.part("refuse", "diverged")
            raise Diverged(Why.DIVERGED)
        session.hear_count(theirs.entries)
        link.stage = Stage.LEVELLING
        self._link, self._session = link, session
        self._shared = theirs.entries  # how many entries the peer has, or has been sent
        self._said_done = False

    def send_entries(self) -> None:
        entries = self._session.entries
        while self._shared < len(entries):
            self._link.send("entry", self._shared, entries[self._shared])
            self._shared += 1

    def say_done(self) -> None:
        if not self._said_done:
            self._said_done = True
            self._link.send("done", State.of(self._session).head)

    async def hear_entry(self, message: Message) -> None:
        seq, frame = fields_of(message, "entry", 2)
        await self._session.receive(typed(seq, int, "entry number"), typed(frame, bytes, "entry"))
        self._shared = max(self._shared, seq + 1)

    def check_done(self, message: Message) -> None:
        """Our secrets go on this word, so it must be about the whole log."""
        (head,) = fields_of(message, "done", 1)
        if not self._session.complete or head != State.of(self._session).head:
            raise Broken(Why.EARLY_END)
