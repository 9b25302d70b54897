"""What a sitting tells its player, as values. None holds anything that this seat may not see."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, TypeAlias

from koikoi_net.game.rules import Rules
from koikoi_net.game.view import View
from koikoi_net.link.chat import Said, Unsaid
from koikoi_net.link.people import Opponent
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.verdict import Log


class Offer(NamedTuple):
    opponent: Opponent
    rules: Rules


@dataclass(frozen=True)
class Opening:
    header: Header
    seat: int
    log_path: str
    resumed: bool = False
    retries: int = 0  # how many attempts to start the host has replaced
    opponent: Opponent | None = None  # None in practice
    is_rematch: bool = False
    rules_read: bool = False  # whether the player has just been asked about them


class Start(NamedTuple):
    """A match for the screen: the first, or a rematch. Each later `View` is news too."""

    opening: Opening
    view: View


class Wishes(NamedTuple):
    """For a rematch. The only way to take one back is to leave."""

    ours: bool = False
    theirs: bool = False
    possible: bool = True  # until the other player goes

    @property
    def agreed(self) -> bool:
        return self.ours and self.theirs and self.possible


@dataclass(frozen=True)
class Ending:
    """A match has ended valid."""

    log: Log
    log_path: str
    seat: int = 0
    opponent: Opponent | None = None  # whose record counts this match; None in practice
    level: str | None = None  # the bot's, in practice
    wishes: Wishes | None = None  # None if there can be no rematch
    meet_as: str | None = None  # what to give `koikoi play`, once both hold the friends' secret
    acknowledged: bool = True  # whether the other player is known to have the whole log


class LinkState(StrEnum):
    WAITING = auto()  # a resumed match has not reached the other player yet
    LOST = auto()
    LEFT = auto()  # by choice
    BACK = auto()


class Remark(Enum):
    OTHER_CODE = auto()
    OTHER_RELEASE = auto()
    READING = auto()
    MUST_UPGRADE = auto()
    NEWER_RULES = auto()
    DECLINED = auto()
    RESTARTED = auto()
    START_DROPPED = auto()
    SET_ASIDE = auto()
    HOST_AWAY = auto()
    STILL_TRYING = auto()
    COPIED = auto()
    CONFIRMING = auto()
    NO_REMATCH = auto()


class Notice(NamedTuple):
    """`facts` fill in the sentence for `remark`."""

    remark: Remark
    facts: Mapping[str, object]


News: TypeAlias = Start | View | Ending | Wishes | LinkState | Notice | Said | Unsaid
