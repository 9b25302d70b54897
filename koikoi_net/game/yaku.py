"""The yaku, and what a pile is worth."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from koikoi_net.game.cards import (
    ANIMALS,
    BRIGHTS,
    CHAFF,
    PAULOWNIAS,
    RAIN_MAN,
    RIBBONS,
    SAKE_CUP,
    Card,
    Pile,
    pile,
)
from koikoi_net.game.rules import Rules

# Points by yaku id, in the order of `YAKU`.
Score: TypeAlias = Mapping[str, int]

_NONE: Pile = frozenset()


class Yaku(NamedTuple):
    id: str
    name: str
    japanese: str
    cards: str  # what it takes, in words
    among: Pile
    needs: int
    including: Pile = _NONE  # cards that must be among those counted
    extras: Pile = _NONE  # each of these past `needs` adds a point
    rivals: str = ""  # of the yaku that share this, only the best counts
    spoiled_by: Pile = _NONE
    call_bonus: int = 0
    points: int = 0

    @property
    def example(self) -> list[Card]:
        """The earliest cards that form it."""
        return sorted([*self.including, *sorted(self.among - self.including)][: self.needs])

    def missing(self, held: Pile) -> int:
        """How many more cards the pile needs."""
        return max(self.needs - len(self.among & held), len(self.including - held))

    def within_reach(self, held: Pile, lost: Pile) -> bool:
        """Whether the pile can still form it, when the opponent has taken `lost`."""
        return self.missing(self.among - lost) == 0 and self.spoiled_by.isdisjoint(held)


DRY_BRIGHTS = BRIGHTS - {RAIN_MAN}
POETRY_RIBBONS = pile("1-2 2-2 3-2")
BLUE_RIBBONS = pile("6-2 9-2 10-2")

# fmt: off
YAKU = (
    Yaku("goko", "Five Brights", "五光", "all five brights",
         among=BRIGHTS, needs=5, rivals="brights"),
    Yaku("shiko", "Four Brights", "四光", "the four brights other than the rain man",
         among=DRY_BRIGHTS, needs=4, rivals="brights"),
    Yaku("ame_shiko", "Rainy Four Brights", "雨四光", "the rain man and three other brights",
         among=BRIGHTS, needs=4, including=frozenset({RAIN_MAN}), rivals="brights"),
    Yaku("sanko", "Three Brights", "三光", "three brights other than the rain man",
         among=DRY_BRIGHTS, needs=3, rivals="brights"),
    Yaku("ino_shika_cho", "Boar, Deer, Butterflies", "猪鹿蝶", "boar, deer and butterflies",
         among=pile("7-1 10-1 6-1"), needs=3),
    Yaku("tane", "Animals", "種", "any five animals",
         among=ANIMALS, needs=5, extras=ANIMALS),
    Yaku("aka_ao", "Poetry and Blue Ribbons", "赤短・青短", "all six poetry and blue ribbons",
         among=POETRY_RIBBONS | BLUE_RIBBONS, needs=6),
    Yaku("akatan", "Poetry Ribbons", "赤短", "the three poetry ribbons",
         among=POETRY_RIBBONS, needs=3),
    Yaku("aotan", "Blue Ribbons", "青短", "the three blue ribbons",
         among=BLUE_RIBBONS, needs=3),
    Yaku("tan", "Ribbons", "短冊", "any five ribbons",
         among=RIBBONS, needs=5, extras=RIBBONS),
    Yaku("kasu", "Chaff", "カス", "any ten chaff",
         among=CHAFF, needs=10, extras=CHAFF),
    Yaku("hanami", "Flower Viewing", "花見酒", "curtain and sake cup",
         among=pile("3-1 9-1"), needs=2),
    Yaku("tsukimi", "Moon Viewing", "月見酒", "moon and sake cup",
         among=pile("8-1 9-1"), needs=2),
)
# fmt: on

YAKU_NAMES = {yaku.id: yaku.name for yaku in YAKU}


@lru_cache(maxsize=64)
def yaku_in_force(rules: Rules) -> tuple[Yaku, ...]:
    """The yaku that exist under these rules, with the options worked into each."""
    return tuple(_under(rules, yaku) for yaku in YAKU if getattr(rules.points, yaku.id))


def _under(rules: Rules, yaku: Yaku) -> Yaku:
    yaku = yaku._replace(points=getattr(rules.points, yaku.id))
    if rules.set_extras and yaku.among <= ANIMALS:
        return yaku._replace(extras=ANIMALS, rivals="animals")
    if rules.set_extras and yaku.among <= RIBBONS:
        return yaku._replace(extras=RIBBONS, rivals="ribbons")
    if rules.cup_is_chaff and yaku.id == "kasu":
        return yaku._replace(among=CHAFF | {SAKE_CUP}, extras=CHAFF | {SAKE_CUP})
    if yaku.id in ("hanami", "tsukimi"):
        rain = frozenset({RAIN_MAN}) if rules.rain_out else _NONE
        fog = PAULOWNIAS if rules.fog_out else _NONE
        return yaku._replace(spoiled_by=rain | fog, call_bonus=rules.viewing_call_bonus)
    return yaku


def score(held: Pile, rules: Rules, *, called: bool = False) -> Score:
    """The yaku that a pile holds. `called` says that its owner has called koi-koi this round."""
    found: dict[str, int] = {}
    best: dict[str, str] = {}
    for yaku in yaku_in_force(rules):
        if len(yaku.among & held) < yaku.needs:
            continue
        if not (yaku.including <= held and yaku.spoiled_by.isdisjoint(held)):
            continue
        points = yaku.points + (yaku.call_bonus if called else 0)
        if yaku.extras:
            points += len(yaku.extras & held) - yaku.needs
        if yaku.rivals in best:
            if points <= found[best[yaku.rivals]]:
                continue
            del found[best[yaku.rivals]]
        if yaku.rivals:
            best[yaku.rivals] = yaku.id
        found[yaku.id] = points
    return found
