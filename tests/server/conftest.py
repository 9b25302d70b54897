import gettext
import sys
from typing import NamedTuple

import pytest
from anyio import to_thread

from koikoi_net import language
from replay_server import cli
from replay_server.archive import checking
from replay_server.archive.workers import Workers
from replay_server.web import rendering
from tests.support.archives import POSTGRES, opened, postgres_database, review_of, verdict_on
from tests.support.needs import require


@pytest.fixture(autouse=True)
def workers_in_this_process(monkeypatch):
    """A log is verified and reviewed once for all tests. A `running_server` has real workers."""

    async def run_here(self, job, *arguments):
        return await to_thread.run_sync(job, *arguments)

    monkeypatch.setattr(Workers, "run", run_here)
    monkeypatch.setattr(checking, "verify_log", verdict_on)
    monkeypatch.setattr(checking, "review", review_of)


@pytest.fixture
def postgres():
    require(POSTGRES, "a PostgreSQL URL in KOIKOI_TEST_POSTGRES")
    with postgres_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """What `--database` takes, for an empty database of each kind."""
    if request.param == "postgres":
        return request.getfixturevalue("postgres")
    return str(tmp_path / "archive.sqlite3")


@pytest.fixture
def archive(database):
    with opened(database) as archive:
        yield archive


@pytest.fixture
def sqlite_archive(tmp_path):
    """For a test in which the kind of database plays no part."""
    with opened(tmp_path / "db") as archive:
        yield archive


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """`koikoi-server` in this process, which saves loading its libraries again."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cli.signal, "signal", lambda number, handler: None)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["koikoi-server", *map(str, arguments)])
        try:
            cli.main()
        except SystemExit as stop:
            outcome = Outcome(stop.code, *capsys.readouterr())
            assert [line.split()[0] for line in outcome.err.splitlines()] == ["error:", "hint:"]
            return outcome
        return Outcome(0, *capsys.readouterr())

    return run


@pytest.fixture
def marked(monkeypatch):
    """Japanese and both kinds of Chinese are English between marks."""

    class Marked(gettext.NullTranslations):
        def gettext(self, message):
            return f"«{message}»"

        def ngettext(self, singular, plural, count):
            return self.gettext(plural)

        def pgettext(self, context, message):
            return self.gettext(message)

    for module in (language, rendering):
        monkeypatch.setattr(module, "languages", lambda: ("en", "ja", "zh-Hans", "zh-Hant"))
    plain, other = gettext.NullTranslations(), Marked()
    monkeypatch.setattr(language, "_catalogue", lambda tag: plain if tag == "en" else other)
