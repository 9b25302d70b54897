"""Long-term Ed25519 keys."""

import secrets

from koikoi_net.crypto.group import SIZE, is_valid_point
from koikoi_net.crypto.hashes import Item, hash32
from koikoi_net.crypto.primitives import CryptoError, sodium

SIGNATURE_SIZE = 64


class Identity:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.public, self._key = sodium.crypto_sign_seed_keypair(secret)

    @classmethod
    def generate(cls) -> "Identity":
        return cls(secrets.token_bytes(SIZE))

    def sign(self, label: str, *items: Item) -> bytes:
        """Sign `hash32(label, *items)`. Hashing here means that no peer can choose the bytes."""
        return sodium.crypto_sign(hash32(label, *items), self._key)[:SIGNATURE_SIZE]


def is_signed(public: bytes, digest: bytes, signature: bytes) -> bool:
    """`public` has passed `is_valid_point`."""
    # Libraries disagree about an R outside the subgroup, so none is left to judge one.
    if len(signature) != SIGNATURE_SIZE or not is_valid_point(signature[:SIZE]):
        return False
    try:
        sodium.crypto_sign_open(signature + digest, public)
    except CryptoError:
        return False
    return True


def fingerprint(public: bytes) -> str:
    return hash32("fingerprint", public)[:16].hex()


def grouped(fingerprint: str) -> str:
    """A fingerprint in fours, for reading aloud."""
    return " ".join(fingerprint[start : start + 4] for start in range(0, len(fingerprint), 4))
