"""`koikoi verify` as a whole process: one match beside the release, a very long one, and many."""

import tempfile
from pathlib import Path
from statistics import fmean

from benchmarks.release import Cost, Tree, current, released
from benchmarks.unit import NOISE, report, sample_unit
from koikoi_net.crypto.parallel import usable_cores
from koikoi_net.game.rules import STANDARD
from tests.support.matches import VECTORS, Table

TWELVE_ROUNDS = VECTORS / "valid-twelve-rounds.koikoi"


def verify(tree: Tree, *paths: Path) -> Cost:
    return tree.cost("-m", "koikoi_net", "verify", *paths)


def main() -> None:
    befores, shorts, longs, units = [], [], [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.koikoi")
        path.write_bytes(Table(rules=STANDARD.changed({"rounds": 120})).play().log)
        for _ in range(3):
            for _ in range(5):
                befores.append(verify(released(), TWELVE_ROUNDS))
                shorts.append(verify(current(), TWELVE_ROUNDS))
                units.append(sample_unit(2000))
            longs.append(verify(current(), path))
    before, short, long = map(Cost.mean, (befores, shorts, longs))

    share = short.cpu_seconds / before.cpu_seconds
    figure = f"{short.cpu_seconds:.2f} s, {share:.2f} of the release's {before.cpu_seconds:.2f} s"
    report("verify, 12 rounds, processor time", figure, "no slower", share <= NOISE)

    elapsed = short.seconds / fmean(units)
    figure = f"{elapsed:,.0f} units, {short.seconds:.2f} s, {short.megabytes:.0f} MB"
    holds = elapsed <= 15_000 and short.megabytes <= 80
    report("verify, 12 rounds", figure, "15,000 units, 80 MB", holds)

    many = verify(current(), *[TWELVE_ROUNDS] * 6 * usable_cores())
    busy = many.cpu_seconds / many.seconds
    figure = f"{busy:.2f} of {usable_cores()} cores busy"
    report("verify, many logs", figure, "every core", busy >= 0.9 * usable_cores())

    slower, larger = long.seconds / short.seconds, long.megabytes / short.megabytes
    figure = f"{slower:.1f} times the time, {larger:.2f} times the memory"
    report("verify, 120 rounds", figure, "11 times and 2 times", slower <= 11 and larger <= 2)


if __name__ == "__main__":
    main()
