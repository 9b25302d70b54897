"""A search of the archive, read from a URL's query."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement

from koikoi_net.text import quoted
from replay_server.archive import times
from replay_server.errors import BadParameter

DEFAULT_LIMIT = 20
# A page is built in memory, and must stay quick to answer.
MAX_LIMIT = 100

MATCH_ID = re.compile("[0-9a-f]{16}")
# Eighteen digits fit a 64-bit column.
_CURSOR = re.compile(f"([0-9]{{1,18}})-({MATCH_ID.pattern})")
# Hex digits, alone or as the end of a link, and what a sentence puts after them.
_TYPED_HEX = re.compile(r"(?:.*/)?([0-9a-f]+)[/.,;:!)\]>'\"。、」]*(?:[?#].*)?")
KEY_DIGITS = 32
# As many of a key's digits as the tables show. Fewer may well be a name, such as Abbe.
SHORT_DIGITS = 8
# What `result` takes. Practice has none.
RESULTS = {"won": (1,), "tied": (0,), "lost": (-1,), "any": (1, 0, -1)}


class Period(NamedTuple):
    """Both ends are included, and either may be open."""

    first: int | None = None
    last: int | None = None

    def holds(self, time: ColumnElement[int]) -> list[ColumnElement[bool]]:
        after = [] if self.first is None else [time >= self.first]
        return after + ([] if self.last is None else [time <= self.last])


_ALWAYS = Period()


class Cursor(NamedTuple):
    """A match at the edge of a page. It still marks the place after that match is removed."""

    uploaded: int
    id: str

    def __str__(self) -> str:
        return f"{self.uploaded}-{self.id}"


@dataclass(frozen=True)
class Query:
    parts: tuple[str, ...] = ()  # of names or keys; two must be in different seats
    players: tuple[str, ...] = ()  # whole names
    key: str | None = None
    opponent: str | None = None  # one of `parts`, which must not be the key's own seat
    result: str | None = None  # for the key
    uploaded: Period = _ALWAYS
    played: Period = _ALWAYS
    limit: int = DEFAULT_LIMIT
    cursor: Cursor | None = None
    backwards: bool = False  # the page before the cursor, and not the one after it

    @property
    def terms(self) -> list[str]:
        """The search terms that a match must have, the rarest first."""
        by_key = [_term("key", self.key)] if self.key else []
        return by_key + ([_names_term(self.players)] if self.players else [])


class Parameters:
    """A URL's query. Blank values, which a form sends for its empty fields, count as absent.

    Each method raises `BadParameter`.
    """

    def __init__(self, items: Iterable[tuple[str, str]]) -> None:
        self.items = [(name, value.strip()) for name, value in items if value.strip()]

    def all(self, name: str) -> tuple[str, ...]:
        return tuple(value for other, value in self.items if other == name)

    def one(self, name: str) -> str | None:
        if len(values := self.all(name)) > 1:
            raise BadParameter(name, "may be given only once")
        return values[0] if values else None

    def names(self, *names: str) -> tuple[str, ...]:
        if len(values := sum(map(self.all, names), ())) > 2:
            rule = "may be given at most twice, since a match has two players"
            raise BadParameter(names[0], rule)
        return values

    def number(self, name: str, default: int, most: int) -> int:
        if (text := self.one(name)) is None:
            return default
        if not re.fullmatch("[0-9]{1,9}", text) or not 1 <= int(text) <= most:
            raise BadParameter(name, f"must be a number from 1 to {most}, not {quoted(text)}")
        return int(text)

    def period(self, first: str, last: str) -> Period:
        return Period(self._time(first, end_of_day=False), self._time(last, end_of_day=True))

    def _time(self, name: str, *, end_of_day: bool) -> int | None:
        text = self.one(name)
        try:
            return None if text is None else times.from_text(text, end_of_day=end_of_day)
        except ValueError:
            example = "a date such as 2026-03-14, or a time such as 2026-03-14T18:30Z"
            raise BadParameter(name, f"must be {example}, not {quoted(text)}") from None

    def query(self) -> Query:
        return Query(
            parts=self.names("search", "opponent"),
            players=self.names("player"),
            key=self._key(),
            opponent=self.one("opponent"),
            result=self._result(),
            uploaded=self.period("since", "until"),
            played=self.period("from", "to"),
            limit=self.number("limit", DEFAULT_LIMIT, MAX_LIMIT),
            cursor=self._cursor(),
        )

    def _key(self) -> str | None:
        if (text := self.one("key")) is None:
            return None
        if len(key := key_in(text) or "") != KEY_DIGITS:
            rule = f"must be a whole fingerprint of 32 hex digits, not {quoted(text)}"
            raise BadParameter("key", rule)
        return key

    def _result(self) -> str | None:
        if (text := self.one("result")) is not None and not (text in RESULTS and self.all("key")):
            raise BadParameter("result", f"must be one of {', '.join(RESULTS)}, and needs a key")
        return text

    def _cursor(self) -> Cursor | None:
        if (text := self.one("cursor")) is None:
            return None
        if not (found := _CURSOR.fullmatch(text)):
            raise BadParameter("cursor", "must be the `next` value of an earlier page")
        return Cursor(int(found[1]), found[2])


def key_in(text: str) -> str | None:
    """A fingerprint or the start of one, however it is spaced."""
    return _hex_in("".join(text.split()), SHORT_DIGITS, KEY_DIGITS)


def id_in(text: str) -> str | None:
    """A match's id or the start of one."""
    return _hex_in(text, 4, 16)


def begins(column: ColumnElement[str], start: str, digits: int) -> ColumnElement[bool]:
    """For a column of that many hex digits. Unlike LIKE, it uses an index in either database."""
    return column.between(start.ljust(digits, "0"), start.ljust(digits, "f"))


def terms_of(players: Sequence[str], fingerprints: Sequence[str]) -> set[str]:
    """Every search term that finds a match. They are stored, so a change needs a migration."""
    by_name = {_names_term([name]) for name in players} | {_names_term(players)}
    return by_name | {_term("key", fingerprint) for fingerprint in fingerprints}


def _hex_in(text: str, least: int, most: int) -> str | None:
    found = _TYPED_HEX.fullmatch(_plain(text))
    return found[1] if found and least <= len(found[1]) <= most else None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _names_term(names: Sequence[str]) -> str:
    return _term("names", *sorted(map(_plain, names)))


def _term(*parts: str) -> str:
    """A hash, so that no database's collation or banned bytes bear on a search."""
    encoded = b"\xff".join(part.encode(errors="replace") for part in parts)  # never in UTF-8
    return hashlib.sha256(encoded).hexdigest()[:32]
