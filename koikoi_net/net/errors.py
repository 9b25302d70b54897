"""The ways in which reaching the other player can fail."""

from koikoi_net.game.errors import KoiKoiError


class BadInvite(KoiKoiError):
    """An invite, address or URL that cannot be right, found before dialling."""


class CannotListen(KoiKoiError):
    """The port or the address to listen on cannot be had."""


class LinkError(KoiKoiError):
    """This connection is of no further use. Once a match has begun, another is tried."""


class Unreachable(LinkError):
    """Nothing answers at the host's address."""


class RelayUnreachable(LinkError):
    """The relay cannot be reached, is not a relay, or is at one of its limits."""


class RoomEmpty(LinkError):
    """No host is waiting in this room of the relay."""


class RoomBusy(LinkError):
    """This role's slot in the relay's room is taken."""


class WrongCode(LinkError):
    """The other side did not prove the invite's code, or says that we did not."""


class WrongVersion(LinkError):
    """The other side speaks no version of the link that we do."""


class Refused(KoiKoiError):
    """A peer that has proved the code will not play this match with us."""


class Declined(KoiKoiError):
    """Our own player did not accept the host's rules."""


class PeerAbsent(KoiKoiError):
    """The other player did not come within the time allowed."""


class Diverged(KoiKoiError):
    """The peer holds a history of this match that is not ours."""


class NoPortMapping(KoiKoiError):
    """The home router cannot, or will not, forward the port."""
