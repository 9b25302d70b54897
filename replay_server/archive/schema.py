"""The tables as the latest migration leaves them. Times are microseconds since 1970."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    SmallInteger,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData()

# Small rows, so that a list never reads past a log.
matches = Table(
    "matches",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("uploaded", BigInteger, nullable=False),
    Column("head", String(64), nullable=False),
    Column("sha256", String(64), nullable=False),  # of the log's bytes
    Column("size", Integer, nullable=False),
    Column("summary", Text, nullable=False),  # JSON
    Column("unlisted", Boolean, nullable=False, server_default=false()),
    Index("matches_by_upload", "unlisted", "uploaded", "id"),
)

# SQLite reads a row from its start, so the log comes last.
contents = Table(
    "contents",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("review_version", Integer, nullable=False),
    Column("record", LargeBinary, nullable=False),  # gzipped JSON
    Column("review", LargeBinary, nullable=False),  # in no language
    Column("log", LargeBinary, nullable=False),
)

# What the viewer draws. Any row may be deleted: it is made again from the log and the review.
replays = Table(
    "replays",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("language", String(35), primary_key=True),
    Column("edition", String(64), nullable=False),  # of the code that worded it
    Column("document", LargeBinary, nullable=False),  # gzipped JSON
)

# The next four hold only listed matches, so nothing that reads them can give away another.

# The key is in the order of a list, so a search reads one run of it and sorts nothing.
search_terms = Table(
    "search_terms",
    metadata,
    Column("term", String(32), primary_key=True),
    Column("uploaded", BigInteger, primary_key=True),
    Column("id", String(16), primary_key=True),
    sqlite_with_rowid=False,
)

# A match from each player's side.
seats = Table(
    "seats",
    metadata,
    Column("uploaded", BigInteger, primary_key=True),
    Column("id", String(16), primary_key=True),
    Column("seat", SmallInteger, primary_key=True),
    Column("folded", LargeBinary, nullable=False),
    Column("opponent_folded", LargeBinary, nullable=False),
    Column("key", String(32), nullable=False),
    Column("opponent", String(32), nullable=False),
    Column("name", LargeBinary, nullable=False),  # UTF-8
    Column("played", BigInteger, nullable=False),  # the host's claim, but not after the upload
    Column("result", SmallInteger),  # 1 for a win, 0 for a tie, -1 for a loss; null for practice
    Column("points", BigInteger, nullable=False),  # the total, less the stake
    Column("rounds", Integer, nullable=False),
    Index("seats_by_name", "folded", "uploaded", "id", "seat", "opponent_folded"),
    Index("seats_by_key", "key", "played", "result", "opponent", "points", "rounds"),
    sqlite_with_rowid=False,
)

# Each folded name once. No index finds part of a name, and this is far less to read through.
names = Table(
    "names", metadata, Column("folded", LargeBinary, primary_key=True), sqlite_with_rowid=False
)

# The present name of each key that has also played under another.
renamed = Table(
    "renamed",
    metadata,
    Column("key", String(32), primary_key=True),
    Column("folded", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

removals = Table(
    "removals",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("removed", BigInteger, nullable=False),
)

# One row. Every change to the archive updates it first, so it is also the writers' lock.
usage = Table(
    "usage",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("log_bytes", BigInteger, nullable=False),
)
