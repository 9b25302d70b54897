"""Why a connection failed, in our own words: the libraries' can quote what a server sent."""

import errno
import os
import socket
import ssl
from collections.abc import Callable

from koikoi_net.language import N_, _
from koikoi_net.safe_text import printable

# Windows has numbers of its own for these, which its `strerror` calls "Unknown error".
_SYSTEM_CAUSES = (
    (N_("connection refused"), errno.ECONNREFUSED, 10061, 1225),
    (N_("connection reset by peer"), errno.ECONNRESET, 10054),
    (N_("the connection was cut"), errno.ECONNABORTED, 10053, 1236),
    (N_("connection timed out"), errno.ETIMEDOUT, 10060),
    (N_("network is unreachable"), errno.ENETUNREACH, 10051, 1231),
    (N_("network is down"), errno.ENETDOWN, 10050),
    (N_("no route to host"), errno.EHOSTUNREACH, 10065, 1232),
    (N_("permission denied"), errno.EACCES, 10013),
)


def cause_of(error: BaseException, known: Callable[[BaseException], str | None]) -> str:
    """`known` words the errors of one library. Others are followed down to the system's."""
    if said := known(error):
        return said
    match error:
        case ssl.SSLCertVerificationError():
            reason = getattr(error, "verify_message", None) or str(error)
            return _("its certificate is not trusted ({reason})").format(reason=printable(reason))
        case ssl.SSLError():
            return _("it does not speak HTTPS")
        case socket.gaierror() | UnicodeError():
            return _("the name is not known")
        case OSError(errno=int()):
            return system_cause(error)
        case BaseExceptionGroup(exceptions=[first, *_others]):
            return cause_of(first, known)
    inner = error.__cause__ or error.__context__
    return cause_of(inner, known) if inner else _("the connection was cut")


def system_cause(error: OSError) -> str:
    for cause, *numbers in _SYSTEM_CAUSES:
        if error.errno in numbers or getattr(error, "winerror", None) in numbers:
            return _(cause)
    words = os.strerror(error.errno or 0).lower()
    if words.startswith("unknown error"):
        return _("the system's error {number}").format(number=error.errno)
    return words
