"""A passphrase means the same from a keyboard, a variable, a pipe and a web page."""

from unicodedata import category, normalize

from koikoi_net.backup.errors import BadPassphrase
from koikoi_net.language import _

# A terminal on macOS takes no longer line than 1,024 bytes.
_MAX_BYTES = 1000
# Fewer lower-case letters than this can all be tried, even at scrypt's pace.
_SHORT = 10


def tidied(typed: str) -> str:
    """Without the byte-order mark, line end and spaces that editors and shells put around it."""
    return normalize("NFKC", typed).lstrip("\ufeff").strip()


def for_sealing(typed: str) -> str:
    """Raises `BadPassphrase`."""
    if not (passphrase := tidied(typed)):
        raise BadPassphrase(_("no passphrase was given"))
    if any(category(c) == "Cs" or c == "\ufffd" for c in passphrase):
        raise BadPassphrase(_("the passphrase did not arrive as UTF-8 text"))
    if any(category(c) in ("Cc", "Zl", "Zp") for c in passphrase):
        raise BadPassphrase(_("a passphrase cannot hold a line break, a tab or a control key"))
    if len(passphrase.encode()) > _MAX_BYTES:
        raise BadPassphrase(_("the passphrase is too long to be typed again"))
    return passphrase


def for_opening(typed: str, *as_received: str) -> list[str]:
    """What to try, in turn: release 1.1 sealed with whatever reached it."""
    return list(dict.fromkeys([tidied(typed), typed, *as_received]))


def warning_about(passphrase: str) -> str | None:
    # In bytes, since one Chinese character is harder to guess than one letter.
    if len(passphrase.encode()) < _SHORT:
        return _("That passphrase is very short. Anybody who gets the file could guess it.")
    return None
