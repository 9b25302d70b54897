"""Each choice of a match beside `normal`'s, judged on what its player could see."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from koikoi_net.bots.advice import alike, reasons
from koikoi_net.bots.reasons import Reason
from koikoi_net.bots.values import MISTAKE, Option, weigh
from koikoi_net.game.choices import Choice
from koikoi_net.game.match import CHOOSING
from koikoi_net.game.records import Record
from koikoi_net.game.round import Phase
from koikoi_net.game.view import View, view_of


class Decision(NamedTuple):
    """A choice that was not forced."""

    snapshot: int  # the replay's position just before it; the next one shows it made
    round: int
    turn: int  # in the round, from 1 to 16
    seat: int
    kind: Phase  # `play`, `take` or `decide`
    options: tuple[Option, ...]  # in the order of `View.legal`, which gives nothing away
    chosen: Option
    best: Option
    reasons: tuple[Reason, ...]  # for the best, and against the chosen or else the obvious rival

    @property
    def loss(self) -> float:
        """The round's expected points that were given up."""
        return self.loss_of(self.chosen)

    @property
    def mistake(self) -> bool:
        return self.loss >= MISTAKE

    def loss_of(self, option: Option) -> float:
        return round(self.best.value - option.value, 2)


class Review(NamedTuple):
    players: tuple[str, str] | None
    margin: int  # the points that seat 0 was paid, less those that seat 1 was
    decisions: tuple[Decision, ...]

    @property
    def lost(self) -> tuple[float, float]:
        """What each seat's choices cost, small differences included."""
        first, second = (
            round(sum((d.loss for d in self.decisions if d.seat == seat), 0.0), 2)
            for seat in (0, 1)
        )
        return first, second

    @property
    def left_to_the_cards(self) -> float:
        """The part of seat 0's margin that the choices do not explain."""
        first, second = self.lost
        return round(self.margin - (second - first), 2)

    @property
    def mistakes(self) -> list[Decision]:
        """In the order of play."""
        return [decision for decision in self.decisions if decision.mistake]

    def mistakes_of(self, seat: int | None) -> list[Decision]:
        """None stands for both seats."""
        return [decision for decision in self.mistakes if seat in (None, decision.seat)]

    def worst(self, count: int = 3, seat: int | None = None) -> list[Decision]:
        return sorted(self.mistakes_of(seat), key=lambda decision: -decision.loss)[:count]


class Move(NamedTuple):
    snapshot: int
    view: View
    choice: Choice


def review(
    record: Record, progress: Callable[[int, int], None] = lambda done, total: None
) -> Review:
    """The same record always gets the same review."""
    choices, decisions = unforced(record), []
    for move in choices:
        decisions.append(judge(move))
        progress(len(decisions), len(choices))
    return Review(record.players, margin_of(record), tuple(decisions))


def unforced(record: Record) -> list[Move]:
    return [move for move in moves(record) if len(move.view.legal) > 1]


def margin_of(record: Record) -> int:
    return sum(result.payment.total * (-1 if result.paid else 1) for result in record.match.results)


def judge(move: Move) -> Decision:
    snapshot, view, choice = move
    weighing = weigh(view)
    chosen = weighing.options[view.legal.index(choice)]
    if chosen.value == weighing.best.value and alike(chosen, weighing.best):
        weighing = weighing._replace(best=chosen)
    return Decision(
        snapshot, view.match.number, len(view.round.turns) + 1, view.seat, view.round.phase,
        weighing.options, chosen, weighing.best,
        reasons(view, weighing, None if chosen == weighing.best else chosen),
    )  # fmt: skip


def moves(record: Record) -> Iterator[Move]:
    """Every choice but a resignation, with what its player saw."""
    first = 0
    for deal, steps in record.deals:
        shown = [match for match in steps if match.events]
        for index, (match, following) in enumerate(pairwise(shown)):
            if match.round.phase is Phase.CLAIM and following.round.phase is Phase.DRAW:
                match = match.claim((None, None))  # which no replay shows
            if match.round.phase in CHOOSING and following.resigned is None:
                view = view_of(match, match.round.mover, deal.hands[match.round.mover])
                made = next(c for c in view.legal if match.choose(c).round == following.round)
                yield Move(first + index, view, made)
        first += len(shown)
