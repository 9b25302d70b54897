"""The part of `nacl.bindings` that we use, over libsodium.js. Only a browser can import it."""

from collections.abc import Callable
from typing import Any

import libsodium
from pyodide.ffi import JsException, jsnull, to_js


class CryptoError(Exception):
    pass


def _bound(name: str) -> Callable[..., Any]:
    function = getattr(libsodium, name)

    def call(*arguments: object) -> Any:
        try:
            return function(*map(to_js, arguments))
        except JsException as error:
            raise CryptoError(name) from error

    return call


def _giving_bytes(name: str) -> Callable[..., bytes]:
    call = _bound(name)
    return lambda *arguments: call(*arguments).to_bytes()


def _giving_pair(name: str, first: str, second: str) -> Callable[..., tuple[bytes, bytes]]:
    def call(*arguments: object) -> tuple[bytes, bytes]:
        pair = _bound(name)(*arguments)
        return getattr(pair, first).to_bytes(), getattr(pair, second).to_bytes()

    return call


crypto_core_ed25519_is_valid_point = _bound("crypto_core_ed25519_is_valid_point")
crypto_core_ed25519_add = _giving_bytes("crypto_core_ed25519_add")
crypto_core_ed25519_sub = _giving_bytes("crypto_core_ed25519_sub")
crypto_scalarmult_ed25519_noclamp = _giving_bytes("crypto_scalarmult_ed25519_noclamp")
crypto_scalarmult_ed25519_base_noclamp = _giving_bytes("crypto_scalarmult_ed25519_base_noclamp")

crypto_sign = _giving_bytes("crypto_sign")
crypto_sign_open = _giving_bytes("crypto_sign_open")
crypto_sign_seed_keypair = _giving_pair("crypto_sign_seed_keypair", "publicKey", "privateKey")

crypto_kx_seed_keypair = _giving_pair("crypto_kx_seed_keypair", "publicKey", "privateKey")
crypto_kx_client_session_keys = _giving_pair(
    "crypto_kx_client_session_keys", "sharedRx", "sharedTx"
)
crypto_kx_server_session_keys = _giving_pair(
    "crypto_kx_server_session_keys", "sharedRx", "sharedTx"
)


def crypto_pwhash_scryptsalsa208sha256_ll(*arguments: bytes | int, maxmem: int) -> bytes:
    return _giving_bytes("crypto_pwhash_scryptsalsa208sha256_ll")(*arguments)


def crypto_aead_chacha20poly1305_ietf_encrypt(
    plain: bytes, associated: bytes, nonce: bytes, key: bytes
) -> bytes:
    encrypt = _giving_bytes("crypto_aead_chacha20poly1305_ietf_encrypt")
    return encrypt(plain, associated, jsnull, nonce, key)


def crypto_aead_chacha20poly1305_ietf_decrypt(
    sealed: bytes, associated: bytes, nonce: bytes, key: bytes
) -> bytes:
    decrypt = _giving_bytes("crypto_aead_chacha20poly1305_ietf_decrypt")
    return decrypt(jsnull, sealed, associated, nonce, key)


class crypto_secretstream_xchacha20poly1305_state:
    address: int


_State = crypto_secretstream_xchacha20poly1305_state


def crypto_secretstream_xchacha20poly1305_init_push(state: _State, key: bytes) -> bytes:
    begun = _bound("crypto_secretstream_xchacha20poly1305_init_push")(key)
    state.address = begun.state
    return bytes(begun.header.to_bytes())


def crypto_secretstream_xchacha20poly1305_push(state: _State, plain: bytes) -> bytes:
    push = _giving_bytes("crypto_secretstream_xchacha20poly1305_push")
    return push(state.address, plain, jsnull, 0)


def crypto_secretstream_xchacha20poly1305_init_pull(
    state: _State, header: bytes, key: bytes
) -> None:
    state.address = _bound("crypto_secretstream_xchacha20poly1305_init_pull")(header, key)


def crypto_secretstream_xchacha20poly1305_pull(state: _State, sealed: bytes) -> tuple[bytes, int]:
    opened = _bound("crypto_secretstream_xchacha20poly1305_pull")(state.address, sealed, jsnull)
    if opened is False:
        raise CryptoError("pull")
    return opened.message.to_bytes(), opened.tag
