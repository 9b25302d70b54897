"""`matches`, `friends` and `backup` with 1,000 finished matches, and `score` of broken lines."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from benchmarks.release import Cost, current
from benchmarks.unit import report
from koikoi_net.backup.soundness import sound_logs
from koikoi_net.game.rules import STANDARD
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import stored_matches
from tests.support.homes import store
from tests.support.matches import Table

MATCHES, OPPONENTS = 1000, 4
KOIKOI = ("-m", "koikoi_net")


def fill(home: Home) -> None:
    """Playing them all would take an hour. A copy under another id is read like any other log."""
    rules = STANDARD.changed({"rounds": 12})
    tables = [Table(n, rules, ("Aki", f"Friend {n}")).play() for n in range(OPPONENTS)]
    logs = [store(table, home=home).log_path for table in tables]
    for number in range(MATCHES - OPPONENTS):
        shutil.copy(logs[number % OPPONENTS], home.matches_folder / f"{number:016x}.host.koikoi")


def listing(folder: Path) -> None:
    fill(Home(folder))
    env = {"KOIKOI_HOME": os.fspath(folder)}
    first = current().cost(*KOIKOI, "matches", env=env)
    print(f"       matches, processor time the first time: {first.cpu_seconds:.1f} s")
    for command in (["matches"], ["matches", "--json"], ["friends"], []):
        cost = Cost.mean([current().cost(*KOIKOI, *command, env=env) for _ in range(3)])
        what = f"{' '.join(['koikoi', *command])}, {MATCHES:,} matches already seen"
        figure = f"{cost.seconds:.2f} s, {cost.cpu_seconds:.2f} s of processor time"
        report(what, figure, "1 s", cost.seconds < 1)


def backing_up(folder: Path) -> None:
    """After `listing`. A copy under another id would count as damaged, so it is marked as sound."""
    home = Home(folder)
    with sound_logs(home) as sound:
        for (stored,) in stored_matches(home):
            if stored.id.startswith("0" * 12):
                sound.remember(stored, stored.read())
            else:
                began = time.process_time()
                assert sound.is_finished(stored, stored.read())
                first = time.process_time() - began
    print(f"       backup, processor time for a log that is new to it: {first:.2f} s")
    env = {"KOIKOI_HOME": os.fspath(folder), "KOIKOI_PASSPHRASE": "pine crane and sun"}
    arguments = (*KOIKOI, "backup", folder.with_name("backup"), "--yes")
    current().cost(*arguments, env=env)
    cost = current().cost(*arguments, env=env)
    figure = f"{cost.seconds:.1f} s, {cost.cpu_seconds:.1f} s of processor time"
    report(f"backup, replacing one of the same {MATCHES:,}", figure, "10 s", cost.seconds < 10)


def broken_lines(folder: Path) -> None:
    seconds = {}
    for lines in (40_000, 160_000):
        (path := folder / f"{lines}.jsonl").write_text(
            '{"rules": "standard", "rounds": [}\n' * lines
        )
        seconds[lines] = current().cost(*KOIKOI, "score", "--json", path, exits=5).cpu_seconds
    growth = seconds[160_000] / seconds[40_000]
    figure = f"{seconds[40_000]:.1f} s, and {growth:.1f} times that for four times the lines"
    report("score, 40,000 broken lines", figure, "linear", growth <= 4.5)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        broken_lines(Path(folder))
        listing(Path(folder, "home"))
        backing_up(Path(folder, "home"))


if __name__ == "__main__":
    main()
