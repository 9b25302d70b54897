"""`stats` and a drill's first position, beside `matches`, in a home with 1,000 reviewed matches."""

import os
import re
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from benchmarks.home import KOIKOI, MATCHES
from benchmarks.release import Cost, current
from benchmarks.screen import until_written
from benchmarks.unit import report
from koikoi_net.storage import match_index
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import StoredMatch
from koikoi_net.storage.reviews import keep_review
from tests.support.careers import keep, review_of_vector
from tests.support.pseudo_terminal import Terminal

RUNS = 5
VECTOR = "twelve-rounds"
# With no input, a drill ends as soon as it has set its first position.
COMMANDS = ("matches", "stats", "stats --json", "drill --json", "drill --plain")


def fill(home: Home) -> None:
    """One log under many ids. Each has an entry in the index and a review file of its own."""
    original = keep(VECTOR, 0, home)
    summary = match_index.summarise(original)
    summaries = {original: summary}
    for number in range(MATCHES - 1):
        copy = StoredMatch(home.matches_folder, f"{number:016x}", 0)
        copy.log_path.hardlink_to(original.log_path)
        summaries[copy] = summary._replace(
            head=copy.id * 4, started=summary.started - 3600 * number
        )
        keep_review(home, summaries[copy].head, review_of_vector(VECTOR))
    with patch.object(match_index, "summarise", summaries.__getitem__):
        match_index.indexed_matches(home)


def drill_at_the_table(home: str) -> Cost:
    """Until its first position is drawn."""
    start = time.perf_counter()
    with Terminal("drill", KOIKOI_HOME=home) as terminal:
        seconds = until_written(terminal, "Position 1", start) / 1000
        status = Path(f"/proc/{terminal.process.pid}/status").read_text()
        terminal.process.kill()
        usage = os.wait4(terminal.process.pid, 0)[2]
    (kilobytes,) = re.findall(r"VmHWM:\s+(\d+)", status)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, int(kilobytes) / 1024)


def run_each(home: str) -> list[Cost]:
    costs = [current().cost(*KOIKOI, *it.split(), env={"KOIKOI_HOME": home}) for it in COMMANDS]
    return [*costs, drill_at_the_table(home)]


def main() -> None:
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with tempfile.TemporaryDirectory() as folder:
        fill(Home(Path(folder)))
        runs = [run_each(folder) for _ in range(RUNS)]
    listing, *others = (Cost.mean(list(costs)) for costs in zip(*runs, strict=True))
    print(f"       matches: {listing.cpu_seconds:.2f} s of processor time")
    for command, cost in zip([*COMMANDS[1:], "drill"], others, strict=True):
        ratio = cost.cpu_seconds / listing.cpu_seconds
        figure = f"{ratio:.2f} times that, in {cost.megabytes:.0f} MB"
        what = f"koikoi {command}, {MATCHES:,} reviewed matches"
        report(what, figure, "2 times, 100 MB", ratio <= 2 and cost.megabytes <= 100)


if __name__ == "__main__":
    main()
