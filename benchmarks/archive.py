"""How quickly the archive answers: `python -m benchmarks.archive [--postgres]`.

Every row holds a real twelve-round match's summary and record. The matches that are fetched also
hold its whole log; the others hold stubs, since 100,000 whole logs are 34 GB.
"""

import argparse
import json
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple

import httpx2
from sqlalchemy import Table, delete, insert, select
from websockets.sync.client import connect

from benchmarks.release import released
from replay_server.archive import schema, times
from replay_server.archive.query import Cursor
from replay_server.archive.rows import rows_of
from replay_server.archive.store import Archive
from tests.support import archives
from tests.support.matches import VECTORS
from tests.support.server import Server, running_server

SMALL, LARGE = 1_000, 100_000
SAMPLES = 200
BUSY_SECONDS = 20
STALLED = 100
MEDIAN_TARGET_MS, RATIO_TARGET, BUSY_TARGET_MS = 10, 2, 100
FINDING_TARGET_MS = 50
MONTH_TARGET_MS = 150

MATCH = "valid-twelve-rounds"
# Names for each match: 10,000 in the large archive. A tenth of all seats go to a few regulars.
NAMES_PER_MATCH, REGULARS = 0.1, 10
SYLLABLES = [c + v for c in ("", "k", "s", "t", "n", "h", "m", "y", "r", "g") for v in "aiueo"]
# More than there are workers, so that the queue is never empty.
UPLOADS = (MATCH, "valid-sdin", "valid-nintendo", "valid-koikoi-japan", "valid-misdeal")
FIRST_UPLOAD, BETWEEN_UPLOADS = times.from_text("2025-01-01"), 60_000_000
ROWS_PER_INSERT = 1_000
# At a match a minute, it holds 44,640 of them, and nearly every player.
MONTH = "from=2025-01-01&to=2025-01-31"

# The release's own benchmark fills and serves its archive, until its input is closed.
RELEASED_SITE = """
import json, sys
from benchmarks.archive import LARGE, Random, requests_for, site_of
with site_of(LARGE, sys.argv[1] == "True") as site:
    paths = [requests_for(site, place, Random(n)) for n, place in enumerate(site.places)]
    print(json.dumps([str(site.client.base_url), paths]), flush=True)
    sys.stdin.read()
"""


class Player(NamedTuple):
    name: str
    key: str


class Site(NamedTuple):
    server: Server
    archive: Archive
    client: httpx2.Client
    places: list[Cursor]  # of the matches that are stored whole
    players: list[Player]


def log_of(name: str) -> bytes:
    return (VECTORS / f"{name}.koikoi").read_bytes()


def players_for(size: int) -> list[Player]:
    random, names = Random(0), {}
    while len(names) < size * NAMES_PER_MATCH:
        words = ("".join(random.choices(SYLLABLES, k=length)).title() for length in (2, 3))
        names[" ".join(words)] = f"{random.getrandbits(128):032x}"
    return [Player(*pair) for pair in names.items()]


def findings_for(site: Site, random: Random) -> dict[str, str]:
    anyone, regular = random.choice(site.players), random.choice(site.players[:REGULARS])
    surname = anyone.name.split()[1].lower()
    return {
        "search, API": f"/api/matches?search={surname}",
        "search, surname": f"/?search={surname}",
        "search, regular": f"/?search={regular.name}",
        "search, syllable": f"/?search={random.choice(SYLLABLES)}",
        "search, 4 letters": f"/?search={surname[:4]}",
        "search, two": f"/?search=a&search={regular.name}",
        "search, short key": f"/?search={anyone.key[:8]}",
        "search, a figure": f"/?key={regular.key}&result=lost&{MONTH}",
        "search, nobody": "/?search=nobody",
        "anyone's page": f"/players/{anyone.key}",
        "a regular's page": f"/players/{regular.key}",
    }


def requests_for(site: Site, place: Cursor, random: Random) -> dict[str, str]:
    # A regular's matches fill a page in the small archive too.
    name, key = random.choice(site.players[:REGULARS])
    return {
        "first page": "/api/matches",
        "deep page": f"/api/matches?cursor={place}",
        "by player": f"/api/matches?player={name}",
        "by key": f"/api/matches?key={key}",
        "by date": f"/api/matches?until={times.to_text(place.uploaded)}",
        "a match's JSON": f"/api/matches/{place.id}",
    }


