"""Replay frames: the whole table after each step of a log or a record."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from koikoi_net.game.cards import Card
from koikoi_net.game.deal import HAND_POSITIONS, STOCK_POSITIONS
from koikoi_net.game.match import Match
from koikoi_net.game.narration import Names, narrate
from koikoi_net.game.records import Record
from koikoi_net.game.view import played_by
from koikoi_net.protocol.verdict import Log

# In order, with None for each card that the log never shows.
Hand = tuple[Card | None, ...]


class Frame(NamedTuple):
    match: Match  # its `events` are what led to this frame
    hands: tuple[Hand, Hand]

    @property
    def stock(self) -> int:
        """How many cards are left to draw from."""
        round = self.match.round
        drawing = round.current is not None and round.current.draw is not None
        return len(STOCK_POSITIONS) - len(round.turns) - drawing

    def sentences(self, names: Names) -> list[str]:
        return [said for event in self.match.events if (said := narrate(event, names))]


def frames_of_log(log: Log) -> list[Frame]:
    """As far as the log is sound. A log that ends before its first table has none."""
    return [
        frame
        for deal in log.deals
        for frame in _frames([[deal.cards[p] for p in hand] for hand in HAND_POSITIONS], deal.steps)
    ]


def frames_of_record(record: Record) -> list[Frame]:
    frames = [frame for deal, steps in record.deals for frame in _frames(deal.hands, steps)]
    if frames and record.match.resigned is not None and frames[-1].match.resigned is None:
        frames.append(frames[-1]._replace(match=record.match))
    return frames


def _frames(dealt: Sequence[Sequence[Card | None]], steps: Sequence[Match]) -> Iterator[Frame]:
    for match in steps:
        if match.events:
            first, second = (_left(dealt[seat], played_by(match.round, seat)) for seat in (0, 1))
            yield Frame(match, (first, second))


def _left(dealt: Sequence[Card | None], played: set[Card]) -> Hand:
    known = sorted(card for card in dealt if card is not None and card not in played)
    return (*known, *[None] * dealt.count(None))
