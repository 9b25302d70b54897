"""The kinds of mistake, and what one player's came to in a match."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from koikoi_net.bots.reasons import Motive
from koikoi_net.bots.review import Decision, Review
from koikoi_net.bots.values import MISTAKE
from koikoi_net.game.choices import KOIKOI, STOP

# Played on both ways, mistakes from this size up cost what the review says that they do, while a
# smaller one may be the bot's own error (`benchmarks/review.py`).
CLEAR_MISTAKE = 2 * MISTAKE


class Slip(StrEnum):
    RASH_CALL = auto()
    EARLY_STOP = auto()
    MISSED_BLOCK = auto()
    MISSED_CAPTURE = auto()
    WEAKER_CAPTURE = auto()
    HASTY_CAPTURE = auto()
    RISKY_DISCARD = auto()


class Habit(NamedTuple):
    """The mistakes of one kind."""

    slip: Slip
    times: int
    cost: float


class Costs(NamedTuple):
    """All that statistics and drills need of one seat's review."""

    lost: float
    habits: tuple[Habit, ...]  # the costliest first
    clear: tuple[str, ...]  # the `place` of each clear mistake, the costliest first


def slip_of(decision: Decision) -> Slip:
    """For a choice that was not the best."""
    chosen, best = decision.chosen, decision.best
    if chosen.choice in (STOP, KOIKOI):
        return Slip.EARLY_STOP if chosen.choice == STOP else Slip.RASH_CALL
    if not best.captures:
        return Slip.HASTY_CAPTURE if chosen.captures else Slip.RISKY_DISCARD
    if decision.reasons[0].motive in (Motive.BLOCKS, Motive.REMOVES_BAIT):
        return Slip.MISSED_BLOCK
    return Slip.WEAKER_CAPTURE if chosen.captures else Slip.MISSED_CAPTURE


def place(decision: Decision) -> str:
    """What names a choice within its match, whichever release reviews it."""
    return f"{decision.round}.{decision.turn}.{decision.kind}"


def costs_of(review: Review, seat: int) -> Costs:
    mistakes = review.worst(len(review.decisions), seat)
    return Costs(
        review.lost[seat],
        merged(Habit(slip_of(it), 1, it.loss) for it in mistakes),
        tuple(place(it) for it in mistakes if it.loss >= CLEAR_MISTAKE),
    )


def merged(habits: Iterable[Habit]) -> tuple[Habit, ...]:
    """One for each kind, the costliest first."""
    found: dict[Slip, Habit] = {}
    for slip, times, cost in habits:
        before = found.get(slip) or Habit(slip, 0, 0.0)
        found[slip] = Habit(slip, before.times + times, round(before.cost + cost, 2))
    return tuple(sorted(found.values(), key=lambda habit: -habit.cost))
