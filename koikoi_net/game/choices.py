"""What a player can choose."""

from dataclasses import dataclass
from typing import TypeAlias

from koikoi_net.game.cards import Card


@dataclass(frozen=True, slots=True)
class Play:
    """Lay a hand card. `capture` names a table card only when exactly two match."""

    card: Card
    capture: Card | None = None


@dataclass(frozen=True, slots=True)
class Take:
    """Choose between the two table cards that match the drawn one."""

    card: Card


@dataclass(frozen=True, slots=True)
class Decide:
    decision: str


@dataclass(frozen=True, slots=True)
class Resign:
    """Give up the match, in place of any other choice."""


Choice: TypeAlias = Play | Take | Decide | Resign

STOP = Decide("stop")
KOIKOI = Decide("koikoi")
