"""The one referee. Both players, `verify`, `replay` and the server push entries through it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from koikoi_net.crypto.group import SIZE, BadProof
from koikoi_net.crypto.hashes import hash32, permutation
from koikoi_net.crypto.identity import SIGNATURE_SIZE, is_signed
from koikoi_net.errors import Cause
from koikoi_net.game.cards import Cards
from koikoi_net.game.choices import Decide, Play, Resign, Take
from koikoi_net.game.deal import (
    HAND_POSITIONS,
    STOCK_POSITIONS,
    TABLE_POSITIONS,
    Deal,
    cut,
    lucky_hand,
)
from koikoi_net.game.errors import Breach, IllegalMove
from koikoi_net.game.match import Match
from koikoi_net.game.round import Phase, with_seat
from koikoi_net.game.view import view_of
from koikoi_net.protocol.codec import array, binary, integer, typed, unpack
from koikoi_net.protocol.errors import Altered, Cheat, Fault, Flaw, Malformed
from koikoi_net.protocol.header import Header, commit_coin
from koikoi_net.protocol.sealed_deal import CARDS, Checker, SealedDeal
from koikoi_net.protocol.verdict import Signed


class Due(NamedTuple):
    seat: int
    kind: str


class Step(NamedTuple):
    """The match just after an entry that changed it."""

    entry: int
    deal: int
    match: Match


COINS = 2  # the entries that open a match
CHOICES = ("play", "take", "decide")
OF_A_TURN = (*CHOICES, "flip")
DEAL_POSITIONS = (*HAND_POSITIONS[0], *TABLE_POSITIONS)

# What follows each entry whose sequel does not depend on the game.
_FIXED_ORDER = {
    Due(0, "coin"): Due(1, "coin"),
    Due(0, "key"): Due(1, "key"),
    Due(1, "key"): Due(0, "shuffle"),
    Due(0, "shuffle"): Due(1, "shuffle"),
    Due(1, "shuffle"): Due(1, "deal"),
    Due(1, "deal"): Due(0, "table"),
    Due(0, "open"): Due(1, "open"),
}


class Referee:
    """Knows no secret and no seat of its own. After a `Cheat` it must not be used again.

    `likely_seeds`, two for each deal, make it faster if they are right. They change no verdict.
    """

    def __init__(
        self,
        header: Header,
        checker: Checker = lambda check: check(),
        likely_seeds: Sequence[bytes] = (),
    ) -> None:
        self.header = header
        self.head = header.digest
        self.count = 0  # entries so far
        self.due: Due | None = Due(0, "coin")  # None once the log is complete
        self.match = Match.begin(header.rules, 0)
        self.deals: list[SealedDeal] = []
        self.steps: list[Step] = []
        self.signed: list[Signed] = []  # one for each signed entry, a cheat's too
        self._checker = checker
        self._likely_seeds = likely_seeds
        self._coins: list[bytes] = []
        self._claims: tuple[Cards | None, Cards | None] = (None, None)
        # Entries of this deal that only the opened seeds can judge.
        self._silences: list[tuple[int, int]] = []
        self._plays: list[tuple[int, Match, Play]] = []

    @property
    def deal(self) -> SealedDeal:
        return self.deals[-1]

    @property
    def stock_position(self) -> int:
        return STOCK_POSITIONS[len(self.match.round.turns)]

    def push(self, frame: bytes) -> None:
        """Take a signed entry. Raises `Altered`, which changes nothing, or `Cheat`."""
        if self.due is None:
            raise Altered(Flaw.TRAILING_BYTES)
        signature, raw = frame[:SIGNATURE_SIZE], frame[SIGNATURE_SIZE:]
        key = self.header.players[self.due.seat].key
        head = hash32("entry", self.head, raw)
        if not is_signed(key, head, signature):
            raise Altered(Flaw.UNSIGNED)
        self.signed.append(Signed(self.due.seat, head))
        try:
            self.apply(raw)
        except Cheat as cheat:
            cheat.evidence = frame
            raise

    def apply_own(self, raw: bytes) -> None:
        """Take an entry whose signature needs no check."""
        assert self.due
        seat = self.due.seat
        self.apply(raw)
        self.signed.append(Signed(seat, self.head))

    def apply(self, raw: bytes) -> None:
        """Take an entry that the seat due has signed, or is about to."""
        assert self.due
        due, before = self.due, self.match
        try:
            kind, body = self._unwrap(raw, due)
            _HANDLERS[kind](self, due.seat, body)
        except (Malformed, BadProof, IllegalMove) as error:
            raise self._cheat(error.cause) from None
        if self.match is not before and self.match.events:
            self.steps.append(Step(self.count, self.deal.number, self.match))
        self.head = hash32("entry", self.head, raw)
        self.count += 1
        self.due = _FIXED_ORDER.get(due) or self._next_due(due)
        if self.due == Due(0, "key"):
            number = len(self.deals)
            seeds = self._likely_seeds[2 * number : 2 * number + 2]
            self.deals.append(SealedDeal(self.header.digest, number, self._checker, seeds))
            self._claims, self._silences, self._plays = (None, None), [], []

    def _unwrap(self, raw: bytes, due: Due) -> tuple[str, object]:
        seq, seat, kind, body = array(unpack(raw), 4, "entry")
        if typed(seq, int, "seq") != self.count:
            raise Malformed(Flaw.WRONG_VALUE, about="seq")
        if typed(seat, int, "seat") != due.seat:
            raise Malformed(Flaw.WRONG_VALUE, about="seat")
        if kind != due.kind and not (kind == "resign" and due.kind in CHOICES):
            raise Malformed(Flaw.WRONG_KIND)
        return kind, body

    def _next_due(self, last: Due) -> Due | None:
        if last.kind in ("coin", "open"):
            return None if self.match.over else Due(0, "key")
        round = self.match.round
        match round.phase:
            case Phase.OVER:
                return Due(0, "open")
            case Phase.CLAIM:
                return Due(1 - last.seat if last.kind == "claim" else round.dealer, "claim")
            case Phase.DRAW:
                return Due(1 - round.mover, "flip")
            case phase:
                return Due(round.mover, phase.value)

    def _cheat(self, cause: Cause) -> Cheat:
        assert self.due
        seat, kind = self.due
        round = {"coin": None, "open": self.match.number}.get(kind, len(self.match.results) + 1)
        turn = len(self.match.round.turns) + 1 if kind in OF_A_TURN else None
        return Cheat(Fault(self.count, cause, seat, kind, round, turn))

    def _coin(self, seat: int, body: object) -> None:
        player, coin = self.header.players[seat], binary(body, SIZE, "coin")
        if commit_coin(player.key, coin) != player.coin_commitment:
            raise BadProof(Flaw.FALSE_COIN)
        self._coins.append(coin)
        if seat == 1:
            rules = self.header.rules
            dealer = cut(permutation("cut", self.header.digest, self._coins))
            self.match = Match.begin(rules, rules.agreed_dealer(dealer))

    def _key(self, seat: int, body: object) -> None:
        self.deal.add_key(seat, body)

    def _shuffle(self, seat: int, body: object) -> None:
        self.deal.add_shuffle(seat, body)

    def _deal(self, seat: int, body: object) -> None:
        self.deal.add_shares(seat, DEAL_POSITIONS, body)

    def _table(self, seat: int, body: object) -> None:
        shares, faces = array(body, 2, "table entry")
        self.deal.add_shares(seat, HAND_POSITIONS[1], shares)
        self.match = self.match.deal(self.deal.add_faces(seat, TABLE_POSITIONS, faces))

    def _claim(self, seat: int, body: object) -> None:
        if body is None:
            self._silences.append((self.count, seat))
        else:
            hand = self.deal.add_faces(seat, HAND_POSITIONS[seat], body)
            if not lucky_hand(hand, self.match.rules):
                raise IllegalMove(Breach.NOT_LUCKY)
            self._claims = with_seat(self._claims, seat, hand)
        if seat != self.match.dealer:
            self.match = self.match.claim(self._claims)

    def _play(self, seat: int, body: object) -> None:
        position, face, capture, share = array(body, 4, "play")
        if typed(position, int, "position") not in HAND_POSITIONS[seat]:
            raise IllegalMove(Flaw.NOT_IN_HAND)
        if position in self.deal.cards:
            raise IllegalMove(Flaw.PLAYED_TWICE)
        (card,) = self.deal.add_faces(seat, [position], [face])
        play = Play(card, None if capture is None else integer(capture, CARDS, "capture"))
        self.deal.add_shares(seat, [self.stock_position], [share])
        self._plays.append((self.count, self.match, play))
        self.match = self.match.choose(play)

    def _flip(self, seat: int, body: object) -> None:
        (card,) = self.deal.add_faces(seat, [self.stock_position], [body])
        self.match = self.match.draw(card)

    def _take(self, seat: int, body: object) -> None:
        self.match = self.match.choose(Take(integer(body, CARDS, "card")))

    def _decide(self, seat: int, body: object) -> None:
        self.match = self.match.choose(Decide(typed(body, str, "decision")))

    def _resign(self, seat: int, body: object) -> None:
        typed(body, type(None), "resignation")
        self.match = self.match.choose(Resign())

    def _open(self, seat: int, body: object) -> None:
        self.deal.add_seed(seat, body)
        if self.deal.is_open:
            self._judge_hands(Deal.of([self.deal.cards[position] for position in CARDS]))

    def _judge_hands(self, deal: Deal) -> None:
        """The two checks that need to know the hands."""
        number = self.match.number
        for entry, seat in self._silences:
            if lucky_hand(deal.hands[seat], self.match.rules):
                raise Cheat(Fault(entry, Cause(Breach.HID_LUCKY_HAND), seat, "claim", number))
        for entry, match, play in self._plays:
            seat = match.round.mover
            view = view_of(match, seat, deal.hands[seat])
            if play not in view.legal:
                cause, turn = Cause(Breach.MUST_MATCH, (play.card,)), len(match.round.turns) + 1
                raise Cheat(Fault(entry, cause, seat, "play", number, turn))


_HANDLERS: dict[str, Callable[[Referee, int, object], None]] = {
    "coin": Referee._coin,
    "key": Referee._key,
    "shuffle": Referee._shuffle,
    "deal": Referee._deal,
    "table": Referee._table,
    "claim": Referee._claim,
    "play": Referee._play,
    "flip": Referee._flip,
    "take": Referee._take,
    "decide": Referee._decide,
    "resign": Referee._resign,
    "open": Referee._open,
}
