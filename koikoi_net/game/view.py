"""All that one seat may know: the public match and its own hand."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from koikoi_net.game.cards import Card, Cards, Pile, matching
from koikoi_net.game.choices import KOIKOI, STOP, Choice, Take
from koikoi_net.game.deal import HAND_SIZE
from koikoi_net.game.match import CHOOSING, Match
from koikoi_net.game.round import Phase, Round
from koikoi_net.game.rules import Rules


class View(NamedTuple):
    seat: int
    hand: Cards
    match: Match

    @property
    def rules(self) -> Rules:
        return self.match.rules

    @property
    def round(self) -> Round:
        return self.match.round

    @property
    def table(self) -> Cards:
        return self.round.table

    @property
    def piles(self) -> tuple[Pile, Pile]:
        return self.round.piles

    @property
    def totals(self) -> tuple[int, int]:
        return self.match.totals

    @property
    def drawn(self) -> Card | None:
        return self.round.drawn

    @property
    def asked(self) -> Phase | None:
        """`play`, `take` or `decide` when this seat must choose."""
        round = self.round
        return round.phase if round.phase in CHOOSING and round.mover == self.seat else None

    @property
    def legal(self) -> Sequence[Choice]:
        """The choices open to this seat now, resigning aside."""
        if self.asked is Phase.PLAY:
            return self.round.legal_plays(self.hand)
        if self.asked is Phase.TAKE and self.drawn is not None:
            return [Take(card) for card in matching(self.drawn, self.table)]
        return [STOP, KOIKOI] if self.asked is Phase.DECIDE else []

    @property
    def stop_pays(self) -> int | None:
        """What a stop pays, when one is on offer."""
        return self.round.payment(self.seat).total if self.asked is Phase.DECIDE else None

    @property
    def opponent_hand_size(self) -> int:
        return HAND_SIZE - len(played_by(self.round, 1 - self.seat)) if self.match.number else 0


Bot: TypeAlias = Callable[[View], Choice]


def played_by(round: Round, seat: int) -> set[Card]:
    """The cards that have left this seat's hand."""
    return {turn.play for turn in (*round.turns, round.current) if turn and turn.seat == seat}


def view_of(match: Match, seat: int, dealt: Cards) -> View:
    """The view of a seat that was dealt these cards in the latest round."""
    played = played_by(match.round, seat)
    return View(seat, tuple(sorted(card for card in dealt if card not in played)), match)
