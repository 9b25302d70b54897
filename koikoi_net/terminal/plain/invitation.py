"""What a waiting host is told to pass on."""

from koikoi_net.crypto.identity import grouped
from koikoi_net.language import _
from koikoi_net.play.frontend import Invitation
from koikoi_net.terminal.installation import public_source
from koikoi_net.transport.invite import Invite
from koikoi_net.transport.iroh_library import has_iroh
from koikoi_net.transport.routes import Port


def invitation_lines(invitation: Invitation) -> list[str]:
    return [
        _("Send this message to your friend, and to nobody else:"),
        "",
        *(f"  {line}" for line in _message(invitation)),
        "",
        *_reach(invitation),
        _("Waiting for your friend..."),
    ]


def _message(invitation: Invitation) -> list[str]:
    join = f'koikoi join "{invitation.invite}"'
    lines = [_("Let's play Koi-Koi! Run this:"), join]
    if source := public_source():
        lines.append(_("No koikoi yet? Get uv (https://docs.astral.sh/uv/), and run this instead:"))
        lines.append(f'uvx --from "git+{source}" {join}')
    else:
        lines.append(_("It needs Python 3.11 or later, and the koikoi program: ask me for a copy."))
    fingerprint = grouped(invitation.fingerprint)
    return [*lines, _("My fingerprint is {fingerprint}").format(fingerprint=fingerprint)]


def _reach(invitation: Invitation) -> list[str]:
    """Who can join, and what to do if the friend is not among them."""
    door, lines = invitation.door, []
    if door.public:
        return [
            _("Public relays are in use, so they can join from anywhere. --local turns that off."),
            _("Over the phone, the code alone is enough: {code}").format(
                code=Invite(invitation.invite.code)
            ),
        ]
    if door.others:
        lines.append(
            _("If they are on one of these networks instead, put its address after the @:")
        )
        lines += [f"  {other.address}  ({other.name})" for other in door.others]
    if any(isinstance(r, Port) and not (r.advertise or r.open_port) for r in door.routes):
        if not has_iroh():
            lines.append(_("Public relays cannot be used on this kind of computer."))
        lines.append(
            _(
                "If they are not on this network, press Ctrl-C and host again with --open-port, "
                "which asks your router to let them in, or with --relay URL."
            )
        )
    return lines
