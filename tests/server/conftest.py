import pytest

from tests.support.archives import POSTGRES, opened, postgres_database
from tests.support.needs import require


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