def fill(archive: Archive, size: int, players: list[Player]) -> list[Cursor]:
    random, log, places = Random(size), log_of(MATCH), []
    for start in range(0, size, ROWS_PER_INSERT):
        batch: dict[Table, list[dict[str, Any]]] = defaultdict(list)
        for number in range(start, start + ROWS_PER_INSERT):
            seated = random.sample(players[REGULARS:], 2)
            if number % 5 == 0:
                seated[0] = random.choice(players[:REGULARS])
            names, keys = zip(*seated, strict=True)
            uploaded = FIRST_UPLOAD + number * BETWEEN_UPLOADS
            played = {
                "winner": random.choice((0, 0, 1, 1, None)),
                "totals": [random.randrange(60) for _ in seated],
                "started": times.to_text(uploaded - BETWEEN_UPLOADS),
            }
            row = archives.lookalike(random.getrandbits(64), names, keys, MATCH, **played)
            if is_whole := number % (size // SAMPLES) == 0:
                places.append(Cursor(uploaded, row.id))
            for table, rows in rows_of(row, log if is_whole else b"stub", uploaded).items():
                batch[table] += rows
        with archive.engine.begin() as connection:
            for table, rows in batch.items():
                connection.execute(insert(table), rows)
    with archive.engine.begin() as connection:
        in_use = select(schema.seats.c.folded).distinct()
        connection.execute(insert(schema.names).from_select(["folded"], in_use))
    if archive.engine.name == "postgresql":
        with archive.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")  # as autovacuum would within a minute
    return places


@contextmanager
def site_of(size: int, postgres: bool) -> Iterator[Site]:
    with ExitStack() as stack:
        if postgres:
            database = stack.enter_context(archives.postgres_database())
        else:
            database = str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "archive"))
        archive = stack.enter_context(archives.opened(database))
        players = players_for(size)
        places = fill(archive, size, players)
        flags = ("--database", database, "--uploads-per-minute", 10_000)
        server = stack.enter_context(running_server(*flags))
        yield Site(
            server, archive, stack.enter_context(archives.client_of(server)), places, players
        )


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    began = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - began) * 1000


def fetch(site: Site, path: str) -> None:
    site.client.get(path).raise_for_status()


def report_growth(small: Site, large: Site) -> None:
    """The two take turns, so that other work on the machine slows both alike."""
    taken: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    for sample in range(SAMPLES):
        for side, site in enumerate((small, large)):
            for what, path in requests_for(site, site.places[sample], Random(sample)).items():
                taken[what][side].append(milliseconds(fetch, site, path))
    print(
        f"Median ms (targets: under {MEDIAN_TARGET_MS} ms, and a ratio of at most {RATIO_TARGET})"
    )
    print(f"  {'rows':16}{SMALL:>8,}{LARGE:>9,}  ratio")
    for what, sides in taken.items():
        few, many = map(median, sides)
        met = max(few, many) < MEDIAN_TARGET_MS and many / few <= RATIO_TARGET
        print(f"  {what:16}{few:8.1f}{many:9.1f}{many / few:7.2f}  {'met' if met else 'MISSED'}")


