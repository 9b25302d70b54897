"""The ways in which a backup can fail us."""

from koikoi_net.errors import KoiKoiError
from koikoi_net.formats.errors import UnreadableFile


class BadBackup(UnreadableFile):
    """Not a backup, or not a whole one."""


class WrongPassphrase(BadBackup):
    """A backup's first record does not open."""


class BadPassphrase(KoiKoiError):
    """One that could not be given again by every way in."""
