import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.support.browser import PUBLIC, chromium
from tests.support.computers import Computer
from tests.support.play_page import phones
from tests.support.server import PATIENCE, running_server


@pytest.fixture(scope="module")
def browser():
    """For one module at most, so that no other test meets Playwright's event loop."""
    expect.set_options(timeout=PATIENCE * 1000)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("archive") / "archive.sqlite3"


@pytest.fixture(scope="module")
def site(database):
    """A server's address. It has a path prefix, outside which no page may ask for anything."""
    flags = ("--database", database, "--public-url", PUBLIC, "--uploads-per-minute", 1000)
    with running_server(*flags) as server:
        yield f"{server.url}/koikoi"


@pytest.fixture
def page(browser, site):
    yield from _watched_page(browser, viewport={"width": 1280, "height": 800})


@pytest.fixture
def phone(browser, site):
    size = {"width": 375, "height": 667}
    yield from _watched_page(browser, viewport=size, has_touch=True, is_mobile=True)


def _watched_page(browser, **device):
    """Fails its test on a script error, a dialog, a blocked resource or a missing one."""
    context = browser.new_context(
        **device,
        reduced_motion="reduce",
        permissions=["clipboard-read", "clipboard-write"],
        service_workers="block",
    )
    context.set_default_timeout(PATIENCE * 1000)
    page = context.new_page()
    faults = []

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def on_response(response):
        lost = response.status >= 400 and re.search("/(static|play-files)/", response.url)
        if lost or "/koikoi/" not in response.url:
            faults.append(f"{response.status} {response.url}")

    page.on("console", on_console)
    page.on("response", on_response)
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    yield page
    context.close()
    assert faults == []


@pytest.fixture
def new_phone(browser):
    with phones(browser, ignore_https_errors=True) as make:
        yield make


@pytest.fixture
def terminal(tmp_path):
    with ExitStack() as stack:
        yield Computer(stack, tmp_path / "terminal")
