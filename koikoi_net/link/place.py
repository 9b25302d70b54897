"""Where two who share a code find each other."""

import hmac
from dataclasses import dataclass, field

from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.primitives import scrypt

# A friends' secret is 64 hex digits, and an invite's code far shorter.
_SECRET_LENGTH = 64


def code_key(code: str) -> bytes:
    """It takes 32 MiB and a tenth of a second."""
    return scrypt(code.encode(), b"koikoi/v1/link", 2**15)


@dataclass(frozen=True, eq=False)
class Place:
    code: str = field(repr=False)
    key: bytes = field(repr=False)  # from `code_key`
    hosts: bool  # whether we listen there, or dial
    is_lookout: bool = False  # the friends' place, watched while we wait at a match's own

    @property
    def by_name(self) -> bool:
        """Whether the code is the friends' secret, which is never shown."""
        return len(self.code) == _SECRET_LENGTH

    @property
    def room(self) -> str:
        return hash32("link-room", self.key)[:16].hex()

    @property
    def door(self) -> bytes:
        return hash32("link-iroh", self.key)

    def proof(self, role: int, transcript: bytes) -> bytes:
        return hmac.digest(self.key, hash32("link-proof", role, transcript), "sha256")
