"""The stored matches. Every method blocks, so the server calls them from threads."""

import gzip
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Engine,
    Executable,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.exc import DBAPIError

from koikoi_net.protocol.errors import Unreadable
from koikoi_net.protocol.header import Header
from koikoi_net.protocol.logfile import LENGTH_BYTES, MAGIC, MAX_FRAME, split_log
from replay_server.archive import changes, database, times
from replay_server.archive.checking import BAD_GZIP, Checked, sha256
from replay_server.archive.query import MATCH_ID, begins, id_in
from replay_server.archive.rows import SUMMARY, AnyRow, Summary, summary_of
from replay_server.archive.schema import contents, matches, removals, replays, usage
from replay_server.errors import Damaged, Refusal

# About the bytes in the log of the shortest match.
_ONE_ROUND = 30_000
_SLICE = func.substr(contents.c.log, bindparam("first", 1), bindparam("length", 0)).label("slice")


class Stored(NamedTuple):
    """What became of an upload."""

    id: str
    is_new: bool
    unlisted: bool  # as its first upload decided


class Archive:
    """A method that reads a match raises a `Refusal`: 404, 410, or `Damaged`."""

    def __init__(self, engine: Engine, quota: int | None = None) -> None:
        self.engine = engine
        self._quota = quota

    def resolve(self, typed: str, *, only_listed: bool = False) -> str:
        """The id that a person means. Only its whole id can lead to an unlisted match."""
        start = id_in(typed) or ""
        if MATCH_ID.fullmatch(start) and not only_listed:
            return start
        fits = begins(matches.c.id, start, 16)
        with self.engine.connect() as connection:
            fitting = select(matches.c.id).where(fits, ~matches.c.unlisted).limit(2)
            found = connection.scalars(fitting).all() if start else []
        if len(found) != 1:
            raise _no_such_match()
        return str(found[0])

    def summary(self, match_id: str) -> Summary:
        return summary_of(self._row(match_id, *SUMMARY))

    def upload_of(self, match_id: str) -> tuple[int, bool]:
        """Its time, and whether it is unlisted. Both outlive damage to the summary."""
        row = self._row(match_id, matches.c.uploaded, matches.c.unlisted)
        return row.uploaded, row.unlisted

    def summary_and_record(self, match_id: str) -> tuple[Summary, bytes]:
        """The record is JSON."""
        with _noting_damage(match_id):
            row = self._row(match_id, *SUMMARY, contents.c.record)
            return summary_of(row), gzip.decompress(row.record)

    def log(self, match_id: str) -> bytes:
        """The very bytes that were verified."""
        row = self._row(match_id, matches.c.sha256, contents.c.log)
        if not isinstance(row.log, bytes) or sha256(row.log) != row.sha256:
            raise Damaged(match_id)
        return row.log

    def log_slice(self, match_id: str, start: int, size: int) -> bytes:
        """For a log that `log` has just checked."""
        return bytes(self._row(match_id, _SLICE, first=start + 1, length=size).slice)

    def review(self, match_id: str, version: int) -> bytes | None:
        row = self._row(match_id, contents.c.review_version, contents.c.review)
        return row.review if row.review_version == version else None

    def replay(self, match_id: str, language: str, edition: str) -> bytes | None:
        """The viewer's document as gzipped JSON, if one is stored in that wording."""
        stored = select(replays.c.document).filter_by(
            id=match_id, language=language, edition=edition
        )
        with suppress(Damaged), _noting_damage(match_id), self.engine.connect() as connection:
            document: bytes | None = connection.scalar(stored.where(matches.c.id == replays.c.id))
            if document and gzip.decompress(document):  # which checks its sum
                return document
        return None

    def ids(self) -> list[str]:
        """Of every match, listed or not. Two indexes hold them, so one may be damaged."""
        with self.engine.connect() as connection:
            try:
                return sorted(connection.scalars(select(matches.c.id)))
            except DBAPIError as error:
                if not database.is_damage(error):
                    raise
                connection.rollback()
                return sorted(connection.scalars(select(contents.c.id)))

    def is_full(self) -> bool:
        with self.engine.connect() as connection:
            return not self._has_room(connection, _ONE_ROUND)

    def removals(self) -> dict[str, int]:
        """When each removed match was removed."""
        with self.engine.connect() as connection:
            rows = connection.execute(select(removals).order_by(removals.c.id))
            return {row.id: row.removed for row in rows}

    def recognise(self, data: bytes) -> Stored | None:
        """The match, if exactly these bytes are stored and sound, and so were once verified.

        Also raises the refusals that need no verification.
        """
        if (match_id := _claimed_id(data)) is None:
            return None
        with self.engine.connect() as connection:
            if (row := _known(connection, match_id)) is None:
                self._refuse_if_full(connection, len(data))
                return None
        is_same = row.sha256 == sha256(data) and self._is_sound(match_id)
        return Stored(match_id, False, row.unlisted) if is_same else None

    def add(
        self, checked: Checked, data: bytes, uploaded: int | None = None, *, unlisted: bool = False
    ) -> Stored:
        """Store a match durably. If its history is here, this only mends a damaged copy."""
        is_sound = self._is_sound(checked.id)
        with _noting_damage(checked.id), self._writing() as connection:
            if (row := _known(connection, checked.id)) is None:
                self._refuse_if_full(connection, len(data))
                when = times.now() if uploaded is None else uploaded
                changes.add(connection, checked, data, when, unlisted)
                return Stored(checked.id, True, unlisted)
            if row.head != checked.head:
                message = f"a different history of match {checked.id} is stored already"
                raise Refusal(409, message, details={"id": checked.id})
            if not is_sound:
                changes.mend(connection, checked, data, row)
            return Stored(checked.id, False, row.unlisted)

    def keep_review(self, match_id: str, version: int, review: bytes) -> None:
        with self._writing() as connection:
            change = update(contents).filter_by(id=match_id)
            connection.execute(change.values(review=review, review_version=version))

    def keep_replay(self, match_id: str, language: str, edition: str, document: bytes) -> None:
        place = {"id": match_id, "language": language}
        with self._writing() as connection:
            if _known(connection, match_id):
                connection.execute(delete(replays).filter_by(**place))
                connection.execute(
                    insert(replays).values(**place, edition=edition, document=document)
                )

    def unlist(self, match_id: str) -> None:
        with self._writing() as connection:
            changes.take_off_lists(connection, match_id)
            connection.execute(update(matches).filter_by(id=match_id).values(unlisted=True))

    def remove(self, match_id: str, removed: int | None = None) -> bool:
        """Delete a match if it is here, and refuse it from now on.

        False if damage keeps its bytes in the database, where nothing reads them any more.
        """
        when = times.now() if removed is None else removed
        try:
            with _noting_damage(match_id), self._writing() as connection:
                changes.take_down(connection, match_id, when)
                for table in (contents, replays):
                    connection.execute(delete(table).filter_by(id=match_id))
        except Damaged:
            with self._writing() as connection:
                changes.take_down(connection, match_id, when)
            for table in (contents, replays):
                with suppress(Damaged), _noting_damage(match_id), self._writing() as connection:
                    connection.execute(delete(table).filter_by(id=match_id))
            return False
        return True

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        """One writer at a time, across instances, so that what it reads stays true."""
        with self.engine.begin() as connection:
            changes.count_bytes(connection, 0)
            yield connection

    def _row(self, match_id: str, *columns: ColumnElement[Any], **values: int) -> AnyRow:
        if MATCH_ID.fullmatch(match_id):
            with _noting_damage(match_id), self.engine.connect() as connection:
                if row := connection.execute(_of_one(*columns), {"id": match_id, **values}).first():
                    return row
                _refuse_if_removed(connection, match_id)
        raise _no_such_match()

    def _is_sound(self, match_id: str) -> bool:
        """True also of a match that is not here."""
        try:
            self.summary_and_record(match_id)
            self.log(match_id)
        except Refusal as refusal:
            return not isinstance(refusal, Damaged)
        return True

    def _has_room(self, connection: Connection, size: int) -> bool:
        used = connection.execute(select(usage.c.log_bytes)).scalar_one()
        return self._quota is None or used + size <= self._quota

    def _refuse_if_full(self, connection: Connection, size: int) -> None:
        if not self._has_room(connection, size):
            raise Refusal(507, "the archive is full")


@lru_cache
def _of_one(*columns: ColumnElement[Any]) -> Executable:
    """Building a statement costs more than running it."""
    both = matches.join(contents, contents.c.id == matches.c.id)
    return select(*columns).select_from(both).where(matches.c.id == bindparam("id"))


@contextmanager
def _noting_damage(match_id: str) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        if not database.is_damage(error):
            raise
        raise Damaged(match_id) from None
    except BAD_GZIP:
        raise Damaged(match_id) from None


def _no_such_match() -> Refusal:
    return Refusal(404, "this archive has no such match")


def _claimed_id(data: bytes) -> str | None:
    try:
        return Header.decode(split_log(data[: len(MAGIC) + LENGTH_BYTES + MAX_FRAME]).header).id
    except Unreadable:
        return None


def _known(connection: Connection, match_id: str) -> "AnyRow | None":
    _refuse_if_removed(connection, match_id)
    return connection.execute(select(matches).filter_by(id=match_id)).first()


def _refuse_if_removed(connection: Connection, match_id: str) -> None:
    if changes.is_removed(connection, match_id):
        message = f"match {match_id} was removed from this archive"
        raise Refusal(410, message, details={"id": match_id})
