import pytest

from tests.support.tabs import World


@pytest.fixture
def world(tmp_path):
    yield (world := World(tmp_path))
    for tab in world.tabs:
        tab.engine.taken()  # which closes its files
