"""The one place that knows where the engine runs: libsodium through PyNaCl, or in a browser.

It is the same library on both, so both accept exactly the same points and signatures.
"""

import sys

if sys.platform == "emscripten":  # pragma: no cover (tests/browser/test_engine.py)
    from koikoi_net.crypto import sodium_js as sodium
    from koikoi_net.crypto.sodium_js import CryptoError

    HAS_THREADS = False
else:
    from nacl import bindings as sodium
    from nacl.exceptions import CryptoError

    HAS_THREADS = True

__all__ = ["HAS_THREADS", "CryptoError", "decrypt", "encrypt", "scrypt", "sodium"]

# r, p and the size of the key: the last of libsodium's arguments.
SCRYPT_SHAPE = (8, 1, 32)


def scrypt(password: bytes, salt: bytes, cost: int) -> bytes:
    """It takes `cost` KiB."""
    return sodium.crypto_pwhash_scryptsalsa208sha256_ll(
        password, salt, cost, *SCRYPT_SHAPE, maxmem=2 * 1024 * cost
    )


def encrypt(key: bytes, nonce: bytes, plain: bytes, associated: bytes) -> bytes:
    """ChaCha20-Poly1305, as RFC 8439 has it."""
    return sodium.crypto_aead_chacha20poly1305_ietf_encrypt(plain, associated, nonce, key)


def decrypt(key: bytes, nonce: bytes, sealed: bytes, associated: bytes) -> bytes | None:
    """None if anything has been changed."""
    try:
        return sodium.crypto_aead_chacha20poly1305_ietf_decrypt(sealed, associated, nonce, key)
    except CryptoError:
        return None
