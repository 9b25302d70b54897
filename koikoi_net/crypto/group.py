"""The prime-order subgroup of edwards25519, through libsodium.

libsodium raises on a zero scalar and on the identity, both of which a peer can cause, accepts
unreduced scalars, and adds points outside the subgroup. So scalars here are integers that are
always reduced, the identity is handled apart, and received points enter by `read_points` only.
"""

from collections.abc import Iterable
from enum import Enum, auto
from functools import reduce
from typing import TypeAlias

from koikoi_net.crypto.primitives import sodium
from koikoi_net.errors import CausedError

Point: TypeAlias = bytes

SIZE = 32  # of a point and of a scalar
ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY: Point = (1).to_bytes(SIZE, "little")


class Unproved(Enum):
    POINT = auto()
    SCALAR = auto()
    PROOF = auto()


class BadProof(CausedError):
    """Bytes from a peer that do not prove what they should."""


def is_valid_point(data: bytes) -> bool:
    """Canonical, in the subgroup, and not the identity."""
    return len(data) == SIZE and sodium.crypto_core_ed25519_is_valid_point(data)


def split(data: bytes) -> list[bytes]:
    return [data[start : start + SIZE] for start in range(0, len(data), SIZE)]


def read_points(data: bytes) -> list[Point]:
    points = split(data)
    if not all(map(is_valid_point, points)):
        raise BadProof(Unproved.POINT)
    return points


def read_scalars(data: bytes) -> list[int]:
    scalars = [int.from_bytes(part, "little") for part in split(data)]
    if any(scalar >= ORDER for scalar in scalars):
        raise BadProof(Unproved.SCALAR)
    return scalars


def write_scalars(*scalars: int) -> bytes:
    return b"".join((scalar % ORDER).to_bytes(SIZE, "little") for scalar in scalars)


def base_mul(scalar: int) -> Point:
    scalar %= ORDER
    if scalar == 0:
        return IDENTITY
    return sodium.crypto_scalarmult_ed25519_base_noclamp(scalar.to_bytes(SIZE, "little"))


def mul(scalar: int, point: Point) -> Point:
    scalar %= ORDER
    if scalar == 0 or point == IDENTITY:
        return IDENTITY
    return sodium.crypto_scalarmult_ed25519_noclamp(scalar.to_bytes(SIZE, "little"), point)


def add(first: Point, second: Point) -> Point:
    if first == IDENTITY:
        return second
    if second == IDENTITY:
        return first
    return sodium.crypto_core_ed25519_add(first, second)


def sub(first: Point, second: Point) -> Point:
    return sodium.crypto_core_ed25519_sub(first, second)


def total(points: Iterable[Point]) -> Point:
    return reduce(add, points, IDENTITY)


def weighted_sum(scalars: Iterable[int], points: Iterable[Point]) -> Point:
    return total(mul(scalar, point) for scalar, point in zip(scalars, points, strict=True))
