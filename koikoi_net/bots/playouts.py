"""What a koi-koi call would lead to, found by playing out the round with the unseen cards."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from koikoi_net.bots.hidden import held_chances
from koikoi_net.bots.standing import paid_at_exhaustion, settles, worth
from koikoi_net.game.cards import DECK, Card, Pile, matching
from koikoi_net.game.choices import KOIKOI, STOP
from koikoi_net.game.round import Phase, Round, with_seat
from koikoi_net.game.view import View

# Playouts are run in batches of this many turns, until the answer is clear.
_BATCH = 400
# This bounds the time for an answer.
_MOST_BATCHES = 4
# It is clear once a call and a stop lie this many standard errors apart.
_CLEAR = 3
# The opponent's wish for a card counts this much beside one's own.
_BLOCKING = 0.4


class Forecast(NamedTuple):
    points: float
    error: float  # the standard error of `points`
    worth: float
    wins: float  # the chance that I stop later
    losses: float  # the chance that the opponent stops first
    hope: str  # the yaku that I most often stop on, if any
    threat: str  # and the opponent's


def forecast_call(view: View) -> Forecast:
    """Both players are taken to capture greedily, and to stop unless that loses the match."""
    called = view.round.decide(KOIKOI.decision)
    endings = _endings(view, called)
    stop = worth(view, view.round.payment(view.seat).total)
    ends: list[Round] = []
    paid: list[int] = []
    turns = 0
    for batch in range(1, _MOST_BATCHES + 1):
        while turns < batch * _BATCH:
            ends.append(next(endings))
            paid.append(_paid(view, ends[-1], ends[-1].winner))
            turns += len(ends[-1].turns) - len(called.turns)
        worths = [worth(view, points) for points in paid]
        if abs(fmean(worths) - stop) >= _CLEAR * _standard_error(worths):
            break
    won, lost = ([end for end in ends if end.winner == seat] for seat in (view.seat, 1 - view.seat))
    return Forecast(
        fmean(paid), _standard_error(paid), fmean(worths), len(won) / len(ends),
        len(lost) / len(ends), _usual_yaku(called, won), _usual_yaku(called, lost),
    )  # fmt: skip


def _endings(view: View, called: Round) -> Iterator[Round]:
    random = Random(0)  # the same view always gets the same advice
    held = held_chances(view)
    wishes = wishes_in(view.round)
    size = view.opponent_hand_size
    while True:
        unseen = _likeliest_first(held, random)
        hands = with_seat((unseen[:size], unseen[:size]), view.seat, list(view.hand))
        stock = unseen[size:]
        random.shuffle(stock)
        round = called
        while (round := play_greedily(round, hands, stock, wishes)).phase is Phase.DECIDE:
            paid = _paid(view, round, round.mover)
            round = round.decide((KOIKOI if settles(view, paid) * paid < 0 else STOP).decision)
        yield round


def _paid(view: View, round: Round, stopper: int | None) -> int:
    """What I am paid if this seat stops, or if nobody does."""
    if stopper is None:
        return paid_at_exhaustion(view)
    return round.payment(stopper).total * (1 if stopper == view.seat else -1)


def _standard_error(samples: Sequence[float]) -> float:
    mean = fmean(samples)
    return sqrt(sum((sample - mean) ** 2 for sample in samples)) / len(samples)


def _usual_yaku(before: Round, ends: list[Round]) -> str:
    """The yaku that most often let these rounds' winner stop."""
    made = Counter(
        id
        for end in ends
        for seat in [end.turns[-1].seat]
        for id, points in end.yaku[seat].items()
        if points > before.yaku[seat].get(id, 0)
    )
    return made.most_common(1)[0][0] if made else ""


def _likeliest_first(held: Mapping[Card, float], random: Random) -> list[Card]:
    """Pareto sampling: the first cards make a hand that holds each with about its given chance."""

    def rank(card: Card) -> float:
        luck = random.random()
        return held[card] / (1 - held[card]) * luck / (1 - luck)

    return sorted(held, key=rank, reverse=True)


def wishes_in(round: Round) -> list[list[float]]:
    """How much each seat wants each card, for itself or to keep it from the other."""
    own = [_wishes(round, round.piles[seat], round.piles[1 - seat]) for seat in (0, 1)]
    return [[own[s][card] + _BLOCKING * own[1 - s][card] for card in DECK] for s in (0, 1)]


def _wishes(round: Round, pile: Pile, lost: Pile) -> list[float]:
    """How much the owner of this pile wants each card."""
    wishes = [0.0] * len(DECK)
    for yaku in round.in_force:
        if yaku.within_reach(pile, lost):
            missing = yaku.missing(pile)
            for card in yaku.among if missing else yaku.extras:
                # Any yaku allows a stop, so even the cheapest is worth some points more.
                wishes[card] += (3 + (yaku.points if missing else 1)) / max(missing, 1) ** 2
    return wishes


def play_greedily(
    round: Round, hands: Sequence[list[Card]], stock: list[Card], wishes: list[list[float]]
) -> Round:
    """Until it is over, or somebody may stop. The cards are taken out of `hands` and `stock`."""
    while round.phase is Phase.PLAY:
        hand, wish = hands[round.mover], wishes[round.mover]
        best = {card // 4: card for card in sorted(round.table, key=wish.__getitem__)}
        card = max(hand, key=lambda c: wish[c] + wish[best[c // 4]] if c // 4 in best else -wish[c])
        hand.remove(card)
        has_choice = len(matching(card, round.table)) == 2
        drawn = stock.pop()
        round = round.play(card, best[card // 4] if has_choice else None).draw(drawn)
        if round.phase is Phase.TAKE:
            round = round.take(max(matching(drawn, round.table), key=wish.__getitem__))
    return round
