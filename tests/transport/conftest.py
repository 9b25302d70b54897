import pytest
import trio

from koikoi_net.transport.tasks import Backoff
from tests.support.peers import quick

__all__ = ["quick"]


@pytest.fixture
def no_pauses(monkeypatch):
    """Between tries, there is only time for a relay's thread to run."""
    monkeypatch.setattr(Backoff, "wait", lambda self: trio.sleep(0.002))
