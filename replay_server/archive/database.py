"""Opening SQLite or PostgreSQL, and bringing its schema up to date."""

import re
import sqlite3
import time
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from koikoi_net.errors import Exit, Failure

# Seconds to wait for a connection or a lock. A write holds its lock for milliseconds.
_PATIENCE = 15
# Another instance's migration reads every summary, which takes seconds for 100,000 matches.
_MIGRATION_PATIENCE = 300
# Instances that start together take this PostgreSQL lock in turn. It spells "koikoi".
_MIGRATION_LOCK = int.from_bytes(b"koikoi", "big")
# A mistyped URL or a libpq string must not become the name of a file, password and all.
_LOGIN = re.compile(r"password=|..:.*@")
_URL_HINT = "give a file's path, sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"


def database_url(text: str) -> URL:
    """A SQLite file's path, or a URL. No error repeats the text, which may hold a password."""
    if "://" not in text and _LOGIN.search(text):
        raise Failure("the database is neither a path nor a URL", _URL_HINT, Exit.USAGE)
    try:
        url = make_url(text) if "://" in text else URL.create("sqlite", database=text)
    except (ArgumentError, ValueError):
        raise Failure("the database URL cannot be read", _URL_HINT, Exit.USAGE) from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        if text.count("@") > 1:  # Part of the password would be taken for the host, and shown.
            hint = "write @ in a name or a password as %40"
            raise Failure("the database URL has a stray @", hint, Exit.USAGE)
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite":
        raise Failure("the database must be SQLite or PostgreSQL", _URL_HINT, Exit.USAGE)
    if url.host or url.username or url.query or url.database in (None, "", ":memory:"):
        raise Failure("a SQLite database must be a file", _URL_HINT, Exit.USAGE)
    return url.set(database=str(Path(url.database or "").expanduser().absolute()))


def describe(url: URL) -> str:
    """The database's name for a message. The query is left out: it too can hold a password."""
    if _is_sqlite(url):
        return str(url.database)
    return URL.create(
        "postgresql", url.username, None, url.host, url.port, url.database
    ).render_as_string()


def open_database(url: URL, *, create: bool = True) -> Engine:
    if _is_sqlite(url) and not create and not Path(describe(url)).exists():
        hint = "name the server's database with --database"
        raise Failure(f"there is no database at {describe(url)}", hint, Exit.USAGE)
    engine = _sqlite_engine(url) if _is_sqlite(url) else _postgres_engine(url)
    try:
        with engine.begin() as connection:
            _migrate(connection)
    except (SQLAlchemyError, Failure) as error:
        engine.dispose()
        raise (error if isinstance(error, Failure) else failure(url, error)) from None
    return engine


def failure(url: URL, error: SQLAlchemyError) -> Failure:
    """A database's error in one line, with no password and no statement."""
    cause = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
    in_query = url.normalized_query
    for secret in (url.password, *in_query.get("password", ()), *in_query.get("sslpassword", ())):
        cause = cause.replace(secret, "***") if secret else cause
    message = f"cannot use the database {describe(url)}: {cause}"
    if is_damage(error):
        hint = "`export` saves all that can be read; import that into a new database"
        return Failure(message, hint, Exit.LOCAL)
    if _code(error) in ("SQLITE_BUSY", "55P03"):
        hint = "another program holds a lock on it: end its transaction, and try again"
        return Failure(message, hint, Exit.LOCAL if _is_sqlite(url) else Exit.UNREACHABLE)
    if _is_sqlite(url):
        hint = (
            "check that it is this server's file, in a folder that exists, is writable and has room"
        )
        return Failure(message, hint, Exit.LOCAL)
    hint = "check that PostgreSQL is running, and that this role may use that database"
    return Failure(message, hint, Exit.UNREACHABLE)


def is_damage(error: SQLAlchemyError) -> bool:
    return _code(error).startswith(("SQLITE_CORRUPT", "XX"))


def is_full(error: SQLAlchemyError) -> bool:
    return _code(error) in ("SQLITE_FULL", "53100")


def erase_history(engine: Engine) -> bool:
    """Empty SQLite's write-ahead log, which keeps what was deleted. False if it is in use."""
    if not _is_sqlite(engine.url):
        return True
    with engine.connect() as connection:
        return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()


def _code(error: SQLAlchemyError) -> str:
    """SQLite's name for an error, or PostgreSQL's code."""
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""


def _is_sqlite(url: URL) -> bool:
    return url.drivername == "sqlite"


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url, connect_args={"timeout": _PATIENCE}, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        _enter_wal_mode(connection)
        # One damaged text must not make a whole list unreadable.
        connection.text_factory = lambda data: data.decode(errors="replace")
        # A commit is on the disk before an upload is acknowledged, on a Mac too.
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")
        # A removed match does not linger in free pages.
        connection.execute("PRAGMA secure_delete = ON")

    return engine


def _enter_wal_mode(connection: sqlite3.Connection) -> None:
    """Two processes that do this to a new file at once fail instead of waiting for each other."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.05)


def _postgres_engine(url: URL) -> Engine:
    # With a database in SQL_ASCII, the driver would otherwise give bytes for text.
    defaults = {"connect_timeout": str(_PATIENCE), "client_encoding": "utf8"}
    url = url.update_query_dict({**defaults, **url.query})
    try:
        # The ping finds connections that a restart of the database has closed.
        engine = create_engine(
            url, pool_pre_ping=True, pool_timeout=_PATIENCE, hide_parameters=True
        )
    except ImportError:
        hint = "install again as you did before, with '.[postgres]' in place of the dot"
        raise Failure("the PostgreSQL driver is not installed", hint, Exit.LOCAL) from None
    except ArgumentError:
        raise Failure("the database URL cannot be read", _URL_HINT, Exit.USAGE) from None

    @event.listens_for(engine, "connect")
    def limit_waiting(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{_PATIENCE}s'")
        connection.commit()

    return engine


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "replay_server.archive:migrations")
    scripts = ScriptDirectory.from_config(config)
    if _revisions(connection) == set(scripts.get_heads()):
        return
    if _is_sqlite(connection.engine.url):
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_MIGRATION_PATIENCE}s'")
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_PATIENCE}s'")
    if not _revisions(connection) <= {script.revision for script in scripts.walk_revisions()}:
        raise Failure(
            f"the database {describe(connection.engine.url)} has a schema that this release does "
            "not know",
            "a newer release or another program wrote it: upgrade, or name another database",
            Exit.LOCAL,
        )
    command.upgrade(config, "head")


def _revisions(connection: Connection) -> set[str]:
    return set(MigrationContext.configure(connection).get_current_heads())
