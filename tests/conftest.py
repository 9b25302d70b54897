import os
import signal
import sys
from functools import lru_cache

import pytest
import trio
from nacl import bindings as sodium

# Here, and not in a fixture, so that no process of any test or fixture is without them.
os.environ["KOIKOI_PUBLIC_RELAYS"] = "off"
os.environ["KOIKOI_LANG"] = "en"
# Or each of the hundreds of processes that the tests start would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# A shell's background job ignores Ctrl-C, and so would every process that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):  # likewise under nohup
    signal.signal(signal.SIGHUP, signal.SIG_DFL)

# Two referees and a verifier ask libsodium the same sums, and so do tests that share a seed. It
# works each out once. All of our own code still runs every time.
for name in (
    "crypto_core_ed25519_add",
    "crypto_core_ed25519_is_valid_point",
    "crypto_core_ed25519_sub",
    "crypto_scalarmult_ed25519_base_noclamp",
    "crypto_scalarmult_ed25519_noclamp",
):
    setattr(sodium, name, lru_cache(100_000)(getattr(sodium, name)))


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the real home folder, or dials through the machine's proxy."""
    monkeypatch.setenv("KOIKOI_HOME", str(tmp_path / "home"))
    for name in ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY", "NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.lower(), raising=False)


@pytest.hookimpl(wrapper=True)
def pytest_timeout_set_timer():
    """A failure raised inside trio's own loop would wreck it for all the tests that follow."""
    is_set = yield
    if hasattr(signal, "SIGALRM") and callable(fail := signal.getsignal(signal.SIGALRM)):

        def unwind_first(*alarm):
            if not (trio.lowlevel.in_trio_run() and trio.lowlevel.currently_ki_protected()):
                return fail(*alarm)
            trio.lowlevel.current_trio_token().run_sync_soon(fail, *alarm)
            signal.signal(signal.SIGALRM, fail)
            signal.alarm(20)  # for a task that cannot be cancelled

        signal.signal(signal.SIGALRM, unwind_first)
    return is_set
