from tests.storage.conftest import home, koikoi  # noqa: F401
