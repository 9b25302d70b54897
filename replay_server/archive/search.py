"""Finding listed matches. Each way of asking reads one index, latest upload first."""

from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Select,
    and_,
    exists,
    false,
    func,
    or_,
    select,
    tuple_,
)

from replay_server.archive.folding import folded
from replay_server.archive.query import KEY_DIGITS, RESULTS, Cursor, Period, Query, begins, key_in
from replay_server.archive.rows import SUMMARY, AnyRow, Summary, summary_of
from replay_server.archive.schema import matches, names, renamed, search_terms, seats
from replay_server.errors import Damaged

# Counting stops after this many, so that a search for one letter costs no more than another.
MOST_COUNTED = 1000
# Where more names than this fit, so many matches do that reading them by date soon fills a page.
_FEW_NAMES = 300

_LISTED = select(matches.c.uploaded, matches.c.id).where(matches.c.unlisted == false())
_HOSTS = select(seats.c.uploaded, seats.c.id).where(seats.c.seat == 0)
# The name and the key in a row's own seat, and in the other.
_OWN, _OTHER = (seats.c.folded, seats.c.key), (seats.c.opponent_folded, seats.c.opponent)

Statement: TypeAlias = "Select[*tuple[Any, ...]]"


class Page(NamedTuple):
    matches: list[Summary]
    next: str | None  # a cursor


class Results(NamedTuple):
    matches: list[Summary]
    newer: str | None  # a cursor to go backwards from
    older: str | None
    total: int  # one more than `MOST_COUNTED` stands for any more


def find(engine: Engine, query: Query) -> Page:
    with engine.connect() as connection:
        rows, has_more = _page(connection, places(connection, query), query)
    return Page(_summaries(rows), _cursor(rows[-1]) if has_more else None)


def browse(engine: Engine, query: Query, *, counting: bool = True) -> Results:
    """A page with what a person needs around it: the ways on and back, and how many there are."""
    with engine.connect() as connection:
        found = places(connection, query)
        rows, has_more = _page(connection, found, query)
        if query.cursor and not (has_more if query.backwards else rows):
            # This is the start, or past the end: show the first page, and whole.
            query = replace(query, cursor=None, backwards=False)
            rows, has_more = _page(connection, found, query)
        total = len(rows)
        if counting and (has_more or query.cursor):
            counted = _within(found, replace(query, cursor=None)).limit(MOST_COUNTED + 1)
            total = connection.execute(
                select(func.count()).select_from(counted.subquery())
            ).scalar_one()
    if query.backwards:
        rows.reverse()
    newer = _cursor(rows[0]) if query.cursor else None
    older = _cursor(rows[-1]) if has_more else None
    return Results(_summaries(rows), newer, older, total)


def places(connection: Connection, query: Query) -> Statement:
    """The upload time and id of each listed match that fits, whenever it was uploaded."""
    named = {part: _Who(connection, part) for part in query.parts}
    sides = [named[part] for part in sorted(query.parts, key=len, reverse=True)]
    when = query.played.holds(seats.c.played)
    if not (terms := query.terms):
        if sides:
            return _by_sides(connection, sides).where(*when)
        return _HOSTS.where(*when) if when else _LISTED
    found = select(search_terms.c.uploaded, search_terms.c.id)
    found = found.where(search_terms.c.term == terms[0])
    for term in terms[1:]:
        also = search_terms.alias().c
        found = found.where(exists().where(_is_same_match(also), also.term == term))
    of_key = []
    if query.key and query.opponent:
        of_key.append(named[query.opponent].is_in(*_OTHER))
    if query.result:
        of_key.append(seats.c.result.in_(RESULTS[query.result]))
    for conditions in (
        [*when, _seated(sides, _OWN, _OTHER)] if sides else when,
        [seats.c.key == query.key, *of_key] if of_key else [],
    ):
        if conditions:
            found = found.where(exists().where(_is_same_match(seats.c), *conditions))
    return found


def page_statement(found: Statement, query: Query) -> Statement:
    """One row more than the page holds, which shows whether another page follows."""
    uploaded, match_id = found.selected_columns
    order = (uploaded, match_id) if query.backwards else (uploaded.desc(), match_id.desc())
    page = _within(found, query).order_by(*order).limit(query.limit + 1)
    if match_id is matches.c.id:
        return page.with_only_columns(*SUMMARY)
    if match_id is search_terms.c.id:
        return page.with_only_columns(*SUMMARY).join_from(
            search_terms, matches, matches.c.id == match_id
        )
    # Joined afterwards, so that no summary is read only to be sorted away.
    chosen = page.subquery()
    return select(*SUMMARY).join_from(chosen, matches, matches.c.id == chosen.c.id)


