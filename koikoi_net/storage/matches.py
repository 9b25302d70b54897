"""Finding the matches in a home folder, and what each has come to."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from koikoi_net.formats.errors import UnreadableFile
from koikoi_net.formats.user_files import naming, read_bytes
from koikoi_net.language import _, ngettext
from koikoi_net.protocol.logfile import MAX_LOG
from koikoi_net.protocol.verdict import Log
from koikoi_net.protocol.verify import skim_log
from koikoi_net.storage.durable import locked
from koikoi_net.storage.errors import DamagedHome, MatchInUse, NoSuchMatch
from koikoi_net.storage.home import Home
from koikoi_net.storage.match_secrets import Secrets
from koikoi_net.text import quoted
from koikoi_net.wording.verdicts import reason

ROLES = ("host", "guest")

_LOG_NAME = re.compile(r"([0-9a-f]{16})\.(host|guest)\.koikoi")


@dataclass(frozen=True)
class StoredMatch:
    """Where one seat's files are."""

    folder: Path
    id: str
    seat: int

    @property
    def log_path(self) -> Path:
        return self._path("koikoi")

    @property
    def secrets_path(self) -> Path:
        return self._path("secrets")

    @property
    def lock_path(self) -> Path:
        return self._path("lock")

    @property
    def discarded_path(self) -> Path:
        return self._path("discarded")

    @property
    def resumable(self) -> bool:
        return self.secrets_path.exists()

    @property
    def discarded(self) -> bool:
        """Whether the player gave it up. A match also loses its secrets when a cheat stops it."""
        return self.discarded_path.exists() and not self.resumable

    def lock(self) -> AbstractContextManager[None]:
        message = _("match {id} is open in another koikoi process")
        return locked(self.lock_path, MatchInUse(message.format(id=self.id)))

    @property
    def is_set_aside(self) -> bool:
        with suppress(FileNotFoundError, DamagedHome):
            return Secrets.read(self.secrets_path).set_aside
        return False

    def read(self) -> bytes:
        with naming(self.log_path, DamagedHome):
            return read_bytes(self.log_path, MAX_LOG)

    def progress(self) -> tuple[Log, bool]:
        """How far the log has come and whether that is its end. On trust: never for judging."""
        verdict = skim_log(self.read())
        with naming(self.log_path, DamagedHome):
            if verdict.log is None:
                raise UnreadableFile(reason(verdict))
        return verdict.log, verdict.verdict == "valid"

    def _path(self, suffix: str) -> Path:
        return self.folder / f"{self.id}.{ROLES[self.seat]}.{suffix}"


def stored_matches(home: Home) -> list[list[StoredMatch]]:
    """Each match's seats in this home, in seat order. The last played comes first."""
    seats: dict[str, list[StoredMatch]] = {}
    played: dict[str, int] = {}
    for path in home.matches_folder.glob("*.koikoi"):
        if name := _LOG_NAME.fullmatch(path.name):
            with suppress(FileNotFoundError):  # a host has just replaced its attempt
                played[name[1]] = max(played.get(name[1], 0), path.stat().st_mtime_ns)
                stored = StoredMatch(path.parent, name[1], ROLES.index(name[2]))
                seats.setdefault(name[1], []).append(stored)
    latest_first = sorted(seats, key=lambda id: played[id], reverse=True)
    return [sorted(seats[id], key=lambda stored: stored.seat) for id in latest_first]


def has_played(home: Home) -> bool:
    """Whether any match is behind it. No log is read."""
    return any(not seats[0].resumable for seats in stored_matches(home))


def find_match(home: Home, start: str) -> list[StoredMatch]:
    """The seats of the one match whose id starts like this."""
    found = [seats for seats in stored_matches(home) if seats[0].id.startswith(start.lower())]
    if not found or not start:
        raise NoSuchMatch(
            _("no match here has an id that starts with {start}").format(start=quoted(start))
        )
    if len(found) > 1:
        message = ngettext(
            "{count} match has an id that starts with {start}",
            "{count} matches have an id that starts with {start}",
            len(found),
        )
        raise NoSuchMatch(message.format(count=len(found), start=quoted(start)))
    return found[0]


def fullest(seats: list[StoredMatch]) -> StoredMatch:
    """Of a match's logs in one home, the one that has come furthest."""
    return max(seats, key=lambda stored: stored.log_path.stat().st_size)


def resumable_seats(home: Home, seat: int | None = None) -> Iterator[tuple[StoredMatch, str]]:
    """The last played first, each with its code. Damaged secrets are passed over."""
    for stored in chain.from_iterable(stored_matches(home)):
        if seat in (None, stored.seat):
            with suppress(FileNotFoundError, DamagedHome):
                yield stored, Secrets.read(stored.secrets_path).code


def seat_with(home: Home, code: str, seat: int) -> StoredMatch | None:
    return next((stored for stored, its in resumable_seats(home, seat) if its == code), None)
