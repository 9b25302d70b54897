"""The unit that makes figures from different machines comparable."""

import statistics
import timeit
from functools import partial

from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from koikoi_net.crypto.group import base_mul, write_scalars
from koikoi_net.crypto.hashes import hash_scalar


def measure_unit() -> float:
    """The seconds that one `crypto_scalarmult_ed25519_noclamp` takes."""
    scalar = write_scalars(hash_scalar("benchmark"))
    call = partial(crypto_scalarmult_ed25519_noclamp, scalar, base_mul(7))
    return statistics.median(timeit.repeat(call, number=200, repeat=15)) / 200


def report(what: str, figure: str, target: str, holds: bool) -> None:
    print(f"{'ok    ' if holds else 'MISSED'} {what}: {figure} (target: {target})", flush=True)
