"""The one account of luck: what a review leaves to the cards, beside how much that swings.

The swing is found by simulation, so it follows any rules. A round in which koi-koi was called pays
about twice as much, either way, as one in which it was not. So the match is set beside others with
as many rounds of each kind, and not beside those of players who call more or less often.
"""

from bisect import bisect_left
from dataclasses import replace
from enum import StrEnum, auto
from functools import lru_cache
from math import ceil
from random import Random
from statistics import fmean
from typing import NamedTuple

from koikoi_net.bots.playouts import play_greedily, wishes_in
from koikoi_net.bots.review import Review
from koikoi_net.game.choices import KOIKOI
from koikoi_net.game.match import Match
from koikoi_net.game.records import Record
from koikoi_net.game.round import Phase, Round
from koikoi_net.game.rules import Rules
from koikoi_net.game.simulation import open_round, shuffled

RARE = 1 / 20
_STRONG = 1 / 5
# Half a second's worth. It puts the edge of `RARE` within about a twentieth of its true place.
_DEALS = 1000
_MATCHES = 5000
# Loose play leaves more to chance, and its cost is only an estimate, whose error adds up over the
# rounds. These were fitted to the bots' matches, and `benchmarks/luck.py` checks them on others.
_LOOSENESS, _LOOSENESS_GROWTH = 0.15, 0.2


class Fortune(StrEnum):
    ORDINARY = auto()
    STRONG = auto()
    RARE = auto()


class Luck(NamedTuple):
    """In whole points, so that what a reader is told adds up."""

    margin: int  # in seat 0's favour, as are the next two
    to_the_choices: int
    to_the_cards: int
    usual: int  # half of such matches swing no further, either way
    rare: int  # one in twenty swings this far
    chance: float  # of a swing at least as far as this match's

    @property
    def fortune(self) -> Fortune:
        if self.chance <= RARE:
            return Fortune.RARE
        return Fortune.STRONG if self.chance <= _STRONG else Fortune.ORDINARY


def luck_of(record: Record, review: Review) -> Luck | None:
    """None until a round is finished. The same match always gets the same account."""
    ends = [played.steps[-1].round for played in record.deals if played.result]
    if not ends:
        return None
    match, called = record.match, sum(any(end.calls) for end in ends)
    first, second = map(round, review.lost)
    to_the_cards = review.margin - (second - first)
    # A match that a lost stake cut short had all of the agreed rounds in which to swing so far.
    rounds = match.rules.rounds if match.over and match.resigned is None else len(ends)
    swings = _swings(
        match.rules, rounds, round(called * rounds / len(ends)), (first + second) / len(ends)
    )
    at_least = len(swings) - bisect_left(swings, abs(to_the_cards))
    rare = swings[ceil(len(swings) * (1 - RARE)) - 1] + 1
    usual = swings[len(swings) // 2]
    return Luck(review.margin, second - first, to_the_cards, usual, rare, at_least / len(swings))


def _swings(rules: Rules, rounds: int, called: int, cost_a_round: float) -> list[int]:
    """How far the cards swing in many such matches, from the least up."""
    random = Random(0)
    quiet, loud = _payments(replace(rules, rounds=1))
    kinds = [loud] * called + [quiet] * (rounds - called)
    pays = fmean(fmean(kind) for kind in kinds)
    scale = 1 + _LOOSENESS * rounds**_LOOSENESS_GROWTH * cost_a_round / max(pays, 1)
    columns = (random.choices([*kind, *(-paid for paid in kind)], k=_MATCHES) for kind in kinds)
    return sorted(round(scale * abs(sum(match))) for match in zip(*columns, strict=True))


@lru_cache(maxsize=32)
def _payments(rules: Rules) -> tuple[list[int], list[int]]:
    """What rounds pay when the first chance to stop is taken, and when only the second is."""
    random, match = Random(0), Match.begin(rules, 0)
    wishes = wishes_in(match.round)
    quiet, loud = [], []
    for _ in range(_DEALS):
        deal = shuffled(random)
        opened = open_round(match, deal)[-1]
        if opened.round.phase is Phase.OVER:
            quiet += [result.payment.total for result in opened.results]
            continue
        hands, stock = [list(hand) for hand in deal.hands], list(deal.stock)
        quiet.append(_pays(first := play_greedily(opened.round, hands, stock, wishes)))
        if first.phase is Phase.DECIDE:
            loud.append(_pays(play_greedily(first.decide(KOIKOI.decision), hands, stock, wishes)))
    return quiet, loud or quiet  # house rules can put every yaku all but out of reach


def _pays(round: Round) -> int:
    """If it ends here."""
    seat = round.mover if round.phase is Phase.DECIDE else round.winner
    return round.rules.dealer_privilege if seat is None else round.payment(seat).total
