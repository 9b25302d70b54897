"""Records: a match as JSON with every card face up, and how one is written."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from koikoi_net.game.cards import code, codes
from koikoi_net.game.deal import Deal
from koikoi_net.game.events import RoundEnded
from koikoi_net.game.match import Match
from koikoi_net.game.round import Turn
from koikoi_net.game.rules import PRESETS, STANDARD, Rules, Value


class PlayedDeal(NamedTuple):
    deal: Deal
    steps: tuple[Match, ...]  # the match after each step of this deal

    @property
    def result(self) -> RoundEnded | None:
        """None for a misdeal, and for a round that was not played to its end."""
        last = self.steps[-1]
        return last.results[-1] if len(last.results) == last.number else None


@dataclass(frozen=True)
class Record:
    """A match whose every move and result has been checked."""

    match: Match  # as it stands at the record's end
    deals: tuple[PlayedDeal, ...]
    players: tuple[str, str] | None = None

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = {"rules": rules_json(self.match.rules)}
        if self.players:
            record["players"] = list(self.players)
        record["rounds"] = [_round_json(deal, deal.result) for deal in self.deals if deal.result]
        record["final"] = list(self.match.totals)
        record["winner"] = self.match.winner
        if self.match.resigned is not None:
            record["resigned"] = self.match.resigned
        return record


def rules_json(rules: Rules) -> str | dict[str, Value]:
    """A preset's name, or else what differs from `standard`."""
    name = rules.preset
    return name if name and PRESETS[name] == rules else rules.differences(STANDARD)


def turn_json(turn: Turn) -> dict[str, Any]:
    return {
        "seat": turn.seat,
        "play": code(turn.play),
        "play_captures": codes(turn.play_captures),
        "draw": None if turn.draw is None else code(turn.draw),
        "draw_captures": codes(turn.draw_captures),
        "decision": turn.decision,
    }


def _round_json(played: PlayedDeal, result: RoundEnded) -> dict[str, Any]:
    return {
        "dealer": result.dealer,
        "hands": [codes(hand) for hand in played.deal.hands],
        "table": codes(played.deal.table),
        "stock": codes(played.deal.stock),
        "turns": [turn_json(turn) for turn in played.steps[-1].round.turns],
        "winner": result.winner,
        "points": list(result.points),
        "totals": list(result.totals),
    }
