"""TLS 1.3 with a throwaway certificate. The handshake binds that certificate to the invite."""

import hashlib
import secrets
import ssl
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import trio
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from koikoi_net.language import _
from koikoi_net.link.errors import Broken, Why
from koikoi_net.link.framing import HANDSHAKE_LIMIT
from koikoi_net.storage.durable import writing
from koikoi_net.transport.errors import LinkError
from koikoi_net.wording.causes import why


class HostTls:
    def __init__(self) -> None:
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "koikoi")])
        certificate = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            # Nobody checks the dates.
            not_valid_before=datetime(2000, 1, 1, tzinfo=UTC),
            not_valid_after=datetime(2100, 1, 1, tzinfo=UTC),
        ).sign(key, hashes.SHA256())
        self._digest = certificate.fingerprint(hashes.SHA256())
        self._context = _context(ssl.PROTOCOL_TLS_SERVER)
        self._context.num_tickets = 0

        # `ssl` loads keys only from files, so the key crosses the disk encrypted.
        password = secrets.token_hex().encode()
        pem = certificate.public_bytes(serialization.Encoding.PEM) + key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.BestAvailableEncryption(password),
        )
        with writing(Path(_("a temporary file"))), tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "host.pem")
            path.write_bytes(pem)
            self._context.load_cert_chain(path, password=password)

    async def accept(self, stream: trio.abc.Stream) -> tuple[trio.abc.Stream, bytes]:
        """The secured stream, and the SHA-256 of the certificate."""
        secured = trio.SSLStream(stream, self._context, server_side=True, https_compatible=True)
        with securing():
            await secured.do_handshake()
        return secured, self._digest


async def connect(stream: trio.abc.Stream) -> tuple[trio.abc.Stream, bytes]:
    """The guest's side of `HostTls.accept`. Any certificate passes here."""
    secured = trio.SSLStream(stream, _guest_context(), https_compatible=True)
    with securing():
        await secured.do_handshake()
    return secured, hashlib.sha256(secured.getpeercert(binary_form=True) or b"").digest()


@contextmanager
def securing() -> Iterator[None]:
    """Around the opening of either channel: its time limit, and its failures in words."""
    try:
        with trio.fail_after(HANDSHAKE_LIMIT):
            yield
    except trio.TooSlowError:
        raise LinkError(why(Broken(Why.NO_ANSWER))) from None
    except (trio.BrokenResourceError, trio.ClosedResourceError):
        raise LinkError(_("what answers there is not a Koi-Koi host, or the link broke")) from None


@cache
def _guest_context() -> ssl.SSLContext:
    context = _context(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


def _context(protocol: "ssl._SSLMethod") -> ssl.SSLContext:
    context = ssl.SSLContext(protocol)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context
