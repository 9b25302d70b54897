import pytest

from koikoi_net.cli.main import run
from tests.support.commands import processes


@pytest.fixture
def start():
    with processes() as start:
        yield start


@pytest.fixture
def koikoi(capsys):
    """Runs a command in this process, and gives its exit code, stdout and stderr."""

    def call(*arguments):
        return run(list(map(str, arguments))), *capsys.readouterr()

    return call
