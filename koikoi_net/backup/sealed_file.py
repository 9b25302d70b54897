"""A file of records under a passphrase, of any length, written and read in little memory.

It is the STREAM construction: scrypt makes a key from the passphrase and a fresh salt, and
ChaCha20-Poly1305 seals each record under a nonce that holds its number and whether it is the last.
So no record can be changed, moved or dropped.
"""

import itertools
import secrets
from collections.abc import Iterable, Iterator
from typing import BinaryIO
from unicodedata import normalize

from koikoi_net.backup.errors import BadBackup, WrongPassphrase
from koikoi_net.crypto.primitives import decrypt, encrypt, scrypt
from koikoi_net.language import _

MAGIC = b"\x89KOB\r\n\x1a\n"
VERSION = 1
MAX_RECORD = 32 * 1024 * 1024

# 128 MiB. The version fixes it, so that a hostile file cannot ask for more.
_SCRYPT_COST = 2**17
_SALT_SIZE, _TAG_SIZE, _LENGTH_SIZE = 16, 16, 4
_HEAD_SIZE = len(MAGIC) + 1 + _SALT_SIZE


def new_head() -> bytes:
    return MAGIC + bytes([VERSION]) + secrets.token_bytes(_SALT_SIZE)


def scrypt_input(passphrase: str, head: bytes) -> tuple[bytes, bytes, int]:
    """The password, salt and cost of a file's key. A browser works it out in a spare worker."""
    # Another computer may spell the same keys with other code points.
    password = normalize("NFKC", passphrase).encode(errors="surrogatepass")
    return password, head[-_SALT_SIZE:], _SCRYPT_COST


def key_for(passphrase: str, head: bytes) -> bytes:
    return scrypt(*scrypt_input(passphrase, head))


def write_sealed(file: BinaryIO, head: bytes, key: bytes, records: Iterable[bytes]) -> None:
    """`head` is a `new_head`, used once. No record may be empty: an empty one marks the end."""
    file.write(head)
    for number, record in enumerate(itertools.chain(records, [b""])):
        sealed = encrypt(key, _nonce(number, is_last=not record), record, head)
        file.write(len(sealed).to_bytes(_LENGTH_SIZE, "big") + sealed)


def read_head(file: BinaryIO) -> bytes:
    """Tells a backup from another file, without the passphrase."""
    file.seek(0)
    head = file.read(_HEAD_SIZE)
    if not head.startswith(MAGIC):
        if head.startswith(MAGIC[:4]):
            raise _damaged()
        raise BadBackup(_("it is not a Koi-Koi backup") if head else _("the file is empty"))
    if len(head) < _HEAD_SIZE:
        raise _damaged()
    if head[len(MAGIC)] != VERSION:
        raise BadBackup(_("it was written by a newer release, or is damaged"))
    return head


def record_sizes(file: BinaryIO) -> Iterator[int]:
    """They can be read without the passphrase."""
    return (len(sealed) - _TAG_SIZE for sealed in _sealed_records(file))


def read_sealed(file: BinaryIO, key: bytes) -> Iterator[bytes]:
    """The file is whole only if this comes to its end."""
    head = read_head(file)
    for number, sealed in enumerate(_sealed_records(file)):
        record = decrypt(key, _nonce(number, is_last=len(sealed) == _TAG_SIZE), sealed, head)
        if record is None and not number:
            raise WrongPassphrase(_("the passphrase is wrong, or else the backup is damaged"))
        if record is None:
            raise _damaged()
        if record:
            yield record


def _sealed_records(file: BinaryIO) -> Iterator[bytes]:
    file.seek(_HEAD_SIZE)
    length = 0
    while length != _TAG_SIZE:
        length = int.from_bytes(file.read(_LENGTH_SIZE), "big")
        if not _TAG_SIZE <= length <= MAX_RECORD or len(sealed := file.read(length)) < length:
            raise _damaged()
        yield sealed
    if file.read(1):
        raise _damaged()


def _nonce(number: int, *, is_last: bool) -> bytes:
    return number.to_bytes(11, "big") + bytes([is_last])


def _damaged() -> BadBackup:
    return BadBackup(_("it is damaged or cut short"))
