"""What a link has to tell a player: its remarks, and why it or the sitting has ended."""

from collections.abc import Mapping

from koikoi_net.language import N_
from koikoi_net.link.errors import Why
from koikoi_net.link.news import Remark

# Each but the three that decline follows a colon.
SENTENCES: Mapping[Why | Remark, str] = {
    Why.CLOSED: N_("the other side closed the link"),
    Why.SILENT: N_("the link went silent"),
    Why.NO_ANSWER: N_("the other side took the connection but did not answer"),
    Why.TOO_LONG: N_("the other side sent a message that is too long"),
    Why.NOT_DUE: N_("the other side sent a message that was not due"),
    Why.FAULTY: N_("the other side sent a faulty message: {cause}"),
    Why.LEFT: N_("your friend has left"),
    Why.OTHER_VERSION: N_("the other side speaks protocol version {theirs}, and this one {ours}"),
    Why.OTHER_CODE: N_("the host there has another code"),
    Why.UNPROVED_CODE: N_("the other side could not prove that it knows the code"),
    Why.UNPROVED_KEY: N_("the other side could not prove that it holds its key"),
    Why.NOT_THE_FRIEND: N_("the host there does not hold your friend's key"),
    Why.NOT_THE_INVITER: N_("whoever is hosting there has another key than the invite names"),
    Why.UNPLAYABLE: N_("the host's match cannot be played here: {cause}"),
    Why.NOT_AGREED: N_("the host sent a header that is not what was agreed"),
    Why.OTHER_RULES: N_("the host offered other rules for the rematch"),
    Why.DECLINED_INVITE: N_("Declined. Your friend is still waiting, and the invite still works."),
    Why.DECLINED_OFFER: N_("Declined. Your friend is still waiting."),
    Why.DECLINED_WISH: N_("Declined. Your friend has been told."),
    Why.OTHER_MATCH: N_("the host answered for another match"),
    Why.ENTRY_TOO_LONG: N_("the other side sent an entry that is too long"),
    Why.OUT_OF_ORDER: N_("the other side sent an entry out of order"),
    Why.UNSIGNED: N_("an entry arrived without the right signature"),
    Why.EARLY_END: N_("the other side acknowledged an end that the log has not reached"),
    Why.DAMAGED: N_("{path} cannot be resumed: {cause}"),
    Why.LOST_MOVES: N_("your log of this match has lost moves, which your friend lacks too"),
    Why.LOST_SEED: N_(
        "this match went on from another copy of your home folder, which alone holds the secret "
        "of the current deal"
    ),
    Why.BEGUN: N_("that match has already begun"),
    Why.UNKNOWN: N_("the host no longer has this match"),
    Why.OTHER_KEY: N_("your friend knows you by another key"),
    Why.RULES_DECLINED: N_("your friend declined those rules"),
    Why.REPLACED: N_("another copy of your home folder has taken your seat"),
    Why.DIVERGED: N_(
        "the other player's log of this match is not a continuation or a part of yours"
    ),
    Why.REFUSED: N_("the other side refuses to play this match"),
    Why.FORGOTTEN: N_("your friend no longer has this match"),
    Why.ELSEWHERE: N_("your friend is waiting in another match"),
    Why.ABSENT: N_("the other player did not come within {seconds} s"),
    Remark.OTHER_CODE: N_("Someone tried to join with another code. Still waiting."),
    Remark.OTHER_RELEASE: N_(
        "Someone tried to join with another release of koikoi. Still waiting."
    ),
    Remark.READING: N_("{name} is reading the rules."),
    Remark.MUST_UPGRADE: N_("{name} must upgrade koikoi to play with {options}. Still waiting."),
    Remark.NEWER_RULES: N_("{name} asks for rules that need a newer koikoi."),
    Remark.DECLINED: N_("{name} declined the rules."),
    Remark.RESTARTED: N_("The start with {name} broke off, so the cut for first dealer is redone."),
    Remark.START_DROPPED: N_(
        "Your last start together broke off, so the cut for first dealer is redone."
    ),
    Remark.SET_ASIDE: N_(
        "Your friend no longer has your unfinished match {id}, so it will not be offered again."
    ),
    Remark.HOST_AWAY: N_("Your friend is not here just now. The match begins when they are back."),
    Remark.STILL_TRYING: N_("Still trying: {cause}."),
    Remark.COPIED: N_(
        "This match's files were copied or restored. If you have played on from another copy, "
        "your friend may already know this round's cards."
    ),
    Remark.CONFIRMING: N_("The match is over. Checking that your friend has its last entry..."),
    Remark.NO_REMATCH: N_("There can be no rematch: {cause}."),
}
