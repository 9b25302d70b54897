"""How near a pile is to each yaku."""

from typing import NamedTuple

from koikoi_net.game.cards import Pile
from koikoi_net.game.rules import Rules
from koikoi_net.game.yaku import Yaku, yaku_in_force


class Progress(NamedTuple):
    yaku: Yaku
    have: int
    needs: int


def progress(held: Pile, lost: Pile, rules: Rules) -> list[Progress]:
    """The yaku that are begun, not yet formed and still within reach, nearest first.

    `lost` is the opponent's pile. Of yaku that outrank each other, only the nearest is given.
    """
    begun = [
        Progress(yaku, yaku.needs - missing, yaku.needs)
        for yaku in yaku_in_force(rules)
        if 0 < (missing := yaku.missing(held)) < yaku.needs and yaku.within_reach(held, lost)
    ]
    begun.sort(key=lambda item: (item.needs - item.have, -item.yaku.points))
    nearest: dict[str, Progress] = {}
    for item in begun:
        nearest.setdefault(item.yaku.rivals or item.yaku.id, item)
    return list(nearest.values())
