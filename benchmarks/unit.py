"""The unit that makes figures from different machines comparable."""

import statistics
import timeit
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from nacl.bindings import crypto_scalarmult_ed25519_noclamp

from koikoi_net.crypto.group import base_mul, write_scalars
from koikoi_net.crypto.hashes import hash_scalar
from koikoi_net.crypto.parallel import usable_cores

_CALL = partial(crypto_scalarmult_ed25519_noclamp, write_scalars(hash_scalar("unit")), base_mul(7))


def measure_unit() -> float:
    """The seconds that one `crypto_scalarmult_ed25519_noclamp` takes."""
    return statistics.median(timeit.repeat(_CALL, number=200, repeat=15)) / 200


def measure_unit_on_every_core() -> float:
    """The same, while every core does it at once. Shared or virtual cores then slow down."""
    with ProcessPoolExecutor(usable_cores(), get_context("spawn")) as pool:
        runs = [pool.submit(measure_unit) for _ in range(4 * usable_cores())]
        return statistics.median(run.result() for run in runs)


def measure_unit_after_a_pause() -> float:
    """The same, in a short burst on a core that has been idle, as it is while a person thinks."""
    return (
        statistics.median(
            timeit.repeat(_CALL, "import time; time.sleep(0.02)", number=12, repeat=50)
        )
        / 12
    )


def report(what: str, figure: str, target: str, holds: bool) -> None:
    print(f"{'ok    ' if holds else 'MISSED'} {what}: {figure} (target: {target})", flush=True)


def main() -> None:
    unit = measure_unit()
    print(
        f"The unit is {unit * 1e6:.0f} µs. The same call takes "
        f"{measure_unit_on_every_core() / unit:.2f} units with all {usable_cores()} cores busy, "
        f"and {measure_unit_after_a_pause() / unit:.2f} after a pause."
    )


if __name__ == "__main__":
    main()