def _page(connection: Connection, found: Statement, query: Query) -> tuple[list[AnyRow], bool]:
    """The rows nearest to the cursor come first."""
    rows = connection.execute(page_statement(found, query)).all()
    rows = sorted(rows, key=attrgetter("uploaded", "id"), reverse=not query.backwards)
    return rows[: query.limit], len(rows) > query.limit


def _within(found: Statement, query: Query) -> Statement:
    uploaded, match_id = found.selected_columns
    (since, until), cursor = query.uploaded, query.cursor
    # Only the tighter of two bounds, or SQLite may seek to the looser one and scan from there.
    if cursor and query.backwards and (since is None or cursor.uploaded >= since):
        found, since = found.where(tuple_(uploaded, match_id) > tuple(cursor)), None
    if cursor and not query.backwards and (until is None or cursor.uploaded <= until):
        found, until = found.where(tuple_(uploaded, match_id) < tuple(cursor)), None
    return found.where(*Period(since, until).holds(uploaded))


class _Who:
    """The players whom a search means: by part of a name, then or now, or by the start of a key."""

    def __init__(self, connection: Connection, typed: str) -> None:
        self._start = key_in(typed)
        # Anybody can take another's whole fingerprint as their name.
        self._part = b"" if len(self._start or "") == KEY_DIGITS else folded(typed)
        is_sqlite = connection.dialect.name == "sqlite"
        self._place = func.instr if is_sqlite else func.pg_catalog.position
        self._renamed = select(renamed.c.key).where(self.has_name(renamed.c.folded))
        # Without keys to compare, one index answers the search.
        self._is_renamed = connection.scalar(self._renamed.limit(1)) is not None

    def has_name(self, name: ColumnElement[bytes]) -> ColumnElement[bool]:
        """A part that folds to nothing is in no name."""
        return self._place(name, self._part) > 0 if self._part else false()

    def has_key(self, key: ColumnElement[str]) -> list[ColumnElement[bool]]:
        """Any of these will do."""
        ways = [begins(key, self._start, KEY_DIGITS)] if self._start else []
        return [*ways, key.in_(self._renamed)] if self._is_renamed else ways

    def is_in(self, name: ColumnElement[bytes], key: ColumnElement[str]) -> ColumnElement[bool]:
        return or_(self.has_name(name), *self.has_key(key))

    def few_names(self, connection: Connection) -> list[bytes] | None:
        """Those under which they have played, unless there are many."""
        asked = [select(names.c.folded).where(self.has_name(names.c.folded))]
        asked += [select(seats.c.folded).where(way).distinct() for way in self.has_key(seats.c.key)]
        few = {name for one in asked for name in connection.scalars(one.limit(_FEW_NAMES + 1))}
        return list(few) if len(few) <= _FEW_NAMES else None


def _by_sides(connection: Connection, sides: list[_Who]) -> Statement:
    def seen_from(sides: list[_Who]) -> Statement:
        # A match that fits from both sides is found only from the host's.
        once = or_(seats.c.seat == 0, ~_seated(sides, _OTHER, _OWN))
        return select(seats.c.uploaded, seats.c.id).where(_seated(sides, _OWN, _OTHER), once)

    for turned in (sides, sides[::-1])[: len(sides)]:
        if (few := turned[0].few_names(connection)) is not None:
            return seen_from(turned).where(seats.c.folded.in_(few))
    return seen_from(sides)


def _seated(sides: list[_Who], *columns: tuple[Any, Any]) -> ColumnElement[bool]:
    return and_(*(who.is_in(*seat) for who, seat in zip(sides, columns, strict=False)))


def _summaries(rows: list[AnyRow]) -> list[Summary]:
    """A damaged match must not hide the others."""
    found = []
    for row in rows:
        with suppress(Damaged):
            found.append(summary_of(row))
    return found


def _is_same_match(columns: Any) -> ColumnElement[bool]:
    return and_(columns.uploaded == search_terms.c.uploaded, columns.id == search_terms.c.id)


def _cursor(row: AnyRow) -> str:
    return str(Cursor(row.uploaded, row.id))
