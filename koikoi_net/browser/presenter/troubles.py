"""What a player is told when a match cannot begin or go on, and the way on from there."""

from koikoi_net.browser.presenter.desk import OtherRelay
from koikoi_net.errors import BadName, KoiKoiError
from koikoi_net.language import N_, _
from koikoi_net.link import errors as link
from koikoi_net.protocol.errors import Cheat
from koikoi_net.storage import errors as storage
from koikoi_net.text import joined
from koikoi_net.transport import errors as net
from koikoi_net.transport.invite import Invite
from koikoi_net.viewer.frames import Json
from koikoi_net.wording.causes import why
from koikoi_net.wording.match import Names
from koikoi_net.wording.verdicts import accusation, technical_fault

_CANNOT_JOIN = N_("This link cannot be used")
_FAILED = N_("The connection failed")
_CANNOT_GO_ON = N_("The match cannot go on")

# The first that fits gives the heading, the advice, and a button beside "Back to the start".
_TROUBLES: tuple[tuple[type[KoiKoiError], str, str, str | None], ...] = (
    (
        storage.MatchInUse,
        N_("This match is open in another tab"),
        N_("Only one tab can play it. Go on there, or bring the match here."),
        "take-over",
    ),
    (
        link.Replaced,
        N_("This match is open somewhere else"),
        N_("Another device with your key has taken your seat. Go on there."),
        "retry",
    ),
    (
        storage.CannotWrite,
        N_("The match could not be saved"),
        N_("Nothing was sent that was not saved. Free some space on this device, and try again."),
        "retry",
    ),
    (BadName, N_("That name cannot be used"), N_("Choose another name."), None),
    (
        net.BadInvite,
        _CANNOT_JOIN,
        N_("It may have been cut short. Ask your friend to send the whole link again."),
        None,
    ),
    (link.WrongCode, _CANNOT_JOIN, N_("Ask your friend for a new link."), None),
    (
        net.RoomBusy,
        _CANNOT_JOIN,
        N_("Somebody has opened it already. If that was you, go on there, or try again soon."),
        "retry",
    ),
    (
        link.Diverged,
        _CANNOT_GO_ON,
        N_("Save your log. Beside your friend's, it shows who signed two histories."),
        "evidence",
    ),
    (
        link.Refused,
        _CANNOT_JOIN,
        N_(
            "A link seats one player. If you began this match in another browser or app, go on "
            "there. Otherwise ask your friend for a new link."
        ),
        None,
    ),
    (link.PeerAbsent, _CANNOT_GO_ON, N_("You must both be online at the same time."), "retry"),
    (link.Forgotten, _CANNOT_GO_ON, N_("Ask your friend for a new link."), None),
    (link.StaleCopy, _CANNOT_GO_ON, N_("Go on where you last played it."), None),
    (storage.NoSuchMatch, _CANNOT_GO_ON, "", None),
    (link.Broken, _FAILED, N_("Check your connection."), "retry"),
    (net.LinkError, _FAILED, N_("Check your connection."), "retry"),
    (KoiKoiError, N_("Something went wrong"), "", None),
)


def trouble(error: KoiKoiError, names: Names | None) -> Json:
    """`names` are those of the match that it ended, if one had begun."""
    if isinstance(error, Cheat) and names:
        return {
            "title": _("The match is stopped"),
            "text": joined(
                accusation(error.fault, names),
                _("Save the evidence. Anyone who checks that log is told the same."),
            ),
            "cause": technical_fault(error.fault),
            "way": "evidence",
        }
    if isinstance(error, link.Refused) and error.why is link.Why.OTHER_KEY:
        text = _("Restore the backup that has that key, or play by an invite.")
        return {"title": _(_CANNOT_GO_ON), "text": text, "cause": _cause(error)}
    if isinstance(error, OtherRelay):
        return _not_ours(error.invite)
    title, advice, way = next(rest for kind, *rest in _TROUBLES if isinstance(error, kind))
    return {
        "title": _(str(title)),
        "text": advice and _(advice),
        "cause": _cause(error),
        "way": way,
    }


def _cause(error: KoiKoiError) -> str:
    return _("The cause: {cause}.").format(cause=why(error))


def _not_ours(invite: Invite) -> Json:
    if invite.is_link:
        text = _(
            "It goes through the relay at {relay}, which this page does not use. If you open it at "
            "{site}, you are trusting whoever serves that page."
        )
        return {
            "title": _("This invite is for another site"),
            "text": text.format(relay=invite.address, site=invite.copy or invite.address),
            "way": "elsewhere",
            "link": invite.link,
        }
    return {
        "title": _("This invite is for a terminal"),
        "text": _("A browser needs an invite that is a link. Send your friend this:"),
        "quote": _(
            "I am playing in a browser. Please send me the link from koikoi host --web, or from "
            "koikoi host --relay with a server that has the page."
        ),
    }
