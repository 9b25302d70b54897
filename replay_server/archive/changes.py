"""The steps of a write. The caller holds the writers' lock."""

from sqlalchemy import Connection, delete, exists, insert, select, update

from replay_server.archive.checking import Checked
from replay_server.archive.query import terms_of
from replay_server.archive.rows import rows_of
from replay_server.archive.schema import (
    contents,
    matches,
    names,
    removals,
    search_terms,
    seats,
    usage,
)


def count_bytes(connection: Connection, change: int) -> None:
    connection.execute(update(usage).values(log_bytes=usage.c.log_bytes + change))


def add(
    connection: Connection, checked: Checked, data: bytes, uploaded: int, unlisted: bool
) -> None:
    rows = rows_of(checked, data, uploaded, unlisted)
    for table, values in rows.items():
        connection.execute(insert(table), values)
    for name in {seat["folded"] for seat in rows.get(seats, [])}:
        if connection.scalar(select(names).filter_by(folded=name)) is None:
            connection.execute(insert(names).values(folded=name))
    count_bytes(connection, len(data))


def mend(connection: Connection, checked: Checked, data: bytes, old_size: int) -> None:
    """The match keeps its upload time, and stays listed or not."""
    rows = rows_of(checked, data, uploaded=0)
    described = {column: rows[matches][0][column] for column in ("sha256", "size", "summary")}
    connection.execute(update(matches).filter_by(id=checked.id).values(described))
    connection.execute(update(contents).filter_by(id=checked.id).values(rows[contents][0]))
    count_bytes(connection, len(data) - old_size)


def take_off_lists(connection: Connection, match_id: str) -> None:
    uploaded = connection.scalar(select(matches.c.uploaded).filter_by(id=match_id))
    place = {"uploaded": uploaded, "id": match_id}
    if not (seated := connection.execute(select(seats).filter_by(**place)).all()):
        return
    terms = terms_of([seat.name.decode() for seat in seated], [seat.key for seat in seated])
    connection.execute(
        delete(search_terms).filter_by(**place).where(search_terms.c.term.in_(terms))
    )
    connection.execute(delete(seats).filter_by(**place))
    is_theirs = names.c.folded.in_([seat.folded for seat in seated])
    in_use = exists().where(seats.c.folded == names.c.folded)
    connection.execute(delete(names).where(is_theirs, ~in_use))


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
