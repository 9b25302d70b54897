import pytest

from koikoi_net.backup import sealed_file
from koikoi_net.storage.friends import Friends
from koikoi_net.storage.home import Home
from tests.storage.conftest import home, koikoi  # noqa: F401
from tests.support.backups import WORDS
from tests.support.homes import resigned, store
from tests.support.matches import Table


@pytest.fixture(autouse=True)
def cheap_scrypt(monkeypatch):
    """The backup among the fixtures is opened at the real cost."""
    monkeypatch.setattr(sealed_file, "_SCRYPT_COST", 4)


@pytest.fixture
def new(tmp_path):
    return Home(tmp_path / "new")


@pytest.fixture
def saved(koikoi, home, tmp_path):  # noqa: F811
    store(resigned(0)), store(resigned(1, started=5))
    store(Table(started=6)).secrets_path.write_text("the master")
    Friends(home).keep_secrets(resigned(0).identities[1].public, [b"s" * 32])
    (rules := tmp_path / "house.toml").write_text("rounds = 7")
    settings = {"name": "Aki", "server": "http://a.test", "token": "sesame", "rules": rules}
    for setting in settings.items():
        assert koikoi("config", *setting)[0] == 0
    code, out, _ = koikoi("backup", path := tmp_path / "my.backup", typed=WORDS)
    assert code == 0 and "1 unfinished match is not in it" in out
    rules.unlink()
    return path
