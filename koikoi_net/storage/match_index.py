"""What each stored match has come to. Reading a log is slow, so the answers are cached."""

import json
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from koikoi_net.bots.names import practice_level
from koikoi_net.coaching.counts import Counts, counts_of
from koikoi_net.crypto.identity import SIGNATURE_SIZE, is_signed
from koikoi_net.game.rules import Rules
from koikoi_net.protocol.logfile import split_log
from koikoi_net.protocol.verdict import Log
from koikoi_net.storage.durable import write_file
from koikoi_net.storage.errors import CannotWrite, DamagedHome
from koikoi_net.storage.home import Home
from koikoi_net.storage.matches import StoredMatch, fullest, stored_matches

# Any other version is thrown away, so raise it whenever `Summary` changes.
VERSION = 2


class Summary(NamedTuple):
    """A log, on trust. Pairs are by seat."""

    started: int
    names: tuple[str, str]
    fingerprints: tuple[str, str]
    totals: tuple[int, int]
    rounds: int  # played so far
    rounds_agreed: int
    finished: bool
    winner: int | None  # None for a tie, and until it is finished
    resigned: int | None
    rules: str  # a `rules_key`
    head: str
    counts: tuple[Counts, Counts] | None  # once it is finished, unless a byte has been changed


class IndexedMatch(NamedTuple):
    seats: list[StoredMatch]  # two if this home played itself
    summary: Summary

    @property
    def id(self) -> str:
        return self.seats[0].id

    @property
    def resumable(self) -> bool:
        """Also true of a finished match whose end the other player has not acknowledged."""
        return any(seat.resumable for seat in self.seats)

    @property
    def is_set_aside(self) -> bool:
        return self.seats[0].is_set_aside

    @property
    def opponent(self) -> int | None:
        """The other player's seat, unless both are this home's."""
        return 1 - self.seats[0].seat if len(self.seats) == 1 else None

    @property
    def is_against_a_bot_name(self) -> bool:
        return self.opponent == 1 and bool(practice_level(self.summary.names))


def summarise(stored: StoredMatch) -> Summary:
    log, finished = stored.progress()
    header, match = log.header, log.match
    host, guest = header.players
    return Summary(
        started=header.started,
        names=(host.name, guest.name),
        fingerprints=(host.fingerprint, guest.fingerprint),
        totals=match.totals,
        rounds=len(match.results),
        rounds_agreed=header.rules.rounds,
        finished=finished,
        winner=match.winner if finished else None,
        resigned=match.resigned,
        rules=rules_key(header.rules),
        head=log.head.hex(),
        counts=_counts(log, stored) if finished else None,
    )


def rules_key(rules: Rules) -> str:
    """The same for rules that differ only in their number of rounds."""
    return " ".join(f"{name}={value}" for name, value in rules.changes_to("standard").items())


def _counts(log: Log, stored: StoredMatch) -> tuple[Counts, Counts] | None:
    for (seat, head), frame in zip(log.signed, split_log(stored.read()).entries, strict=False):
        if not is_signed(log.header.players[seat].key, head, frame[:SIGNATURE_SIZE]):
            return None
    record = log.record()
    return counts_of(record, 0), counts_of(record, 1)


def indexed_matches(
    home: Home,
    on_damage: Callable[[DamagedHome], object] = lambda error: None,
    progress: Callable[[int, int], None] = lambda done, total: None,
    *,
    without: str | None = None,
) -> list[IndexedMatch]:
    """Every readable match, the last played first. `progress` hears of the logs that are new."""
    cached, found, has_news = _read_index(home), [], False
    matches = [seats for seats in stored_matches(home) if seats[0].id != without]
    try:
        for done, seats in enumerate(matches):
            try:
                stored = fullest(seats)
                # Before reading it: a log that grows meanwhile is then read again next time.
                if (stamp := _stamp(stored)) not in cached:
                    progress(done, len(matches))
                    cached[stamp], has_news = summarise(stored), True
                found.append((stamp, IndexedMatch(seats, cached[stamp])))
            except FileNotFoundError:
                continue  # a host has just replaced its attempt
            except DamagedHome as error:
                on_damage(error)
        cached = {stamp: match.summary for stamp, match in found}
    finally:
        if has_news:  # also after Ctrl-C, so that the work is not done twice
            _write_index(home, cached)
    return [match for stamp, match in found]


def waiting_matches(home: Home) -> list[IndexedMatch]:
    """Those to offer for resuming."""
    return [m for m in held_matches(home) if not (m.summary.finished or m.is_set_aside)]


def held_matches(home: Home) -> list[IndexedMatch]:
    """Those that have their secrets. It reads no other log, and writes nothing."""
    cached, found = _read_index(home), []
    for seats in stored_matches(home):
        if any(seat.resumable for seat in seats):
            with suppress(FileNotFoundError, DamagedHome):
                stored = fullest(seats)
                found.append(IndexedMatch(seats, cached.get(_stamp(stored)) or summarise(stored)))
    return found


def _stamp(stored: StoredMatch) -> str:
    status = stored.log_path.stat()
    return f"{stored.id} {stored.seat} {status.st_size} {status.st_mtime_ns}"


def _read_index(home: Home) -> dict[str, Summary]:
    with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
        stored = json.loads(home.index_path.read_bytes())
        if stored["version"] == VERSION and stored["crc32"] == _checksum(stored["logs"]):
            return {stamp: _summary(fields) for stamp, fields in stored["logs"].items()}
    return {}


def _summary(fields: Iterable[Any]) -> Summary:
    *plain, counts = (tuple(field) if isinstance(field, list) else field for field in fields)
    return Summary._make([*plain, counts and tuple(map(Counts._make, counts))])


def _write_index(home: Home, logs: dict[str, Summary]) -> None:
    stored = {"version": VERSION, "crc32": _checksum(logs), "logs": logs}
    with suppress(CannotWrite):  # a read-only home is only slower
        write_file(home.index_path, json.dumps(stored).encode())


def _checksum(logs: object) -> int:
    return zlib.crc32(json.dumps(logs).encode())
