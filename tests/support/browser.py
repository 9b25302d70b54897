"""The system's Chromium, and an archive for it to look at."""

import shutil
from contextlib import contextmanager

import httpx2
from playwright.sync_api import sync_playwright

from tests.support.needs import require
from tests.support.server import PATIENCE

# Left alone, Chromium calls home.
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--disable-quic",
]


@contextmanager
def chromium():
    """Playwright keeps an event loop running in this thread until the block ends."""
    path = shutil.which("chromium")
    require(path, "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_OFFLINE)
        yield browser
        browser.close()


def publish(url, log):
    """Upload a log, and return the address of its page."""
    answer = httpx2.post(f"{url}/api/matches", content=log, timeout=PATIENCE, trust_env=False)
    return f"{url}/m/{answer.raise_for_status().json()['id']}"
