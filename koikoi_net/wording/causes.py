"""The technical cause of each error that the rules, the proofs or the log's format can find."""

from collections.abc import Mapping
from enum import Enum

from koikoi_net.crypto.group import Unproved
from koikoi_net.errors import Cause, CausedError
from koikoi_net.game.errors import Breach
from koikoi_net.language import N_, _
from koikoi_net.link.errors import Trouble, Why
from koikoi_net.link.news import Remark
from koikoi_net.protocol.errors import Flaw
from koikoi_net.text import listed
from koikoi_net.wording.cards import title
from koikoi_net.wording.link import SENTENCES

# Each follows a colon.
CAUSES: Mapping[Enum, str] = {
    Breach.MATCH_OVER: N_("the match is over"),
    Breach.ROUND_OVER: N_("the round is over"),
    Breach.OUT_OF_ORDER: N_("another kind of move is due"),
    Breach.NOT_LEGAL: N_("that is not a legal choice"),
    Breach.NOT_LUCKY: N_("the hand that is shown is not lucky"),
    Breach.HID_LUCKY_HAND: N_("the opened seeds show a lucky hand that was not claimed"),
    Breach.UNKNOWN_DECISION: N_("the choice is between stop and koikoi"),
    Breach.NO_CHOICE_OF_CAPTURE: N_("{card} has no choice of capture"),
    Breach.CAPTURE_NOT_CHOSEN: N_("two cards match {card} and neither is chosen"),
    Breach.CANNOT_CAPTURE: N_("{card} cannot capture {other}"),
    Breach.MUST_MATCH: N_("{card} is discarded while a match is held"),
    Breach.BAD_OPTION: N_("the rule option {name} cannot have that value"),
    Unproved.POINT: N_("a point is not in the group"),
    Unproved.SCALAR: N_("a scalar is not below the group's order"),
    Unproved.PROOF: N_("its proof fails"),
    Flaw.EMPTY: N_("the file is empty"),
    Flaw.NOT_A_LOG: N_("it is not a Koi-Koi log"),
    Flaw.PACKED: N_("it is packed as a {name} file"),
    Flaw.TEXT_MODE: N_("the log was damaged by a transfer in text mode"),
    Flaw.TOO_LARGE: N_("it is larger than {name}, which no log is"),
    Flaw.NO_HEADER: N_("the log has no whole header"),
    Flaw.NEWER_FORMAT: N_("the log has format {name}, which needs a newer release"),
    Flaw.NEWER_OPTION: N_("the rule option {name} needs a newer release"),
    Flaw.UNSIGNED: N_("it does not carry the signature of the player due"),
    Flaw.IMPOSSIBLE_LENGTH: N_("its length is impossible"),
    Flaw.TRAILING_BYTES: N_("there are bytes after the last entry"),
    Flaw.DAMAGED_ENTRY: N_("entry {name} is not as it was written"),
    Flaw.OTHER_MATCH: N_("its header is not that of this match"),
    Flaw.NOT_MSGPACK: N_("the bytes are not acceptable msgpack"),
    Flaw.NOT_SHORTEST: N_("the msgpack is not in its shortest form"),
    Flaw.TOO_DEEP: N_("arrays are nested too deeply"),
    Flaw.FORBIDDEN_TYPE: N_("a msgpack type is used that is not allowed"),
    Flaw.WRONG_TYPE: N_("the field '{name}' has the wrong type"),
    Flaw.WRONG_LENGTH: N_("the field '{name}' has the wrong length"),
    Flaw.WRONG_VALUE: N_("the field '{name}' has a value that it cannot have"),
    Flaw.BAD_KEY: N_("a player's signing key is not a valid point"),
    Flaw.ONE_KEY: N_("the same key is in both seats"),
    Flaw.BAD_NAME: N_("a player's name is empty, too long, or holds a forbidden character"),
    Flaw.OPTION_LIST: N_("the rule options are not listed in the one way that is allowed"),
    Flaw.NOT_OUR_MATCH: N_("the match was not begun with this key and these secrets"),
    Flaw.WRONG_KIND: N_("it is of another kind than the one due"),
    Flaw.FALSE_COIN: N_("the coin is not the one committed to"),
    Flaw.CANCELLING_KEY: N_("the deal key cancels the opponent's"),
    Flaw.FALSE_CARD: N_("the position does not decrypt to {card}"),
    Flaw.NOT_IN_HAND: N_("the position is not in that seat's hand"),
    Flaw.PLAYED_TWICE: N_("the position has been played already"),
    Flaw.FALSE_SEED: N_("the seed is not the one committed to"),
    Flaw.SEED_NOT_OF_KEY: N_("the deal key did not come from this seed"),
    Flaw.SEED_NOT_OF_SHUFFLE: N_("the shuffle did not come from this seed"),
}


def cause_text(cause: Cause) -> str:
    return _(CAUSES[cause.kind]).format(name=cause.about, **card_fields(cause))


def card_fields(cause: Cause) -> dict[str, str]:
    return dict(zip(("card", "other"), map(title, cause.cards), strict=False))


def why(error: BaseException) -> str:
    """The cause of any error of ours, to follow a colon."""
    if isinstance(error, Trouble):
        return link_text(error.why, error.facts)
    return cause_text(error.cause) if isinstance(error, CausedError) else str(error)


def link_text(kind: Why | Remark, facts: Mapping[str, object]) -> str:
    def told(fact: object) -> object:
        if isinstance(fact, list):
            return listed([str(item) for item in fact])
        return why(fact) if isinstance(fact, BaseException) else fact

    return _(SENTENCES[kind]).format(**{name: told(fact) for name, fact in facts.items()})
