"""What a round pays, step by step."""

from enum import Enum, auto
from typing import NamedTuple

from koikoi_net.game.deal import Pattern
from koikoi_net.game.rules import Rules
from koikoi_net.game.yaku import Score

# Up to this many calls add a point each under `own_call_bonus`; more of them multiply.
_ADDING_CALLS = 3


class Ground(Enum):
    """Why a payment is more than its yaku."""

    OWN_CALLS = auto()
    CALL_MULTIPLIER = auto()
    BIG_BASE = auto()
    LOSER_CALLED = auto()
    COMEBACK = auto()
    DEALER_PRIVILEGE = auto()


class Bonus(NamedTuple):
    """One step of a payment. It adds or it multiplies."""

    ground: Ground | Pattern
    number: int = 0  # the calls that were made, or the base that was reached
    plus: int = 0
    times: int = 1


class Payment(NamedTuple):
    yaku: Score
    bonuses: tuple[Bonus, ...]
    total: int
    viewing_bonus: int = 0  # what a call has added to the points of each viewing yaku

    @property
    def base(self) -> int:
        return sum(self.yaku.values())


def pay(rules: Rules, yaku: Score, calls: int, loser_yaku: Score, loser_calls: int) -> Payment:
    total = base = sum(yaku.values())
    bonuses = []
    if rules.own_call_bonus and 0 < calls <= _ADDING_CALLS:
        bonuses.append(Bonus(Ground.OWN_CALLS, calls, plus=calls))
    elif rules.own_call_bonus and calls:
        bonuses.append(Bonus(Ground.OWN_CALLS, calls, times=calls - 2))
    if rules.call_multiplier and calls:
        bonuses.append(Bonus(Ground.CALL_MULTIPLIER, calls, times=1 + calls))

    if rules.comeback and 0 < rules.double_at <= sum(loser_yaku.values()):
        bonuses.append(Bonus(Ground.COMEBACK, rules.double_at, times=4))
    else:
        if 0 < rules.double_at <= base:
            bonuses.append(Bonus(Ground.BIG_BASE, rules.double_at, times=2))
        if rules.double_after_call and loser_calls:
            bonuses.append(Bonus(Ground.LOSER_CALLED, loser_calls, times=2))

    for bonus in bonuses:
        total = (total + bonus.plus) * bonus.times
    return Payment(yaku, tuple(bonuses), total, rules.viewing_call_bonus if calls else 0)


def flat(ground: Ground | Pattern, points: int) -> Payment:
    return Payment({}, (Bonus(ground, plus=points),) if points else (), points)
