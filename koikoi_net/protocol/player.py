"""A player: the referee, plus the secrets that make one seat's entries."""

from collections.abc import Sequence
from functools import partial

from koikoi_net.crypto import deck, parallel, proofs
from koikoi_net.crypto.group import mul
from koikoi_net.crypto.hashes import hash32
from koikoi_net.crypto.identity import Identity
from koikoi_net.crypto.shuffle import prove_shuffle
from koikoi_net.game.cards import Card, Cards
from koikoi_net.game.choices import Choice, Decide, Play, Resign, Take
from koikoi_net.game.deal import HAND_POSITIONS, TABLE_POSITIONS, lucky_hand
from koikoi_net.game.errors import Breach, IllegalMove
from koikoi_net.game.view import View, view_of
from koikoi_net.protocol.codec import pack
from koikoi_net.protocol.errors import Cheat, Flaw, NotOurMatch
from koikoi_net.protocol.header import Header, Participant, coin_of
from koikoi_net.protocol.referee import CHOICES, DEAL_POSITIONS, Referee
from koikoi_net.protocol.sealed_deal import SealedDeal
from koikoi_net.protocol.verify import referee_entries


class Player:
    """Its own log, `master` and the `seed` that it drew last are enough to restore it.

    A deal for which it draws none has a seed that derives from `master`.
    """

    def __init__(
        self, header: Header, seat: int, identity: Identity, master: bytes, seed: bytes = b""
    ) -> None:
        seated = header.players[seat]
        if seated != Participant.of(seated.name, identity.public, master):
            raise NotOurMatch(Flaw.NOT_OUR_MATCH)
        self.referee = Referee(header)
        self.seat = seat
        self._identity = identity
        self._master = master
        self._last_seed, self._drawn_for = seed, b""
        self._prepared_at = 0
        self._found: dict[int, bytes] = {}  # our seeds, by deal
        self._hands: dict[int, Cards] = {}  # as dealt, by deal
        self._prepared: dict[tuple[int, int], bytes] = {}  # shares, by deal and position

    @property
    def is_due(self) -> bool:
        return self.referee.due is not None and self.referee.due.seat == self.seat

    @property
    def must_choose(self) -> bool:
        """Whether `act` needs a choice. Every other entry makes itself."""
        return self.referee.due in [(self.seat, kind) for kind in CHOICES]

    @property
    def lacks_seed(self) -> bool:
        """Whether the latest deal was begun by another copy of this player, and is not yet open."""
        begun = [deal for deal in self.referee.deals[-2:] if len(deal.commitments) > self.seat]
        return bool(begun) and self._find_seed(begun[-1]) is None

    @property
    def view(self) -> View:
        referee = self.referee
        deal = referee.deals[referee.steps[-1].deal] if referee.steps else None
        dealt = self._hand(deal) if deal and self._find_seed(deal) else ()
        return view_of(referee.match, self.seat, dealt)

    def restore(self, entries: Sequence[bytes]) -> None:
        """Check a stored log from its start, and carry on from its end."""
        self.referee, fault = referee_entries(self.referee.header, entries)
        if fault:
            raise fault

    @property
    def needs_seed(self) -> bool:
        return self.referee.due == (self.seat, "key")

    def draw_seed(self, random: bytes) -> bytes:
        """For the `key` entry that is due. It must be stored before that entry is."""
        # With the master mixed in, poor random bytes leave it no weaker than a derived seed.
        self._drawn_for = self.referee.deal.id
        self._last_seed = hash32("seed", self._master, self._drawn_for, random)
        return self._last_seed

    @property
    def can_prepare(self) -> bool:
        due, is_new = self.referee.due, self._prepared_at != self.referee.count
        return is_new and due is not None and due.kind == "play" and not self.lacks_seed

    def prepare_turn(self) -> None:
        """While the mover thinks, make and check the shares that this seat may be about to send."""
        if self.can_prepare:
            self._prepared_at = self.referee.count
            hand = HAND_POSITIONS[self.seat] if self.is_due else ()
            positions = (self.referee.stock_position, *hand)
            parallel.start(partial(self._prepare, self.referee.deal, positions))

    def _prepare(self, deal: SealedDeal, positions: Sequence[int]) -> None:
        """Play may overtake this, so it reads only what is fixed for the whole deal."""
        for position in positions:
            if (deal.number, position) not in self._prepared:
                share = self._prove_share(deal, position)
                deal.check_early(self.seat, position, share)
                self._prepared[deal.number, position] = share

    def act(self, choice: Choice | None = None) -> bytes:
        """Make the entry that is due, put it through the referee, and return it signed."""
        raw, head = self.compose(choice), self.referee.head
        try:
            self.referee.apply_own(raw)
        except Cheat as cheat:
            if cheat.seat == self.seat:
                raise AssertionError(f"refusing to sign a bad entry: {cheat}") from None
            # Our seed was the second to open, and it exposes the opponent.
            cheat.evidence = self._identity.sign("entry", head, raw) + raw
            raise
        return self._identity.sign("entry", head, raw) + raw

    def compose(self, choice: Choice | None) -> bytes:
        """The entry that is due, unsigned."""
        due = self.referee.due
        assert due and self.is_due
        if not self.must_choose:
            kind, body = due.kind, self._automatic(due.kind)
        elif choice is not None and choice in (*self.view.legal, Resign()):
            kind, body = self._chosen(choice)
        else:
            raise IllegalMove(Breach.NOT_LEGAL)
        return pack([self.referee.count, self.seat, kind, body])

    def _chosen(self, choice: Choice) -> tuple[str, object]:
        match choice:
            case Play(card, capture):
                position = HAND_POSITIONS[self.seat][self._hand(self.referee.deal).index(card)]
                face = [card, self._share(position)]
                return "play", [position, face, capture, self._share(self.referee.stock_position)]
            case Take(card):
                return "take", card
            case Decide(decision):
                return "decide", decision
            case _:
                assert choice == Resign()
                return "resign", None

    def _automatic(self, kind: str) -> object:
        if kind == "coin":
            return coin_of(self._master)
        deal = self.referee.deal
        match kind:
            case "key":
                # Never one that is left from before: it may have been opened since.
                seed = self._last_seed if self._drawn_for == deal.id else self._derived(deal)
                return proofs.prove_key(deal.id, self.seat, seed)
            case "shuffle":
                return self._shuffle(deal)
            case "deal":
                return self._shares(DEAL_POSITIONS)
            case "table":
                return [self._shares(HAND_POSITIONS[1]), self._faces(TABLE_POSITIONS)]
            case "claim":
                lucky = lucky_hand(self._hand(deal), self.referee.header.rules)
                return self._faces(HAND_POSITIONS[self.seat]) if lucky else None
            case "flip":
                return self._face(self.referee.stock_position)
            case _:
                assert kind == "open"
                return self._seed(deal)

    def _seed(self, deal: SealedDeal) -> bytes:
        seed = self._find_seed(deal)
        assert seed, "`lacks_seed` comes first"
        return seed

    def _find_seed(self, deal: SealedDeal) -> bytes | None:
        """The one to which our `key` entry commits."""
        if len(deal.seeds) > self.seat:
            return deal.seeds[self.seat]
        if deal.number not in self._found:
            for seed in (self._derived(deal), self._last_seed):
                if deck.commitment(deal.id, self.seat, seed) == deal.commitments[self.seat]:
                    self._found[deal.number] = seed
        return self._found.get(deal.number)

    def _derived(self, deal: SealedDeal) -> bytes:
        return hash32("seed", self._master, deal.id)

    def _secret(self, deal: SealedDeal) -> int:
        return deck.secret_key(deal.id, self.seat, self._seed(deal))

    def _shuffle(self, deal: SealedDeal) -> list[bytes]:
        context, seed, old = deal.context, self._seed(deal), deal.deck_before(self.seat)
        order = deck.seat_permutation(context, self.seat, seed)
        masks = deck.masks(context, self.seat, seed, old)
        new = deck.remask(context, old, order, masks)
        proof = prove_shuffle(context, self.seat, seed, old, new, order, masks)
        return [deck.write_deck(new), proof]

    def _share(self, position: int) -> bytes:
        deal = self.referee.deal
        return self._prepared.get((deal.number, position)) or self._prove_share(deal, position)

    def _prove_share(self, deal: SealedDeal, position: int) -> bytes:
        seed, a = self._seed(deal), deal.decks[1][position][0]
        return proofs.prove_share(deal.context, self.seat, seed, self._secret(deal), position, a)

    def _face(self, position: int) -> list[object]:
        share = self._share(position)
        return [_card_at(self.referee.deal, position, proofs.share_point(share)), share]

    def _shares(self, positions: Sequence[int]) -> list[bytes]:
        return parallel.each(self._share, positions)

    def _faces(self, positions: Sequence[int]) -> list[list[object]]:
        return parallel.each(self._face, positions)

    def _hand(self, deal: SealedDeal) -> Cards:
        if deal.number not in self._hands:
            secret = self._secret(deal)

            def read(position: int) -> Card:
                return _card_at(deal, position, mul(secret, deal.decks[1][position][0]))

            self._hands[deal.number] = tuple(parallel.each(read, HAND_POSITIONS[self.seat]))
        return self._hands[deal.number]


def _card_at(deal: SealedDeal, position: int, own_share: bytes) -> Card:
    b = deal.decks[1][position][1]
    return deck.card_of_point()[proofs.decrypt(b, deal.first_shares[position], own_share)]