def report_beside_release(site: Site, postgres: bool) -> None:
    tree, taken = released(), defaultdict(lambda: ([], []))
    with subprocess.Popen(
        [sys.executable, "-c", RELEASED_SITE, str(postgres)],
        cwd=tree.folder,
        env=tree.environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as process:
        url, theirs = json.loads(process.stdout.readline())
        for sample, place in enumerate(site.places):
            for what, path in requests_for(site, place, Random(sample)).items():
                both = list(enumerate((url.rstrip("/") + theirs[sample][what], path)))
                for side, address in both[:: (-1) ** sample]:  # each goes first half the time
                    taken[what][side].append(milliseconds(fetch, site, address))
    print("Median ms, in turns with the release (target: no slower)")
    for what, sides in taken.items():
        before, now = map(median, sides)
        print(f"  {what:16}{now:8.2f}, and the release {before:.2f}: {now / before:.2f} times")


def report_finding(site: Site) -> None:
    taken: dict[str, list[float]] = defaultdict(list)
    for sample in range(SAMPLES // 4):
        for what, path in findings_for(site, Random(sample)).items():
            taken[what].append(milliseconds(fetch, site, path))
    print(f"Median ms with {len(site.players):,} names (target: under {FINDING_TARGET_MS} ms)")
    for what, samples in taken.items():
        met = median(samples) < FINDING_TARGET_MS
        print(f"  {what:20}{median(samples):6.1f}  {'met' if met else 'MISSED'}")
    for what, path in (("front page", "/"), ("all players", "/players")):
        middle = median(milliseconds(fetch, site, path) for _ in range(9))
        print(f"  {what:20}{middle:6.1f}  (no target)")


def report_month(site: Site) -> None:
    middle = median(milliseconds(fetch, site, f"/players?{MONTH}") for _ in range(9))
    met = "met" if middle <= MONTH_TARGET_MS else "MISSED"
    print(f"A month's table, median (target: {MONTH_TARGET_MS} ms): {middle:.0f} ms  {met}")


def report_stalled(site: Site) -> None:
    def megabytes() -> float:
        status = Path(f"/proc/{site.server.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) / 1024

    before = megabytes()
    with ExitStack() as stalled:
        for place in site.places[:STALLED]:
            reader = stalled.enter_context(
                socket.create_connection(("127.0.0.1", site.server.port))
            )
            # Asked for again and again, or the kernel's buffers would take it all.
            request = f"GET /api/matches/{place.id}/log HTTP/1.1\r\nHost: benchmark\r\n\r\n"
            reader.sendall(request.encode() * 30)
        time.sleep(10)
        print(f"{STALLED} stalled downloads add {megabytes() - before:.0f} MB")


def keep_uploading(site: Site, name: str, stop: threading.Event) -> int:
    """Upload one match again and again, making the archive forget it in between."""
    uploads = 0
    while not stop.is_set():
        answer = archives.post(site.server, log_of(name))
        assert answer.status_code == 201, answer.text
        match_id = answer.json()["id"]
        site.archive.remove(match_id)
        with site.archive.engine.begin() as connection:
            connection.execute(delete(schema.removals).where(schema.removals.c.id == match_id))
        uploads += 1
    return uploads


@contextmanager
def relayed_move(server: Server) -> Iterator[Callable[[], None]]:
    room = f"ws://127.0.0.1:{server.port}/relay/{'0' * 32}"
    with connect(f"{room}?role=host", proxy=None) as host:
        assert host.recv() == "waiting"
        with connect(f"{room}?role=guest", proxy=None) as guest:
            assert host.recv() == guest.recv() == "paired"

            def move() -> None:
                host.send(bytes(300))  # a signed play, inside TLS
                guest.recv()

            yield move


def report_busy(site: Site) -> None:
    taken: dict[str, list[float]] = defaultdict(list)
    stop, random, places = threading.Event(), Random(0), cycle(site.places)
    with ThreadPoolExecutor(len(UPLOADS)) as threads, relayed_move(site.server) as move:
        uploaders = [threads.submit(keep_uploading, site, name, stop) for name in UPLOADS]
        end = time.monotonic() + BUSY_SECONDS
        try:
            while time.monotonic() < end:
                path = random.choice(list(requests_for(site, next(places), random).values()))
                taken["reads"].append(milliseconds(fetch, site, path))
                taken["relayed moves"].append(milliseconds(move))
                time.sleep(0.02)  # Leave the processor to the workers, or they would not be busy.
        finally:
            stop.set()
    uploads = sum(uploader.result() for uploader in uploaders)
    print(f"During {uploads} uploads (target: 99th percentile under {BUSY_TARGET_MS} ms)")
    for what, samples in taken.items():
        p99 = quantiles(samples, n=100)[-1]
        figures = f"median {median(samples):.1f} ms, 99th percentile {p99:.1f} ms of {len(samples)}"
        print(f"  {what:16}{figures}  {'met' if p99 < BUSY_TARGET_MS else 'MISSED'}")


def main(postgres: bool = False) -> None:
    print(f"The archive on {'PostgreSQL' if postgres else 'SQLite'}, over HTTP on loopback")
    with site_of(SMALL, postgres) as small, site_of(LARGE, postgres) as large:
        report_growth(small, large)
        report_beside_release(large, postgres)
        report_finding(large)
        report_month(large)
        report_busy(large)
        if sys.platform == "linux":
            report_stalled(small)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", action="store_true", help="use KOIKOI_TEST_POSTGRES")
    postgres = parser.parse_args().postgres
    if postgres and not archives.POSTGRES:
        parser.error("set KOIKOI_TEST_POSTGRES to the URL of a role that may create databases")
    main(postgres)
