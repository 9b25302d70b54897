"""What a waiting host is told to pass on."""

from urllib.parse import urlsplit

from koikoi_net.crypto.identity import grouped
from koikoi_net.language import _
from koikoi_net.play.frontend import Invitation
from koikoi_net.terminal.installation import public_source
from koikoi_net.terminal.lines import say
from koikoi_net.text import joined
from koikoi_net.transport.addresses import is_loopback
from koikoi_net.transport.invite import Invite
from koikoi_net.transport.iroh_library import has_iroh
from koikoi_net.transport.routes import Interface, Port, Web


def print_invitation(invitation: Invitation) -> None:
    say(_("Send this message to your friend, and to nobody else:"), "")
    say(*(f"  {line}" for line in _message(invitation)), "", *_reach(invitation))
    waiting = _("Waiting for your friend...")
    if invitation.door.web and invitation.link:
        from koikoi_net.terminal.plain.qr_code import print_qr_code  # slow to load

        if print_qr_code(invitation.link):  # which may have pushed the link off the screen
            waiting = joined(_("They can scan this, or open the link above."), waiting)
    say(waiting)


def _message(invitation: Invitation) -> list[str]:
    invite, join = invitation.invite, f'koikoi join "{invitation.invite}"'
    lines = [_("Let's play Koi-Koi! Run this:"), join]
    if invitation.link:
        opening = _("Let's play Koi-Koi! Open this link, on a phone or a computer:")
        lines = [opening, invitation.link, _("Or, in a terminal, run this:"), join]
    if source := public_source():
        lines.append(_("No koikoi yet? Get uv (https://docs.astral.sh/uv/), and run this instead:"))
        lines.append(f'uvx --from "git+{source}" {join}')
    else:
        lines.append(_("It needs Python 3.11 or later, and the koikoi program: ask me for a copy."))
    fingerprint = grouped(invite.fingerprint or "")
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
    if door.web:
        return _web_reach(door.web, door.others)
    if door.has_club:
        text = _("Members of your club need only the code, wherever they are: {code}")
        lines.append(text.format(code=Invite(invitation.invite.code)))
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


def _web_reach(web: Web, others: tuple[Interface, ...]) -> list[str]:
    lines = [_("Your computer serves the page, so a friend who opens it is trusting you.")]
    if web.public_url:
        return [*lines, _("Your tunnel must lead to port {port} here.").format(port=web.port)]
    if is_loopback(web.bind or ""):
        return [*lines, _("Only this computer can open the link. For a phone, leave out --bind.")]
    lines.append(_("They must be on this network. For a distant friend, use --relay URL instead."))
    if others:
        lines.append(_("If they are on one of these, host again with --bind and its address:"))
        lines += [f"  {urlsplit(other.address).hostname}  ({other.name})" for other in others]
    return lines
