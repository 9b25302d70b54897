"""The steps of a write. The caller holds the writers' lock."""

from sqlalchemy import Connection, Table, delete, exists, insert, select, update

from replay_server.archive.checking import Checked
from replay_server.archive.folding import folded
from replay_server.archive.players import name_of
from replay_server.archive.query import terms_of
from replay_server.archive.rows import AnyRow, Values, rows_of
from replay_server.archive.schema import (
    contents,
    matches,
    names,
    removals,
    renamed,
    search_terms,
    seats,
    usage,
)


def count_bytes(connection: Connection, change: int) -> None:
    connection.execute(update(usage).values(log_bytes=usage.c.log_bytes + change))


def add(
    connection: Connection, checked: Checked, data: bytes, uploaded: int, unlisted: bool
) -> None:
    _insert(connection, rows_of(checked, data, uploaded, unlisted))
    count_bytes(connection, len(data))


def mend(connection: Connection, checked: Checked, data: bytes, old: AnyRow) -> None:
    """The match keeps the upload time of its `old` row, and stays listed or not."""
    rows = rows_of(checked, data, old.uploaded, old.unlisted)
    take_off_lists(connection, checked.id)
    for table in (matches, contents):
        connection.execute(update(table).filter_by(id=checked.id).values(rows.pop(table)[0]))
    _insert(connection, rows)
    count_bytes(connection, len(data) - old.size)


def _insert(connection: Connection, rows: dict[Table, list[Values]]) -> None:
    for table, values in rows.items():
        connection.execute(insert(table), values)
    for seat in rows.get(seats, []):
        if connection.scalar(select(names).filter_by(folded=seat["folded"])) is None:
            connection.execute(insert(names).values(folded=seat["folded"]))
        note_name(connection, seat["key"])


def note_name(connection: Connection, key: str) -> None:
    """Bring `renamed` up to date, after a change to the key's matches."""
    connection.execute(delete(renamed).filter_by(key=key))
    present = folded(name_of(connection, key) or "")
    if connection.scalar(select(exists().where(seats.c.key == key, seats.c.folded != present))):
        connection.execute(insert(renamed).values(key=key, folded=present))


def take_off_lists(connection: Connection, match_id: str) -> None:
    listed = select(matches.c.uploaded).filter_by(id=match_id, unlisted=False)
    if (uploaded := connection.scalar(listed)) is None:
        return
    place = {"uploaded": uploaded, "id": match_id}
    found_by = delete(search_terms).filter_by(**place)
    # A match whose summary was damaged before a migration has no seats, and costs a scan.
    if seated := connection.execute(select(seats).filter_by(**place)).all():
        terms = terms_of([seat.name.decode() for seat in seated], [seat.key for seat in seated])
        found_by = found_by.where(search_terms.c.term.in_(terms))
    connection.execute(found_by)
    connection.execute(delete(seats).filter_by(**place))
    is_theirs = names.c.folded.in_([seat.folded for seat in seated])
    in_use = exists().where(seats.c.folded == names.c.folded)
    connection.execute(delete(names).where(is_theirs, ~in_use))
    for seat in seated:
        note_name(connection, seat.key)


def take_down(connection: Connection, match_id: str, removed: int) -> None:
    """All of a removal but the deletion of the large rows."""
    take_off_lists(connection, match_id)
    size = connection.scalar(select(matches.c.size).filter_by(id=match_id))
    count_bytes(connection, -(size or 0))
    connection.execute(delete(matches).filter_by(id=match_id))
    if not is_removed(connection, match_id):
        connection.execute(insert(removals).values(id=match_id, removed=removed))


def is_removed(connection: Connection, match_id: str) -> bool:
    return connection.scalar(select(removals.c.id).filter_by(id=match_id)) is not None
