"""`stats` and a drill's first position, beside `matches`, in a home with 1,000 reviewed matches."""

import os
import tempfile
from pathlib import Path

from benchmarks.home import KOIKOI, MATCHES, fill
from benchmarks.release import Cost, current
from benchmarks.unit import report
from koikoi_net.storage.career import Career, review_stored
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_index import indexed_matches

RUNS = 5
# With no input, a drill ends as soon as it has set its first position.
COMMANDS = (
    ("matches",),
    ("stats",),
    ("stats", "--json"),
    ("drill", "--json"),
    ("drill", "--plain"),
)


def review_originals(home: Home) -> None:
    """Copies of a log share its review's file, which is still read once for each of them."""
    career = Career(home, indexed_matches(home), [])
    for match in {match.head: match for match in career.matches}.values():
        career.keep(match, review_stored(match.stored))


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with tempfile.TemporaryDirectory() as folder:
        fill(home := Home(Path(folder)))
        review_originals(home)
        env = {"KOIKOI_HOME": folder}
        runs = [[current().cost(*KOIKOI, *it, env=env) for it in COMMANDS] for _ in range(RUNS)]
    listing, *others = (Cost.mean(list(costs)) for costs in zip(*runs, strict=True))
    print(f"       matches: {listing.seconds:.2f} s, {listing.cpu_seconds:.2f} s of processor time")
    for command, cost in zip(COMMANDS[1:], others, strict=True):
        ratio = cost.seconds / listing.seconds
        figure = (
            f"{ratio:.2f} times that ({cost.cpu_seconds / listing.cpu_seconds:.2f} in processor "
            f"time), in {cost.megabytes:.0f} MB"
        )
        what = f"koikoi {' '.join(command)}, {MATCHES:,} reviewed matches"
        report(what, figure, "2 times, 100 MB", ratio <= 2 and cost.megabytes <= 100)


if __name__ == "__main__":
    main()
