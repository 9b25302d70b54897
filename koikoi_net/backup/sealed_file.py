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

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from koikoi_net.backup.errors import BadBackup, WrongPassphrase
from koikoi_net.language import _

MAGIC = b"\x89KOB\r\n\x1a\n"
VERSION = 1
MAX_RECORD = 32 * 1024 * 1024

# 128 MiB. The version fixes it, so that a hostile file cannot ask for more.
_SCRYPT_COST = 2**17
_SALT_SIZE, _TAG_SIZE, _LENGTH_SIZE = 16, 16, 4
_HEAD_SIZE = len(MAGIC) + 1 + _SALT_SIZE


def write_sealed(file: BinaryIO, passphrase: str, records: Iterable[bytes]) -> None:
    """No record may be empty: an empty one marks the end."""
    head = MAGIC + bytes([VERSION]) + secrets.token_bytes(_SALT_SIZE)
    cipher = _cipher(passphrase, head)
    file.write(head)
    for number, record in enumerate(itertools.chain(records, [b""])):
        sealed = cipher.encrypt(_nonce(number, is_last=not record), record, head)
        file.write(len(sealed).to_bytes(_LENGTH_SIZE, "big") + sealed)


def read_head(file: BinaryIO) -> bytes:
    """Tells a backup from another file, without the passphrase."""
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


class SealedRecords:
    """May be gone through more than once. The file is whole only if that comes to its end."""

    def __init__(self, file: BinaryIO, passphrase: str) -> None:
        file.seek(0)
        self._file, self._head = file, read_head(file)
        self._cipher = _cipher(passphrase, self._head)

    def __iter__(self) -> Iterator[bytes]:
        self._file.seek(_HEAD_SIZE)
        for number in itertools.count():
            length = int.from_bytes(self._file.read(_LENGTH_SIZE), "big")
            if not _TAG_SIZE <= length <= MAX_RECORD:
                raise _damaged()
            if len(sealed := self._file.read(length)) < length:
                raise _damaged()
            try:
                nonce = _nonce(number, is_last=length == _TAG_SIZE)
                record = self._cipher.decrypt(nonce, sealed, self._head)
            except InvalidTag:
                if number:
                    raise _damaged() from None
                message = _("the passphrase is wrong, or else the backup is damaged")
                raise WrongPassphrase(message) from None
            if not record:
                break
            yield record
        if self._file.read(1):
            raise _damaged()


def _cipher(passphrase: str, head: bytes) -> ChaCha20Poly1305:
    # Another computer may spell the same keys with other code points.
    typed = normalize("NFKC", passphrase).encode(errors="surrogatepass")
    scrypt = Scrypt(head[-_SALT_SIZE:], length=32, n=_SCRYPT_COST, r=8, p=1)
    return ChaCha20Poly1305(scrypt.derive(typed))


def _nonce(number: int, *, is_last: bool) -> bytes:
    return number.to_bytes(11, "big") + bytes([is_last])


def _damaged() -> BadBackup:
    return BadBackup(_("it is damaged or cut short"))
