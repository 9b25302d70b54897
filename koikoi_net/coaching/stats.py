"""One player's figures across matches."""

from collections.abc import Sequence
from enum import StrEnum, auto
from math import ceil, floor, sqrt
from typing import NamedTuple

from koikoi_net.coaching.counts import Counts, summed
from koikoi_net.coaching.mistakes import Costs, Habit, merged
from koikoi_net.game.cards import BRIGHTS, DECK
from koikoi_net.game.deal import HAND_SIZE

# With fewer matches than this a record is mostly the cards, and half of them is no sample.
ENOUGH_MATCHES = 6
# As many bars as a terminal of 80 columns and a phone both have room for.
_BARS = 20
# Nineteen normal values in twenty lie within this many standard deviations of their mean.
_NINETEEN_IN_TWENTY = 1.96
# A change of fewer points a round is not worth telling, however sure it is.
_TRIFLING_CHANGE = 0.2


class Played(NamedTuple):
    """A finished match, from one player's side."""

    started: int
    level: str | None  # the bot's, or None against a person
    won: bool | None  # None for a tie
    rounds: int
    ours: Counts
    theirs: Counts
    costs: Costs | None = None  # until it is reviewed


class Results(NamedTuple):
    matches: int
    won: int
    lost: int
    tied: int
    rounds: int
    ours: Counts
    theirs: Counts

    @classmethod
    def of(cls, played: Sequence[Played]) -> "Results":
        won, lost, tied = (sum(it.won is end for it in played) for end in (True, False, None))
        ours, theirs = summed([it.ours for it in played]), summed([it.theirs for it in played])
        return cls(len(played), won, lost, tied, sum(it.rounds for it in played), ours, theirs)

    @property
    def points_a_round(self) -> float:
        """What we were paid, less what the opponent was."""
        return (self.ours.paid - self.theirs.paid) / max(self.rounds, 1)


class Stretch(NamedTuple):
    """Matches in a row, and what our choices cost a round in them."""

    first: int  # when each of those two began
    last: int
    matches: int
    cost: float


class Direction(StrEnum):
    TOO_FEW = auto()
    FALLING = auto()
    STEADY = auto()  # or changing by no more than chance would
    RISING = auto()


class Trend(NamedTuple):
    whole: Stretch
    bars: tuple[Stretch, ...]  # the oldest first
    direction: Direction
    halves: tuple[Stretch, Stretch] | None  # unless there are too few


class Stats(NamedTuple):
    total: Results
    opponents: dict[str | None, Results]  # by level, with people first, under None
    unreviewed: int
    trend: Trend | None  # None until a round is reviewed
    habits: tuple[Habit, ...]  # the costliest first

    @property
    def too_few(self) -> bool:
        return self.total.matches < ENOUGH_MATCHES


def stats_of(played: Sequence[Played]) -> Stats:
    """`played` has the oldest first."""
    levels = sorted({it.level for it in played}, key=lambda level: level or "")
    reviewed = [it for it in played if it.costs and it.rounds]
    return Stats(
        Results.of(played),
        {level: Results.of([it for it in played if it.level == level]) for level in levels},
        sum(it.costs is None for it in played),
        _trend(reviewed) if reviewed else None,
        merged(habit for it in played if it.costs for habit in it.costs.habits),
    )


def brights_by_chance(rounds: int) -> tuple[int, int]:
    """The least and the most that nineteen players in twenty are dealt in so many rounds."""
    share = len(BRIGHTS) / len(DECK)
    mean = HAND_SIZE * share
    variance = mean * (1 - share) * (len(DECK) - HAND_SIZE) / (len(DECK) - 1)
    # Each whole number stands for all that is within a half of it.
    reach = _NINETEEN_IN_TWENTY * sqrt(rounds * variance) - 0.5
    return max(floor(rounds * mean - reach), 0), max(ceil(rounds * mean + reach), 0)


def _trend(reviewed: Sequence[Played]) -> Trend:
    whole, bars = _stretch(reviewed), tuple(map(_stretch, _parts(reviewed, _BARS)))
    if len(reviewed) < ENOUGH_MATCHES:
        return Trend(whole, bars, Direction.TOO_FEW, None)
    halves = _parts(reviewed, 2)
    earlier, later = map(_stretch, halves)
    # Close to Student's t for nineteen in twenty.
    surely = (2 + 3 / (len(reviewed) - 2)) * sqrt(sum(map(_variance_of_cost, halves)))
    direction = Direction.STEADY
    if abs(later.cost - earlier.cost) > max(surely, _TRIFLING_CHANGE):
        direction = Direction.FALLING if later.cost < earlier.cost else Direction.RISING
    return Trend(whole, bars, direction, (earlier, later))


def _parts(played: Sequence[Played], most: int) -> list[Sequence[Played]]:
    size, count = len(played), min(most, len(played))
    return [played[size * n // count : size * (n + 1) // count] for n in range(count)]


def _lost(played: Played) -> float:
    return played.costs.lost if played.costs else 0.0


def _stretch(played: Sequence[Played]) -> Stretch:
    cost = sum(map(_lost, played)) / sum(it.rounds for it in played)
    return Stretch(played[0].started, played[-1].started, len(played), cost)


def _variance_of_cost(played: Sequence[Played]) -> float:
    """Of the cost a round, as a ratio of two sums over matches of any lengths."""
    cost, rounds = _stretch(played).cost, sum(it.rounds for it in played)
    squares = sum((_lost(it) - cost * it.rounds) ** 2 for it in played)
    return squares / rounds**2 * len(played) / (len(played) - 1)
