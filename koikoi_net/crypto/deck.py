"""The encrypted deck, and all that a seed fixes about one deal."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from koikoi_net.crypto.group import IDENTITY, Point, add, base_mul, mul, split
from koikoi_net.crypto.hashes import DECK_SIZE, hash32, hash64, hash_point, hash_scalar, permutation
from koikoi_net.crypto.parallel import each

# ElGamal pairs (a, b), by position.
Deck: TypeAlias = Sequence[tuple[Point, Point]]

DECK_BYTES = DECK_SIZE * 64


class DealContext(NamedTuple):
    """What the two `key` entries fix."""

    digest: bytes
    keys: tuple[Point, Point]
    joint_key: Point

    @classmethod
    def of(
        cls, deal_id: bytes, commitments: Sequence[bytes], keys: Sequence[Point]
    ) -> "DealContext":
        return cls(hash32("ctx", deal_id, commitments, keys), (keys[0], keys[1]), add(*keys))


def commitment(deal_id: bytes, seat: int, seed: bytes) -> bytes:
    return hash32("commit", deal_id, seat, seed)


def secret_key(deal_id: bytes, seat: int, seed: bytes) -> int:
    return hash_scalar("key", seed, deal_id, seat)


def seat_permutation(context: DealContext, seat: int, seed: bytes) -> list[int]:
    return permutation("perm", seed, context.digest, seat)


def dealt_order(context: DealContext, seeds: Sequence[bytes]) -> list[int]:
    """The card at each position, from both opened seeds."""
    first, second = (seat_permutation(context, seat, seed) for seat, seed in enumerate(seeds))
    return [first[source] for source in second]


def card_point(card: int) -> Point:
    return hash_point("card", card)


@cache
def card_of_point() -> dict[Point, int]:
    return {card_point(card): card for card in range(DECK_SIZE)}


def fresh_deck() -> Deck:
    return [(IDENTITY, card_point(card)) for card in range(DECK_SIZE)]


def masks(context: DealContext, seat: int, seed: bytes, old: Deck) -> list[int]:
    digest = hash64("deck", old)
    return [hash_scalar("mask", seed, context.digest, seat, digest, i) for i in range(DECK_SIZE)]


def remask(context: DealContext, old: Deck, order: Sequence[int], rho: Sequence[int]) -> Deck:
    """Position i of the new deck is position `order[i]` of the old, encrypted afresh."""

    def pair_at(i: int) -> tuple[Point, Point]:
        a, b = old[order[i]]
        return add(a, base_mul(rho[i])), add(b, mul(rho[i], context.joint_key))

    return each(pair_at, range(DECK_SIZE))


def shuffled_deck(context: DealContext, seat: int, seed: bytes, old: Deck) -> Deck:
    order = seat_permutation(context, seat, seed)
    return remask(context, old, order, masks(context, seat, seed, old))


def write_deck(deck: Deck) -> bytes:
    return b"".join(a + b for a, b in deck)


def split_deck(data: bytes) -> Deck:
    """The pairs as they were sent. `check_shuffle` checks that they are points."""
    points = split(data)
    return list(zip(points[::2], points[1::2], strict=True))
