"""Unlisted matches, search by part of a name, players' records, reviews and cached replays.

`seats` and `names` are left empty, for a later migration to fill.
"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "matches", sa.Column("unlisted", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.drop_index("matches_by_upload", "matches")
    op.create_index("matches_by_upload", "matches", ["unlisted", "uploaded", "id"])
    # Dropping them would rewrite every log. An old replay does not load as a review, and so is
    # replaced by one when the match is next watched.
    op.execute("ALTER TABLE contents RENAME COLUMN replay TO review")
    op.execute("ALTER TABLE contents RENAME COLUMN replay_version TO review_version")
    op.create_table(
        "replays",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("language", sa.String(35), primary_key=True),
        sa.Column("edition", sa.String(64), nullable=False),
        sa.Column("document", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "seats",
        sa.Column("uploaded", sa.BigInteger, primary_key=True),
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("seat", sa.SmallInteger, primary_key=True),
        sa.Column("folded", sa.LargeBinary, nullable=False),
        sa.Column("opponent_folded", sa.LargeBinary, nullable=False),
        sa.Column("key", sa.String(32), nullable=False),
        sa.Column("opponent", sa.String(32), nullable=False),
        sa.Column("result", sa.SmallInteger, nullable=False),
        sa.Column("name", sa.LargeBinary, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "names", sa.Column("folded", sa.LargeBinary, primary_key=True), sqlite_with_rowid=False
    )
    op.create_index(
        "seats_by_name", "seats", ["folded", "uploaded", "id", "seat", "opponent_folded"]
    )
    op.create_index("seats_by_key", "seats", ["key", "uploaded", "result", "opponent"])
