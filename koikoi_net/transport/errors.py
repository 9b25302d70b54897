"""The ways in which reaching the other player can fail."""

from koikoi_net.errors import KoiKoiError


class BadAddress(KoiKoiError):
    """An address or a URL that cannot be right, found before dialling."""


class BadInvite(KoiKoiError):
    """Pasted text that does not hold exactly one sound invite."""


class NoInvite(BadInvite):
    """Nothing in the text looks like an invite."""


class LinkCutShort(BadInvite):
    """A link to the page that has lost its end."""


class BadSurroundings(KoiKoiError):
    """A proxy or a file of certificates that the environment names cannot be used."""


class CannotListen(KoiKoiError):
    """The port or the address to listen on cannot be had."""


class LinkError(KoiKoiError):
    """This connection is of no further use. Once a match has begun, another is tried."""


class Unreachable(LinkError):
    """Nothing answers at the host's address."""


class HostNotFound(Unreachable):
    """The host is not waiting at the public relays, nor on any other route."""


class NoPublicRelay(Unreachable):
    """None of the public relays can be reached."""


class RelayUnreachable(LinkError):
    """The relay cannot be reached, is not a relay, or is at one of its limits."""


class RoomEmpty(LinkError):
    """No host is waiting in this room of the relay."""


class RoomBusy(LinkError):
    """This role's slot in the relay's room is taken."""


class NoPortMapping(KoiKoiError):
    """The home router cannot, or will not, forward the port."""
