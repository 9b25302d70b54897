"""The ways in which a link or a sitting ends early. `wording.link` has a sentence for each."""

from enum import Enum, auto

from koikoi_net.errors import KoiKoiError


class Why(Enum):
    # A link breaks.
    CLOSED = auto()
    SILENT = auto()
    NO_ANSWER = auto()
    TOO_LONG = auto()
    NOT_DUE = auto()
    FAULTY = auto()
    LEFT = auto()
    # In the handshake.
    OTHER_VERSION = auto()
    OTHER_CODE = auto()
    UNPROVED_CODE = auto()
    UNPROVED_KEY = auto()
    NOT_THE_FRIEND = auto()
    NOT_THE_INVITER = auto()
    # In starting.
    UNPLAYABLE = auto()
    NOT_AGREED = auto()
    OTHER_RULES = auto()
    DECLINED_INVITE = auto()
    DECLINED_OFFER = auto()
    DECLINED_WISH = auto()
    # In levelling the logs.
    OTHER_MATCH = auto()
    ENTRY_TOO_LONG = auto()
    OUT_OF_ORDER = auto()
    UNSIGNED = auto()
    EARLY_END = auto()
    DAMAGED = auto()
    LOST_MOVES = auto()
    LOST_SEED = auto()
    # What the other side's `refuse` means.
    BEGUN = auto()
    UNKNOWN = auto()
    OTHER_KEY = auto()
    RULES_DECLINED = auto()
    REPLACED = auto()
    DIVERGED = auto()
    REFUSED = auto()
    # Between the two players.
    FORGOTTEN = auto()
    ELSEWHERE = auto()
    ABSENT = auto()


class Trouble(KoiKoiError):
    """`facts` fill in the sentence for `why`."""

    def __init__(self, why: Why, **facts: object) -> None:
        super().__init__(why)
        self.why, self.facts = why, facts


class Broken(Trouble):
    """This link is of no further use. Once a match has begun, another is tried."""


class WrongCode(Broken):
    """The other side is not the one of the invite, or says that we are not."""


class WrongVersion(Broken):
    """The other side speaks no version of the link that we do."""


class Refused(Trouble):
    """A peer that has proved the code will not play this match with us."""


class Replaced(Refused):
    """Another process with our key has taken the guest's seat."""


class RulesDeclined(Refused):
    """The friend does not want the rules that we asked for."""


class Diverged(Refused):
    """The peer holds a history of this match that is not ours."""


class Forgotten(Trouble):
    """The friend no longer has the match that we were playing or resuming."""


class Declined(Trouble):
    """Our own player did not accept the other's rules."""


class PeerAbsent(Trouble):
    """The other player did not come within the time allowed."""


class StaleCopy(Trouble):
    """This home is an old copy, from which the match cannot safely go on."""


class Damaged(Trouble):
    """Our own log or secrets are not as we left them."""


class TurnedAway(Exception):
    """Within a host: its argument is the reason to send with `refuse`."""


def refusal(reason: object) -> Refused:
    """What the other side means by `["refuse", reason]`."""
    kind, why = {
        "begun": (Refused, Why.BEGUN),
        "unknown": (Refused, Why.UNKNOWN),
        "other-key": (Refused, Why.OTHER_KEY),
        "declined": (RulesDeclined, Why.RULES_DECLINED),
        "replaced": (Replaced, Why.REPLACED),
        "diverged": (Diverged, Why.DIVERGED),
    }.get(str(reason), (Refused, Why.REFUSED))
    return kind(why)
