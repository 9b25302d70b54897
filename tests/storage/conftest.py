import io
import sys

import pytest

from koikoi_net.cli.main import run
from koikoi_net.storage.home import Home


@pytest.fixture
def home():
    return Home.locate()


@pytest.fixture
def koikoi(capsys, monkeypatch):
    """The command in this process: its exit code, stdout and stderr."""

    def call(*arguments, typed="", home=None, variable=None, code_page="utf-8"):
        piped = io.BytesIO(typed.encode() if isinstance(typed, str) else typed)
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.TextIOWrapper(piped, code_page, newline="\n"))
            patch.setenv("KOIKOI_PASSPHRASE", variable or "")
            if home:
                patch.setenv("KOIKOI_HOME", str(home.path))
            return run(list(map(str, arguments))), *capsys.readouterr()

    return call
