"""Reviews that have been made. Each has a file of its own, named by its log's last hash.

A file's first line is what each seat's choices cost, so that a thousand can be read at once, and
its second is the whole review. Whatever is missing, damaged or of another version is made again.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from koikoi_net.bots.review import Review, review
from koikoi_net.coaching.mistakes import Costs, Habit, Slip, costs_of
from koikoi_net.formats.reviews import REVIEW_VERSION, dump_review, load_review
from koikoi_net.protocol.verdict import Log
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import CannotWrite
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import StoredMatch


def review_of(
    home: Home, log: Log, progress: Callable[[int, int], None] = lambda done, total: None
) -> Review:
    """It is kept if the match is a finished one of this home's."""
    if found := kept_review(home, log.head.hex()):
        return found
    found = review(log.record(), progress)
    if log.match.over and own_seats(home, log):
        keep_review(home, log.head.hex(), found)
    return found


def own_seats(home: Home, log: Log) -> list[int]:
    """Those from which this home played the match."""
    seats = (StoredMatch(home.matches_folder, log.header.id, seat) for seat in (0, 1))
    with suppress(OSError):
        return [stored.seat for stored in seats if stored.log_path.exists()]
    return []


def reader_of(home: Home, log: Log) -> int | None:
    """Whom its review is about: nobody, if this home had neither seat or both."""
    seats = own_seats(home, log)
    return seats[0] if len(seats) == 1 else None


def keep_review(home: Home, head: str, found: Review) -> None:
    costs = json.dumps([REVIEW_VERSION, costs_of(found, 0), costs_of(found, 1)])
    with suppress(CannotWrite):  # a read-only home is only slower
        write_file(_path(home, head), f"{costs}\n{dump_review(found)}\n".encode())


def kept_review(home: Home, head: str) -> Review | None:
    with suppress(OSError):
        return load_review(_path(home, head).read_bytes().partition(b"\n")[2])
    return None


def kept_costs(home: Home, head: str, seat: int) -> Costs | None:
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        with _path(home, head).open("rb") as file:
            version, *seats = json.loads(file.readline())
        if version == REVIEW_VERSION:
            lost, habits, clear = seats[seat]
            habits = (Habit(Slip(slip), int(times), float(cost)) for slip, times, cost in habits)
            return Costs(float(lost), tuple(habits), tuple(map(str, clear)))
    return None


def _path(home: Home, head: str) -> Path:
    return home.path.joinpath("reviews", f"{head[:32]}.json")
