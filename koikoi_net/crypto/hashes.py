"""Labelled SHA-512 over an unambiguous encoding, and the points and permutations made with it."""

import hashlib
from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import TypeAlias

from koikoi_net.crypto.group import ORDER, Point, is_valid_point

Item: TypeAlias = bytes | int | Sequence["Item"]

DECK_SIZE = 48


def encode(item: Item) -> bytes:
    if isinstance(item, bytes):
        return b"b" + len(item).to_bytes(4, "big") + item
    if isinstance(item, int):
        return b"i" + item.to_bytes(8, "big")
    return b"l" + len(item).to_bytes(4, "big") + b"".join([encode(part) for part in item])


def hash64(label: str, *items: Item) -> bytes:
    return hashlib.sha512(encode([b"koikoi/v1/" + label.encode(), *items])).digest()


def hash32(label: str, *items: Item) -> bytes:
    return hash64(label, *items)[:32]


def hash_scalar(label: str, *items: Item) -> int:
    """Never zero."""
    return int.from_bytes(hash64(label, *items), "little") % (ORDER - 1) + 1


@cache
def hash_point(label: str, index: int) -> Point:
    """A point whose logarithm nobody knows. It takes some 16 tries, so it is made on demand."""
    return next(filter(is_valid_point, (hash32(label, index, attempt) for attempt in count())))


def permutation(label: str, *items: Item) -> list[int]:
    """A Fisher-Yates shuffle of 0..47."""
    order = list(range(DECK_SIZE))
    for i in reversed(range(1, DECK_SIZE)):
        j = int.from_bytes(hash64(label, *items, i), "little") % (i + 1)
        order[i], order[j] = order[j], order[i]
    return order
