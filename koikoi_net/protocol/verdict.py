"""What a log was found to be."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from koikoi_net.game.cards import Card
from koikoi_net.game.deal import Deal
from koikoi_net.game.match import Match
from koikoi_net.game.records import PlayedDeal, Record
from koikoi_net.protocol.header import Header


class Fault(NamedTuple):
    entry: int
    seat: int | None  # who signed it; None when the file was altered, by anyone
    what: str
    round: int | None = None
    turn: int | None = None


class LoggedDeal(NamedTuple):
    """One deal, misdeals included, as far as the log is sound."""

    number: int  # from 0
    commitments: tuple[bytes, ...]  # by seat, as many as were sent
    seeds: tuple[bytes, ...]  # likewise
    cards: tuple[Card | None, ...]  # by position; None for a card that was never shown
    steps: tuple[Match, ...]

    @property
    def opened(self) -> Deal | None:
        """The whole deal, once both seeds are open."""
        known = [card for card in self.cards if card is not None]
        return Deal.of(known) if len(self.seeds) == 2 else None


@dataclass(frozen=True)
class Log:
    """The sound part of a log that has a header."""

    header: Header
    match: Match
    deals: tuple[LoggedDeal, ...]
    head: bytes  # the match's history in one hash
    entries: int

    def has_signed(self, seat: int) -> bool:
        """A seat that has signed nothing may be anybody's key, named without their knowledge."""
        return self.entries > seat  # the coins come first, in seat order

    def record(self) -> Record:
        """The deals whose seeds are open."""
        deals = tuple(PlayedDeal(d.opened, d.steps) for d in self.deals if d.opened and d.steps)
        match = deals[-1].steps[-1] if deals else Match.begin(self.header.rules, self.match.dealer)
        host, guest = self.header.players
        return Record(match, deals, (host.name, guest.name))


@dataclass(frozen=True)
class Verdict:
    verdict: Literal["valid", "invalid", "incomplete", "unreadable"]
    reason: str = ""  # one sentence, unless valid
    log: Log | None = None  # unless unreadable
    fault: Fault | None = None  # when invalid
    due: int | None = None  # when incomplete, the seat whose entry is missing

    def to_json(self) -> dict[str, Any]:
        report: dict[str, Any] = {"verdict": self.verdict}
        if log := self.log:
            report["id"] = log.header.id
            report["players"] = [player.name for player in log.header.players]
            report["fingerprints"] = [player.fingerprint for player in log.header.players]
            if self.verdict != "invalid":
                report |= {"rounds": len(log.match.results), "totals": list(log.match.totals)}
            if self.verdict == "valid":
                report |= {"winner": log.match.winner, "head": log.head.hex()}
        if self.fault:
            report["fault"] = {"entry": self.fault.entry, "seat": self.fault.seat}
        if self.due is not None:
            report["due"] = self.due
        if self.reason:
            report["reason"] = self.reason
        return report
