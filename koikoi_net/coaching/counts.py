"""What can be counted in a match without judging it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from koikoi_net.game.cards import BRIGHTS
from koikoi_net.game.records import PlayedDeal, Record
from koikoi_net.game.round import Phase


class Counts(NamedTuple):
    """One seat's, over rounds that were finished."""

    paid: int = 0  # points. With a stake, what the other seat was paid is not taken off
    wins: int = 0
    calls: int = 0  # rounds with a call, however many it had
    calls_won: int = 0
    calls_lost: int = 0
    calls_gain: int = 0  # what those rounds brought, less what the first stop in each offered
    brights: int = 0  # dealt to the hand
    yaku: Mapping[str, int] = {}  # by id, the rounds that were won with it


def counts_of(record: Record, seat: int) -> Counts:
    return summed([_of_round(played, seat) for played in record.deals if played.result])


def summed(every: Sequence[Counts]) -> Counts:
    yaku: Counter[str] = Counter()
    for counts in every:
        yaku.update(counts.yaku)
    *numbers, _ = zip(Counts(), *every, strict=True)
    return Counts._make([*map(sum, numbers), dict(yaku.most_common())])


def _of_round(played: PlayedDeal, seat: int) -> Counts:
    result, rounds = played.result, [step.round for step in played.steps]
    assert result
    won, ours = result.winner == seat, result.paid == seat
    counts = Counts(
        paid=result.payment.total if ours else 0,
        wins=int(won),
        brights=len(BRIGHTS.intersection(played.deal.hands[seat])),
        yaku=dict.fromkeys(result.payment.yaku, 1) if won else {},
    )
    if not rounds[-1].calls[seat]:
        return counts
    offer = next(it for it in rounds if it.phase is Phase.DECIDE and it.mover == seat)
    return counts._replace(
        calls=1,
        calls_won=int(won),
        calls_lost=int(result.winner == 1 - seat),
        calls_gain=result.payment.total * (1 if ours else -1) - offer.payment(seat).total,
    )
