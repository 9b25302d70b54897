"""Agreeing on the secret by which two who have finished a match meet again.

    COMPARING ──> COMBINING ──> CONFIRMING ──> FRIENDS or FAILED
        └──── both hold the same ────────────> FRIENDS

If they hold the same secret it stays, so a backup keeps working. If not, each forgets its own
before it gives its half of a new one. So however the link is cut, either both hold one secret, or
one holds none and is told to use an invite.
"""

import hmac
from enum import Enum, auto

from koikoi_net.crypto.hashes import hash32
from koikoi_net.errors import KoiKoiError
from koikoi_net.link.effects import Store
from koikoi_net.link.framing import Link
from koikoi_net.link.messages import Message, fields_of
from koikoi_net.link.plans import Me
from koikoi_net.protocol.codec import binary
from koikoi_net.protocol.header import HOST


class Bond(Enum):
    COMPARING = auto()
    COMBINING = auto()
    CONFIRMING = auto()
    FRIENDS = auto()
    FAILED = auto()


class Friendship:
    """Tried once on a link, when its match is acknowledged. Its failure spoils no match."""

    def __init__(self, link: Link, seat: int, me: Me) -> None:
        self.state = Bond.COMPARING
        self.link, self._seat, self._me = link, seat, me
        self._secret: bytes | None = None
        self._half = b""

    async def begin(self) -> None:
        try:
            self._secret = await Store(self._me.keeper.friends_secret, self.link.person.key)
        except KoiKoiError:
            self.state = Bond.FAILED
        else:
            self.link.send("friend", self._tag(self._seat))

    async def hear(self, message: Message) -> None:
        match self.state, message[0]:
            case Bond.COMPARING | Bond.CONFIRMING, "friend" if self._is_our_secret(message):
                self.state = Bond.FRIENDS
            case Bond.CONFIRMING, "friend":
                self.state = Bond.FAILED
            case Bond.COMPARING, "friend":
                if await self._keep(None, Bond.COMBINING):
                    self._half = self._me.random(32)
                    self.link.send("secret", self._half)
            case Bond.COMBINING, "secret":
                halves = [self._half, binary(fields_of(message, "secret", 1)[0], 32, "half")]
                in_order = halves if self._seat == HOST else halves[::-1]
                secret = hash32("friend-secret", self.link.transcript, *in_order)
                if await self._keep(secret, Bond.CONFIRMING):
                    self.link.send("friend", self._tag(self._seat))

    def _tag(self, seat: int) -> bytes | None:
        """Shows a secret to whoever has it, and nothing to anyone else."""
        held = hash32("friend-held", seat, self.link.transcript)
        return self._secret and hmac.digest(self._secret, held, "sha256")

    def _is_our_secret(self, message: Message) -> bool:
        (theirs,), expected = fields_of(message, "friend", 1), self._tag(1 - self._seat)
        if theirs is None or expected is None:
            return False
        return hmac.compare_digest(binary(theirs, 32, "tag"), expected)

    async def _keep(self, secret: bytes | None, then: Bond) -> bool:
        try:
            await Store(self._me.keeper.keep_friends_secret, self.link.person.key, secret)
        except KoiKoiError:
            self.state = Bond.FAILED
            return False
        self._secret, self.state = secret, then
        return True
