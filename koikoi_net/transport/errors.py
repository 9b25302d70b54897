"""The ways in which reaching the other player can fail."""

from koikoi_net.errors import KoiKoiError
from koikoi_net.language import N_, _
from koikoi_net.relay.protocol import Close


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


_REFUSALS: dict[int, tuple[type[LinkError], str]] = {
    Close.OTHER_SIDE_LEFT: (RoomEmpty, N_("the other player has just left the relay at {url}")),
    Close.BAD_REQUEST: (RelayUnreachable, N_("the relay at {url} did not understand the request")),
    Close.NO_HOST: (RoomEmpty, N_("nobody is waiting with this invite at the relay at {url}")),
    Close.WAITED_TOO_LONG: (LinkError, N_("the room at the relay at {url} expired")),
    Close.SLOT_TAKEN: (RoomBusy, N_("this seat is already taken at the relay at {url}")),
    Close.DISPLACED: (RoomBusy, N_("this seat is already taken at the relay at {url}")),
    Close.TOO_MANY_FROM_ADDRESS: (
        RelayUnreachable,
        N_("the relay at {url} allows no more matches from your address"),
    ),
    Close.RELAY_FULL: (RelayUnreachable, N_("the relay at {url} is full")),
}


def relay_refusal(code: int, url: str) -> LinkError:
    """What a relay means by closing a socket with this code before a pairing."""
    kind, message = _REFUSALS.get(code, (LinkError, N_("the relay at {url} went away")))
    return kind(_(message).format(url=url))
