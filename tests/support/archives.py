"""Throwaway databases, and ways to fill an archive and to talk to its server."""

import asyncio
import itertools
import json
import os
import secrets
import socket
import ssl
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qsl

import httpx2
import pytest
from sqlalchemy import create_engine
from starlette.testclient import TestClient

from koikoi_net.bots.review import review
from koikoi_net.protocol.verify import verify_log
from koikoi_net.viewer.document import replay_document
from replay_server.archive import times
from replay_server.archive.checking import Checked, check_for_archive, sha256
from replay_server.archive.database import database_url, open_database
from replay_server.archive.query import Parameters
from replay_server.archive.search import find
from replay_server.archive.store import Archive
from replay_server.errors import Refusal
from replay_server.settings import Settings
from replay_server.web.app import create_app
from replay_server.web.serving import server_on
from tests.support.matches import vector
from tests.support.server import COMMAND, PATIENCE, Server, environment

# The URL of a role that may create databases.
POSTGRES = os.environ.get("KOIKOI_TEST_POSTGRES")
_NUMBERS = itertools.count(1000)


@contextmanager
def postgres_database() -> Iterator[str]:
    """The URL of a new, empty database."""
    name = f"koikoi_test_{secrets.token_hex(8)}"
    admin = create_engine(database_url(POSTGRES), isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield admin.url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@contextmanager
def opened(database: object, quota: int | None = None) -> Iterator[Archive]:
    engine = open_database(database_url(str(database)))
    try:
        yield Archive(engine, quota)
    finally:
        engine.dispose()


@cache
def checked(name):
    return check_for_archive(vector(name))


def store(archive, name, uploaded=None, unlisted=False):
    """Add a valid vector, and give its id."""
    archive.add(checked(name), vector(name), uploaded, unlisted=unlisted)
    return checked(name).id


def lookalike(
    number: int,
    players: Sequence[str] = ("Aki", "Ben"),
    fingerprints: Sequence[str] = ("a" * 32, "b" * 32),
    of: str = "valid-steps",
    **summary: object,
) -> Checked:
    """A row for a match that nobody played, for when only its place in a list matters."""
    match_id = f"{number:016x}"
    changed = {"id": match_id, "players": list(players), "fingerprints": list(fingerprints)}
    return replace(checked(of), id=match_id, summary=checked(of).summary | changed | summary)


def key_of(name):
    return sha256(name.encode())[:32]


def play(
    archive,
    host,
    guest,
    totals,
    *,
    day="2026-03-14",
    uploaded="2026-06-01",
    unlisted=False,
    **summary,
):
    """Add a lookalike of one round that the higher total wins, and give its id."""
    keys = summary.pop("keys", (key_of(host), key_of(guest)))
    winner = None if totals[0] == totals[1] else int(totals[1] > totals[0])
    usual = {"totals": list(totals), "winner": winner, "started": day, "rounds": 1}
    row = lookalike(next(_NUMBERS), (host, guest), keys, **usual | summary)
    return archive.add(row, b"log", times.from_text(uploaded), unlisted=unlisted).id


@cache
def verdict_on(data):
    return verify_log(data)


_REVIEWS = {}


def review_of(record):
    """Made once for all the tests in this process."""
    if (key := json.dumps(record.to_json())) not in _REVIEWS:
        _REVIEWS[key] = review(record)
    return _REVIEWS[key]


def document_of(verdict):
    """The replay that a server should give for it."""
    judged = review_of(verdict.log.record()) if verdict.verdict == "valid" else None
    return json.loads(json.dumps(replay_document(verdict, judged)))


def asked(text):
    return Parameters(parse_qsl(text, keep_blank_values=True)).query()


def found(archive, text=""):
    """The numbers of the lookalikes that a URL's query finds."""
    return [int(match["id"], 16) for match in find(archive.engine, asked(text)).matches]


def status_of(call, *arguments):
    with pytest.raises(Refusal) as refused:
        call(*arguments)
    return refused.value.status


def in_process(archive, **settings):
    """A client of the whole application, for tests that need no server process."""
    return TestClient(create_app(Settings(access_log=False, **settings), archive))


class Threaded(NamedTuple):
    url: str
    port: int
    jump: Callable[[float], None]  # moves its clock forward


@contextmanager
def threaded_server(archive, **settings) -> Iterator[Threaded]:
    """All of the server but its command, on a real socket. It spares a process's start."""
    loop, ahead = asyncio.new_event_loop(), [0.0]
    loop.time = lambda: time.monotonic() + sum(ahead)

    def jump(seconds):
        loop.call_soon_threadsafe(ahead.append, seconds)

    with socket.create_server(("127.0.0.1", 0)) as listener, closing(loop):
        port = listener.getsockname()[1]
        server = server_on(listener, Settings(**{"access_log": False} | settings), archive)
        thread = threading.Thread(target=_run, args=(loop, server.serve()), daemon=True)
        thread.start()
        try:
            yield Threaded(f"http://127.0.0.1:{port}", port, jump)
        finally:
            server.should_exit = True
            while thread.is_alive():  # Uvicorn stops in several naps of a tenth of a second.
                with suppress(RuntimeError):
                    jump(0.1)
                thread.join(0.005)


def _run(loop, work):
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        runner.run(work)


def client_of(server: Server) -> httpx2.Client:
    # Loading the system's certificates would be most of the cost of a plain-HTTP request.
    no_roots = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return httpx2.Client(base_url=server.url, trust_env=False, timeout=PATIENCE, verify=no_roots)


def get(server, path, **headers):
    with client_of(server) as client:
        return client.get(path, headers=headers)


def post(
    server: Server, data: bytes | Iterator[bytes], path: str = "/api/matches", **headers: str
) -> httpx2.Response:
    with client_of(server) as client:
        return client.post(path, content=data, headers=headers)


def listed_ids(server):
    return [match["id"] for match in get(server, "/api/matches?limit=100").json()["matches"]]


def operator(*arguments, cwd=None, **variables):
    """Run a `koikoi-server` command to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=environment(**variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
