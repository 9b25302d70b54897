"""One moment at the table, and how a step of the match breaks into moments to be watched."""

from typing import NamedTuple

from koikoi_net.game.cards import Card, Cards, Pile
from koikoi_net.game.events import Drew, Event, Played, Revealed, RoundEnded, TurnEnded
from koikoi_net.game.match import Match
from koikoi_net.game.round import Round, Turn, with_seat
from koikoi_net.game.view import View
from koikoi_net.protocol.snapshots import Hand, Snapshot

# The table is two rows of six places. The last two are the stock's until cards need them.
PLACES = 12
STOCK_PLACE, FLIGHT_PLACE = 10, 11


class Scene(NamedTuple):
    snapshot: Snapshot
    event: Event | None = None  # what is happening; None once the cards have settled

    @classmethod
    def of(cls, view: View) -> "Scene":
        hidden: Hand = (None,) * view.opponent_hand_size
        return cls(Snapshot(view.match, (hidden, view.hand) if view.seat else (view.hand, hidden)))

    def seen_by(self, seat: int) -> "Scene":
        hidden: Hand = (None,) * len(self.snapshot.hands[1 - seat])
        hands = with_seat(self.snapshot.hands, 1 - seat, hidden)
        return self._replace(snapshot=self.snapshot._replace(hands=hands))

    @property
    def match(self) -> Match:
        return self.snapshot.match

    @property
    def round(self) -> Round:
        return self.match.round

    def moments(self) -> list["Scene"]:
        """A scene for each event of the step that is worth a look."""
        return [
            self._replace(event=event)
            for event in self.match.events
            if not isinstance(event, TurnEnded) or event.turn.decision == "koikoi"
        ]

    @property
    def laid(self) -> Card | None:
        """The card that has just been played or drawn."""
        event = self.event
        return event.card if isinstance(event, Played | Drew | Revealed) else self.round.drawn

    @property
    def taken(self) -> Cards:
        """The cards that it captures, which are shown on the table for this moment more."""
        return self.event.captures if isinstance(self.event, Played | Drew) else ()

    @property
    def table(self) -> Cards:
        return (*self.round.table, *self.taken)

    def pile(self, seat: int) -> Pile:
        return self.round.piles[seat] - {self.laid, *self.taken}

    @property
    def results(self) -> tuple[RoundEnded, ...]:
        """The rounds that the watcher has seen end."""
        results, last = self.match.results, self.match.events[-1:]
        early = self.event is not None and last == results[-1:] and self.event is not last[0]
        return results[:-1] if early else results

    @property
    def totals(self) -> tuple[int, int]:
        stake = self.match.rules.stake
        return self.results[-1].totals if self.results else (stake, stake)

    @property
    def turns(self) -> tuple[Turn, ...]:
        """With the one under way."""
        round = self.round
        return (*round.turns, round.current) if round.current else round.turns

    def places(self) -> list[Card | None]:
        """The table. A card keeps its place from the moment that it lands, so eyes can follow."""
        layings = [
            (card, captures)
            for turn in self.turns
            for card, captures in ((turn.play, turn.play_captures), (turn.draw, turn.draw_captures))
            if card is not None and card != self.round.drawn
        ]
        captured = {card for _, captures in layings for card in captures}
        dealt = captured.union(self.table) - {card for card, _ in layings}
        places: list[Card | None] = [*sorted(dealt)]
        for card, captures in layings[:-1] if self.taken else layings:
            if captures:
                places = _without(places, captures)
            else:
                _land(places, card)
        if self.laid is not None and self.laid not in places:
            if len(places) <= STOCK_PLACE:
                return [*places, *[None] * (FLIGHT_PLACE - len(places)), self.laid]
            _land(places, self.laid)
        return places


def _land(places: list[Card | None], card: Card) -> None:
    if None in places:
        places[places.index(None)] = card
    else:
        places.append(card)


def _without(places: list[Card | None], captures: Cards) -> list[Card | None]:
    """Cards past the twelfth place move into the gaps, so that all can be shown whole again."""
    kept = [None if card in captures else card for card in places[:PLACES]]
    for card in places[PLACES:]:
        if card is not None and card not in captures:
            _land(kept, card)
    while kept and kept[-1] is None:
        kept.pop()
    return kept
