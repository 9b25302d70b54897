"""Hints for a friend who cannot be reached."""

from koikoi_net.cli.hints.table import Hints
from koikoi_net.errors import Exit
from koikoi_net.language import N_
from koikoi_net.transport import errors as net

HINTS: Hints = (
    (net.LinkCutShort, Exit.USAGE, N_("copy all of the link, and put it in quotes")),
    (
        net.BadInvite,
        Exit.USAGE,
        N_("ask your friend for the invite again; run koikoi join alone, and paste it whole"),
    ),
    (net.BadAddress, Exit.USAGE, N_("check it, and give it again")),
    (
        net.CannotListen,
        Exit.LOCAL,
        N_("choose another with --port or --bind; --port 0 takes any free port"),
    ),
    (net.NoPortMapping, Exit.UNREACHABLE, N_("host with --relay URL, or let your friend host")),
    (
        net.HostNotFound,
        Exit.UNREACHABLE,
        N_(
            "check that your friend is still hosting, that this is their latest invite, and that "
            "their screen says that public relays are in use; or ask them to host with --relay URL"
        ),
    ),
    (
        net.NoPublicRelay,
        Exit.UNREACHABLE,
        N_(
            "check your connection; if it is fine, this network or the relays refuse iroh, so ask "
            "your friend to host with --relay URL or --open-port"
        ),
    ),
    (
        net.Unreachable,
        Exit.UNREACHABLE,
        N_(
            "check that your friend is still hosting; if they are on another network, ask them "
            "to host with --open-port or --relay"
        ),
    ),
    (
        net.RelayUnreachable,
        Exit.UNREACHABLE,
        N_("check the relay's URL and your connection, or try later"),
    ),
    (
        net.RoomEmpty,
        Exit.UNREACHABLE,
        N_("check that your friend is still hosting, or ask your friend for the invite again"),
    ),
    (
        net.RoomBusy,
        Exit.UNREACHABLE,
        N_("if that was you, try again in a minute; or ask for a new invite"),
    ),
    (net.LinkError, Exit.UNREACHABLE, N_("check the address in the invite, and try again")),
)
