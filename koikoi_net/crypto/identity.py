"""Long-term Ed25519 keys."""

import secrets

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from koikoi_net.crypto.group import SIZE, is_valid_point
from koikoi_net.crypto.hashes import Item, hash32

SIGNATURE_SIZE = 64


class Identity:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self._key = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self._key.public_key().public_bytes_raw()

    @classmethod
    def generate(cls) -> "Identity":
        return cls(secrets.token_bytes(SIZE))

    def sign(self, label: str, *items: Item) -> bytes:
        """Sign `hash32(label, *items)`. Hashing here means that no peer can choose the bytes."""
        return self._key.sign(hash32(label, *items))


def is_signed(public: bytes, digest: bytes, signature: bytes) -> bool:
    # OpenSSL accepts a signature whose R is the identity.
    if len(signature) != SIGNATURE_SIZE or not is_valid_point(signature[:SIZE]):
        return False
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(signature, digest)
    except InvalidSignature:
        return False
    return True


def fingerprint(public: bytes) -> str:
    return hash32("fingerprint", public)[:16].hex()


def grouped(fingerprint: str) -> str:
    """A fingerprint in fours, for reading aloud."""
    return " ".join(fingerprint[start : start + 4] for start in range(0, len(fingerprint), 4))
