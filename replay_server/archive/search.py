"""Finding listed matches. Each way of asking reads one index, latest upload first."""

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
from replay_server.archive.query import Cursor, Query
from replay_server.archive.rows import SUMMARY, AnyRow, Summary, summary_of
from replay_server.archive.schema import matches, names, search_terms, seats

# Counting stops after this many, so that a search for one letter costs no more than another.
MOST_COUNTED = 1000
# Where more names than this fit, so many matches do that reading them by date soon fills a page.
_FEW_NAMES = 300

_LISTED = select(matches.c.uploaded, matches.c.id).where(matches.c.unlisted == false())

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
    return Page([summary_of(row) for row in rows], _cursor(rows[-1]) if has_more else None)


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
    return Results([summary_of(row) for row in rows], newer, older, total)


def places(connection: Connection, query: Query) -> Statement:
    """The upload time and id of each listed match that has the names and the key."""
    parts = sorted(map(folded, query.parts), key=len, reverse=True)
    if terms := query.terms:
        found = select(search_terms.c.uploaded, search_terms.c.id)
        found = found.where(search_terms.c.term == terms[0])
        for term in terms[1:]:
            also = search_terms.alias().c
            found = found.where(exists().where(_is_same_match(also), also.term == term))
        if parts:
            fits = _fits(connection, parts, seats.c.folded, seats.c.opponent_folded)
            found = found.where(exists().where(_is_same_match(seats.c), fits))
        return found
    if parts:
        return _by_parts(connection, parts)
    return _LISTED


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
    since, until, cursor = query.since, query.until, query.cursor
    # Only the tighter of two bounds, or SQLite may seek to the looser one and scan from there.
    if cursor and query.backwards and (since is None or cursor.uploaded >= since):
        found, since = found.where(tuple_(uploaded, match_id) > tuple(cursor)), None
    if cursor and not query.backwards and (until is None or cursor.uploaded <= until):
        found, until = found.where(tuple_(uploaded, match_id) < tuple(cursor)), None
    if since is not None:
        found = found.where(uploaded >= since)
    return found if until is None else found.where(uploaded <= until)


def _by_parts(connection: Connection, parts: list[bytes]) -> Statement:
    own, other = seats.c.folded, seats.c.opponent_folded
    # A match that fits from both sides is found only from the host's.
    once = or_(seats.c.seat == 0, ~_fits(connection, parts, other, own))
    found = select(seats.c.uploaded, seats.c.id).where(_fits(connection, parts, own, other), once)
    for part, column in zip(parts, (own, other), strict=False):
        fitting = select(names).where(_fits(connection, [part], names.c.folded))
        few = connection.scalars(fitting.limit(_FEW_NAMES + 1)).all()
        if len(few) <= _FEW_NAMES:
            if column is other:  # The second part is the rarer, so look from its side.
                return _by_parts(connection, parts[::-1])
            return found.where(own.in_(few))
    return found


def _fits(
    connection: Connection, parts: list[bytes], *columns: ColumnElement[bytes]
) -> ColumnElement[bool]:
    """Whether each part is in its column. A part that folds to nothing is in no name."""
    if not all(parts):
        return false()
    place = func.instr if connection.dialect.name == "sqlite" else func.pg_catalog.position
    return and_(*(place(column, part) > 0 for part, column in zip(parts, columns, strict=False)))


def _is_same_match(columns: Any) -> ColumnElement[bool]:
    return and_(columns.uploaded == search_terms.c.uploaded, columns.id == search_terms.c.id)


def _cursor(row: AnyRow) -> str:
    return str(Cursor(row.uploaded, row.id))
