"""The dates played, points and rounds, practice as no result, and players' earlier names.

It reads only summaries, so it takes seconds, and no damaged match stops it. It fills `seats` with
today's code, so the next migration that changes that table must take the filling over.
"""

from contextlib import suppress

import sqlalchemy as sa
from alembic import op

from replay_server.archive.changes import note_name
from replay_server.archive.rows import SUMMARY, seats_of, summary_of
from replay_server.errors import Damaged

revision = "0003"
down_revision = "0002"

_BATCH = 2000


def upgrade() -> None:
    op.drop_table("seats")
    seats = op.create_table(
        "seats",
        sa.Column("uploaded", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("seat", sa.SmallInteger, primary_key=True),
        sa.Column("folded", sa.LargeBinary, nullable=False),
        sa.Column("opponent_folded", sa.LargeBinary, nullable=False),
        sa.Column("key", sa.String(32), nullable=False),
        sa.Column("opponent", sa.String(32), nullable=False),
        sa.Column("name", sa.LargeBinary, nullable=False),
        sa.Column("played", sa.BigInteger, nullable=False),
        sa.Column("result", sa.SmallInteger),
        sa.Column("points", sa.BigInteger, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "renamed",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("folded", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    connection = op.get_bind()
    listed = connection.execute(sa.select(*SUMMARY).filter_by(unlisted=False))
    for batch in listed.partitions(_BATCH):
        rows = []
        for row in batch:
            with suppress(Damaged):  # An upload of the log mends it.
                rows += seats_of(summary_of(row), row.uploaded)
        if rows:
            connection.execute(seats.insert(), rows)
    op.create_index(
        "seats_by_name", "seats", ["folded", "uploaded", "id", "seat", "opponent_folded"]
    )
    op.create_index(
        "seats_by_key", "seats", ["key", "played", "result", "opponent", "points", "rounds"]
    )
    op.execute("DELETE FROM names")
    op.execute("INSERT INTO names SELECT DISTINCT folded FROM seats")
    several = sa.func.count(seats.c.folded.distinct()) > 1
    for key in connection.scalars(sa.select(seats.c.key).group_by("key").having(several)).all():
        note_name(connection, key)
    if connection.dialect.name == "postgresql":
        op.execute("ANALYZE matches, seats, names, renamed")
