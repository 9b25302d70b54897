"""Making a short secret costly to guess."""

from cryptography.hazmat.primitives.kdf.scrypt import Scrypt


def stretched(secret: bytes, salt: bytes, cost: int) -> bytes:
    return Scrypt(salt, length=32, n=cost, r=8, p=1).derive(secret)
