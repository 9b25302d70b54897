import pytest

from tests.simulator.stand_ins import cheap_deck, quick_codes


@pytest.fixture
def cheap():
    with cheap_deck():
        yield


@pytest.fixture
def codes():
    with quick_codes():
        yield
