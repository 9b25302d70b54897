"""`koikoi verify` as a whole process: one match, a very long one, and many."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.unit import compile_package, report, sample_unit
from koikoi_net.crypto.parallel import usable_cores
from koikoi_net.game.rules import STANDARD
from tests.support.matches import VECTORS, Table

TWELVE_ROUNDS = VECTORS / "valid-twelve-rounds.koikoi"


# A child's peak memory counts its parent's, so the parent is this small program.
STOPWATCH = """
import resource, subprocess, sys, time
start = time.monotonic()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.monotonic() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    unit: float


def verify(*paths: Path) -> Cost:
    command = [sys.executable, "-m", "koikoi_net", "verify", *map(str, paths)]
    seconds, cpu_seconds, kilobytes = map(
        float, subprocess.check_output([sys.executable, "-c", STOPWATCH, *command]).split()
    )
    return Cost(seconds, cpu_seconds, kilobytes / 1024, sample_unit(2000))


def mean(costs: list[Cost]) -> Cost:
    return Cost(*map(fmean, zip(*costs, strict=True)))


def main() -> None:
    compile_package()
    shorts, longs = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.koikoi")
        path.write_bytes(Table(rules=STANDARD.changed({"rounds": 120})).play().log)
        for _ in range(3):
            shorts += [verify(TWELVE_ROUNDS) for _ in range(5)]
            longs.append(verify(path))
    short, long = mean(shorts), mean(longs)

    units = short.seconds / short.unit
    figure = f"{units:,.0f} units, {short.seconds:.2f} s, {short.megabytes:.0f} MB"
    report(
        "verify, 12 rounds",
        figure,
        "15,000 units, 80 MB",
        units <= 15_000 and short.megabytes <= 80,
    )

    many = verify(*[TWELVE_ROUNDS] * 6 * usable_cores())
    busy = many.cpu_seconds / many.seconds
    figure = f"{busy:.2f} of {usable_cores()} cores busy"
    report("verify, many logs", figure, "every core", busy >= 0.9 * usable_cores())

    slower, larger = long.seconds / short.seconds, long.megabytes / short.megabytes
    figure = f"{slower:.1f} times the time, {larger:.2f} times the memory"
    report("verify, 120 rounds", figure, "11 times and 2 times", slower <= 11 and larger <= 2)


if __name__ == "__main__":
    main()
