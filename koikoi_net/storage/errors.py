"""The ways in which a home can fail us."""

from koikoi_net.errors import KoiKoiError
from koikoi_net.formats.errors import BadRulesFile, UnreadableFile


class BadSetting(KoiKoiError):
    """An unknown setting, or a value that it cannot have."""


class BadConfig(UnreadableFile):
    """`config.toml` cannot be understood."""


class BadDefaultRules(BadRulesFile):
    """The file that the `rules` setting names is gone, or cannot be understood."""


class DamagedHome(UnreadableFile):
    """A key, a secrets file or a log of our own is not as we left it."""


class NewerHome(DamagedHome):
    """A file of the home has a version that this release does not know."""


class MissingKey(DamagedHome):
    """The key that played a stored match is not in the home."""


class DamagedKey(DamagedHome):
    """A key's file holds no key."""


class NoSuchFriend(KoiKoiError):
    """No friend, or more than one, fits what was typed."""


class NameTaken(KoiKoiError):
    """Two friends cannot be given one name."""


class CannotWrite(KoiKoiError):
    """The disk is full or read-only, or the folder is not ours."""


class MatchInUse(KoiKoiError):
    """Another process holds this seat of the match."""


class NoSuchMatch(KoiKoiError):
    """No stored match, or more than one, fits what was asked for."""
